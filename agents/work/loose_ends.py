"""What a person should hear about, though the agent has finished."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from agents.lists.findings import NEEDS_A_PERSON, Heap
from agents.models import Item, Ruling, Work
from agents.models.work import found
from agents.teamwork.checks import opinion_of
from agents.tools.add_rows import AddRows
from agents.tools.leave_note import LeaveNote
from agents.tools.replies import reply_field
from agents.tools.send_mail import UNREACHED, SendMail
from agents.tools.tool import Setting
from office.wording import count
from probation.explanations import became_of
from probation.gate import storable
from probation.models import Request, State
from probation.rules.gate import Reason

NOT_ADDED = "It was asked for, but never added."
_LEFT_OUT = {
    Heap.UNREADABLE: ("file", "{} could not be read."),
    Heap.DOUBTFUL: ("document", "It left out {} that it was not sure about."),
    Heap.ELSEWHERE: ("bill", "You must log in to see {}."),
    Heap.HELD: ("document", "It held back {} dated in a frozen period."),
}


def unsettled(items: QuerySet[Item]) -> QuerySet[Item]:
    """Those that may be hiding a row. An unreadable file is never sifted, so its rulings are sought here."""
    ruled = Ruling.objects.filter(
        document=OuterRef("file__sha256"),
        item__work__agent=OuterRef("work__agent"),
        item__heap=Heap.RULED_OUT,
    )
    listed = Item.objects.filter(
        file__sha256=OuterRef("file__sha256"), work__agent=OuterRef("work__agent"), rows__isnull=False
    )
    return items.filter(heap__in=NEEDS_A_PERSON).exclude(
        Q(heap=Heap.UNREADABLE) & (Exists(ruled) | Exists(listed))
    )


def leave_out_the_unadded(work: Work) -> None:
    """Once the work is over, a row whose request came to nothing is left out like any other, with why."""
    fruitless = Request.objects.filter(work=work.pk, tool=AddRows.name).exclude(state=State.DONE)
    if request := fruitless.order_by("made_at").last():
        why = f"{NOT_ADDED} {became_of(request)}"
        job = Setting.of(request).version.job
        for item in work.items.filter(heap="", rows=None).defer("document_json"):
            if item.reading:
                finding = item.reading.set_aside(Heap.RULED_OUT, why)
                Item.objects.filter(pk=item.pk).update(**found(finding, job))


def loose_ends(work: Work) -> str:
    documents = Count("position", distinct=True)
    heaps = dict(unsettled(work.items.all()).order_by().values_list("heap").annotate(documents))
    ends = [
        words.format(count(heaps[heap], noun)) for heap, (noun, words) in _LEFT_OUT.items() if heap in heaps
    ]
    if work.is_check and work.source and (too_late := _too_late(work.source)):
        ends.append(too_late)
    requests = Request.objects.filter(work=work.pk, erased=False)
    done = requests.filter(state=State.DONE)
    for note in done.filter(tool=LeaveNote.name):
        ends.append(f"{work.agent} left you a note: “{storable(note.arguments['note'])}”")
    if partly := done.filter(tool=SendMail.name, result__endswith=UNREACHED).count():
        ends.append(f"{count(partly, 'email')} did not reach everyone.")
    if unanswered := _unanswered(work):
        ends.append(f"{count(unanswered, 'email')} got no reply.")
    blocked = requests.filter(state=State.BLOCKED).exclude(reason__in=(Reason.PAUSED, Reason.NOT_CLEARED))
    if stopped := blocked.count():
        ends.append(f"The gate stopped {count(stopped, 'thing')} that it tried.")
    if failed := requests.filter(state=State.FAILED, freedom__isnull=False).count():
        ends.append(f"{count(failed, 'action')} failed.")
    return " ".join(ends)


def _too_late(checked: Work) -> str:
    """A person may decide without waiting for a check, and must still hear if it then disagrees."""
    approved = Request.objects.filter(work=checked.pk, decided_by__isnull=False).exclude(state=State.REFUSED)
    opinion = opinion_of(checked) if approved.exists() else None
    return f"{opinion.sentence} It had already been approved." if opinion and opinion.differences else ""


def _unanswered(work: Work) -> int:
    """Those that it took to be its work, less those whose reply was sent or turned down."""
    job = work.agent.current.job
    if not reply_field(job) or SendMail.name not in job.tools:
        return 0
    emails = work.items.filter(heap__in=("", Heap.NOT_WANTED)).exclude(sender="")
    letters = Request.objects.filter(work=work.pk, tool=SendMail.name, state__in=(State.DONE, State.REFUSED))
    written_to = {address for letter in letters for address in letter.arguments.get("to", ())}
    return emails.exclude(sender__in=written_to).values("sender", "subject").order_by().distinct().count()
