import subprocess
import sys
from base64 import b64encode

import pytest

from ledger.checkpoints import TreeHead, open_checkpoint, sign_checkpoint
from ledger.notes import NoteError, Signer, VerifierKey

SIGNER, OTHER = Signer(b"a" * 32), Signer(b"b" * 32)
HEAD = TreeHead(12, bytes(range(32)))
NOTE = sign_checkpoint(HEAD, SIGNER).encode()
ROOT = b64encode(HEAD.root).decode()
TEXT = f"{SIGNER.key.name}\n12\n{ROOT}\n"


def test_a_checkpoint_opens_with_the_key_as_it_is_handed_out():
    assert NOTE.decode().startswith(f"{TEXT}\n— {SIGNER.key.name} ")
    assert open_checkpoint(NOTE, VerifierKey.parse(f"{SIGNER.key}\n")) == HEAD


def test_a_key_may_hold_a_plus_in_its_base64():
    key = VerifierKey("example", b"ab" + b"\xfb\xef\xbe" * 10)
    assert str(key).count("+") > 2
    assert VerifierKey.parse(str(key)) == key


def test_any_changed_bit_or_cut_is_noticed():
    for at in range(len(NOTE)):
        changed = [NOTE[:at] + bytes([NOTE[at] ^ 1 << bit]) + NOTE[at + 1 :] for bit in range(8)]
        for note in [*changed, NOTE[:at]]:
            with pytest.raises(NoteError):
                open_checkpoint(note, SIGNER.key)


def test_any_mistyped_character_in_a_key_is_noticed():
    text = str(SIGNER.key)
    for at, character in enumerate(text):
        with pytest.raises(NoteError, match="not a verifier key"):
            VerifierKey.parse(text[:at] + ("1" if character == "0" else "0") + text[at + 1 :])


def test_another_key_under_the_same_name_opens_nothing():
    with pytest.raises(NoteError, match="not with the key"):
        open_checkpoint(NOTE, VerifierKey(SIGNER.key.name, OTHER.key.public))


def test_a_witness_may_add_its_signature():
    witness = OTHER.sign(TEXT).splitlines(keepends=True)[-1]
    assert open_checkpoint(NOTE + witness.encode(), SIGNER.key) == HEAD


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT.replace("\n12\n", "\n012\n"), "not a checkpoint"),
        (TEXT.replace("\n12\n", "\n-12\n"), "not a checkpoint"),
        (TEXT.replace(ROOT, "AAAA"), "not a checkpoint"),
        (TEXT.replace(SIGNER.key.name, "elsewhere"), "another ledger"),
        (TEXT.replace("\n", "\r\n"), "plain text"),
        pytest.param("long\n" * 30_000, "longer than", id="long"),
    ],
)
def test_a_true_signature_on_something_else_is_refused(text, cause):
    with pytest.raises(NoteError, match=cause):
        open_checkpoint(SIGNER.sign(text).encode(), SIGNER.key)


def test_a_verifier_needs_no_django():
    code = "import sys, ledger.checkpoints, ledger.entry_format, ledger.tree; print('django' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
