"""Any change to a pack is caught, even one made with the office's own key."""

import io
import json
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest

from ledger.entries import record
from ledger.models import Detail, Entry
from ledger.notes import Signer
from tests.audit.packs import (
    check,
    export_bytes,
    export_files,
    forged,
    jsonl,
    kept,
    lines,
    problem,
    unzipped,
    with_new_manifest,
    zipped,
)

STRANGERS_SEED = bytes(range(32))


def test_an_honest_pack_passes_and_says_whether_its_origin_was_checked(files):
    key, checkpoint = files["verifier-key"].decode(), files["checkpoint"].decode()

    assert "consistent, origin not checked" in check(files).headline
    assert check(files, key=key).headline.endswith("The pack is verified.")
    later = check(export_bytes(), since=checkpoint.strip().replace("\n", "\r\n"))
    assert (later.origin.is_checked, later.origin.extends, later.actions) == (True, len(lines(files)), 2)
    assert check(files | {"documents/": b""}).entries == len(lines(files))


@pytest.mark.parametrize(("release", "entries"), [("0.1.0", 322), ("0.2.0", 72)])
def test_a_pack_made_by_an_earlier_release_still_verifies(release, entries):
    pack = Path(__file__).with_name(f"pack-{release}.zip").read_bytes()
    verified = check(pack, **kept(unzipped(pack)))
    assert (verified.origin.is_checked, verified.entries, verified.promotions) == (True, entries, 1)


def test_a_changed_added_or_removed_byte_in_any_file(files):
    for name, data in files.items():
        for at in (0, len(data) // 2, len(data) - 1):
            assert problem(files | {name: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]})
        assert problem(files | {name: data + b"\n"})
        assert problem(files | {name: data[:-1]})


def test_a_removed_added_swapped_or_duplicated_file(files):
    for name in files:
        assert "is missing" in problem({other: data for other, data in files.items() if other != name})
    assert "'notes.txt' was added" in problem(files | {"notes.txt": b""})
    assert "was added" in problem(files | {"documents/": b"hidden"})
    assert "'lists.xlsx' was changed" in problem(files | {"lists.xlsx": files["report.pdf"]})

    with (
        ZipFile(twice := io.BytesIO(zipped(files)), "a") as pack,
        pytest.warns(UserWarning, match="Duplicate"),
    ):
        pack.writestr("report.pdf", files["report.pdf"])
    assert "more than once" in problem(twice.getvalue())

    witness = Signer(STRANGERS_SEED).sign("x\n").splitlines()[-1]
    assert problem(files | {"manifest-signature": files["manifest-signature"] + f"{witness}\n".encode()})


