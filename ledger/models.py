"""The ledger's tables.

Triggers keep them append-only. SQLite drops a table's triggers whenever a migration rebuilds it, so a
migration that alters one of these tables must install them again.
"""

import json
from typing import Any

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property


class Entry(models.Model):
    """One thing that happened. `body` is the record; the other columns are copies, for queries."""

    body = models.BinaryField()
    kind = models.TextField()
    at = models.DateTimeField()
    actor = models.UUIDField(null=True)
    agent = models.UUIDField(null=True)
    subject = models.UUIDField(null=True)

    class Meta:
        verbose_name_plural = "entries"
        indexes = [
            models.Index(name="entry_by_kind", fields=["kind", "id"]),
            models.Index(name="entry_by_time", fields=["at"]),
            models.Index(name="entry_by_actor", fields=["actor", "id"], condition=Q(actor__isnull=False)),
            models.Index(
                name="entry_by_actor_and_kind",
                fields=["actor", "kind", "id"],
                condition=Q(actor__isnull=False),
            ),
            # With the kind, so that one agent's entries can be sifted by it without being read.
            models.Index(
                name="entry_by_agent", fields=["agent", "id", "kind"], condition=Q(agent__isnull=False)
            ),
            models.Index(
                name="entry_by_subject", fields=["subject", "id"], condition=Q(subject__isnull=False)
            ),
        ]

    @cached_property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(bytes(self.body))["facts"]
        return facts

    @property
    def details(self) -> dict[str, Any] | None:
        """None once erased. For a list of entries, use `select_related("detail")`."""
        try:
            details: dict[str, Any] = json.loads(bytes(self.detail.body))
        except Detail.DoesNotExist:
            return None
        return details


class Detail(models.Model):
    """An entry's names and content. The tree holds only a commitment to them, so the row can be erased."""

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="detail")
    salt = models.BinaryField()
    body = models.BinaryField()


class Unsealed(models.Model):
    """An entry that has no position yet. Triggers add and remove these rows.

    A slow transaction can commit a low id late, so the sealer cannot follow a cursor; and this queue
    spares it a search of the whole ledger.
    """

    entry = models.OneToOneField(Entry, models.PROTECT, primary_key=True, related_name="+")


class Position(models.Model):
    """An entry's place among the leaves of the tree, counted from zero with no gaps."""

    index = models.PositiveBigIntegerField(primary_key=True)
    entry = models.OneToOneField(Entry, models.PROTECT, related_name="position")


class Checkpoint(models.Model):
    """The signed root of the first `size` entries."""

    size = models.PositiveBigIntegerField(primary_key=True)
    note = models.TextField()
    # The tree's peaks, joined, from which the next sealing carries on without reading old entries.
    peaks = models.BinaryField()
    at = models.DateTimeField(default=timezone.now)
