"""Who is calling. /mcp is served beside Django and passes none of its middleware, so all of that is here."""

import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from uuid import UUID

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from agents.elsewhere.work import as_it_stands
from agents.models import Agent, JobVersion
from office.tokens import bearer_of

# It protects this process, and so is counted here. What an agent may do is limited by the gate.
MOST_A_MINUTE = 6000
_counts: dict[UUID, tuple[int, int]] = {}  # by agent: the minute, and its requests in that minute
_counting = threading.Lock()


class TurnedAwayError(Exception):
    def __init__(self, status: HTTPStatus, why: str, headers: Mapping[str, str] | None = None) -> None:
        super().__init__(why)
        self.status, self.headers = status, headers or {}


@dataclass(frozen=True)
class Caller:
    agent: Agent
    version: JobVersion  # the one at work if that runs elsewhere, and otherwise one that has yet to be

    @property
    def is_at_work(self) -> bool:
        return self.version.pk == self.agent.working_id


def identify(headers: Mapping[str, str]) -> Caller:
    """From a request's headers, with their names in lower case."""
    _must_be_for_this_site(headers.get("host", ""), headers.get("origin"))
    if not (token := bearer_of(headers.get("authorization", ""))):
        raise TurnedAwayError(
            HTTPStatus.UNAUTHORIZED,
            "Send an agent’s token as “Authorization: Bearer …”. An owner makes one on the agent’s page.",
            {"www-authenticate": 'Bearer realm="Staffroom"'},
        )
    if not token.agent:
        raise TurnedAwayError(HTTPStatus.FORBIDDEN, "That is a person’s token. This address is for agents.")
    agent = as_it_stands(token.agent)
    _count_request(agent)
    if agent.employee.dismissed:
        raise TurnedAwayError(HTTPStatus.FORBIDDEN, agent.hindrance)
    if not (version := version_elsewhere(agent)):
        raise TurnedAwayError(HTTPStatus.FORBIDDEN, f"{agent}’s job file says that Staffroom itself runs it.")
    return Caller(agent, version)


def version_elsewhere(agent: Agent) -> JobVersion | None:
    if agent.working and agent.working.connection.runs_elsewhere:
        return agent.working
    latest = agent.latest
    return latest if latest.connection.runs_elsewhere else None


def _must_be_for_this_site(host: str, origin: str | None) -> None:
    """Or a web page could reach an office on loopback, by pointing a name of its own at it."""
    domain, _ = split_domain_port(host)
    if not (domain and validate_host(domain, settings.ALLOWED_HOSTS)):
        raise TurnedAwayError(HTTPStatus.MISDIRECTED_REQUEST, "This office does not answer to that name.")
    if origin is not None and origin not in (f"http://{host}", f"https://{host}", settings.SITE_URL):
        raise TurnedAwayError(HTTPStatus.FORBIDDEN, "Pages from other sites may not call this address.")


def _count_request(agent: Agent) -> None:
    minute, second = divmod(int(time.time()), 60)
    with _counting:
        counted_in, made = _counts.get(agent.pk, (minute, 0))
        made = made + 1 if counted_in == minute else 1
        _counts[agent.pk] = minute, made
    if made > MOST_A_MINUTE:
        raise TurnedAwayError(
            HTTPStatus.TOO_MANY_REQUESTS,
            f"An agent may make {MOST_A_MINUTE:,} requests a minute.",
            {"retry-after": str(60 - second)},
        )
