"""Who is calling, how often they may, and whether they may do this. Cookies are never looked at."""

import time
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.core.cache import cache
from rest_framework.authentication import BaseAuthentication
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from api.rest.problems import Problem, ProblemError
from api.rest.scopes import granted, in_force
from office import tokens
from office.models import Person, Token

MINUTE = 60


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Person, Token]:
        header = request.headers.get("Authorization", "")
        if token := tokens.bearer_of(header):
            _count(f"token:{token.pk}", settings.API_CALLS_A_MINUTE, "A token may make")
            return token.person, token
        # A live token still works from this address, so one broken program cannot shut out the rest.
        address = get_adapter().get_client_ip(request)
        _count(
            f"address:{address}", settings.API_FAILURES_A_MINUTE, "With no live token, an address may make"
        )
        said = "That is not a live token. It may have expired or been revoked." if header else ""
        raise ProblemError(Problem.NO_TOKEN, said, {"WWW-Authenticate": 'Bearer realm="Staffroom"'})


class WithinScope(BasePermission):
    def has_permission(self, request: Any, view: Any) -> bool:
        token, scope = request.auth, view.needed_scope
        if token.agent:
            said = "This token is an outside agent’s, and works only at /mcp."
        elif scope is None or scope in in_force(token):
            return True
        elif scope in granted(token):
            said = f"Only {scope.holders} may do this, and this token’s holder is not one."
        else:
            said = f"This needs a token with the scope {scope}."
        raise ProblemError(Problem.FORBIDDEN, said)


def _count(caller: str, most: int, who_may: str) -> None:
    """DRF's throttles read a list and write it back, so calls made at once would go uncounted."""
    minute, second = divmod(int(time.time()), MINUTE)
    key = f"api-calls:{caller}:{minute}"
    try:
        calls = cache.incr(key)
    except ValueError:  # the first of the minute
        calls = 1 if cache.add(key, 1, 2 * MINUTE) else cache.incr(key)
    if calls > most:
        wait = {"Retry-After": str(MINUTE - second)}
        raise ProblemError(Problem.TOO_FAST, f"{who_may} {most:,} calls a minute.", wait)
