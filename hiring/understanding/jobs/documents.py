"""The documents that a job starts from, found by grammar, and whether they are of a known kind."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from agents.fields import Field
from hiring.knowledge.kinds import KINDS, Kind
from hiring.knowledge.labels import HEADS
from hiring.roles import ROLES, StarterRole
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import plain
from hiring.understanding.words.terms import WORD
from hiring.understanding.words.vocabulary import SMALL_WORDS, has, opens

MOST_WORDS = 4
STATES = (
    r"expired|expiring|overdue|late|failed|urgent|unpaid|un\w+ed"  # these pick out some, and name no kind
)

# After one of these, "invoice" is part of a label and no longer a document.
_LABEL_ENDS = r"(number|no|ref|reference|date|total|address|amount|name|type|value|id|time|status)(e?s)?"
_OUTPUT = (
    r"(into|onto|against|using)( (the|my|our|an?))?$"
    r"|(make|keep|build|create|produce|write|leave|save|me|us|ask(s|ing)? for|(them|it|put) (in|on)) an?$"
)
_HANDS_IN = (
    r"(?:(?:they|\w{3,}[^\Ws]s) (?:leave|send|give|hand|email)"
    r"|(?!(?:it|s?he|that|which|who|and|then|agent) )\w+ (?:leaves|sends|gives|hands|emails)) (?:me|us) an?"
)
_HANDED_IN = re.compile(
    rf"\b{_HANDS_IN} (?P<name>(?:[\w-]+ ){{0,2}}?[\w-]+)"
    rf"(?=[,:]|$| (?:after|{'|'.join(sorted(SMALL_WORDS))})\b)"
)
_BY_EMAIL = re.compile(
    r"\b(?:(?:by|via|an|they|people|who|\w{3,}s) email(?:ed)?|writes? in|emailing(?! me)"
    r"|mail in)\b(?! (?:address|me\b|and|,))"
)
_OBJECT = re.compile(
    r"(?:log|read|process|type up|go through) (?:the |my |our )?(?P<name>(?:[\w-]+ ){1,2}[\w-]+s)"
)
_HEADING = re.compile(
    r"(?P<name>(?:[\w-]+ ){0,2}(?!columns|fields|details|things)[\w-]+[^\Ws]s)(?::| [-–—]) .*,"
)
_TITLE = re.compile(r"(?:[\w-]+ ){1,3}[\w-]+[^\Ws]s")
_SOURCE = re.compile(
    r"\b(?:read|reads|reading|(?:go|goes|going|look|work|sort) through|scan|summari[sz]e|from"
    r"|off) (?:all )?(?:of )?"
    r"(?:the|my|our|each|every)\b ?(?P<name>(?:[\w-]+ ){0,2}?[\w-]+[^\Ws]s)\b"
)


@dataclass(frozen=True)
class Documents:
    name: str  # in plain form
    start: int
    end: int  # 0 where they are implied, and not named

    @property
    def known(self) -> StarterRole | Kind | None:
        """Whichever has the longest name within this one. The last word of a phrase says what it is."""
        nouns = _singulars(self.name)
        spans = [(start, end) for start in range(len(nouns)) for end in range(start + 1, len(nouns) + 1)]
        spans.sort(key=lambda span: (span[0] - span[1], -span[1]))
        return next((_known()[nouns[a:b]] for a, b in spans if nouns[a:b] in _known()), None)

    @property
    def is_exactly_known(self) -> bool:
        """No word after the known name, as in "order confirmations", makes another thing of it."""
        nouns = _singulars(
            re.sub(r" (emails?|pdfs?|documents?|files?|scans?|messages?|photos?)$", "", self.name)
        )
        return any(nouns[start:] in _known() for start in range(len(nouns)))

    @property
    def is_vague(self) -> bool:
        return " " not in self.name and _singular(self.name) in words.PAPERS and not self.known

    @property
    def is_plural(self) -> bool:
        return self.name.endswith("s")


def documents_in(clause: Clause) -> list[Documents]:
    found = list(_named(clause.plain))
    if (
        not found
        and (
            source := _SOURCE.search(clause.plain)
            or _OBJECT.fullmatch(clause.plain)
            or _HEADING.match(clause.plain)
            or _HANDED_IN.search(clause.plain)
        )
        and SMALL_WORDS.isdisjoint(source["name"].split())
    ):
        return [Documents(source["name"], *source.span("name"))]
    if not found and (
        _BY_EMAIL.search(clause.plain) or opens(r"(repl(y|ying)|respond|write back) to", clause.plain)
    ):
        return [Documents("emails", 0, 0)]
    return found


def likely_documents(clauses: list[Clause]) -> Documents | None:
    """For when grammar has found none: a mere mention of a paper, or a title such as "scaffold tags"."""
    for clause in clauses:
        for run in words.RUN.finditer(clause.plain):
            nouns = run[0].split()
            ends = [at + 1 for at, noun in enumerate(nouns) if noun in words.PAPERS]
            if (
                ends
                and has("an?|the|many|some", clause.plain[: run.start()][-5:])
                and not _is_its_own_work(clause.plain[: run.start()].strip())
            ):
                name = " ".join(nouns[: ends[0]])
                return Documents(name, run.start(), run.start() + len(name))
    titles = (clause.plain for clause in clauses if words.RUN.fullmatch(clause.plain))
    named = (title for title in titles if _TITLE.fullmatch(title) and not opens(words.ANY_VERB, title))
    return next((Documents(title, 0, len(title)) for title in named), None)


def senders_in(text: str) -> str:
    """Who writes in, as in "tenants email us"."""
    found = re.search(r"\b(\w{3,}s) (?:\w+ )?(?:email(?:ing)?|(?:write|mail) in)\b", text)
    return found[1] if found and found[1] not in SMALL_WORDS else ""


def with_them(clause: Clause, documents: Documents) -> Clause:
    """The clause with "them" for its documents, so that their name is not taken for anything else."""
    before = re.sub(
        r"\b(((all|each|every|any)( of)?|my|our|the|these|those|incoming) )+$",
        "",
        clause.plain[: documents.start],
    )
    return Clause(clause.said, clause.joint, f"{before}them{clause.plain[documents.end :]}")


def kind_of(reads: str) -> Kind | None:
    """A complaint form is a complaint, but a survey report is no survey."""
    documents = Documents(re.sub(r" (form|sheet|slip|letter|card)s$", "", plain(reads)), 0, 0)
    named = next((one for one in (Documents(plain(reads), 0, 0), documents) if one.is_exactly_known), None)
    return named.known if named and isinstance(named.known, Kind) else None


def usual_fields(reads: str) -> tuple[Field, ...]:
    kind = kind_of(reads)
    return kind.fields if kind else ()


def _named(text: str) -> Iterator[Documents]:
    found = list(WORD.finditer(text))
    nouns = tuple(_singular(word[0]) for word in found)
    last = len(found) - 1
    spans: list[Documents] = []
    while last >= 0:
        lengths = (
            n for n in range(min(MOST_WORDS, last + 1), 0, -1) if nouns[last + 1 - n : last + 1] in _known()
        )
        known = next(lengths, 0)
        first = last + 1 - max(known, 1)
        if (known or nouns[last] in words.PAPERS) and not _leads_on(
            found[last][0], text[found[last].end() :]
        ):
            while (
                first and last - first + 1 < MOST_WORDS and _describes(text, found[first - 1], found[first])
            ):
                first -= 1
            start, end = found[first].start(), found[last].end()
            if _is_a_noun(text[start:end], text[:start].strip(), text[end:], is_known=bool(known)):
                spans.append(Documents(text[start:end], start, end))
                last = first
        last -= 1
    return reversed(spans)


def _leads_on(word: str, after: str) -> bool:
    """As "delivery" does in "the delivery window", and "note" in "note the date"."""
    following = after.split()[0].strip(",") if after.startswith(" ") else ""
    is_a_label = (
        following in HEADS and not has(r"\w+s", f"{word} {following}") and following not in words.PAPERS
    )
    return is_a_label or opens(f" {_LABEL_ENDS}", after) or (word == "note" and following == "the")


def _describes(text: str, word: re.Match[str], following: re.Match[str]) -> bool:
    is_the_verb = text[: word.start()].split()[-1:] in (
        [],
        ["to"],
        ["and"],
        ["who"],
        ["that"],
        ["someone"],
        ["we"],
        ["i"],
    )
    if is_the_verb and opens(words.ANY_VERB, text[word.start() :]):
        return False
    if opens(STATES, word[0]) or (word[0] == "email" and text[: word.start()].endswith("s ")):
        return False
    return word.end() + 1 == following.start() and word[0] not in SMALL_WORDS and not word[0].isdigit()


def _is_its_own_work(before: str) -> bool:
    """ "Leave me a note" asks for one, but "drivers leave me a note" says where they come from."""
    return has(_OUTPUT, before) and not has(f"{_HANDS_IN}$", before)


def _is_a_noun(name: str, before: str, after: str, *, is_known: bool) -> bool:
    if _is_its_own_work(before):
        return False
    if is_known and " " in name:
        return True
    if name.endswith(("ed", "ing")) and not has("each|every", before[-5:]):
        return False
    if name.endswith("s"):
        return not opens(" (the|down|what|who)", after) or bool(before) or is_known
    is_particular = is_known or " " in name
    return (
        has("(each|every|any)$", before)
        or (is_particular and has("(the|my|our|an?)$", before))
        or (is_known and not before and not after)
    )


@cache
def _known() -> dict[tuple[str, ...], StarterRole | Kind]:
    """A word such as "forms" is no role's own, though a role may list it."""
    kinds = {_singulars(name): kind for kind in KINDS for name in kind.names}
    roles = {_singulars(plain(name)): role for role in ROLES.values() for name in role.documents}
    common = {(paper,) for paper in words.PAPERS - {"order"}}
    return {**kinds, **{nouns: role for nouns, role in roles.items() if nouns not in common}}


def _singulars(name: str) -> tuple[str, ...]:
    return tuple(map(_singular, WORD.findall(name)))


def _singular(word: str) -> str:
    """Less than a stem, which would make one thing of a book and a booking."""
    return re.sub(r"(?<!s)s$|-", "", re.sub(r"ies$", "y", word))
