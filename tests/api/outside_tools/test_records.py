import shutil
from zipfile import ZipFile

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from agents.servers import connecting, programs
from audit.backups.backing_up import back_up
from probation.decisions import approve
from tests import cast
from tests.api.outside_tools.servers import TEXT, connect, saying, tool
from tests.audit import packs
from tests.audit.erasing.scene import NAME, erase, traces
from tests.exams.sitting import pass_exam


def test_from_exam_to_call_to_a_pack_that_verifies(shop, owner, reviewer, job, browse):
    shop.tools = {"x": tool("log_bill", "", ["supplierName"], supplierName=TEXT, gross={"type": "number"})}
    log = connect(shop, signed={"log_bill": (["changes"], ())}, secret="sesame-1", by=owner)["log_bill"]
    job = job.changed(tools=(*job.tools, log.name), instructions=("Log each bill.",))
    pass_exam(ivy := cast.hire(job, by=owner), owner=owner, signer=reviewer)
    assert shop.calls == []

    work = cast.give(ivy, cast.invoices(1), by=owner)
    for _ in ("the row", "the call"):
        request = cast.waiting(work)
        approve(request, request.digest, by=reviewer)
        cast.settle()
    connecting.disconnect(log.server, by=owner)

    read = work.items.get().reading.values
    assert shop.calls == [("log_bill", {"supplierName": read["supplier"], "gross": float(read["gross"])})]
    assert "disconnected a tool server: Shop" in browse(owner).get(reverse("ledger")).text
    files = packs.export_files()
    packs.check(files)
    assert not any(b"sesame-1" in data for data in files.values())


def test_erasure_reaches_arguments_and_answers(committed_db, shop, owner, caller_with, settings):
    async def answer(context, params):
        return saying(f"Held for {NAME}.")

    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)  # other tests leave stored files behind
    shop.answer, tools = answer, connect(shop, by=owner)
    dot = caller_with(*tools.values())
    dot.does(tools["add_order"], item=f"A chair for {NAME}")
    dot.does(tools["check_stock"], item="chairs")
    assert "probation.Request" in traces(NAME)

    erase(NAME, by=owner)

    assert traces(NAME) == set()


def test_more_waiting_calls_cost_the_inbox_no_more_queries(dot, tools, owner, browse):
    client, counts = browse(owner), []
    for items in ("ab", "cdefg"):
        for item in items:
            dot.asks(tools["add_order"], item=item)
        with CaptureQueriesContext(connection) as queries:
            assert "Add order (Shop)" in client.get(reverse("inbox")).text
        counts.append(sum("listedtool" in str(query) for query in queries))

    assert counts[0] == counts[1]


def test_a_backup_holds_no_command(committed_db, owner, settings, tmp_path, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "staffroom.settings")  # for the copy from PostgreSQL
    (file := settings.STAFFROOM_HOME / programs.FILE).write_text('{"mcpServers": {}}')
    backup = back_up(tmp_path / "backup.zip")
    file.unlink()

    with ZipFile(backup.path) as archive:
        assert not any(programs.FILE in name for name in archive.namelist())
