"""Who a piece of work may still be passed to. No chain of hand-offs can loop."""

from django.db.models import QuerySet

from agents.jobs.job_file import JobFile
from agents.models import Agent, Work

MOST_HANDS = 4  # agents in one chain, the first included


def next_hands(work: Work, job: JobFile) -> QuerySet[Agent]:
    had_it = {link.agent_id for link in work.chain} if job.passes_to else set()
    named = {each.colleague for each in job.passes_to} - had_it if len(had_it) < MOST_HANDS else set()
    return Agent.objects.filter(pk__in=named, employee__dismissed=False).select_related("employee", "working")
