from django import template

from agents.jobs.job_file import JobFile
from agents.tools.send_mail import SendMail
from hiring import lines
from hiring.drafts.sketch import Sketch
from hiring.drafts.starting import unfinished
from office.mail import server
from office.models import Person

MOST_SHOWN = 10

register = template.Library()


@register.simple_tag
def job_lines(job: JobFile) -> list[lines.Line]:
    return [line for line in lines.describe(job) if lines.applies(line.key, job)]


@register.inclusion_tag("hiring/_mail_warning.html")
def mail_warning(sketch: Sketch) -> dict[str, object]:
    """Said before the exam, since a change of tools afterwards means sitting it again."""
    wants_mail = SendMail.name in (*sketch.tools, *sketch.proposed)
    return {
        "sketch": sketch,
        "lacks_server": wants_mail and not server.current(),
        "lacks_tool": bool(sketch.reports_to) and not wants_mail,
    }


@register.inclusion_tag("hiring/_open_drafts.html")
def open_drafts(person: Person) -> dict[str, object]:
    begun = unfinished(person).filter(turns__isnull=False).distinct()
    return {"drafts": begun[:MOST_SHOWN] if person.is_owner else []}
