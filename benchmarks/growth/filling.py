"""Growing an office by copying one of each everyday thing, spread over a year and over all its agents."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from functools import partial
from itertools import cycle, islice
from random import Random

from django.core.files.base import ContentFile
from django.db import connection, transaction
from django.utils import timezone

from agents.costs import budgets, charts
from agents.handbook import articles
from agents.models import Agent, Article, JobVersion, Page, Spending
from agents.rulings import rules
from agents.rulings.effects import Kind, Terms
from agents.rulings.ruling import rule_on
from agents.work.giving import give_to_office
from audit.telling import stretches
from benchmarks.growth.cast import LIST, Cast, invoice
from benchmarks.growth.copying import Copier, Recording
from ledger.sealing import seal
from office import tasks
from office.contacts import book
from office.people.signatures import digest
from probation import corrections, decisions
from probation.models import Freedom

YEAR, LATELY = timedelta(days=365), timedelta(days=10)
# Each copy has its own in place of these.
NAME, SERIAL = "Ivy Pattern", "7070707"
NAMES = ["Ada", "Bea", "Cal", "Dev", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou", "Émile"]


@dataclass(frozen=True)
class Size:
    agents: int
    waiting: int
    entries: int
    oddments: int  # of each less common thing
    busiest: int  # the first agent does one job in so many


SIZES = {
    "small": Size(agents=50, waiting=100, entries=8_000, oddments=100, busiest=3),  # a full page of each list
    "large": Size(agents=1_000, waiting=10_000, entries=1_000_000, oddments=2_000, busiest=10),
}


class Patterns:
    """Making these leaves one of each in the office."""

    def __init__(self, cast: Cast) -> None:
        def record(act: Callable[[], object]) -> Recording:
            return Recording(act, (NAME, SERIAL, LIST))

        def ask(prefix: str, vat: int):
            return cast.be_asked(ivy, invoice(f"{prefix}-{SERIAL}", f"{prefix} Timber", vat))

        def refuse() -> None:
            asked = ask("Elm", 21)
            decisions.refuse(asked, asked.digest, reason="That was for my own kitchen.", by=owner)
            tasks.run_due()

        def make_rule() -> None:
            row = cast.approve(ask("Yew", 22)).rows_added.get()
            rules.make_rule(
                rule_on(row.source, Terms(kind=Kind.PART_BUSINESS, share="50%"), by=owner), by=owner
            )

        def post() -> None:
            give_to_office([ContentFile(f"Lunch on Friday? {SERIAL}".encode(), "note.txt")], by=owner)
            tasks.run_due()

        def take_on() -> None:
            newcomer = cast.hire(f"{NAME} II", schedule="daily", sources=("uploads", "mailboxes"))
            cast.set_exam(newcomer)
            cast.give(newcomer, invoice(f"Box-{SERIAL}"))

        def publish() -> None:
            asked = call("publish_page", title=f"Notice {SERIAL}", text="We are shut on Monday.")
            Page.objects.filter(made_by=asked).update(token=f"notice-{SERIAL}")

        owner, self.cast = cast.owner, cast
        self.hired = record(lambda: cast.examine(cast.hire(NAME)))
        ivy = self.ivy = self.hired.result
        self.done = record(lambda: cast.approve(ask("Oak", 20)))
        self.waiting = record(lambda: ask("Ash", 23))
        self.history = [
            record(refuse),
            record(make_rule),
            record(lambda: corrections.rule_wrong(cast.approve(ask("Fir", 24)), reason="Misread.", by=owner)),
            record(lambda: cast.give(ivy, ContentFile(f"%PDF-1.4 {SERIAL}".encode(), "torn.pdf"))),
            record(post),
            record(lambda: book.add(f"buyer{SERIAL}@customer.example", f"Buyer {SERIAL}", by=owner)),
            record(lambda: articles.write(Article(title=f"Site {SERIAL}", text="Ring first."), by=owner)),
        ]
        _, secret = cast.hire_elsewhere("Percy", "save_file", "publish_page")
        call = partial(cast.approve_call, secret)
        first = call("save_file", name="First.txt", text="This opens the work that holds its calls.")
        self.history += [
            record(lambda: call("save_file", name=f"Minutes {SERIAL}.txt", text="All agreed.")),
            record(publish),
            *[record(lambda: cast.order_payment(f"OT-{SERIAL}", first))] * 3,  # their page holds more
        ]
        self.unexamined = record(take_on)


@transaction.atomic
def _copy(patterns: Patterns, size: Size) -> None:
    copier, random = Copier(), Random(1)
    alike = {key: key for keys in JobVersion.objects.values_list("fields_key", "tools_key") for key in keys}

    def copy(recording: Recording, ago: timedelta, known: dict[str, str]) -> dict[str, str]:
        minutes = timedelta(minutes=ago // timedelta(minutes=1))
        return copier.copy(recording, minutes, known | {SERIAL: f"{next(copier.serials):07}"})

    def hire(recording: Recording, number: int) -> dict[str, str]:
        """Half of them share one list, and each of the rest has its own."""
        name = f"{NAMES[number % len(NAMES)]} {number}"
        list_name = LIST if number % 2 else f"Site {number} costs"
        words = {NAME: name, LIST: list_name, digest(LIST): digest(list_name), **alike}
        return copy(recording, YEAR + timedelta(minutes=size.agents - number), words)

    first, newcomers = Agent.objects.count(), size.agents // 10
    numbers = iter(range(first, size.agents))
    staff = [hire(patterns.hired, number) for number in islice(numbers, size.agents - first - newcomers)]
    for number in numbers:
        hire(patterns.unexamined, number)
    # Only the ids that later recordings mention need to be carried along.
    later = [patterns.done, patterns.waiting, *patterns.history]
    mentioned = {old.replace("-", "") for recording in later for old in recording.places}
    rota = cycle([{old: new for old, new in known.items() if old in mentioned} for known in staff])

    jobs = patterns.history * size.oddments
    spare = (
        size.entries - copier.last_id - sum(len(r.entries) for r in jobs + [patterns.waiting] * size.waiting)
    )
    jobs += [patterns.done] * max(1, spare // len(patterns.done.entries) + 1)
    random.shuffle(jobs)
    for batch, start, end in ((jobs, YEAR, LATELY), ([patterns.waiting] * size.waiting, LATELY, timedelta())):
        for number, job in enumerate(batch):
            ago = start - (start - end) * number / len(batch)
            copy(job, ago, next(rota) if number % size.busiest else {})
    copier.flush()


def grow(patterns: Patterns, size: Size) -> None:
    _copy(patterns, size)
    Spending.objects.bulk_create(
        Spending(
            month=month, agent=agent, connection=patterns.cast.model, dollars=Decimal(n % 97) / 10, calls=n
        )
        for n, agent in enumerate(Agent.objects.filter(spending=None, working__isnull=False), 1)
        for month in charts.last_months(budgets.this_month())
    )
    # One freedom in five waits for its signature.
    ready = list(Freedom.objects.filter(tool="add_rows").exclude(employee=patterns.ivy.pk))[::5]
    Freedom.objects.filter(pk__in=[each.pk for each in ready]).update(
        approvals=12, sittings=6, first_at=timezone.now() - YEAR
    )
    with connection.cursor() as cursor:  # as the sealer would, but in one statement
        cursor.execute(
            'INSERT INTO ledger_position ("index", entry_id) SELECT (SELECT count(*) FROM ledger_position) '
            "+ row_number() OVER (ORDER BY entry_id) - 1, entry_id FROM ledger_unsealed"
        )
    seal()
    stretches.summarise()
