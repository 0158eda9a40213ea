"""What a pack holds, and what it keeps out."""

import csv
import io
from datetime import UTC, date, datetime
from decimal import Decimal
from uuid import uuid4

import openpyxl
import pypdfium2
import pytest

from agents.models import Row
from agents.tools.add_rows import NewRows
from agents.work import actions
from audit.exporting.export import announce, write_pack
from audit.keys.changing import change_key
from ledger.entries import record
from ledger.sealing import LedgerError
from office.files import read
from probation import corrections, employment
from probation.decisions import approve, refuse
from probation.gate import Proposal, propose
from tests import cast
from tests.audit.packs import check, export_files, lines
from tests.exams.sitting import pass_exam


def table(files, name="lists/1-purchase-list.csv"):
    return list(csv.DictReader(io.StringIO(files[name].decode("utf-8-sig"))))


def report(files):
    text = " ".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(files["report.pdf"])
    )
    return " ".join(text.split())


def workbook(files):
    return openpyxl.load_workbook(io.BytesIO(files["lists.xlsx"]))


def add_edited(agent, owner, *changes):
    request = cast.waiting(cast.give(agent, cast.invoices(len(changes), seed=3), by=owner))
    rows = [
        row | {"values": row["values"] | change}
        for row, change in zip(request.arguments["rows"], changes, strict=True)
    ]
    actions.edit(request, request.digest, NewRows(list_name="Purchase list", rows=rows), by=owner)
    cast.settle()


def test_rows_reach_the_workbook_the_csv_and_the_report_with_their_documents(files):
    samples = cast.invoices(2)
    total = sum(Decimal(sample.answers[0].gross) for sample in samples)
    rows = table(files)

    assert {files[row["Document"]] for row in rows} == {sample.data for sample in samples}
    assert {row["Approved by"] for row in rows} == {"Ravi Shah"}
    assert sum(Decimal(row["Total"]) for row in rows) == total
    totals, sheet = workbook(files)
    assert (sheet["D2"].is_date, sheet["H2"].data_type) == (True, "n")
    assert totals["E4"].value == float(total)
    for words in (f"{total:,}", "Ravi Shah signed an exam", "Ivy passed its exam", "staffroom verify"):
        assert words in report(files)
    assert b"staffroom verify" in files["READ-ME.txt"]
    assert lines(files)[-1]["kind"] == "pack.exported"


def test_a_july_invoice_approved_in_october_is_in_julys_pack(ivy, owner):
    add_edited(ivy, owner, {"date": "2026-07-31"}, {"date": "2026-08-01"})
    files = export_files(date(2026, 7, 1), date(2026, 7, 31))

    assert [row["Date"] for row in table(files)] == ["2026-07-31"]
    assert sum(name.startswith("documents/") for name in files) == 1
    assert (b"2026-07-31" in files["details.jsonl"], b"2026-08-01" in files["details.jsonl"]) == (True, False)
    [row] = table(files)
    assert (row["Approved by"], row["Approved on"][:10], row["Flagged"]) == (
        "Olive Hartley",
        "2026-10-05",
        "",
    )
    activity = " ".join(line["What happened"] for line in table(files, "activity.csv"))
    for words in ("Ivy asked a person", "with an edit", "Olive Hartley approved", "Ivy added a row"):
        assert words in activity
    assert "hired" not in activity
    assert "Ran on a person’s approval 1" in report(files)
    assert "Ran on a person’s approval 0" in report(export_files(date(2026, 1, 1), date(2026, 1, 31)))
    assert check(files)


def test_a_period_follows_the_business_time_zone(ivy, owner, clock):
    clock.move_to(datetime(2026, 10, 9, 23, 30, tzinfo=UTC))  # already the tenth in London
    add_edited(ivy, owner, {"date": None})

    assert len(table(export_files(date(2026, 10, 10), date(2026, 10, 10)))) == 1
    assert "lists/1-purchase-list.csv" not in export_files(None, date(2026, 10, 9))


def test_currencies_are_totalled_apart_and_text_is_never_a_formula(ivy, owner):
    formula = '=HYPERLINK("x") #panic() *Żółć*'
    add_edited(ivy, owner, {"supplier": formula, "currency": "EUR", "gross": "-5.50"}, {"gross": "7.00"})
    files = export_files()

    assert (f"'{formula}", "-5.50") in [(row["Supplier"], row["Total"]) for row in table(files)]
    totals, sheet = workbook(files)
    assert [cell.data_type for cell in sheet["B"] if cell.value == formula] == ["s"]
    assert [(row[1], row[4]) for row in list(totals.values)[3:]] == [("EUR", -5.5), ("GBP", 7)]


