"""Whatever befalls an agent that runs elsewhere, its work is not stranded and the office's pack verifies."""

import shutil

import pytest

from agents.elsewhere import work
from agents.llm.connections import declare_elsewhere
from agents.servers import connecting
from agents.tools.catalogue import TOOLS
from exams import attempts
from probation import decisions, employment
from tests import cast
from tests.api.mcp.scene import request_of
from tests.api.outside_tools.servers import classify
from tests.audit import packs
from tests.audit.erasing.scene import NAME, erase


def is_given_a_new_version(otto, tool, owner):
    retake = attempts.try_model(otto.agent, declare_elsewhere("Ledger bot", "2.0", by=owner), by=owner)
    attempts.start_work(otto.sits(retake), by=owner)


MISHAPS = {
    "new version": (is_given_a_new_version, "superseded", "waiting"),
    "dismissal": (
        lambda otto, tool, owner: employment.dismiss(otto.agent.pk, reason="No need", by=owner),
        "superseded",
        "handed_back",
    ),
    "reclassification": (lambda otto, tool, owner: classify(tool, "spends", by=owner), "blocked", "working"),
    "disconnection": (
        lambda otto, tool, owner: connecting.disconnect(tool.server, by=owner),
        "blocked",
        "working",
    ),
    "erasure": (lambda otto, tool, owner: erase(NAME, by=owner), "superseded", "handed_back"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_an_approved_call_that_is_overtaken_never_runs(
    committed_db, hire_otto, shop, shop_tools, owner, settings, mishap
):
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)  # other tests leave stored files behind
    befall, request_state, work_state = MISHAPS[mishap]
    otto = hire_otto(order := shop_tools["add_order"])
    otto.sits(otto.is_set_an_exam())
    otto.agent.refresh_from_db()
    otto.is_approved(otto(order, item="first"))
    otto.reads()
    request = request_of(otto(order, item=f"A chair for {NAME}"))

    befall(otto, TOOLS[order], owner)
    request.refresh_from_db()
    if request.state == "waiting":
        decisions.approve(request, request.digest, by=owner)
    work.sweep()
    cast.settle()

    request.refresh_from_db()
    assert (request.state, otto.work_now.state, len(shop.calls)) == (request_state, work_state, 1)
    packs.check(packs.export_files())
