"""Checking a pack: its signatures, its files, its tree, its details, and then the rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import IO

from audit.pack.archive import Archive, open_archive
from audit.pack.disclosure import must_hold
from audit.pack.layout import (
    CHECKPOINT,
    DETAILS,
    ENTRIES,
    KEY,
    MANIFEST,
    SIGNATURE,
    Details,
    Manifest,
    PackError,
    statement,
)
from audit.pack.origin import Origin, about, check_origin
from audit.pack.period import Period
from audit.replay import FaultError, replay
from ledger.checkpoints import TreeHead, open_checkpoint
from ledger.entry_format import EntryFormatError, Record, details_match, parse
from ledger.handovers import KINDS, Handover, KeyChain
from ledger.notes import NoteError, VerifierKey, open_note
from ledger.tree import Tree
from office.wording import count


@dataclass(frozen=True)
class Verified:
    key: VerifierKey
    head: TreeHead
    period: Period
    files: int
    actions: int
    promotions: int
    erasures: int
    restores: int
    passes_elsewhere: int
    origin: Origin

    @property
    def entries(self) -> int:
        return self.head.size

    @property
    def headline(self) -> str:
        standing = "verified" if self.origin.is_checked else "consistent, origin not checked"
        return f"Nothing was changed, and the rules were kept. The pack is {standing}."

    @property
    def findings(self) -> list[str]:
        findings = [
            f"It covers {self.period}.",
            f"Its {count(self.files, 'file')} and its whole ledger are just as they were when it was signed.",
            "Every step that an agent took was one that it was allowed to take.",
        ]
        if self.passes_elsewhere:
            findings.append(
                f"An exam was passed but answered elsewhere {count(self.passes_elsewhere, 'time')}. The pack "
                "cannot show who or what gave those answers, or what such an agent did outside the office."
            )
        if self.erasures:
            findings.append(
                f"An owner erased some details, and the ledger says so {count(self.erasures, 'time')}."
            )
        if self.restores:
            findings.append(f"The office was restored from a backup {count(self.restores, 'time')}.")
        return findings + self.origin.findings


def verify(file: IO[bytes], *, key: str | None = None, since: str | None = None) -> Verified:
    """`key` and `since` are as a person pasted them. Raises `PackError` at the first thing wrong."""
    with open_archive(file) as archive:
        with about(f"The pack's {KEY} is damaged."):
            signer = VerifierKey.parse(archive.read(KEY).decode(errors="replace"))
        manifest = _manifest(archive, signer)
        with about("The pack's checkpoint cannot be trusted."):
            head = open_checkpoint(archive.read(CHECKPOINT), signer)
        _check_files(archive, manifest)
        check_tree(archive.lines(ENTRIES), head)
        chain = KeyChain()
        try:
            office = replay(_checked_records(archive, manifest, chain))
        except FaultError as fault:
            raise PackError(str(fault)) from fault
        kinds = office.kinds
        origin = check_origin(
            archive.lines(ENTRIES),
            head,
            signer,
            chain,
            key=key,
            since=since,
            was_restored="office.restored" in kinds,
        )
    return Verified(
        key=signer,
        head=head,
        period=manifest.period,
        files=len(manifest.files),
        actions=kinds["call.started"],
        promotions=kinds["freedom.promoted"],
        erasures=kinds["details.erased"],
        restores=kinds["office.restored"],
        passes_elsewhere=office.passes_elsewhere,
        origin=origin,
    )


def check_tree(leaves: Iterable[bytes], head: TreeHead) -> None:
    tree = Tree()
    tree.extend(leaves)
    if tree.size != head.size:
        raise PackError(f"The pack holds {tree.size:,} entries, but {head.size:,} were signed for.")
    if tree.root() != head.root:
        raise PackError("The entries are not the ones that were signed for: one was changed or moved.")


def _manifest(archive: Archive, key: VerifierKey) -> Manifest:
    text, note = archive.read(MANIFEST), archive.read(SIGNATURE)
    with about("The pack's list of files cannot be trusted."):
        signed = open_note(note, key)
    # Nothing else covers the note, so it may not carry a further signature.
    if signed != statement(text) or note.count(b"\n") != signed.count("\n") + 2:
        raise PackError("The pack's list of files was changed after it was signed.")
    try:
        manifest = Manifest.model_validate_json(text)
        str(manifest.period)
    except ValueError as error:
        raise PackError("The pack's list of files is not in a form that this Staffroom reads.") from error
    return manifest


def _check_files(archive: Archive, manifest: Manifest) -> None:
    folders = {name.rpartition("/")[0] + "/" for name in manifest.files}
    for name in archive.names:
        # Zipping an unpacked pack again adds an empty member for each folder.
        is_folder = name in folders and not archive.read(name)
        if name not in manifest.files and name not in (MANIFEST, SIGNATURE) and not is_folder:
            raise PackError(f"The file {name!r} was added after the pack was signed.")
    for name, digest in manifest.files.items():
        if archive.sha256(name) != digest:
            raise PackError(f"The file {name!r} was changed after the pack was signed.")


def _checked_records(archive: Archive, manifest: Manifest, chain: KeyChain) -> Iterator[Record]:
    """Checks details and changes of key as they pass, so that the first entry at fault is the one named."""
    period, digests = manifest.period, set(manifest.files.values())
    all_details = map(Details.parse, archive.lines(DETAILS))
    details = next(all_details, None)
    missing: dict[str, int] = {}  # commitment to entry; an erasure comes later than what it excuses
    for number, record in _records(archive.lines(ENTRIES)):
        try:
            if details and details.entry == number:
                _check_details(record, details, digests)
                details = next(all_details, None)
            elif must_hold(record, period):
                missing.setdefault(record.details, number)
            if record.kind == "details.erased":
                for commitment in record.facts["entries"]:
                    missing.pop(commitment, None)
            elif record.kind in KINDS:
                chain.add(Handover.open(record.kind, record.facts["handover"]))
        except NoteError as error:
            raise FaultError(number, record, f"Its change of key cannot be trusted. {error}") from error
        except (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError) as error:
            raise FaultError(number, record, "Its facts or details are garbled.") from error
        yield record
    if details:
        raise PackError(f"{DETAILS} has details for entry {details.entry:,} out of order, or with no entry.")
    if missing:
        number, record = next(islice(_records(archive.lines(ENTRIES)), min(missing.values()) - 1, None))
        raise FaultError(number, record, "Its details belong in this pack, and are missing but not erased.")


def _check_details(record: Record, details: Details, digests: set[str]) -> None:
    if not details_match(record, details.salt, details.body):
        raise FaultError(details.entry, record, "Its details are not the ones that were recorded.")
    if (document := details.document) and document[0] not in digests:
        raise FaultError(details.entry, record, "The document that it rests on is missing, or was changed.")


def _records(lines: Iterable[bytes]) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(lines, 1):
        try:
            yield number, parse(line)
        except EntryFormatError as error:
            raise PackError(f"Entry {number:,} is at fault. It is not a ledger entry.") from error
