"""The chores that a message states, each with its documents and the clauses that are about it."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from hiring.understanding.fields.listing import listing_in, lists_several
from hiring.understanding.jobs.documents import Documents, documents_in, with_them
from hiring.understanding.jobs.lacking import lack_in
from hiring.understanding.jobs.matching import CLEARLY_LIKE, SOMEWHAT_LIKE, likeness
from hiring.understanding.words import vocabulary as words
from hiring.understanding.words.clauses import Clause
from hiring.understanding.words.spelling import mended
from hiring.understanding.words.terms import terms
from hiring.understanding.words.vocabulary import has, is_only, opens

LONGEST_JOB = 499  # a full stop is added

_EVERYTHING = re.compile(
    r"((do|handle|run|manage|sort|sort out|take care of|take over|look after|deal with) )?(absolutely )?"
    r"(everything|(?<= )it all|the lot|all (of )?(my|the|our) (admin|work"
    r"|jobs|paperwork)|(my|the|our) (whole |entire )?"
    r"(business|office|admin|company))\b(?! (from|over|under|that|in|is|on|with|dated))( for me)?\W*"
)
_CARRIES_ON = r"them|it|em|those|these|each one|ones|their|they|against|any that|which|who|what|me"


@dataclass
class Chore:
    stated: Clause
    documents: Documents | None
    clauses: list[Clause] = field(default_factory=list)  # every one that is about it, `stated` included

    @property
    def words(self) -> str:
        """All that was said of it, fit to open another draft with."""
        first, *rest = self.clauses
        return first.text + "".join(f"{clause.joint or '. '}{clause.said}" for clause in rest)

    @property
    def sentence(self) -> str:
        """The clause that states it, and those that carry straight on about the same documents."""
        text = self.stated.request
        for clause in self.clauses[self.clauses.index(self.stated) + 1 :]:
            if (
                not (clause.joint and is_a_task(clause))
                or has(words.MATTERS, clause.plain)
                or lack_in(clause)
            ):
                break
            text += clause.joint + clause.said
        text = mended(text)[:LONGEST_JOB].rstrip(" .!?")
        return f"{text[0].upper()}{text[1:]}."

    @property
    def details(self) -> list[Clause]:
        """Its clauses, with "them" wherever its documents are named."""
        details = []
        for clause in self.clauses:
            for named in reversed(documents_in(clause)):
                if self.documents and named.end and are_the_same(named, self.documents):
                    clause = with_them(clause, named)
            details.append(clause)
        return details


def is_a_task(clause: Clause) -> bool:
    return opens(words.ANY_VERB, clause.plain) and not opens(
        f"{words.RULE_OPENERS}|{words.NAMING}", clause.plain
    )


def is_everything(clause: Clause) -> bool:
    return bool(_EVERYTHING.match(clause.plain))


def chores_in(clauses: list[Clause]) -> list[Chore]:
    """Clauses before the first chore belong to it, and any other belongs to the chore before it."""
    clauses = [part for clause in clauses for part in _one_for_each(clause)]
    candidates = [
        c for c in clauses if not opens(rf"{words.NEGATION}|{words.LEAVING_OUT}|{words.NAMING}", c.plain)
    ]
    candidates = [
        c for c in candidates if not (has(words.MATTERS, c.plain) or _is_out_of_reach(c) or _is_a_heading(c))
    ]
    first = _first_chore(candidates)
    if first is None:
        return []
    chores = [first]
    for clause in clauses:
        is_later = first.stated in first.clauses
        if is_later and clause in candidates and (another := another_chore(clause, chores)):
            chores.append(another)
        chores[-1].clauses.append(clause)
    return chores


def another_chore(clause: Clause, chores: list[Chore]) -> Chore | None:
    """A task with documents of its own, and nothing that points back to an earlier one."""
    named = next((found for found in documents_in(clause) if found.is_plural and found.end), None)
    lead = clause.plain[: named.start] if named else clause.plain
    is_bare = (
        named is not None
        and is_only("my|our|the|all|and", lead.strip() or "the")
        and named.end == len(clause.plain)
    )
    if not (is_a_task(clause) or is_bare) or has(_CARRIES_ON, words.without("tell me|give me", lead)):
        return None
    if opens("|".join(words.DOING.values()), clause.plain) or (listing_in(clause) and not named):
        return None
    if named is None:
        is_own_job = opens(r"(do|run|manage|handle|sort out) (the|my|our) \w+$", clause.plain)
        role, score = likeness(clause.plain)
        is_taken = any(role is likeness(chore.words if chore.clauses else "")[0] for chore in chores)
        return Chore(clause, None) if is_own_job or (score >= CLEARLY_LIKE and not is_taken) else None
    if named.is_vague and not opens(words.REPLYING, clause.plain):
        return None
    in_a_list = lists_several(clause) and not has("(from|on|off)( \\w+)?$", lead.strip())
    if in_a_list or any(chore.documents and are_the_same(named, chore.documents) for chore in chores):
        return None
    return Chore(clause, named)


def _first_chore(clauses: list[Clause]) -> Chore | None:
    """A request says what the job is. What is said in passing may be all that names its documents."""
    asked = [c for c in clauses if is_a_task(c) or c.request != c.text or lists_several(c)]
    named = [(clause, found) for clause in clauses for found in documents_in(clause)]
    # A lone "the claim form" in a list of things to note is less likely than "forms" anywhere.
    named.sort(key=lambda pair: not pair[1].is_plural)
    stated = next((clause for clause, _ in named if clause in asked), next(iter(asked), None))
    own = [found for clause, found in named if clause is stated]
    # In "list the orders on the delivery notes", the documents are where the rest is found.
    own.sort(key=lambda found: (not found.is_plural, not (stated and _is_the_source(found, stated))))
    choices = sorted((*own, *(found for _, found in named)), key=lambda found: not found.is_plural)
    fuller = (found for found in choices if not found.is_vague)
    documents = next(fuller, next(iter(choices), None))
    stated = stated or next((clause for clause, found in named if found is documents), None)
    if (
        stated is None
        and clauses
        and likeness(" ".join(clause.plain for clause in clauses))[1] >= SOMEWHAT_LIKE
    ):
        stated = clauses[0]
    return Chore(stated, documents) if stated else None


def _one_for_each(clause: Clause) -> list[Clause]:
    """ "Do the invoices, timesheets and complaints" is three chores, and "invoices and receipts" is one."""
    if everything := _EVERYTHING.match(clause.plain):
        rest = clause.plain[everything.end() :]
        return [Clause(part) for part in re.split(r",? and |, ", rest) if part]
    named = [found for found in documents_in(clause) if found.known and found.is_plural]
    between = [clause.plain[this.end : that.start].strip(" ,") for this, that in pairwise(named)]
    if len({id(found.known) for found in named}) < 2 or not all(
        is_only("and|the|my|our", gap or "and") for gap in between
    ):
        return [clause]
    lead = clause.plain[: named[0].start]
    distinct = {id(found.known): found for found in reversed(named)}.values()
    return [Clause(lead + found.name) for found in sorted(distinct, key=lambda found: found.start)]


def _is_the_source(found: Documents, clause: Clause) -> bool:
    """Anything can come by email, so that says less than what is in them."""
    before = clause.plain[: found.start].strip()
    return has(r"(from|on|off)( (the|my|our|each|all))*$", before) and not has("emails?$", found.name)


def _is_a_heading(clause: Clause) -> bool:
    return opens("notes (for|on|about)", clause.plain)


def _is_out_of_reach(clause: Clause) -> bool:
    """Putting invoices into Xero starts with reading them, but ringing people about invoices does not."""
    lack = lack_in(clause)
    return lack is not None and bool(lack.nearest or not documents_in(clause))


def are_the_same(these: Documents, those: Documents) -> bool:
    if these.known and those.known:
        return these.known is those.known
    return terms(these.name) <= terms(those.name) or terms(those.name) <= terms(these.name)
