from agents.fields import Field, FieldType
from agents.jobs import versions
from agents.models import Row
from tests import cast
from tests.api.rest.calling import Program, ids, problem


def test_an_accountant_reads_the_approved_rows_and_their_documents(approved, ivy, owner, accountant):
    cast.give(ivy, cast.invoices(1, seed=5), by=owner)
    asha = Program(accountant)

    [listed] = asha.all("lists/")
    rows = asha.all("rows/", list=listed["name"])
    assert {column["name"] for column in listed["columns"]} == rows[0]["values"].keys()
    assert {(row["approved_by"]["name"], row["request"]) for row in rows} == {("Ravi Shah", str(approved.pk))}
    documents = {row["values"]["number"]: asha.get(row["url"] + "document/").getvalue() for row in rows}
    assert documents == {sample.answers[0].number: sample.data for sample in cast.invoices(2)}


def test_rows_are_filtered_by_list_and_date(approved, olive):
    early, late = Row.objects.order_by("dated")
    assert ids(olive.all("rows/", last=early.dated)) == ids([early])
    assert ids(olive.all("rows/", first=late.dated)) == ids([late])
    assert olive.all("rows/", list="Sales") == []


def test_a_row_that_has_ended_is_gone(approved, olive):
    Row.objects.update(ended_by=approved)
    assert olive.all("rows/") == olive.all("lists/") == []
    problem(olive.get(f"rows/{Row.objects.first().pk}/"), 404)


def test_a_document_with_personal_identifiers_is_kept_from_an_accountant(
    approved, ivy, olive, owner, accountant
):
    job = ivy.latest.job
    personal = Field(name="ni", label="NI number", type=FieldType.NI_NUMBER)
    Row.objects.update(version=versions.revise(ivy, job.changed(fields=(*job.fields, personal)), by=owner))
    address = f"rows/{Row.objects.first().pk}/document/"

    problem(Program(accountant).get(address), 403)
    assert olive.get(address).getvalue()
