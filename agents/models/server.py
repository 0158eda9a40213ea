import uuid

from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone


class ToolServer(models.Model):
    """An MCP server that an owner has connected. Its name and where it is never change; its key may."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=60)
    identity = models.CharField(max_length=64)  # a digest of its name and where it is
    key = models.CharField(max_length=6, unique=True)  # ends the name of each of its tools
    program = models.CharField(max_length=200, blank=True)  # a name in this computer's own file
    origin = models.CharField(max_length=2000, blank=True)
    encrypted_address = models.TextField(blank=True)
    header = models.CharField(max_length=100, blank=True)
    encrypted_secret = models.TextField(blank=True)

    is_listing = models.BooleanField(default=True)  # an owner is waiting for its list
    found = models.PositiveIntegerField(default=0)  # so far, in that list
    checked_at = models.DateTimeField(default=timezone.now)
    trouble = models.TextField(blank=True)  # why the last check failed

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(Lower("name"), name="one_tool_server_per_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tool_server", args=[self.pk])


class ListedTool(models.Model):
    """One tool, as its server last described it."""

    PREFIX = "mcp_"

    name = models.CharField(max_length=64, primary_key=True)  # as a job file names it
    server = models.ForeignKey(ToolServer, models.CASCADE, related_name="tools")
    label = models.CharField(max_length=100)
    definition = models.TextField(blank=True)  # JSON, which `jsonb` would reorder
    identity = models.CharField(max_length=64)
    before = models.TextField(blank=True)  # the definition that it changed from
    fault = models.CharField(max_length=200, blank=True)  # why it cannot be used

    class Meta:
        ordering = ["label", "name"]

    def get_absolute_url(self) -> str:
        return reverse("server_tool", args=[self.pk])
