"""Whether people have borne out the way in which a piece of work was read."""

from collections.abc import Iterator
from itertools import islice

from django.db.models import Exists, OuterRef, Q, QuerySet

from agents.handbook.citing import needing_a_look
from agents.models import Item, Ruling, Work
from agents.rulings.effects import Kind
from office.wording import listed
from probation.models import Request, State

ADD_ROWS = "add_rows"
MOST_NAMED = 3


def doubt_about(work: Work) -> str:
    """Why an earned freedom would not cover passing on what was read; empty when it would."""
    if work.is_errand:  # nothing was read
        return ""
    items = work.items.filter(heap="").defer("document_json")
    if any(item.reading and item.reading.unsure for item in items):
        return "It was not sure of everything that it read."
    return needing_a_look(work.pk) or unvouched(work)


def unvouched(work: Work) -> str:
    """Why no earned freedom covers this work; empty when one may.

    A layout needs a person's approval, unless every field was found by the job file's own word for it.
    Once a document of that layout has been put right, it needs a fresh approval in either case.
    """
    reasons = list(islice(_reasons(work), MOST_NAMED + 1))
    if len(reasons) > MOST_NAMED:
        return "Several of these are laid out in ways that nobody has borne out, so check every value."
    return " ".join(reasons)


def _reasons(work: Work) -> Iterator[str]:
    read = work.items.filter(heap="").exclude(layout="").only("name", "layout", "reading_json")
    for key, item in {item.layout: item for item in read}.items():
        layout, approvals = item.reading and item.reading.layout, _approvals(key, work)
        if correction := _corrections(key, work).last():
            if not approvals.filter(decided_at__gt=correction.at).exists():
                yield f"The last document laid out like “{item.name}” had to be put right."
        elif layout and layout.unproven and not approvals.exists():
            labels = [field.label for field in work.agent.current.job.fields if field.name in layout.unproven]
            yield (
                f"Nobody has yet approved a document laid out like “{item.name}”, so check {listed(labels)}."
            )


def _corrections(layout: str, work: Work) -> QuerySet[Ruling]:
    """A line that was missed, or that should never have been one, is a misreading too."""
    alike = Item.objects.filter(work__agent=work.agent_id, layout=layout)
    is_correction = Q(misread=True) | Q(terms_json__contains=f'"kind":"{Kind.NO_ROW}"')
    return Ruling.objects.filter(is_correction, Q(item__in=alike) | Q(item__first_line__in=alike))


def _approvals(layout: str, work: Work) -> QuerySet[Request]:
    """Of work in which this layout needed no correction. Only rows show a person every value."""
    corrected = Exists(_corrections(layout, work).filter(item__work=OuterRef("work")))
    clean = Item.objects.filter(~corrected, work__agent=work.agent_id, layout=layout, heap="")
    done = Request.objects.filter(work__in=clean.values("work"), state=State.DONE, ruled_wrong=False)
    approved = done.exclude(decided_by=None)
    return approved.filter(tool=ADD_ROWS) if ADD_ROWS in work.agent.current.job.tools else approved
