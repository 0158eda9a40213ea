"""Rows of any job reach an accountant as real dates and numbers, with personal identifiers hidden."""

from datetime import datetime, time
from types import SimpleNamespace

import pytest

from agents.fields import Field
from agents.jobs import versions
from agents.models import Item
from agents.tools.add_rows import NewRow, NewRows
from ledger.models import Entry
from probation.decisions import approve
from probation.gate import Proposal, propose
from tests import cast
from tests.audit.packs import export_files, lines
from tests.audit.test_export import report, table, workbook
from tests.audit.test_ledger_page import sentences

# The names are an invoice's, with other types.
SHIFT = {
    "supplier": ("Worker", "name", "Jo Park"),
    "day": ("Day", "date", "2026-09-03"),
    "date": ("Start", "time", "08:30"),
    "number": ("Hours", "number", "7.125"),
    "gross": ("Signed", "yes_no", "yes"),
    "rate": ("Rate", "money", "12.00"),
    "pay": ("Pay", "money", "85.50"),
}
PAY = {"Jo": ("Pay", "text", "to be agreed"), "Al": ("Pay", "money", "85.50")}
STARTER = {
    "name": ("Name", "name", "Jo Park"),
    "ni": ("Reference", "ni_number", "DQ123456E"),
    "tax": ("Taxpayer", "tax_number", "•••••6789"),
    "quote": ("Says", "passage", "Mine is 123-45-6789, or dq 12 34 56 e."),
}


def described(job, columns):
    fields = [Field(name=name, label=label, type=type_) for name, (label, type_, _) in columns.items()]
    return job.changed(skill="described", fields=fields, priorities=[fields[0].name])


@pytest.fixture
def add(owner):
    def add_row(agent, columns):
        values = {name: value for name, (*_, value) in columns.items()}
        paper = SimpleNamespace(name="form.txt", data=" ".join(values.values()).encode())
        work = cast.give(cast.clear(agent), [paper], by=owner)
        row = NewRow(document=work.items.get().pk, values=values)
        arguments = NewRows(list_name="Purchase list", rows=[row]).model_dump(mode="json")
        where = {"fingerprint": agent.latest.fingerprint, "work": work.pk, "task": "agents.attend"}
        request = propose(agent.pk, Proposal("add_rows", arguments, "Add a row"), key=str(work.pk), **where)
        approve(request, request.digest, by=owner)
        cast.settle()

    return add_row


def test_each_type_has_its_own_kind_of_cell(job, owner, add):
    add(cast.hire(described(job, SHIFT), by=owner), SHIFT)
    files = export_files()
    totals, sheet = workbook(files)

    cells = ["Jo Park", datetime.fromisoformat("2026-09-03"), time(8, 30), 7.125, "Yes", 12, 85.5]
    assert [cell.value for cell in sheet[2][:7]] == cells
    assert (sheet["D2"].number_format, sheet["G2"].number_format) == ("General", "#,##0.00")
    assert list(table(files)[0].values())[1:4] == ["2026-09-03", "08:30:00", "7.125"]
    assert list(totals.values)[2:] == [("Purchase list", "Pay"), (None, 85.5)]
    assert "Jo Park, 3 Sep 2026, Start 08:30, Hours 7.125, Signed Yes" in files["activity.csv"].decode()


def test_a_field_that_changed_its_type_keeps_its_earlier_values(job, owner, add):
    before, after = ({"name": ("Name", "name", name), "pay": pay} for name, pay in PAY.items())
    add(agent := cast.hire(described(job, before), by=owner), before)
    versions.revise(agent, described(job, after), by=owner)
    agent.refresh_from_db()
    add(agent, after)
    files = export_files()

    assert {row["Pay"] for row in table(files)} == {"to be agreed", "85.50"}
    assert "Pay 85.50" in report(files)


def test_personal_identifiers_and_their_documents_reach_no_accountant(job, owner, accountant, browse, add):
    add(cast.hire(described(job, STARTER), by=owner), STARTER)
    files, asha = export_files(), browse(accountant)
    story = asha.get(f"/ledger/{Entry.objects.get(kind='row.added').pk}/").text

    assert [entry["facts"]["personal"] for entry in lines(files) if entry["kind"] == "row.added"] == [True]
    assert list(table(files)[0].values())[:4] == [
        "Jo Park",
        "[hidden]",
        "[hidden]",
        "Mine is [hidden], or [hidden].",
    ]
    seen = str([table(files), list(workbook(files).worksheets[1].values), sentences(asha, every=1), story])
    seen += files["activity.csv"].decode() + files["details.jsonl"].decode()
    for secret in ("DQ123456E", "•6789", "45-6789", "12 34 56"):
        assert secret not in seen
    assert not [name for name in files if name.startswith("documents/")]
    document = f"/ledger/documents/{Item.objects.get().pk}/"
    assert (document in story, asha.get(document).status_code) == (False, 404)
    assert browse(owner).get(document).getvalue().startswith(b"Jo Park DQ123456E")
