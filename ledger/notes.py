"""Signed notes with Ed25519 keys, as c2sp.org/signed-note describes them."""

import re
from base64 import b64decode, b64encode
from dataclasses import dataclass
from hashlib import sha256
from typing import Self

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

MAX_NOTE_BYTES = 100_000

_ED25519 = b"\x01"
_NAME = r"[^\s+\x00-\x1f]+"
_BASE64 = "[A-Za-z0-9+/]"
_VERIFIER_KEY = re.compile(rf"({_NAME})\+[0-9a-f]{{8}}\+({_BASE64}{{44}})")
_SIGNATURE = re.compile(rf"— ({_NAME}) ((?:{_BASE64}{{4}})+(?:{_BASE64}{{2}}==|{_BASE64}{{3}}=)?)")
_TEXT = re.compile(r"[^\x00-\x09\x0b-\x1f]*\n")


class NoteError(ValueError):
    """A note or a key cannot be trusted. The message says why, in plain words."""


@dataclass(frozen=True, slots=True)
class VerifierKey:
    """The public half of a key. `str()` gives the line that is handed to people."""

    name: str
    public: bytes

    @classmethod
    def parse(cls, text: str) -> Self:
        text = text.strip()
        if match := _VERIFIER_KEY.fullmatch(text):
            key = cls(match[1], b64decode(match[2])[1:])
            # Writing it out again checks both the id and the algorithm.
            if str(key) == text:
                return key
        raise NoteError("This is not a verifier key. Check that all of it was copied.")

    @property
    def id(self) -> bytes:
        return sha256(f"{self.name}\n".encode() + _ED25519 + self.public).digest()[:4]

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{b64encode(_ED25519 + self.public).decode()}"


class Signer:
    """A signing key. Its name comes from its public half, so no two offices share one."""

    def __init__(self, seed: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(seed)
        public = self._private.public_key().public_bytes_raw()
        self.key = VerifierKey(f"staffroom/{public[:8].hex()}", public)

    def sign(self, text: str) -> str:
        """The note for `text`, which ends with a newline."""
        return f"{text}\n{self.signature_line(text)}"

    def signature_line(self, text: str) -> str:
        signature = b64encode(self.key.id + self._private.sign(text.encode())).decode()
        return f"— {self.key.name} {signature}\n"


def open_note(note: bytes, key: VerifierKey) -> str:
    """The text that `key` signed. Signatures by others, such as witnesses, are passed over."""
    text, signatures = _split(note)
    ours = [signature[4:] for name, signature in signatures if (name, signature[:4]) == (key.name, key.id)]
    if not ours:
        raise NoteError(f"It was signed by {signatures[0][0]!r}, not with the key of {key.name!r}.")
    try:
        for signature in ours:
            Ed25519PublicKey.from_public_bytes(key.public).verify(signature, text.encode())
    except InvalidSignature as error:
        raise NoteError("The signature does not match: something was changed after signing.") from error
    return text


def unchecked_text(note: bytes) -> str:
    """What a note says, whoever signed it."""
    return _split(note)[0]


def _split(note: bytes) -> tuple[str, list[tuple[str, bytes]]]:
    if len(note) > MAX_NOTE_BYTES:
        raise NoteError(f"This is not a signed note: it is longer than {MAX_NOTE_BYTES:,} bytes.")
    try:
        head, blank, tail = note.decode().rpartition("\n\n")
    except UnicodeDecodeError as error:
        raise NoteError("This is not a signed note: it is not text.") from error
    text = head + "\n"
    if not (blank and _TEXT.fullmatch(text) and tail.endswith("\n")):
        raise NoteError("This is not a signed note: it needs plain text, a blank line and a signature.")
    return text, [_signature(line) for line in tail[:-1].split("\n")]


def _signature(line: str) -> tuple[str, bytes]:
    if match := _SIGNATURE.fullmatch(line):
        signature = b64decode(match[2])
        # Base64 has spare bits, in which a changed byte would otherwise go unnoticed.
        if b64encode(signature).decode() == match[2]:
            return match[1], signature
    raise NoteError("This is not a signed note: a signature line is damaged.")
