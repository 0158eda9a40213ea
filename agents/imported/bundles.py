"""A skill as people pass it round: a zip of its folder, or a lone SKILL.md. Nothing is unpacked to disk."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from agents.documents.formats.archives import SYSTEM_CLUTTER
from agents.imported.quoting import one_line
from office.errors import RefusedError
from office.people.signatures import digest

MOST_MEGABYTES = 10  # packed or not
MOST_FILES = 300
LONGEST_PATH = 200  # bytes
LONGEST_CARD = 100_000
LONGEST_HEADING = 10_000
CARD = "SKILL.md"

TOO_LARGE = f"A skill can hold up to {MOST_FILES} files and {MOST_MEGABYTES} MB, and that one is larger."
_CLUTTER = re.compile(rf"{SYSTEM_CLUTTER.pattern}|(^|/)(\.git|__pycache__)/")


@dataclass(frozen=True)
class Bundle:
    name: str
    description: str
    body: str
    files: Mapping[str, bytes]  # by path within the skill's folder

    @property
    def digest(self) -> str:
        return digest_of(self.files)

    @property
    def scripts(self) -> list[str]:
        return sorted(path for path in self.files if re.fullmatch(r"scripts/[^/_][^/]*\.py", path))

    def packed(self) -> bytes:
        with ZipFile(packed := BytesIO(), "w") as archive:
            for path, data in sorted(self.files.items()):
                archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)
        return packed.getvalue()


def digest_of(files: Mapping[str, bytes]) -> str:
    return digest({path: sha256(data).hexdigest() for path, data in files.items()})


def open_bundle(data: bytes) -> Bundle:
    if len(data) > MOST_MEGABYTES * 2**20:
        raise RefusedError(TOO_LARGE)
    files = _skill_among(_unzipped(data)) if data.startswith(b"PK") else {CARD: data}
    return Bundle(*_read_card(files[CARD]), files)


def _unzipped(data: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            named = ((member.filename.replace("\\", "/"), member) for member in archive.infolist())
            members = [(name, m) for name, m in named if not name.endswith("/") and not _CLUTTER.search(name)]
            if len(members) > MOST_FILES or sum(m.file_size for _, m in members) > MOST_MEGABYTES * 2**20:
                raise RefusedError(TOO_LARGE)
            files = {_plain(name): archive.open(member).read(member.file_size) for name, member in members}
    except RefusedError:
        raise
    except Exception:  # each method of compression has errors of its own
        raise RefusedError("That zip is damaged, or locked with a password.") from None
    folders = {str(parent) for path in files for parent in PurePosixPath(path).parents}
    if len(files) < len(members) or folders & files.keys():
        raise RefusedError("That zip holds two things with the same name.")
    return files


def _plain(name: str) -> str:
    path = PurePosixPath(name)
    if (
        path.is_absolute()
        or ".." in path.parts
        or not name.isprintable()
        or len(name.encode()) > LONGEST_PATH
    ):
        raise RefusedError(
            "That zip holds a file whose name is too long, or leads outside the skill’s folder."
        )
    return str(path)


def _skill_among(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The folder that holds the card, whatever a download or a desktop has wrapped it in."""
    cards = [path for path in files if PurePosixPath(path).name in (CARD, CARD.lower())]
    if len(cards) != 1:
        how_many = "several skills. Zip one skill’s folder at a time" if cards else f"no {CARD}"
        raise RefusedError(f"That zip holds {how_many}.")
    root = cards[0][: -len(CARD)]
    inside = {path.removeprefix(root): data for path, data in files.items() if path.startswith(root)}
    card = inside.pop(cards[0].removeprefix(root))
    return {CARD: card, **inside}


def _read_card(data: bytes) -> tuple[str, str, str]:
    # Slow to load, and seldom needed.
    from skills_ref.errors import ParseError
    from skills_ref.parser import parse_frontmatter
    from skills_ref.validator import validate_metadata

    try:
        text = data.decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise RefusedError(f"Choose a zip of a skill’s folder, or its {CARD} saved as UTF-8 text.")
    if len(text) > LONGEST_CARD or text.find("---", 3) > LONGEST_HEADING:
        raise RefusedError(
            f"A {CARD} can be up to {LONGEST_CARD:,} characters, with {LONGEST_HEADING:,} in its heading."
        )
    try:
        heading, body = parse_frontmatter(text)
    except ParseError as error:
        raise _not_valid([str(error)]) from None
    except Exception:  # YAML that is odd enough gets past skills-ref's own errors
        raise _not_valid(["Its heading holds a control character, or is nested too deeply"]) from None
    if faults := validate_metadata(heading):
        raise _not_valid(faults)
    return heading["name"].strip(), one_line(heading["description"], LONGEST_HEADING), body


def _not_valid(faults: list[str]) -> RefusedError:
    said = " ".join(f"{one_line(fault, 300).rstrip('.')}." for fault in faults)
    return RefusedError(f"That is not a valid skill. Ask its author to mend its {CARD}: {said}")
