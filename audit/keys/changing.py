from ledger import key_file, rotation
from ledger.notes import VerifierKey
from ledger.sealing import LedgerError, signing_name
from office.access import OWNERS, require
from office.errors import RefusedError
from office.people.signatures import Signature, digest

WHAT_NEXT = "Give the new verifier key to your accountant yourself, and make a new backup."


def change_digest(*, lost: bool) -> str:
    """What an owner signs: which key is to go, and whether it can vouch for the next."""
    return digest({"key": signing_name(), "lost": lost})


def change_key(signature: Signature | None, *, lost: bool) -> VerifierKey:
    """There is no signature at the server's command line, whose user can read the key anyway."""
    try:
        with key_file.lock():
            if signature:
                require(signature.person, OWNERS)
                signature.must_cover(change_digest(lost=lost))
            change = rotation.replace_lost if lost else rotation.rotate
            return change(actor=signature.person.pk if signature else None)
    except LedgerError as error:
        raise RefusedError(str(error)) from error
    except OSError as error:
        raise RefusedError(f"The new key cannot be saved in the data folder: {error.strerror}.") from error
