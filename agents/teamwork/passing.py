"""What a colleague is handed: the documents alone, with none of the first agent's words or readings."""

from collections import defaultdict
from collections.abc import Sequence

from agents.models import Agent, Item, Work
from agents.work.routing import route_waiting
from agents.work.separating import answers_mail
from agents.work.titles import title_for
from ledger.entries import record
from probation.models import Request

_THE_DOCUMENT = ("name", "file_id", "sender", "subject", "document_json")


def pass_on(source: Work, items: Sequence[Item], colleague: Agent, request: Request) -> None:
    bundles: dict[object, list[Item]] = defaultdict(list)
    by_email = answers_mail(colleague.current.job)
    for item in items:
        bundles[by_email and (item.origin_id, item.sender, item.subject)].append(item)
    for bundle in bundles.values():
        work = Work.objects.create(
            agent=colleague,
            title=title_for([item.name for item in bundle]),
            route=Work.Route.HAND_OFF,
            source=source,
            state=Work.State.WAITING,
        )
        if not colleague.kept_from_mail:  # or else a person approved just these documents
            work.mailboxes.set(source.mailboxes_behind)
        Item.objects.bulk_create(
            Item(work=work, position=position, **{name: getattr(item, name) for name in _THE_DOCUMENT})
            for position, item in enumerate(bundle)
        )
        record(
            "work.passed",
            agent=source.agent_id,
            subject=work.pk,
            facts={"request": request.pk, "colleague": colleague.pk, "files": len(bundle)},
            details={"title": work.title},
        )
    route_waiting()
