"""A customer's email: who wrote it, their own sentences, and whether they want a new appointment."""

import re
from dataclasses import dataclass
from typing import Self

from agents.documents.document import Document
from agents.skills.bookings.wishes import plain
from agents.skills.pages.asides import is_aside

LONGEST = 5000  # characters of their own words

_HISTORY = re.compile(
    r"On .{5,200}(?:wrote:|<[^>]*>?)$|[-_]{2,} ?(?:Original|Forwarded|$)|From: |Sent from |Get Outlook"
)
_FAREWELL = re.compile(
    r"(?:(?:many |kind(?:est)? |best |warm(?:est)? |with )?(?:thanks|thank you|regards"
    r"|wishes)(?: (?:so|very) much| again| a lot| in advance)?"
    r"|cheers|best|ta|all the best|yours(?: \w+)?|sincerely|take care|speak soon)[,.!]*(?: +(?P<name>.+))?",
    re.IGNORECASE,
)
_NAME = re.compile(r"[^\W\d_a-z][\w'’.-]*(?: (?:(?:van|von|de|der|da|al|bin) )*[^\W\d_a-z][\w'’.-]*){0,3}")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<![ap]\.m\.)\s+|(?<=[ap]\.m\.)\s+(?=[A-Z][a-z]*\b(?<!day))")
_FACTS = ("time booked", "date booked", "customer", "minutes")
_ASKS = re.compile(
    r"\b(?:any chance of"
    r"|book|booking|appointments?|appt|slots?|availab\w+|openings?|spaces?|(?:fit|squeeze|get"
    r"|pencil|put) (?:\w+ ){1,2}(?:in|down)"
    r"|(?:come|pop|get) in|(?:i|we) (?:\w+ )?come|be seen|see (?:me|us|him|her)|reserve|schedule"
    r"|are you free|(?:any\w*|time) free|(?:have|got)(?: you)? any\w*"
    r"|(?:can|could) you do|consultation|session|(?:can|could|may) (?:i|we) (?:have|get|take))\b"
)
_FOR_A_PERSON = {
    "It asks to cancel or move an appointment": (
        r"cancel(?!lations?\b)\w*|re-?schedul\w+|re-?arrang\w+|postpone\w*|running late|no longer"
        r"|(?:move|change|swap|switch|push|bring|shift|make)(?: \w+)? (?:my|our|the|his|her|it"
        r"|\w+'s)\b[^.?]{0,40}(?:appointment|booking|slot|to|back|forward)"
        r"|(?:move|change|swap|switch) (?:to|from)|instead"
    ),
    "It is about an appointment that is already made": (
        r"(?:i'm|i am|we're|we are|already|i've|i have|i) booked|(?:i|we)(?: have|'ve got"
        r"|'ve) an? (?:appointment|booking)"
        r"|(?:confirm\w*|check|when is|time is|about|for|miss\w*) (?:my|our) (?:\w+ )?(?:appointment"
        r"|booking)|your (?:appointment|booking|reservation)"
    ),
    "It asks for more than one appointment": (
        r"(?:two|three|four|[2-9]|both|several) (?:\w+ )?(?:appointments|slots|bookings|sessions"
        r"|lessons|people|of us)|both of|us both"
        r"|(?:one|another) for (?:my|him|her)"
        r"|me and my|and (?:me|myself)|back.to.back|weekly|every (?:week|other|month)|regular (?:slot"
        r"|appointment)"
    ),
    "It asks something that only you can answer": (
        r"how (?:much|long)|(?:do|will|would) (?:i|we) (?:need|have) to"
        r"|do you (?:charge|take|accept|offer|sell)|(?:are|when are) you open"
        r"|what time do you (?:open|close)|is there (?:any )?parking|where (?:are|do|can)"
    ),
    "It is not a request for an appointment": (
        r"unsubscribe|out of (?:the )?office|automatic reply|invoices?|refund|complain\w*|deliver(?:y"
        r"|ies)|demo|webinar|newsletter|vacanc\w+|my cv"
        r"|our (?:services?|products?|software|platform|range)|(?:don't|do not) (?:want|need|book)"
    ),
}


@dataclass(frozen=True)
class Letter:
    subject: str
    sentences: tuple[str, ...]  # without quoted mail, the signature, or anything addressed to a machine
    name: str | None

    @classmethod
    def of(cls, document: Document) -> Self:
        lines: list[str] = []
        for line in (" ".join(line.split()) for line in document.text.splitlines()):
            if any(lines) and _HISTORY.match(line):
                break
            if not line.startswith(">") and not is_aside(line, _FACTS):
                lines.append(line)
        body, signed = _signed(lines)
        # Mail programs wrap long lines, so only a short line or a gap ends a sentence with no full stop.
        text = "".join(f"{line}{' ' if len(line) > 55 else chr(10)}" if line else "\n" for line in body)
        sentences = (sentence.strip() for part in text.splitlines() for sentence in _SENTENCE_END.split(part))
        subject, sender = (document.mail.subject, document.mail.sender_name) if document.mail else ("", "")
        sender = " ".join(reversed(sender.split(", ")))
        is_fuller = _NAME.fullmatch(sender) and signed.casefold() in sender.casefold()
        name = sender if is_fuller else signed
        return cls("" if is_aside(subject, _FACTS) else subject, tuple(filter(None, sentences)), name or None)

    @property
    def words(self) -> str:
        return plain(" ".join((f"{self.subject}.", *self.sentences)))

    @property
    def not_its_work(self) -> str:
        """Why a person must answer it; empty if it asks for one new appointment."""
        if len(self.words) > LONGEST:
            return "It is too long to be a simple request for an appointment"
        words = re.sub(r"\b(?:can|could|may) (?:i|we) (?:please )?have\b", "book", self.words)
        words = re.sub(r"^re: your ", "re: ", words)  # that subject is the business's own
        for why, signs in _FOR_A_PERSON.items():
            if re.search(rf"\b(?:{signs})\b", words):
                return why
        return "" if _ASKS.search(words) else "It does not ask for an appointment"


def _signed(lines: list[str]) -> tuple[list[str], str]:
    """The lines above the signature, and the name in it."""
    filled = [at for at, line in enumerate(lines) if line]
    postscript = [line for line in lines if re.match(r"P\.?S\b", line, re.IGNORECASE)]
    for at in reversed(filled[1:]):
        if farewell := _FAREWELL.fullmatch(lines[at]):
            name = (farewell["name"] or next(filter(None, lines[at + 1 :]), "")).rstrip(" x.")
            if _NAME.fullmatch(name) or not farewell["name"]:
                return lines[:at] + postscript, name if _NAME.fullmatch(name) else ""
    if (
        len(filled) > 1
        and _NAME.fullmatch(name := lines[filled[-1]])
        and not re.search(r"day\b|[.0-9]$", name)
    ):
        return lines[: filled[-1]], name
    return lines, ""
