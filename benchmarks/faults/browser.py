"""Reading the site's pages and pressing their buttons, on whichever of its servers."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import choice
from typing import Any

import httpx2
from selectolax.lexbor import LexborHTMLParser, LexborNode


class NoAnswerError(Exception):
    """The server is dead, or in trouble."""


@dataclass(frozen=True)
class Page:
    path: str
    html: LexborHTMLParser

    def button(self, words: str) -> LexborNode | None:
        return next((each for each in self.html.css("main button") if each.text().startswith(words)), None)

    @property
    def heading(self) -> str:
        return self.html.css_first("h1").text()


class Browser:
    def __init__(self, ports: Sequence[int]) -> None:
        self.ports = ports
        self.client = httpx2.Client(timeout=60, trust_env=False)
        self.troubles: set[str] = set()  # the headings of the error pages that it has been shown

    def open(self, path: str) -> Page:
        page = Page(path, LexborHTMLParser(self._request("GET", path).text))
        if not page.html.css_first("h1"):
            raise NoAnswerError
        return page

    def press(self, page: Page, words: str, files: Any = None, **typed: Any) -> str | None:
        """Send the button's form as it stands, but for what is typed. Returns where the site leads on to."""
        if not (button := page.button(words)):
            return None
        form = button
        while form.tag != "form":
            form = form.parent
        fields = {
            each.attrs["name"]: each.attrs.get("value") or "" for each in form.css("input[type=hidden]")
        }
        action = button.attrs.get("formaction") or form.attrs.get("action") or page.path
        response = self._request("POST", action, page.path, data=fields | typed, files=files)
        return response.headers.get("Location")

    def _request(self, method: str, path: str, came_from: str = "/", **content: Any) -> httpx2.Response:
        site = f"http://127.0.0.1:{choice(self.ports)}"
        try:
            response = self.client.request(
                method, site + path, headers={"Referer": site + came_from}, **content
            )
        except httpx2.TransportError:
            raise NoAnswerError from None
        if response.is_server_error:
            self.troubles.update(heading.text() for heading in LexborHTMLParser(response.text).css("h1"))
            raise NoAnswerError
        return response
