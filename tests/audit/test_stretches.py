import pytest

from audit.models import Stretch
from audit.telling import stretches
from audit.views import ledger as page
from ledger.entries import record
from ledger.models import Entry
from ledger.sealing import seal
from probation.decisions import refuse
from tests import cast

QUERIES = (
    *("ravi purchase approved", "Ivy passed", "asked before using", "add rows", "IVY’s", "olive", "the", "e"),
    *("divorce", "ivorc", "ÉMILE", "jo@home.example", "£1,204.50", "1204.5", "nowhere", "--", "late"),
)


@pytest.fixture
def history(approved, ivy, owner, monkeypatch):
    monkeypatch.setattr(stretches, "SIZE", 3)
    monkeypatch.setattr(stretches, "AT_ONCE", 6)
    monkeypatch.setattr(page, "PAGE_SIZE", 4)
    request = cast.waiting(cast.give(ivy, cast.invoices(1, seed=5), by=owner))
    refuse(request, request.digest, reason="That is for my divorce", by=owner)
    for number in range(9):
        record("mail.sent", details={"sentence": f"Email {number} to Émile, jo@home.example, of 1204.50"})
        for _ in range(number):
            record("mail.sent", details={"sentence": "Email to Bo"})
    seal()


def found(client, query):
    """Every page going on, which must be the same pages coming back."""

    def turn(**to):
        shown = client.get("/ledger/", {"q": query, **to}).context["page"]
        return shown.has_next, [entry.pk for entry in shown]

    pages = [turn()]
    while pages[-1][0]:
        pages.append(turn(after=pages[-1][1][-1]))
    assert [turn(before=ids[0])[1] for _, ids in pages[1:]] == [ids for _, ids in pages[:-1]]
    return [pk for _, ids in pages for pk in ids]


def test_a_search_finds_the_same_with_summaries_as_without(history, owner, accountant, approved, browse):
    clients = browse(owner), browse(accountant)
    queries = (*QUERIES, str(approved.pk), str(approved.pk)[4:18])
    seal()
    without = {query: [found(client, query) for client in clients] for query in queries}
    stretches.summarise()

    assert {query: [found(client, query) for client in clients] for query in queries} == without
    assert (len(without["ÉMILE"][0]), without["nowhere"]) == (9, [[], []])


def test_a_rare_word_is_sought_in_few_entries(history):
    stretches.summarise()

    def looked_at(*, sees_all):
        stages = stretches.stages(stretches.holding(["divorce"], [], sees_all=sees_all))
        return sum(Entry.objects.filter(stage).count() for stage in stages)

    assert looked_at(sees_all=False) < stretches.SIZE <= looked_at(sees_all=True) < 3 * stretches.SIZE


def test_an_entry_that_commits_late_is_found_once_at_every_step(history, owner, browse):
    client, last = browse(owner), Entry.objects.latest("pk")
    for ahead in range(100, 110):
        Entry.objects.create(pk=last.pk + ahead, body=bytes(last.body), kind="mail.sent", at=last.at)
    seal()
    stretches.summarise()
    late = Entry.objects.create(pk=last.pk + 50, body=bytes(last.body), kind="period.frozen", at=last.at)

    def fill_its_stretch():
        for ahead in range(110, 114):
            Entry.objects.create(pk=last.pk + ahead, body=bytes(last.body), kind="mail.sent", at=last.at)
        seal()

    for step in (lambda: None, seal, fill_its_stretch, stretches.summarise):
        step()
        assert found(client, "period.frozen") == [late.pk]


def test_a_search_still_works_between_an_erasure_and_new_summaries(history, owner, browse):
    stretches.summarise()
    before = found(client := browse(owner), "divorce")
    stretches.forget_words()

    assert found(client, "divorce") == before != []
    stretches.summarise()
    assert not Stretch.objects.filter(words=None).exists()
