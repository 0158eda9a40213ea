"""The office's database role, on a real PostgreSQL."""

import psycopg
import pytest

pytestmark = pytest.mark.production

BEYOND_IT = (
    "DROP TRIGGER ledger_entry_no_change ON ledger_entry",
    "ALTER TABLE ledger_entry DISABLE TRIGGER ALL",
    "ALTER TABLE ledger_entry ALTER body TYPE bytea USING ''",
    "ALTER TABLE ledger_entry RENAME TO old",
    "DROP TABLE ledger_checkpoint",
    "DROP FUNCTION ledger_refuse CASCADE",
    "DROP SCHEMA public CASCADE",
    "CREATE OR REPLACE FUNCTION ledger_refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END'",
    "CREATE TRIGGER mine BEFORE INSERT ON ledger_entry EXECUTE FUNCTION ledger_refuse()",
    "CREATE RULE mine AS ON INSERT TO ledger_entry DO INSTEAD NOTHING",
    "CREATE TEMPORARY TABLE ledger_unsealed (entry_id bigint)",
    "CREATE SCHEMA mine",
    "SET session_replication_role = replica",
    "TRUNCATE ledger_entry CASCADE",
    "TRUNCATE ledger_detail",
    "UPDATE ledger_entry SET kind = ''",
    "UPDATE ledger_detail SET body = ''",
    "DELETE FROM ledger_position",
    "DELETE FROM django_migrations",
    "SELECT setval('ledger_entry_id_seq', 1)",
)


def allowed(host):
    def is_allowed(statement):
        try:
            host.sql(statement)
        except psycopg.errors.InsufficientPrivilege:
            return False
        return True

    return list(filter(is_allowed, BEYOND_IT))


@pytest.fixture
def hosts(host, database):
    """One data folder, opened as the owner and as the office."""
    owner = host("owner", DATABASE_URL=database.as_owner)
    owner.must("migrate", "--grant", database.name)
    return owner, host("office", DATABASE_URL=database.as_office, STAFFROOM_HOME=str(owner.home))


def test_it_cannot_unguard_the_ledger_and_only_the_owner_can_repair_it(hosts):
    owner, office = hosts
    assert (office.step("found_and_check"), allowed(office)) == ([], [])

    owner.sql("ALTER TABLE ledger_entry DISABLE TRIGGER ledger_entry_no_change")
    assert "ledger_entry_no_change. Find out who" in office.refuses("doctor")
    assert "the role that owns the tables" in office.refuses("migrate", "--repair")
    owner.must("migrate", "--repair")
    assert "has stopped its agents" in office.refuses("doctor")

    owner.sql("DROP TRIGGER ledger_enqueue ON ledger_entry")
    assert office.step("check") == ["unguarded", "unsealed"]
    assert "staffroom migrate --repair" in office.step("repair")
    owner.must("migrate", "--repair")
    assert (office.step("repair"), office.step("resume")) == ([], True)


def test_a_role_with_too_much_power_is_refused(hosts, database, postgres):
    owner, _ = hosts
    with psycopg.connect(postgres.url) as superuser:
        superuser.execute(f'CREATE ROLE "Heir; --" NOINHERIT IN ROLE {database.name}_owner')

    assert "Heir; -- owns the database" in owner.refuses("migrate", "--grant", "Heir; --")
    assert "postgres is a superuser" in owner.refuses("migrate", "--grant", "postgres")
    assert "no role called nobody" in owner.refuses("migrate", "--grant", "nobody")
    assert "warning  role         This role owns the database" in owner.must("doctor")


def test_lost_keys_can_be_replaced_only_on_purpose(hosts):
    owner, office = hosts
    (owner.home / "keys" / "secrets").unlink()

    assert "--adopt-keys" in office.refuses("link")
    office.must("migrate", "--adopt-keys")
    assert "/join/" in office.must("link")
