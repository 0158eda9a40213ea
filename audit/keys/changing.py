from audit.watching import kept_copy
from ledger import key_file, rotation
from ledger.notes import VerifierKey
from ledger.sealing import LedgerError, signing_name
from office.access import OWNERS, require
from office.errors import RefusedError
from office.people.signatures import Signature, digest

WHAT_NEXT = "Give the new verifier key to your accountant yourself, and make a new backup."
_BEHIND = (
    "The database is older than the last checkpoint, and the newer one would need the key that is in use. "
    "First put that database back, or have an owner sign on the Safekeeping page to carry on from this one."
)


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
            if not lost and (kept := kept_copy.read()) and kept_copy.is_in_question(kept):
                raise RefusedError(_BEHIND)
            change = rotation.replace_lost if lost else rotation.rotate
            return change(actor=signature.person.pk if signature else None)
    except LedgerError as error:
        raise RefusedError(str(error)) from error
    except OSError as error:
        raise RefusedError(f"The new key cannot be saved in the data folder: {error.strerror}.") from error
