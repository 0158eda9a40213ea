"""What other packages' pages show of exams."""

from typing import Any, cast

from django import template
from django.db.models import Q
from django.template import Context
from django.utils.text import Truncator

from agents.fields import Field, Values
from agents.models import Agent
from exams.cases.case import Question, repeats
from exams.claims import claims_about
from exams.headings import heading
from exams.models import Attempt
from exams.signing import can_sign
from exams.standing import Stage, Standing, standing_of, standings
from exams.wording import spoken
from office import business
from office.models import Person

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
def exam_status(context: Context, agent: Agent) -> dict[str, Any]:
    # A list of agents asks once for each, so the first call loads them all for the rest of the page.
    page = cast("dict[str, Any]", context.render_context.dicts[0])
    if "exam_standings" not in page:
        page["exam_standings"] = standings(Agent.objects.all())
    return {"stage": page["exam_standings"][agent.pk].stage}


@register.inclusion_tag("exams/_to_sign.html")
def exams_to_sign(user: Person) -> dict[str, Any]:
    if not user.is_judge:
        return {}
    is_open = Q(exams__isnull=False, exams__signed_at=None) | Q(exams__attempts__state=Attempt.State.MARKING)
    found = standings(Agent.objects.filter(is_open, employee__dismissed=False).distinct()).values()
    ready = [standing for standing in found if standing.stage is Stage.SIGN]
    separate = bool(ready) and business.current().separate_signers
    return {
        "waiting": [standing for standing in ready if _waits_for(user, standing, separate)],
        "to_mark": [standing for standing in found if standing.stage is Stage.MARKING],
    }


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