def test_a_damaged_zip_gets_a_plain_message(approved):
    pack = export_bytes()
    for damaged in (b"", b"%PDF", pack[:-1], pack[: len(pack) // 2], pack[:200] + b"x" + pack[200:]):
        assert problem(damaged)
    for padded in (b"x" + pack, pack + b"x"):
        assert "belong to none of its files" in problem(padded)
    assert "too large" in problem({"entries.jsonl": bytes(60 * 2**20)})


def test_a_changed_byte_in_the_zips_own_headers(owner):
    pack = bytearray(export_bytes())
    assert check(bytes(pack))
    for at in (*range(50), *range(-160, 0)):
        pack[at] ^= 64
        assert problem(bytes(pack))
        pack[at] ^= 64


def test_entries_that_are_not_the_ones_signed_for(files):
    entries = lines(files)
    edits = {
        "were signed for": [entries[:-1], entries[:3] + entries[4:], entries + entries[-1:]],
        "changed or moved": [[entries[1], entries[0], *entries[2:]]],
    }
    for words, versions in edits.items():
        for version in versions:
            assert words in problem(with_new_manifest(files | {"entries.jsonl": jsonl(version)}))


def test_a_history_rewritten_with_the_real_key_is_caught_by_a_kept_checkpoint(files):
    checkpoint, entries = files["checkpoint"].decode(), lines(files)
    next(entry for entry in entries if entry["kind"] == "work.given")["facts"]["files"] = 1

    assert check(forged(files, entries), key=files["verifier-key"].decode())
    assert "History was rewritten" in problem(forged(files, entries), since=checkpoint)
    assert "entries were removed" in problem(forged(files, lines(files)[:-1]), since=checkpoint)


def test_a_restore_is_reported_and_excuses_no_lost_history(files):
    entries = lines(files)
    pack = forged(files, [*entries[:-1], entries[-1] | {"kind": "office.restored"}])

    assert "The office was restored from a backup 1 time." in check(pack).findings
    assert "Ask the business what was lost" in problem(pack, since=kept(files)["since"])


def test_a_pack_signed_by_someone_else(files):
    theirs = forged(files, lines(files), STRANGERS_SEED)

    assert not check(theirs).origin.is_checked
    assert "different key" in problem(theirs, key=files["verifier-key"].decode())
    assert "does not fit this pack" in problem(theirs, since=files["checkpoint"].decode())
    assert "cannot be used" in problem(files, key="")
    assert "does not fit this pack" in problem(files, since="")


def test_a_correctly_signed_ledger_in_which_an_action_ran_without_authority(files):
    entries = lines(files)
    at = next(n for n, entry in enumerate(entries) if entry["kind"] == "request.approved")
    entries[at]["kind"] = "note.left"

    found = problem(forged(files, entries))
    assert found.startswith(f"Entry {at + 2} (5 October 2026")
    assert "ran without authority: no person's approval was in force" in found


def test_details_are_held_to_their_commitments(files):
    held = lines(files, "details.jsonl")
    row = next(line for line in held if "values" in line["details"])

    def with_details(details):
        return with_new_manifest(files | {"details.jsonl": jsonl(details)})

    assert check(with_details(held))
    assert "missing but not erased" in problem(with_details(line for line in held if line is not row))
    assert "out of order" in problem(with_details([*held, row]))
    row["details"]["values"]["gross"] = "1.00"
    assert f"Entry {row['entry']} " in problem(with_details(held))


def test_a_document_swapped_with_the_real_key(files):
    name = next(name for name in files if name.startswith("documents/"))
    assert "document that it rests on" in problem(with_new_manifest(files | {name: b"%PDF"}))


@pytest.mark.parametrize(("eraser", "words"), [("owner", None), ("reviewer", "Only an owner")])
def test_only_an_owners_erasure_excuses_missing_details(approved, request, eraser, words):
    entry = Entry.objects.filter(kind="row.added").first()
    Detail.objects.filter(entry=entry).delete()
    assert "missing but not erased" in problem(export_files())

    commitment = json.loads(bytes(entry.body))["details"]
    record("details.erased", actor=request.getfixturevalue(eraser).pk, facts={"entries": [commitment]})
    if words:
        assert words in problem(export_files())
    else:
        assert check(export_files()).erasures == 1


def test_a_row_dated_in_the_period_must_be_held_whenever_it_was_recorded(approved):
    july = datetime(2026, 7, 1, tzinfo=UTC).date()
    files = export_files(july.replace(year=2020), july.replace(year=2021))
    entries = lines(files)
    assert check(forged(files, entries))

    next(entry for entry in entries if entry["kind"] == "row.added")["facts"]["dated"] = "2020-12-25"
    assert "missing but not erased" in problem(forged(files, entries))


def test_garbled_entries_are_faults_and_never_crashes(files):
    entries = lines(files)
    assert "not a ledger entry" in problem(forged(files, [*entries, {"kind": "x"}]))
    for kind in ("details.erased", "policy.changed", "row.added", "person.joined", "call.started"):
        odd = entries[-1] | {"kind": kind, "subject": str(uuid4()), "facts": {"entries": 1, "dated": []}}
        assert f"Entry {len(entries) + 1} " in problem(forged(files, [*entries, odd]))
