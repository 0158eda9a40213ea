"""Knowing a person's name, address or number in any case and spacing."""

import calendar
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from django.utils.functional import cached_property

FEWEST_LETTERS = 4
FEWEST_IN_A_NUMBER = 6
UNMISTAKABLE = 10  # so many letters are the same name however they are spaced
ID = re.compile(r"[0-9a-f]{64}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_WORD = re.compile(r"[^\W_]+")
_PHONE = re.compile(r"(?:(?:\+|00)44[\s()-]*0?|\(?0)([1-9](?:[\s().-]*\d){8,9})")
_TITLE = re.compile(r"^(?:mrs?|ms|miss|mx|dr|prof|sir)\b\.?\s+(?=\S+\s+\S)")
_GAP, _SHORT_GAP = r"[\W_]*", r"[\s().\-–/]{0,3}"
_INITIAL = r"(?:[\W_]+[^\W\d_](?![^\W\d_]))?"


class _Folding(dict[int, str]):
    """One character for one, so that a place in the folded text is the same place in the original."""

    def __missing__(self, code: int) -> str:
        plain = unicodedata.normalize("NFD", chr(code))[0].lower()[0]
        return self.setdefault(code, plain)


_FOLDING = _Folding()


def fold(text: str) -> str:
    """Without capitals or accents. A line break that a prompt spelt out is a gap like any other."""
    return re.sub(r"\\[nrt]", "  ", unicodedata.normalize("NFKC", text)).translate(_FOLDING)


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def text_of(value: Any) -> str:
    """All the words in a column, whether it holds text, JSON, or JSON as text."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    return " ".join(_strings(value))


class Sought:
    def __init__(self, terms: Iterable[str]) -> None:
        self.terms = list(terms)
        self._pattern = re.compile("|".join(map(_pattern, self.terms)) or "(?!)")

    def is_in(self, value: Any) -> bool:
        return bool(self.terms and value and self._pattern.search(fold(text_of(value))))

    def quoted_from(self, values: Iterable[Any]) -> str:
        """The first mention among the values, with a few words on each side. Empty if there is none."""
        for text in map(text_of, values if self.terms else ()):
            if found := self._pattern.search(fold(text)):
                around = slice(max(0, found.start() - 40), found.end() + 40)
                return "".join(
                    filter(str.isprintable, " ".join(unicodedata.normalize("NFKC", text)[around].split()))
                )
        return ""

    @cached_property
    def unmistakable(self) -> "Sought":
        """Only the terms too long to turn up by chance in the bytes of a picture or a PDF."""
        return Sought(term for term in self.terms if len("".join(words_of(term))) >= UNMISTAKABLE)

    def struck(self, value: Any) -> Any:
        """The same text or JSON with each mention struck out. It never grows, so it still fits its column."""
        match value:
            case dict():
                return {key: self.struck(each) for key, each in value.items()}
            case list():
                return [self.struck(each) for each in value]
            case str() if self.is_in(value):
                with suppress(ValueError):
                    if isinstance(data := json.loads(value), dict | list):
                        return json.dumps(self.struck(data), ensure_ascii=False, separators=(",", ":"))
                text = unicodedata.normalize("NFKC", value)
                for found in reversed(list(self._pattern.finditer(fold(text)))):
                    mark = "[erased]" if len(found[0]) >= len("[erased]") else "[…]"
                    text = text[: found.start()] + mark + text[found.end() :]
                return text
        return value


def is_too_slight(term: str, everyday: set[str]) -> bool:
    """Whether it would match much that has nothing to do with one person."""
    words = words_of(term)
    if "@" in term:
        return not re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", term)
    if any(character.isdigit() for character in term):
        return len("".join(words)) < FEWEST_IN_A_NUMBER
    return len("".join(words)) < FEWEST_LETTERS or set(words) <= everyday | _common()


@cache
def _common() -> set[str]:
    return set(
        words_of(
            " ".join([*calendar.month_name, *calendar.day_name])
            + " a about account address all amount and bank bill company credit customer date dear delivery"
            " document dr due email erased file for from hello invoice kind limited list ltd mail message"
            " miss mr mrs ms name net note null number of office order payment phone please price receipt"
            " reference regards reply road row street subject tax thank thanks that the this to total vat"
            " will with work you your"
        )
    )


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield "" if ID.fullmatch(value) else value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _strings(each)


def _pattern(term: str) -> str:
    term = fold(term).strip()
    if "@" in term:
        return rf"(?<![^\W_])(?<![^\W_][.+_-]){re.escape(term)}(?![.-]?[^\W_])"
    if phone := _PHONE.fullmatch(term):
        digits = _SHORT_GAP.join(re.findall(r"\d", phone[1]))
        return rf"(?<!\d)(?:(?:\+|00)?44{_SHORT_GAP}0?|0){_SHORT_GAP}{digits}(?!\d)"
    words = words_of(_TITLE.sub("", term))
    letters = "".join(words)
    if any(character.isdigit() for character in letters):
        gap = _SHORT_GAP if "." in term else _SHORT_GAP.replace(".", "")  # or 2045.77 would be 20-45-77
        return rf"(?<![^\W_]){gap.join(letters)}(?![^\W_])"
    if len(letters) >= UNMISTAKABLE:
        words = [r"[\s\u00ad\u200b-]{0,2}".join(word) for word in words]
    spellings = {(_INITIAL + _GAP).join(words), _GAP.join([words[-1], *words[:-1]])}  # or surname first
    return rf"(?<![^\W\d_])(?:{'|'.join(sorted(spellings))})(?![^\W\d_])"
