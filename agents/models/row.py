import uuid

from django.db import models
from django.utils import timezone

from agents.lists.findings import Finding
from agents.models.agent import JobVersion
from agents.models.ruling import Ruling
from agents.models.work import Item
from office.planner import often_null
from probation.models import Request

CURRENT = models.Q(ended_by=None, ended_by_ruling=None)


class RowQuerySet(models.QuerySet["Row"]):
    def current(self) -> "RowQuerySet":
        return self.filter(CURRENT)


@often_null("ruling")
class Row(models.Model):
    """A line in one of the business's lists. Changing or deleting it ends this version and keeps it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    list_name = models.CharField(max_length=100)
    version = models.ForeignKey(JobVersion, models.PROTECT, related_name="+")  # whose fields it has
    values = models.JSONField()
    share = models.CharField(max_length=20, blank=True)
    whole = models.JSONField(default=dict)  # the amounts before the share was taken
    cited = models.JSONField(default=list)
    identity = models.CharField(max_length=64)
    likeness = models.CharField(max_length=64, db_index=True, default="")
    dated = models.DateField(null=True)  # its first date, which decides its period
    party_key = models.CharField(max_length=16, blank=True, default="")
    source = models.ForeignKey(Item, models.PROTECT, related_name="rows")
    added_at = models.DateTimeField(default=timezone.now)
    # A version that a ruling made keeps the request that added the row. One that was put back has none.
    added_by = models.ForeignKey(Request, models.PROTECT, null=True, related_name="rows_added")
    ruling = models.ForeignKey(Ruling, models.PROTECT, null=True, related_name="rows_added")
    ended_by_ruling = models.ForeignKey(
        Ruling, models.PROTECT, null=True, related_name="rows_ended", db_index=False
    )
    ended_by = models.ForeignKey(
        Request, models.PROTECT, null=True, related_name="rows_ended", db_index=False
    )

    objects = RowQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["list_name", "dated"]),
            models.Index(fields=["list_name", "added_at", "dated"]),
            models.Index(fields=["added_at", "dated"]),
            models.Index(fields=["list_name", "party_key", "dated"], condition=CURRENT, name="row_by_party"),
            models.Index(
                fields=["list_name", "added_at"], condition=models.Q(dated=None), name="row_undated"
            ),
            # If these held nulls, SQLite would find current rows by them, and then have to sort them all.
            *(
                models.Index(fields=[by], condition=models.Q((f"{by}__isnull", False)), name=f"row_{by}")
                for by in ("ended_by", "ended_by_ruling")
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["list_name", "identity"],
                condition=CURRENT,
                name="one_row_per_document",
            )
        ]

    @property
    def is_current(self) -> bool:
        return not (self.ended_by_id or self.ended_by_ruling_id)

    @property
    def finding(self) -> Finding:
        return Finding(values=self.values, share=self.share, whole=self.whole, cited=self.cited)
