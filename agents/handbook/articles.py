"""Writing the handbook. It is outside every fingerprint, so each change is an entry."""

from django.db import transaction
from django.utils import timezone

from agents.models import Article
from ledger.entries import record
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person

MOST_ARTICLES = 20_000
PARTS = ("title", "topic", "text", "needs_a_look", "may_be_told")


@transaction.atomic
def write(article: Article, *, replacing: Article | None = None, by: Person) -> Article:
    require(by, JUDGES)
    if replacing:
        _end(replacing)
    elif Article.objects.current().count() >= MOST_ARTICLES:
        raise RefusedError(f"The handbook is full, at {MOST_ARTICLES:,} articles. Take out one first.")
    article.written_by = by
    article.save(force_insert=True)
    facts = {"article": article.pk, "replaces": replacing and replacing.pk}
    record("handbook.written", actor=by.id, facts=facts, details={p: getattr(article, p) for p in PARTS})
    return article


@transaction.atomic
def take_out(article: Article, *, by: Person) -> None:
    require(by, JUDGES)
    _end(article)
    record("handbook.taken_out", actor=by.id, facts={"article": article.pk}, details={"title": article.title})


def _end(article: Article) -> None:
    if not Article.objects.current().filter(pk=article.pk).update(ended_at=timezone.now()):
        raise RefusedError("Somebody has changed this article since you opened it. Find it in the handbook.")
