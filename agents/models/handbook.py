from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone

from agents.models.work import Item
from office.models import Person


class ArticleQuerySet(models.QuerySet["Article"]):
    def current(self) -> "ArticleQuerySet":
        return self.filter(ended_at=None)


class Article(models.Model):
    """One thing about how the business works. Changing it ends this version, so citations stay true."""

    class Topic(models.TextChoices):
        SUPPLIER = "supplier", "A supplier"
        CONTACT = "contact", "A customer or contact"
        RULE = "rule", "A rule"
        ODD_CASE = "odd_case", "An odd case"

    title = models.CharField(max_length=120)
    topic = models.CharField(max_length=20, choices=Topic, default=Topic.RULE)
    text = models.TextField(max_length=2000)
    needs_a_look = models.BooleanField(default=False)
    may_be_told = models.BooleanField(default=False)
    written_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    written_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = ArticleQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(Lower("title"), condition=models.Q(ended_at=None), name="articles_by_title")]

    def get_absolute_url(self) -> str:
        return reverse("article", args=[self.pk])


class Search(models.Model):
    """An agent's look in the handbook, for one document."""

    item = models.OneToOneField(Item, models.PROTECT, related_name="search")
    at = models.DateTimeField(default=timezone.now)
    asked = models.TextField()  # the words that were searched for
    missed = models.ForeignKey(Article, models.PROTECT, null=True, related_name="+")  # as a person says

    def get_absolute_url(self) -> str:
        return reverse("handbook_search", args=[self.pk])

    @property
    def cites(self) -> bool:
        return any(hit.is_cited for hit in self.hits.all())

    @property
    def was_offered(self) -> bool:
        """Whether the search found what was missed, and it was the choosing that failed."""
        return any(hit.article_id == self.missed_id for hit in self.hits.all())


class Hit(models.Model):
    """An article that a search offered, best first."""

    search = models.ForeignKey(Search, models.CASCADE, related_name="hits")
    article = models.ForeignKey(Article, models.PROTECT, related_name="hits")
    is_cited = models.BooleanField()

    class Meta:
        ordering = ["pk"]
