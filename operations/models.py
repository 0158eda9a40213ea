from django.db import models


class Mark(models.Model):
    """A digest of something that every host of the office must have in common."""

    name = models.CharField(primary_key=True, max_length=20)
    digest = models.CharField(max_length=64)


class Pulse(models.Model):
    """When the clock, or any worker of a queue, last showed that it was running."""

    part = models.CharField(primary_key=True, max_length=20)
    at = models.DateTimeField()
