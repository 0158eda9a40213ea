"""Sending through Apprise, which could also read files, run programs and load templates.

Services and options are listed by name, so whatever a new version of Apprise adds stays out until it is read.
"""

import logging
import re
from typing import TYPE_CHECKING

from api.alerts import networks
from api.alerts.telling.messages import Message
from office.errors import RefusedError

if TYPE_CHECKING:
    from apprise import AppriseResult, NotifyBase

PATIENCE = 20  # seconds

# Each of these sends to its maker's own servers, whatever the address says.
_HOSTED = set("slack discord gchat tgram telegram pover pbul webex wxteams twilio".split())  # noqa: SIM905
# And each of these to the host in the address. Teams is "workflow".
_ANYWHERE = {
    scheme + secure
    for scheme in ("workflow", "ntfy", "gotify", "mmost", "rocket", "signal", "json")
    for secure in ("", "s")
}
_OPTIONS = {
    *("to", "from", "channel", "channels", "team", "topic", "thread", "threadkey", "botname"),
    *("auth", "key", "mode", "token", "image", "priority", "silent", "sound", "xtags"),
    *("api-version", "pa", "route", "sig", "sp", "sv", "tenantid"),  # in the address that Teams gives
}
_SERVICES = (
    "Staffroom sends to Slack, Teams, ntfy, Discord, Google Chat, Telegram, Webex, Mattermost, Rocket.Chat, "
    "Gotify, Pushover, Pushbullet, Signal and Twilio."
)
_UNREADABLE = f"That address is incomplete, or is not one that Staffroom knows. Copy it again. {_SERVICES}"

# Both quote the address in what they log.
logging.getLogger("apprise").propagate = False
logging.getLogger("urllib3").setLevel(logging.ERROR)


def service_at(address: str) -> "NotifyBase":
    """Read an address, without touching the network."""
    from apprise import Apprise, AppriseAsset, plugins  # slow to import, and most offices never need it

    parts = plugins.url_to_dict(address)  # type: ignore[no-untyped-call]
    if not parts:
        raise RefusedError(_UNREADABLE)
    if parts["schema"] not in _HOSTED | _ANYWHERE:
        raise RefusedError(f"That kind of address is not allowed. {_SERVICES}")
    if others := sorted(parts["qsd"].keys() - _OPTIONS):
        raise RefusedError(f"The option “{others[0][:20]}” is not allowed. Take it out of the address.")
    # With no pictures, a reader's app fetches nothing from Apprise's own site.
    no_pictures = {"image_url_mask": "", "image_url_logo": "", "image_path_mask": False}
    asset = AppriseAsset(app_id="Staffroom", app_desc="Staffroom", http_redirects=False, **no_pictures)  # type: ignore[arg-type]
    if (service := Apprise.instantiate(parts, asset)) is None:
        raise RefusedError(_UNREADABLE)
    return service


def reachable_service(address: str) -> "NotifyBase":
    service = service_at(address)
    names_a_host = service.schema in _ANYWHERE and service.host  # ntfy's own service does not
    if names_a_host and not all(map(networks.is_allowed, networks.look_up(service.host.strip("[]")))):
        raise RefusedError(networks.PRIVATE)
    return service


def send(address: str, message: Message) -> None:
    from apprise import Apprise

    sender, body = Apprise(reachable_service(address)), "\n\n".join(message.paragraphs)
    with sender.notify(body, message.title, body_format="text", timeout=PATIENCE) as result:
        if not result:
            raise RefusedError(_explain(result))


def _explain(result: "AppriseResult") -> str:
    """Only a number is taken from what Apprise logged, since its words could quote the address."""
    logged = " ".join(entry.message for entry in result.logs())
    if answer := re.search(r"error=(\d{3})", logged):
        return networks.explain(int(answer[1]))
    if result.timeout_count or "connection error" in logged.lower():
        return "It could not be reached, or did not answer in time."
    return "It did not take the message. Check that the address names somewhere to send to."
