"""Secrets, and the three headers of the Standard Webhooks specification."""

import hmac
from base64 import b64decode, b64encode
from collections.abc import Sequence
from secrets import token_bytes

from django.utils import timezone

from api.alerts.models import Delivery, Webhook
from office import secrets

PREFIX = "whsec_"


def new_secret() -> str:
    return PREFIX + b64encode(token_bytes(32)).decode()


def secrets_of(webhook: Webhook) -> list[str]:
    """One that was replaced signs as well for a time, so that the receiver can change over with no gap."""
    overlaps = webhook.old_secret_until and timezone.now() < webhook.old_secret_until
    in_use = [webhook.encrypted_secret, *([webhook.encrypted_old_secret] if overlaps else [])]
    return [secrets.decrypt(each) for each in in_use]


def headers(delivery: Delivery, signers: Sequence[str]) -> dict[str, str]:
    timestamp = str(int(timezone.now().timestamp()))
    signed = f"{delivery.message_id}.{timestamp}.{delivery.body}".encode()
    digests = (hmac.digest(b64decode(each.removeprefix(PREFIX)), signed, "sha256") for each in signers)
    return {
        "webhook-id": delivery.message_id,
        "webhook-timestamp": timestamp,
        "webhook-signature": " ".join(f"v1,{b64encode(digest).decode()}" for digest in digests),
    }
