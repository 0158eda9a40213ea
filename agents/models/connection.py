import uuid
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from django.db import models

from agents.llm import builtin
from agents.llm.local import cache
from agents.llm.providers import COMPANIES, Provider, Rates


class Connection(models.Model):
    """A model that the office can use. Its provider, name and address never change; its key may."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    provider = models.CharField(max_length=20, choices=[(p.value, p.value) for p in Provider])
    name = models.CharField(max_length=500)
    address = models.CharField(max_length=500, blank=True)
    encrypted_key = models.TextField(blank=True)
    hub_file = models.JSONField(null=True)  # a `hub.File`, pinned when a GGUF on the hub was named
    is_default = models.BooleanField(default=False)
    connected_at = models.DateTimeField(auto_now_add=True)
    # The owner's own price for a million tokens, in place of any listed one.
    price_in = models.DecimalField(max_digits=12, decimal_places=6, null=True)
    price_out = models.DecimalField(max_digits=12, decimal_places=6, null=True)

    is_downloading = models.BooleanField(default=False)
    bytes_done = models.PositiveBigIntegerField(default=0)
    bytes_total = models.PositiveBigIntegerField(default=0)
    failure = models.TextField(blank=True)  # why the last download stopped

    class Meta:
        ordering = ["connected_at"]
        constraints = [
            models.UniqueConstraint(fields=["provider", "name", "address"], name="one_connection_per_model"),
            models.UniqueConstraint(
                fields=["is_default"], condition=models.Q(is_default=True), name="one_default_connection"
            ),
        ]

    @property
    def label(self) -> str:
        match provider := Provider(self.provider):
            case Provider.BUILT_IN:
                return "The built-in model"
            case Provider.SAMPLE:
                return "A sample script, not a real model"
            case Provider.GGUF:
                return f"{PurePath(self.name).stem} on this computer"
            case Provider.COMPATIBLE:
                return f"{self.name} at {urlsplit(self.address).netloc}"
            case Provider.ELSEWHERE:
                return f"{self.name}, which runs elsewhere"
            case _:
                return f"{self.name} from {COMPANIES[provider]}"

    @property
    def identity(self) -> str:
        """Part of a job file's fingerprint: changing its form would lapse every pass."""
        return f"{self.provider}:{self.name}@{self.address}"

    @property
    def own_rates(self) -> Rates | None:
        if self.price_in is None or self.price_out is None:
            return None
        return Rates(self.price_in, self.price_out)

    @property
    def path(self) -> Path | None:
        """The file of a model that runs on this computer."""
        if self.provider == Provider.BUILT_IN:
            return builtin.path()
        if self.hub_file:
            return cache.folder() / f"{self.hub_file['sha256']}.gguf"
        return Path(self.name) if self.provider == Provider.GGUF else None

    @property
    def is_ready(self) -> bool:
        # The disk is asked each time, since other offices share the cache and anyone may empty it.
        return self.path is None or self.path.exists()

    @property
    def is_downloadable(self) -> bool:
        return self.provider == Provider.BUILT_IN or bool(self.hub_file)

    @property
    def is_remote(self) -> bool:
        return bool(self.address)

    @property
    def runs_elsewhere(self) -> bool:
        return self.provider == Provider.ELSEWHERE

    @property
    def stand_in(self) -> "Connection":
        """What Staffroom asks when it needs a model itself. One that runs elsewhere cannot be asked."""
        return (self.runs_elsewhere and Connection.objects.filter(is_default=True).first()) or self
