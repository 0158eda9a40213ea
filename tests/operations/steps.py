"""What a test does inside an office that runs in other processes. `Host.step` calls one by name."""

# ruff: noqa: E402
import json
import sys

from staffroom.opening import open_office

open_office()

from agents.llm import connections
from agents.llm.providers import Provider
from agents.models import Agent
from audit.models import Check
from audit.watching import checks, resuming
from office import business
from office.contacts import book
from office.errors import RefusedError
from office.mail import server
from office.models import Person
from office.people.signatures import Signature
from probation.decisions import approve
from probation.models import Request, State
from tests import cast
from tests.agents.tools.scene import OLIVE, email
from tests.audit.erasing import scene as erasing
from tests.exams.sitting import pass_exam


def _owner():
    return Person.objects.get(role="owner")


def _job(model_url):
    owner = cast.found_office()
    model = connections.connect(Provider.COMPATIBLE, "first-offered", model_url, "right-key", by=owner)
    return cast.invoice_job(model, signer=owner)


def employ_ivy(model_url):
    ivy = cast.hire(_job(model_url), by=_owner())
    pass_exam(ivy, owner=_owner(), signer=_owner())
    return str(ivy.pk)


def employ_a_writer(model_url, smtp_port):
    """It is left with one email that is approved, and has yet to go."""
    job = _job(model_url).changed(tools=("read_documents", "send_mail"), reports_to=(OLIVE,))
    server.set_up(sender=OLIVE, host="127.0.0.1", port=smtp_port, security="none", by=_owner())
    book.add(OLIVE, by=_owner())
    request = cast.waiting(cast.give(cast.clear(cast.hire(job, by=_owner())), [email()], by=_owner()))
    approve(request, request.digest, by=_owner())


def list_and_erase_a_bill():
    """Returns the digest of its file."""
    work = cast.give(Agent.objects.get(employee__name="Otto"), [erasing.her_bill()], by=_owner())
    digest, request = work.uploads.get().sha256, Request.objects.get(work=work.pk, state=State.WAITING)
    approve(request, request.digest, by=_owner())
    cast.settle()
    erasing.erase(by=_owner())
    return digest


def check():
    return [finding.fault for finding in checks.check_fully().findings]


def found_and_check():
    cast.found_office()
    return check()


def repair():
    try:
        resuming.repair(by=_owner())
    except RefusedError as refusal:
        return str(refusal)
    cast.settle()
    return [finding.fault for finding in Check.objects.first().findings]


def resume():
    check()
    resuming.resume(Signature(_owner(), resuming.Situation.now().digest))
    return not business.is_stopped()


print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
