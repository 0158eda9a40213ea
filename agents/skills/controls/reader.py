"""Checks one policy against every rule. A quotation is cut from its page by code, not written by a model."""

from collections.abc import Sequence
from dataclasses import dataclass

from agents.documents.document import Document
from agents.llm.prompt import Model
from agents.skills.controls.comparing import compare
from agents.skills.controls.fields import Finding
from agents.skills.controls.policy import Candidate, Policy
from agents.skills.controls.question import LETTERS, choose
from agents.skills.controls.rulebook import RULEBOOK, Rule, Rulebook, rulebook
from agents.skills.controls.statements import Statement
from agents.skills.controls.terms import STAFF, terms_of
from agents.skills.skill import Brief, Line, Reading

PLAIN_FIT = 0.7
CLOSE_FIT = 0.4
RIVAL_FIT = 0.9  # of the best
MOST_QUESTIONS = 40  # for one policy; after that the nearest passage is taken, and flagged as ever
MOST_WARNINGS = 5


@dataclass(frozen=True)
class _Verdict:
    finding: Finding
    passage: str | None = None
    doubt: str = ""


def check_policy(document: Document, brief: Brief, model: Model) -> Reading:
    book = rulebook(brief.references[RULEBOOK.name])
    policy = Policy(document, book.weights)
    if document.mail and document.mail.attachments:
        return Reading(values={}, left_out="It is a covering email. Its attachments are read apart.")
    if _is_the_rulebook(policy, book):
        return Reading(values={}, left_out="It is the rulebook itself.")
    judge = _Judge(policy, brief, model)
    verdicts = [_worst([judge.verdict_on(demand) for demand in rule.demands]) for rule in book.rules]
    dealt_with = [rule for rule, verdict in zip(book.rules, verdicts, strict=True) if verdict.passage]
    if not (policy.title or dealt_with):
        return Reading(values={}, left_out="It is not a policy, and deals with none of the rules.")

    sections = {rule.section for rule in dealt_with}
    lines, warnings = [], []
    for rule, verdict in zip(book.rules, verdicts, strict=True):
        is_own = verdict.passage or _is_its_subject(rule, policy, book, sections)
        finding = verdict.finding if is_own else Finding.ANOTHER_SUBJECT
        doubt = verdict.doubt if is_own else ""
        quoted = {"reference": rule.reference, "rule": rule.quote, "passage": verdict.passage}
        unsure = ("finding", "passage") if doubt else ()
        lines.append(Line(values=quoted | {"finding": finding.value}, unsure=unsure))
        warnings += [f"Check rule {rule.reference}. {doubt}"] * bool(doubt)
    return Reading(
        values={"policy": policy.name}, lines=tuple(lines), warning=" ".join(warnings[:MOST_WARNINGS])
    )


@dataclass
class _Judge:
    policy: Policy
    brief: Brief
    model: Model
    asked: int = 0

    def verdict_on(self, demand: Statement) -> _Verdict:
        near = [each for each in self.policy.candidates(demand) if each.fit >= CLOSE_FIT]
        if not near:
            return _Verdict(Finding.NOT_COVERED)
        if near[0].fit >= PLAIN_FIT:
            return _among_rivals(demand, near)
        said: Statement | None = near[0].said
        if self.asked < MOST_QUESTIONS:
            self.asked += 1
            said = choose(demand, [each.said for each in near[: len(LETTERS)]], self.brief, self.model)
        if said is None:
            return _Verdict(
                Finding.NOT_COVERED, doubt="A passage comes near, but seems to be about something else."
            )
        verdict = _verdict(demand, said)
        return _Verdict(verdict.finding, said.quote, verdict.doubt or "The passage is worded differently.")


def _among_rivals(demand: Statement, near: Sequence[Candidate]) -> _Verdict:
    """A rule is not plainly met while another passage, as much to the point, gives less."""
    rivals = [each.said for each in near if each.fit >= RIVAL_FIT * near[0].fit]
    best, *others = (_verdict(demand, said) for said in rivals)
    other = next((other for other in others if other.finding is not best.finding), None)
    if not other:
        return best
    short = best if best.finding is Finding.FALLS_SHORT else other
    return _Verdict(short.finding, short.passage, "Two passages deal with it, and only one goes far enough.")


def _verdict(demand: Statement, said: Statement) -> _Verdict:
    found = compare(demand, said)
    return _Verdict(
        Finding.FALLS_SHORT if found.shortfalls else Finding.MET, said.quote, " ".join(found.doubts)
    )


def _worst(verdicts: Sequence[_Verdict]) -> _Verdict:
    """A rule that makes several demands is met only if each is."""
    doubt = " ".join(dict.fromkeys(verdict.doubt for verdict in verdicts if verdict.doubt))
    quoted = [verdict for verdict in verdicts if verdict.passage]
    if short := next((verdict for verdict in quoted if verdict.finding is Finding.FALLS_SHORT), None):
        return short
    if 0 < len(quoted) < len(verdicts):
        return _Verdict(Finding.FALLS_SHORT, quoted[0].passage, "Only part of it seems to be dealt with.")
    return _Verdict(verdicts[0].finding, verdicts[0].passage, doubt)


def _is_its_subject(rule: Rule, policy: Policy, book: Rulebook, sections: set[str]) -> bool:
    """It deals with the rule's neighbours, is named for the subject, or uses most of the rule's words."""
    if book.has_sections and rule.section in sections:
        return True
    about = terms_of(rule.section if book.has_sections else rule.quote).keys() - {STAFF}
    shares = (policy.share(demand, policy.using) for demand in rule.demands)
    return bool(about & terms_of(policy.name).keys()) or max(shares) >= (
        PLAIN_FIT if book.has_sections else CLOSE_FIT
    )


def _is_the_rulebook(policy: Policy, book: Rulebook) -> bool:
    said = " ".join(statement.text for statement in policy.statements)
    return not policy.title and all(demand.text in said for rule in book.rules for demand in rule.demands)
