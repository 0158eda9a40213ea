"""What people say that a search should have found, and whether that calls for a better search."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from agents.models import Article, Search
from ledger.entries import record
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person

# Rules of thumb. With fewer articles or fewer misses, adding a word to an article is the cheaper cure.
RECENT = 500  # searches
LARGE = 200  # articles
ENOUGH_MISSES = 10
ONE_IN = 20


@dataclass(frozen=True)
class Review:
    articles: int
    searches: int
    not_found: int  # the words differed, which embeddings would help with
    not_chosen: int  # it was offered and passed over, which they would not

    @property
    def is_large(self) -> bool:
        return self.articles >= LARGE

    @property
    def misses_often(self) -> bool:
        return self.not_found >= ENOUGH_MISSES and self.not_found * ONE_IN >= self.searches

    @property
    def justifies_embeddings(self) -> bool:
        return self.is_large and self.misses_often


@transaction.atomic
def mark_missed(search: Search, article: Article | None, *, by: Person) -> None:
    """With no article, an earlier mark is taken back."""
    require(by, JUDGES)
    if article and search.hits.filter(article=article, is_cited=True).exists():
        raise RefusedError("That article was found and cited.")
    if article and article.written_at > search.at:
        raise RefusedError("That article was written or changed after this search, so it was not missed.")
    Search.objects.filter(pk=search.pk).update(missed=article)
    record(
        "handbook.missed",
        actor=by.id,
        facts={"search": search.pk, "article": article and article.pk},
        details={"title": article.title if article else "nothing, after all"},
    )


def review() -> Review:
    recent = list(Search.objects.order_by("-pk").values_list("pk", flat=True)[:RECENT])
    misses = Search.objects.filter(pk__in=recent).exclude(missed=None)
    not_chosen = misses.filter(hits__article=F("missed")).count()
    return Review(Article.objects.current().count(), len(recent), misses.count() - not_chosen, not_chosen)
