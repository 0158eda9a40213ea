"""The sentences that a customer has just written: no quoted mail, no signature, nothing said to a machine."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from agents.documents.document import Document
from agents.skills.pages.asides import is_aside

WRAPPED = 55  # characters; a shorter line was ended on purpose
MOST_LINES = 2000
DICTATED = ("quantity", "item", "unit price", "line total", "price list", "customer")

_QUOTE_BEGINS = re.compile(
    r"On .{5,200}wrote:|On \w+,? .{0,20}\d{4}.{0,12} \d\d?:\d\d|.{0,60}<\S+@\S+> wrote:"
    r"|[-_ ]*Original Message|_{10,}$",
    re.IGNORECASE,
)
_HEADER = re.compile(r"(From|Sent|Date|To|Cc|Subject):\s", re.IGNORECASE)
_FORWARDED = re.compile(r"[- ]*(Begin )?forwarded message", re.IGNORECASE)
_SIGN_OFF = re.compile(
    r"((many|kind|kindest|best|warm|with|all the|yours) )*"
    r"(thanks( again| so much| a lot)?|thank you|regards|wishes|cheers|best|sincerely|faithfully|ta)[ ,.!]*"
    r"|--|Sent from my .*",
    re.IGNORECASE,
)
_AFTERTHOUGHT = re.compile(r"(P\.?S\b\.?:?|Oh,? and|Also\b,?|Plus\b)\s*", re.IGNORECASE)
_BULLET = re.compile(r"[-*•·–▪◦]+\s*|\(?\d{1,2}[.)]\s+|[a-z]\)\s+")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<![\d\s][Nn]o\.)(?<!^[Nn]o\.)(?<!doz\.)(?<!approx\.)(?<!\bSt\.)\s+")


@dataclass(frozen=True)
class Letter:
    sentences: tuple[str, ...]
    signed: str  # the line under the sign-off
    forwarded_from: str
    is_cut_short: bool
    footer: tuple[str, ...]  # the other lines under the sign-off


def letter_in(document: Document) -> Letter:
    lines = ["  ".join(cell.text for cell in row) for row in document.lines[:MOST_LINES]]
    own, forwarded_from = _unquoted(lines) if document.mail or not document.tables else (lines, "")
    # "Thanks" also opens a message, so it signs off only after something that could be an order.
    end = next(
        (at for at, line in enumerate(own) if _SIGN_OFF.fullmatch(line) and len(" ".join(own[:at])) > 15),
        len(own),
    )
    below = own[end + 1 :]
    added = next((at for at, line in enumerate(below) if _AFTERTHOUGHT.match(line)), len(below))
    body = [*own[:end], *(_AFTERTHOUGHT.sub("Also ", line, count=1) for line in below[added : added + 1])]
    sentences = (
        sentence
        for paragraph in _paragraphs(body)
        for sentence in takewhile(lambda each: not is_aside(each, DICTATED), _SENTENCE_END.split(paragraph))
    )
    footer = (*below[:added], *below[added + 1 :])
    return Letter(tuple(sentences), below[0] if below else "", forwarded_from, end >= MOST_LINES, footer)


def _unquoted(lines: list[str]) -> tuple[list[str], str]:
    own: list[str] = []
    for at, line in enumerate(lines):
        rest = lines[at + 1 :]
        if _FORWARDED.match(line):
            headers = list(takewhile(_HEADER.match, rest))
            sender = next((header[5:] for header in headers if header.startswith("From:")), "")
            inner = list(takewhile(lambda each: not _QUOTE_BEGINS.match(each), rest[len(headers) :]))
            return [each for each in inner if not each.startswith(">")], sender.split("<")[0].strip(' "')
        is_outlook = own and line.startswith("From:") and rest and rest[0].startswith(("Sent:", "Date:"))
        is_quote = _QUOTE_BEGINS.match(line) and (own or not line.startswith("_"))
        if (is_quote and not any(each.startswith(">") for each in rest[:2])) or (is_outlook and "@" in line):
            break
        if is_outlook and rest[0].startswith("Sent:"):
            break
        if not (is_quote or line.startswith(">")):  # a reply may be written under what it quotes
            own.append(line)
    return own, ""


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Lines that a mail program wrapped are joined again, and each entry in a list gets the same bullet."""
    paragraph, last = "", ""
    for line in lines:
        bullet = _BULLET.match(line)
        runs_on = (
            len(last) >= WRAPPED and last[-1] not in ".!?:" and not bullet and not is_aside(line, DICTATED)
        )
        if paragraph and not runs_on:
            yield paragraph
        paragraph = f"{paragraph} {line}" if runs_on else "• " + line[bullet.end() :] if bullet else line
        last = line
    if paragraph:
        yield paragraph
