"""Who may do what. Pages ask with `allow`, and each change asks again with `require`."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django_htmx.middleware import HtmxDetails

from ledger.prepared import Select
from office.models import Person, Role

OWNERS = frozenset({Role.OWNER})
JUDGES = frozenset({Role.OWNER, Role.REVIEWER})
EVERYONE = frozenset(Role)


class SignedInRequest(HttpRequest):
    user: Person
    htmx: HtmxDetails


P = ParamSpec("P")
View = Callable[Concatenate[SignedInRequest, P], HttpResponseBase]


@Select
def _role(pk: UUID) -> QuerySet[Person, tuple[str]]:
    return Person.objects.filter(pk=pk, is_active=True).order_by().values_list("role")


def require(person: Person, roles: frozenset[Role]) -> None:
    """Check the role that the person holds now, which may not be the one they were loaded with."""
    ask_to_require(person, roles)()


def ask_to_require(person: Person, roles: frozenset[Role]) -> Callable[[], None]:
    """Call the answer to make the check. Until then, the question can share a trip to the database."""
    found = _role(person.pk)

    def check() -> None:
        if not any(role in roles for (role,) in found):
            raise PermissionDenied

    return check


def allow(roles: frozenset[Role]) -> Callable[[View[P]], View[P]]:
    def decorate(view: View[P]) -> View[P]:
        @wraps(view)
        def guarded(request: SignedInRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
            if request.user.role not in roles:
                raise PermissionDenied
            return view(request, *args, **kwargs)

        return guarded

    return decorate