def test_unapproved_work_and_peoples_own_words_stay_out(approved, ivy, owner):
    [private] = cast.invoices(1, seed=5)
    request = cast.waiting(cast.give(ivy, [private], by=owner, note="about my divorce"))
    refuse(request, request.digest, reason="about my divorce", by=owner)
    corrections.correct(request, reason="about my divorce", by=owner)
    files = export_files()

    everything = b"".join(files.values()) + report(files).encode()
    for secret in (b"divorce", private.name.encode(), private.data, private.answers[0].number.encode()):
        assert secret not in everything
    assert "Olive Hartley refused Ivy’s request." in report(files)
    assert "made a safety correction" in report(files)


def test_a_changed_row_is_listed_once_with_its_document_and_a_deleted_one_is_not(job, owner, reviewer):
    agent = cast.hire(job.changed(tools=(*job.tools, "change_row", "delete_row")), by=owner)
    pass_exam(agent, owner=owner, signer=reviewer)
    add_edited(agent, owner, {"date": "2026-08-01"}, {"date": "2026-08-02"})
    moved, gone = Row.objects.order_by("dated")
    for tool, row, more in (
        ("change_row", moved, {"values": moved.values | {"date": "2026-07-01"}}),
        ("delete_row", gone, {}),
    ):
        proposal = Proposal(
            tool, {"list_name": row.list_name, "row": str(row.pk), "before": row.values} | more, ""
        )
        where = {"fingerprint": agent.latest.fingerprint, "work": row.source.work_id, "task": "agents.attend"}
        request = propose(agent.pk, proposal, key=tool, **where)
        approve(request, request.digest, by=owner)
        cast.settle()

    for files in (export_files(), export_files(date(2026, 7, 1), date(2026, 7, 31))):
        [listed] = table(files)
        assert (listed["Date"], files[listed["Document"]]) == ("2026-07-01", read(moved.source.file))
        assert check(files)


def copy_of(row):
    row.pk, row.identity = uuid4(), "another"
    row.save(force_insert=True)


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda row: Row.objects.update(values=row.values | {"gross": "1.00"}), "no longer say what entry"),
        (lambda row: Row.objects.update(dated=date(2001, 1, 1)), "no longer say what entry"),
        (Row.delete, "no longer say what entry"),
        (copy_of, "no entry in the ledger recorded"),
    ],
)
def test_a_row_changed_removed_or_added_behind_the_ledgers_back_stops_the_export(approved, tamper, words):
    tamper(Row.objects.first())
    with pytest.raises(LedgerError, match=words):
        export_files(date(2026, 1, 1))


def test_the_report_lists_jobs_erasures_restores_and_changes_of_key_whatever_the_period(ivy, owner):
    change_key(None, lost=False)
    record("details.erased", actor=owner.pk, facts={"entries": ["0" * 64]})
    record("office.restored")
    record("office.resumed", actor=owner.pk)
    text = report(export_files(date(2020, 1, 1), date(2020, 1, 31)))

    for words in (
        "Appointments and changes of job 5 October 2026 Olive Hartley hired Ivy",
        "Erasures 5 October 2026 Olive Hartley erased",
        "Changes of signing key 5 October 2026 Staffroom changed the key",
    ):
        assert words in text
    assert text.split("Restores from a backup")[1].split("Changes of")[0].count("5 October 2026") == 2


def test_progress_is_reported_from_start_to_finish(owner):
    steps = []
    size = write_pack(io.BytesIO(), announce(None, None, by=owner), lambda *step: steps.append(step))
    assert (steps[0], steps[-1]) == ((0, size), (size, size))


def test_an_office_with_no_agents_still_has_a_pack(owner):
    files = export_files()
    assert "No agent has been hired." in report(files)
    assert check(files).actions == 0


@pytest.mark.parametrize("fault", [corrections.rule_wrong, corrections.correct])
def test_faulted_work_is_named_and_flagged_and_an_edit_is_not_blamed_on_the_agent(
    ivy, owner, reviewer, fault
):
    add_edited(ivy, owner, {"supplier": "Elm Ltd", "number": "E-17", "date": "2026-07-31"})
    fault(Row.objects.get().added_by, reason="paid twice, ask jo@home.example", by=reviewer)
    files = export_files(date(2026, 7, 1), date(2026, 7, 31))

    for told in (table(files)[0]["Flagged"], report(files), files["activity.csv"].decode()):
        for words in ("Olive Hartley’s edit of Ivy’s request", "Elm Ltd", "paid twice, ask [hidden]"):
            assert words in told
    assert check(files)


def test_a_call_stopped_by_a_pause_is_no_refusal(approved, ivy, owner):
    employment.pause(ivy.pk, by=owner)
    where = {"fingerprint": ivy.latest.fingerprint, "work": approved.work, "task": "agents.attend"}
    propose(ivy.pk, Proposal("read_documents", {}, "Read"), key="while paused", **where)
    files = export_files()

    assert "Stopped by the gate 0" in report(files)
    assert "Refusals None." in report(files)
    assert "Ivy was paused, so it did not use" in files["activity.csv"].decode()
