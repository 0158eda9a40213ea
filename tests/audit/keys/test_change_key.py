import pytest
from click.testing import CliRunner
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile

from audit import commands
from audit.keys.changing import change_digest, change_key
from ledger.models import Entry
from ledger.sealing import seal, verifier_key
from office.people.signatures import Signature
from tests import cast
from tests.audit.packs import export_files, forged, lines, seed, zipped
from tests.ledger.keys import key_path

PAGE = "/settings/signing-key/"


@pytest.fixture(autouse=True)
def old(owner):
    seal()
    return verifier_key()


def sign(client, password=cast.PASSWORD, shown=None):
    shown = shown or client.get(PAGE).context["form"].now_shown
    return client.post(PAGE, {"password": password, "shown": shown}, follow=True).text


def test_an_owner_signs_to_change_the_key_once(owner, old, browse):
    client, shown = browse(owner), change_digest(lost=False)
    sign(client, "not my password")
    assert verifier_key() == old

    assert "Olive Hartley changed the key" in sign(client, shown=shown)
    assert "This changed after you opened it" in sign(client, shown=shown)
    assert (verifier_key() != old, Entry.objects.get(kind="key.rotated").actor) == (True, owner.pk)


def test_nobody_else_may(reviewer, accountant):
    for person in (reviewer, accountant):
        with pytest.raises(PermissionDenied):
            change_key(Signature(person, change_digest(lost=False)), lost=False)


def test_a_lost_key_is_explained_and_never_replaced_unawares(owner, browse):
    client, shown = browse(owner), change_digest(lost=False)
    key_path().unlink()

    assert "signing key is missing" in client.get("/packs/").text
    assert "This changed after you opened it" in sign(client, shown=shown)
    assert "since the old one was lost" in sign(client)


def test_the_command(old):
    def rotate_key(*arguments):
        return CliRunner().invoke(commands.rotate_key, arguments, obj=lambda: None).output

    assert "is not lost" in rotate_key("--lost")
    assert rotate_key().splitlines()[1] == str(verifier_key()) != str(old)
    key_path().unlink()
    assert "from a backup" in rotate_key()
    assert rotate_key("--lost").splitlines()[1] == str(verifier_key())


def test_the_page_knows_its_own_old_packs_from_a_thiefs(accountant, browse):
    def drop(pack):
        return browse(accountant).post("/packs/check/", {"pack": ContentFile(pack, "pack.zip")}).text

    files, stolen = export_files(), seed()
    change_key(None, lost=False)
    entries = lines(files)
    entries[-1]["facts"]["first"] = "2020-01-01"

    for words in ("The pack is verified.", "no longer uses"):
        assert words in drop(zipped(files))
    assert "entries that it did not sign" in drop(forged(files, entries, stolen))


def test_a_damaged_key_file_is_kept_when_a_new_key_is_started():
    damaged = b"\xef\xbb\xbf" + key_path().read_bytes()
    key_path().write_bytes(damaged)
    change_key(None, lost=True)
    assert damaged in [file.read_bytes() for file in key_path().parent.glob("ledger.unused-*")]
