from datetime import timedelta

from django.db import models
from django.utils import timezone

from office.models import Token

LIFE = timedelta(hours=24)


class ReceiptQuerySet(models.QuerySet["Receipt"]):
    def live(self) -> "ReceiptQuerySet":
        return self.filter(made_at__gt=timezone.now() - LIFE)

    def expired(self) -> "ReceiptQuerySet":
        return self.filter(made_at__lte=timezone.now() - LIFE)


class Receipt(models.Model):
    """The answer to a change that came with an Idempotency-Key. It holds ids and states, never content."""

    token = models.ForeignKey(Token, models.CASCADE, related_name="+")
    key = models.CharField(max_length=64)  # a digest, since a caller may put anything in a key
    call = models.CharField(max_length=64)  # a digest of the address and the body
    answer = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = ReceiptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token", "key"], name="one_receipt_per_key")]
