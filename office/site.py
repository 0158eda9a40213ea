"""Where people reach this office, for a link that is written with no request to hand."""

from django.conf import settings

LOOPBACK = "127.0.0.1"
PORT_FILE = settings.STAFFROOM_HOME / "port"


def address() -> str:
    """Its public address, or else where it was last served."""
    port = PORT_FILE.read_text() if PORT_FILE.exists() else "8000"
    return settings.SITE_URL or f"http://{LOOPBACK}:{port}"
