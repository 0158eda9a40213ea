import uuid

from django.db import models

from office.models import StoredFile


class Mailbox(models.Model):
    """An IMAP account that agents may read. Disconnecting it forgets its secrets and keeps the rest."""

    class Security(models.TextChoices):
        TLS = "tls", "TLS or SSL (usually port 993)"
        STARTTLS = "starttls", "STARTTLS (usually port 143)"
        NONE = "none", "None (only for a server on this computer)"

    class SignIn(models.TextChoices):
        PASSWORD = "password", "a password"
        MICROSOFT = "microsoft", "Microsoft"
        GOOGLE = "google", "Google"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    address = models.EmailField()
    host = models.CharField(max_length=253)
    port = models.PositiveIntegerField()
    security = models.CharField(max_length=10, choices=Security)
    username = models.CharField(max_length=254)

    sign_in = models.CharField(max_length=10, choices=SignIn, default=SignIn.PASSWORD)
    encrypted_secret = models.TextField(blank=True)  # the password, or a refresh token
    client_id = models.CharField(max_length=200, blank=True)
    encrypted_client_secret = models.TextField(blank=True)
    tenant = models.CharField(max_length=253, blank=True)

    # Only where the owner differs from the default, so that a folder made later is not overlooked.
    folder_choices = models.JSONField(default=dict)

    # How the looks for new mail are going.
    collected_at = models.DateTimeField(null=True)
    trouble = models.TextField(blank=True)
    failures = models.PositiveIntegerField(default=0)  # in a row
    retry_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["address", "id"]
        constraints = [
            models.UniqueConstraint(fields=["host", "port", "username"], name="one_mailbox_per_account")
        ]

    @property
    def is_connected(self) -> bool:
        return bool(self.encrypted_secret)

    @property
    def has_password(self) -> bool:
        return self.sign_in == self.SignIn.PASSWORD


class FetchedMessage(models.Model):
    """A message that need never be downloaded again."""

    mailbox = models.ForeignKey(Mailbox, models.CASCADE, related_name="fetched", db_index=False)
    folder = models.TextField()
    uid_validity = models.PositiveBigIntegerField()
    uid = models.PositiveBigIntegerField()
    file = models.ForeignKey(StoredFile, models.CASCADE, related_name="fetched_as")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["mailbox", "folder", "uid_validity", "uid"], name="one_download_per_message"
            )
        ]
