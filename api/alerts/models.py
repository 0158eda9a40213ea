import uuid
from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from api.alerts.telling import topics
from office.models import Person

TRIES = 9


class Watch(models.Model):
    """Counts the looks at the office that found a change. The first is round 0, and is told to nobody."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    round = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_watch")]

    @classmethod
    def last_round(cls) -> int:
        return cls.objects.values_list("round", flat=True).first() or 0


class Concern(models.Model):
    """Something that needs a person. It is deleted once it has been dealt with."""

    topic = models.CharField(max_length=20)
    subject = models.UUIDField()
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")  # if only they can act
    path = models.CharField(max_length=100, blank=True)  # if it has a page of its own
    round = models.PositiveBigIntegerField()
    noticed_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["topic", "subject"], name="noticed_once")]
        indexes = [models.Index(fields=["topic", "round"])]


class Destination(models.Model):
    """Somewhere that the office sends to, and how that has been going."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    held_until = models.DateTimeField(null=True)  # the lease of the worker that is sending to it
    rests_until = models.DateTimeField(null=True)
    sent_at = models.DateTimeField(null=True)
    failure = models.TextField(blank=True)  # the last, in Staffroom's own words
    failed_at = models.DateTimeField(null=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    failing_since = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def has_failed_for_long(self) -> bool:
        """Time alone would not do: the office itself may have been off for the weekend."""
        since = self.failing_since
        return since is not None and self.failures >= TRIES and timezone.now() - since >= timedelta(days=1)

    def write(self, **changes: object) -> None:
        """Unlike `save`, this neither undoes what an owner has just changed nor minds a removal."""
        vars(self).update(changes)
        type(self)._default_manager.filter(pk=self.pk).update(**changes)

    def note_success(self) -> None:
        self.write(sent_at=timezone.now(), failures=0, failing_since=None, rests_until=None)

    def note_failure(self, why: str) -> None:
        now = timezone.now()
        since = self.failing_since or now
        self.write(failure=why, failed_at=now, failures=self.failures + 1, failing_since=since)

    def rest(self, time: timedelta) -> None:
        self.write(rests_until=timezone.now() + time)


class Pace(models.IntegerChoices):
    QUARTER_HOURLY = 15, "Every 15 minutes"
    HOURLY = 60, "Once an hour"
    DAILY = 24 * 60, "Once a day"


class Listener(Destination):
    """Gets alerts. It keeps what was turned off, so that a new topic or role starts with all of its own."""

    muted = models.JSONField(default=list)
    pace = models.PositiveIntegerField(choices=Pace, default=Pace.QUARTER_HOURLY)
    told_round = models.PositiveBigIntegerField(default=0)
    told_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def offered(self) -> list[str]:
        return list(topics.TOPICS)

    @property
    def chosen(self) -> list[str]:
        return [name for name in self.offered if name not in self.muted]


class Subscriber(Listener):
    """A person's alerts by email."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="subscriber")

    @property
    def offered(self) -> list[str]:
        return topics.by_email_for(self.person)


class Off(models.TextChoices):
    BY_OWNER = "by_owner", "An owner switched it off."
    FAILING = "failing", "It was switched off because nothing had got through for a day."
    GONE = "gone", "It was switched off because the receiver answered that it is gone for good."
    RESTORED = (
        "restored",
        "It was switched off because the office went back to an earlier copy. Check that it is still wanted.",
    )


class Outlet(Destination):
    """An address outside the office that an owner gave. It may hold a key, so it is a secret."""

    name = models.CharField(max_length=100)
    encrypted_address = models.TextField()
    where = models.CharField(max_length=255)  # all that is shown of the address: its service or host
    off = models.CharField(max_length=10, choices=Off, blank=True)
    restores = models.PositiveIntegerField()  # how many the office had had when an owner last switched it on

    class Meta:
        abstract = True

    def get_absolute_url(self) -> str:
        return reverse(self.noun, args=[self.pk])

    @property
    def noun(self) -> str:
        return str(self._meta.model_name)


class Channel(Outlet, Listener):
    """Slack, Teams, ntfy or the like, reached through Apprise."""


class Webhook(Outlet):
    events = models.JSONField()
    encrypted_secret = models.TextField()
    encrypted_old_secret = models.TextField(blank=True)
    old_secret_until = models.DateTimeField(null=True)
    position = models.PositiveBigIntegerField()  # in the ledger, of the first entry not yet looked at


class Delivery(models.Model):
    """One entry on its way to one webhook."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting"
        SENT = "sent", "Delivered"
        FAILED = "failed", "Given up"

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="deliveries")
    event = models.CharField(max_length=50)
    message_id = models.CharField(max_length=50)
    body = models.TextField()
    made_at = models.DateTimeField(default=timezone.now, db_index=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    tries = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["webhook", "state", "due_at"])]
