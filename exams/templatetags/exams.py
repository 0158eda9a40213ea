"""What other packages' pages show of exams."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, cast

from django import template
from django.db.models import Exists, OuterRef, Q
from django.template import Context
from django.utils.text import Truncator

from agents.fields import Field, Values
from agents.models import Agent
from exams.cases.case import Question, repeats
from exams.claims import claims_about
from exams.headings import heading
from exams.models import Attempt, Exam, Piece
from exams.signing import can_sign
from exams.standing import Stage, Standing, standing_of, standings
from exams.wording import spoken
from office import business
from office.models import Person
from office.people.roles import judges

MOST_TO_SIGN = 5  # the rest follow as these are dealt with, and each agent's card says so meanwhile

register = template.Library()
register.filter("spoken", spoken)
register.filter("heading", heading)


@register.inclusion_tag("exams/_card.html", takes_context=True)
def exam_card(context: Context, agent: Agent) -> dict[str, Any]:
    can_learn = bool(agent.working_id and agent.skill.learn)
    return {"standing": standing_of(agent), "user": context.get("user"), "can_learn": can_learn}


@register.inclusion_tag("exams/_claims.html", takes_context=True)
def agent_claims(context: Context, agent: Agent) -> dict[str, Any]:
    return {"agent": agent, "claims": claims_about(agent), "user": context.get("user")}


@register.inclusion_tag("exams/_status.html", takes_context=True)
def exam_status(context: Context, agent: Agent, among: Iterable[Agent] = ()) -> dict[str, Any]:
    # A list of agents asks once for each, so the first call loads those `among` for the rest of the page.
    loaded = cast("dict[str, Any]", context.render_context.dicts[0]).setdefault("exam_standings", {})
    if agent.pk not in loaded:
        not_at_work = [each.pk for each in among if not each.working_id]
        loaded |= standings(Agent.objects.filter(pk__in=[agent.pk, *not_at_work]))
    return {"stage": loaded[agent.pk].stage}


@register.inclusion_tag("exams/_to_sign.html")
def exams_to_sign(user: Person) -> dict[str, Any]:
    if not user.is_judge:
        return {}
    separate = business.current().separate_signers
    theirs = (
        standing
        for standing in _likely_to_wait(user, separate)
        if standing.stage is Stage.MARKING
        or (standing.stage is Stage.SIGN and _waits_for(user, standing, separate))
    )
    found = list(islice(theirs, MOST_TO_SIGN))
    return {
        "waiting": [standing for standing in found if standing.stage is Stage.SIGN],
        "to_mark": [standing for standing in found if standing.stage is Stage.MARKING],
    }


def _likely_to_wait(person: Person, separate_signers: bool) -> Iterator[Standing]:
    """Loaded a few at a time, the newest hire first."""
    pieces = Piece.objects.filter(exam=OuterRef("pk")).exclude(state=Piece.State.UNUSABLE)
    marked = Exam.objects.filter(
        Exists(pieces), ~Exists(pieces.exclude(state=Piece.State.MARKED)), signed_at=None
    )
    if not separate_signers:
        marked = marked.filter(Q(agent__employee__signer=person) | ~Q(agent__employee__signer__in=judges()))
    to_mark = Attempt.objects.filter(state=Attempt.State.MARKING).values("version__agent")
    likely = Agent.objects.filter(
        pk__in=marked.values("agent").order_by().union(to_mark.order_by()), employee__dismissed=False
    )
    pks = list(likely.order_by("-hired_at").values_list("pk", flat=True))
    for start in range(0, len(pks), MOST_TO_SIGN):
        yield from standings(Agent.objects.filter(pk__in=pks[start : start + MOST_TO_SIGN])).values()


def _waits_for(person: Person, standing: Standing, separate_signers: bool) -> bool:
    """It waits for the named signer or, if they cannot sign it, for anyone who can."""
    exam, named = standing.exams[-1], standing.agent.employee.signer
    able = [
        someone for someone in (named, person) if can_sign(someone, standing.version, exam, separate_signers)
    ]
    return able[:1] == [person]


@register.filter
def shown(field: Field, values: Values) -> str:
    return field.show(values[field.name])


@register.filter
def in_brief(field: Field, question: Question) -> str:
    """The right answer in a few words."""
    if question.left_out or field.is_prose:
        return "left out" if question.left_out else "true to the facts"
    rows = question.rows if repeats(field) else question.rows[:1]
    return Truncator("; ".join(field.show(row[field.name]) or "not stated" for row in rows)).chars(80)
