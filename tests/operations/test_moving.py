"""An office leaves SQLite and its data folder, and is then backed up, erased from and restored."""

import shutil
from zipfile import ZipFile

import pytest

from tests.operations.hosts import Host
from tests.operations.test_roles import allowed

pytestmark = pytest.mark.production

PROMOTED = "SELECT count(*) FROM probation_freedom WHERE earned_at IS NOT NULL"
WAITING = "SELECT count(*) FROM probation_request WHERE state = 'waiting' AND NOT restored"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """The sample office, with a checkpoint and a key that its accountant has kept."""
    office = Host(tmp_path_factory.mktemp("sample") / "office")
    office.must("demo")
    office.must("export", "--out", "pack.zip")
    ZipFile(office.folder / "pack.zip").extractall(office.folder, ["checkpoint", "verifier-key"])
    return office


@pytest.fixture
def laptop(sample, host):
    shutil.copytree(sample.home, (laptop := host("laptop")).home)
    return laptop


def assert_its_ledger_carries_on(office, sample):
    office.must("export", "--out", pack := f"pack-{len(list(office.folder.iterdir()))}.zip")
    kept = "--since", sample.folder / "checkpoint", "--key", sample.folder / "verifier-key"
    assert "the rules were kept" in office.must("verify", pack, *kept)
    assert documents(office.folder / pack) >= documents(sample.folder / "pack.zip") != set()


def documents(pack):
    return {name for name in ZipFile(pack).namelist() if name.startswith("documents/")}


def test_a_planned_move_keeps_every_freedom(laptop, sample, host, database, bucket):
    before = laptop.sql(PROMOTED), laptop.sql(WAITING)
    signing_key = (laptop.home / "keys" / "ledger").read_bytes()
    assert "Set DATABASE_URL" in laptop.refuses("move")

    laptop.environment |= {"DATABASE_URL": database.as_owner, **bucket.environment}
    laptop.environment["STAFFROOM_FILES"] = "s3://no-such-bucket"
    assert "The office is where it was" in laptop.refuses("move")
    laptop.environment |= bucket.environment
    laptop.must("move")
    laptop.must("migrate", "--grant", database.name)
    assert "no office that has yet to move" in laptop.refuses("move")

    office = host("server", DATABASE_URL=database.as_office, **bucket.environment)
    office.take_keys_from(laptop)
    assert office.step("check") == []
    assert (office.sql(PROMOTED), office.sql(WAITING)) == before
    assert min(before) > [0]
    assert_its_ledger_carries_on(office, sample)
    assert "ours/keys/ledger" in bucket.contents()
    assert not any(signing_key in data for data in bucket.contents().values())

    erased = office.step("list_and_erase_a_bill")
    assert [name for name in bucket.contents() if erased in name] == []
    assert office.step("check") == []

    del office.environment["STAFFROOM_FILES"]
    assert "does not keep its files in the data folder" in office.refuses("serve", "--port", 0)

    [aside] = laptop.home.glob("replaced_*")
    for path in aside.glob("office.sqlite3*"):
        path.rename(laptop.home / path.name)
    laptop.environment |= {"DATABASE_URL": "", "STAFFROOM_FILES": ""}
    assert ("rolled_back" in laptop.step("check"), laptop.sql(PROMOTED)) == (True, [0])


def test_a_stale_database_cannot_use_a_move_to_keep_its_freedoms(laptop, sample, database):
    laptop.must("export", "--out", "later.zip")
    for path in laptop.home.glob("office.sqlite3*"):
        path.unlink()
    for path in sample.home.glob("office.sqlite3*"):
        shutil.copy(path, laptop.home)

    laptop.environment["DATABASE_URL"] = database.as_owner
    assert "older than the last checkpoint" in laptop.refuses("move")


def test_a_move_in_two_steps_then_a_backup_and_a_restore(laptop, sample, host, database, bucket):
    laptop.environment["DATABASE_URL"] = database.as_owner
    laptop.must("migrate", "--grant", database.name, "--adopt-keys")
    laptop.must("move")
    laptop.environment |= bucket.environment
    assert "staffroom move" in laptop.refuses("migrate")
    laptop.must("move")

    office = host("server", DATABASE_URL=database.as_office, **bucket.environment)
    office.take_keys_from(laptop)
    office.must("backup", "--out", backup := office.folder / "backup.zip")
    office.must("rotate-key")
    bucket.bucket.put_object(Key="ours/files/ab/later", Body=b"later")
    assert "the role that owns the tables" in office.refuses("restore", backup, "--replace")

    # The first host is lost, and with it the keys that open what is in the bucket.
    fresh = host("fresh", DATABASE_URL=database.as_owner, **bucket.environment)
    assert "Add --replace" in fresh.refuses("restore", backup)
    fresh.must("restore", backup, "--replace")
    assert "ours/files/ab/later" not in bucket.contents()
    assert [path.read_bytes() for path in fresh.home.glob("replaced_*/bucket/files/ab/later")] == [b"later"]

    assert (office.step("resume"), office.sql(PROMOTED), allowed(office)) == (True, [0], [])
    assert_its_ledger_carries_on(office, sample)

    (back := host("back")).must("restore", backup)
    assert_its_ledger_carries_on(back, sample)
