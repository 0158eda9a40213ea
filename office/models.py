import uuid
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone


class Role(models.TextChoices):
    OWNER = "owner"
    REVIEWER = "reviewer"
    ACCOUNTANT = "accountant"


class Person(AbstractBaseUser):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=100)
    role = models.CharField(max_length=20, choices=Role)
    is_active = models.BooleanField(default=True)
    session_salt = models.CharField(max_length=32, blank=True)  # a new one ends every session
    # A digest of who they are at the single sign-on provider.
    provider_account = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    USERNAME_FIELD = EMAIL_FIELD = "email"

    objects = BaseUserManager["Person"]()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    def get_session_auth_hash(self) -> str:
        return super().get_session_auth_hash() + self.session_salt

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_judge(self) -> bool:
        return self.role in (Role.OWNER, Role.REVIEWER)


class Business(models.Model):
    """The one business that this office works for."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=200)
    time_zone = models.CharField(max_length=64)
    separate_signers = models.BooleanField(default=False)
    requires_second_step = models.BooleanField(default=False)
    is_sample = models.BooleanField(default=False)
    stopped_at = models.DateTimeField(null=True)  # no agent works until an owner signs to resume

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_business")]

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class Invitation(models.Model):
    """A one-time link. It creates a person with `role`, or lets `person` choose a new password."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    token_hash = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=20, choices=Role)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="+")
    invited_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    expires_at = models.DateTimeField()
    by_mail = models.BooleanField(default=False)
    lost_phone = models.BooleanField(default=False)  # using it also takes away the person's second step

    @property
    def founds_office(self) -> bool:
        return self.person_id is None and self.invited_by_id is None


class Token(models.Model):
    """Lets a program act for a person within some scopes, or work as one agent. Only its digest is kept."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    person = models.ForeignKey(Person, models.CASCADE, related_name="tokens")  # who made it
    agent = models.UUIDField(null=True, db_index=True)
    scopes = models.JSONField(default=list)
    made_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    revoked_at = models.DateTimeField(null=True)
    used_on = models.DateField(null=True)

    class Meta:
        ordering = ["-made_at"]


class Contact(models.Model):
    """Someone an agent may earn the freedom to write to. Everyone else is a stranger."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    email = models.EmailField(unique=True)
    name = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["email"]


class MailServer(models.Model):
    """The one SMTP server that the office's mail leaves through."""

    class Security(models.TextChoices):
        STARTTLS = "starttls", "STARTTLS (usually port 587)"
        TLS = "tls", "TLS or SSL (usually port 465)"
        NONE = "none", "None (only for a server on this computer)"

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    sender = models.EmailField()
    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    security = models.CharField(max_length=10, choices=Security)
    username = models.CharField(max_length=254, blank=True)
    encrypted_password = models.TextField(blank=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_mail_server")]


class StoredFile(models.Model):
    """A file's name and type. Its bytes are stored once, under their digest."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=255)
    media_type = models.CharField(max_length=100)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64, db_index=True)
    stored_at = models.DateTimeField(default=timezone.now)
    erased = models.BooleanField(default=False)  # an email's digest stays, so that it is not fetched again


class Task(models.Model):
    """Background work, committed with the change that caused it and deleted once it is done."""

    name = models.CharField(max_length=100)
    arguments = models.JSONField()
    queue = models.CharField(max_length=20)
    due_at = models.DateTimeField()  # a running task keeps pushing this forward: that is its lease
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=["queue", "due_at"])]
