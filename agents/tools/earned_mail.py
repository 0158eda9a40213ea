"""How far earned mail reaches: one report, or one reply written with only that person's work in view."""

from django.db.models import Q

from agents.models import Item, ListedTool
from agents.post.machines import is_from_a_machine
from agents.tools.look_at_list import LookAtList
from agents.tools.replies import reply_field
from agents.tools.tool import Setting
from office.contacts.addresses import is_address, plain_address
from probation.models import Request, State
from probation.rules.gate import Kind

SEND_MAIL = "send_mail"
_MAY_HAVE_RUN = (State.RUNNING, State.DONE, State.UNKNOWN)


def reports_to(named: tuple[str, ...]) -> list[str]:
    return [plain_address(address) for address in named if is_address(address)]


def beyond_a_freedom(recipients: set[str], setting: Setting) -> str:
    """Why a person must be asked; empty when nobody need be."""
    done = Request.objects.filter(work=setting.work.pk, state__in=_MAY_HAVE_RUN)
    for earlier in done.filter(Q(tool=SEND_MAIL) | Q(freedom__kind=Kind.MESSAGE)):
        if earlier.erased or earlier.tool != SEND_MAIL:
            return "It has already written to someone about this work."
        if recipients & {address for part in ("to", "cc", "bcc") for address in earlier.arguments[part]}:
            return "It has already written to them about this work."
    if recipients <= set(reports_to(setting.version.job.reports_to)):
        return ""
    if setting.version.connection.runs_elsewhere:
        return "It runs elsewhere, so Staffroom cannot tell whether it had anyone else’s mail in view."
    senders = set(setting.work.items.values_list("sender", flat=True))
    if len(recipients) > 1 or not recipients <= senders:
        return "It is neither a reply to the sender alone, nor a report to those that its job file names."
    if senders != recipients:
        return "This work also holds documents that came from someone else."
    if done.filter(tool=LookAtList.name).exists():
        return "It has looked at its list, which holds other people’s work."
    started = Request.objects.filter(work=setting.work.pk).exclude(started_at=None)  # errors tell it things
    if started.filter(tool__startswith=ListedTool.PREFIX).exists():
        return "An outside tool may have shown it other people’s details."
    return _doubt_about_replying(setting) if reply_field(setting.version.job) else ""


def _doubt_about_replying(setting: Setting) -> str:
    items = setting.work.items.defer("document_json")
    if any(item.problem or (item.reading and (item.reading.unsure or item.reading.cited)) for item in items):
        return "It was unsure of this email, or a person corrected what it read."
    if setting.work.period_id:
        return "This email was found among a period’s mail, so it may have been dealt with long ago."
    if any(map(is_from_a_machine, items.filter(line=0))):
        return "A machine sent this email, or it came from your own address."
    earlier = Item.objects.filter(file__sha256__in=items.values("file__sha256")).exclude(work=setting.work)
    sent = Request.objects.filter(tool=SEND_MAIL, state__in=_MAY_HAVE_RUN, work__in=earlier.values("work"))
    return "This email has been answered before." if sent.exists() else ""
