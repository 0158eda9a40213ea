"""A page may name one outside tool a hundred times. A GET decides nothing, so it looks each up once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse

T = TypeVar("T")
View = Callable[[HttpRequest], HttpResponse]

_found: ContextVar[dict[Any, Any] | None] = ContextVar("found", default=None)


def look_up_once(get_response: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        with looking_up_once() if request.method == "GET" else nullcontext():
            return get_response(request)

    return middleware


@contextmanager
def looking_up_once() -> Iterator[None]:
    token = _found.set({})
    try:
        yield
    finally:
        _found.reset(token)


def looked_up(find: Callable[[str], T], name: str) -> T:
    if (found := _found.get()) is None:
        return find(name)
    if (find, name) not in found:
        found[find, name] = find(name)
    thing: T = found[find, name]
    return thing
