"""Refusing a search that would take the whole office with it."""

import json
from collections.abc import Sequence

from agents.jobs.job_file import JobFile
from agents.lists.findings import Heap
from agents.models import JobVersion
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS
from audit.erasing.sought import Sought, is_too_slight, words_of
from office import business
from office.errors import RefusedError
from office.models import Person
from probation.models import Employee

MOST_TERMS = 20
LONGEST_TERM = 254


def must_be_particular(terms: Sequence[str]) -> None:
    if len(terms) > MOST_TERMS or any(len(term) > LONGEST_TERM for term in terms):
        raise RefusedError(f"Give at most {MOST_TERMS} details, each of at most {LONGEST_TERM} characters.")
    everyday = _words_of_the_office()
    for term in terms:
        if is_too_slight(term, everyday):
            raise RefusedError(
                f"“{term}” is too short or too common to pick out one person. "
                "Give their full name, or the whole address or number."
            )
        sought = Sought([term])
        if sought.is_in(business.current().name):
            raise RefusedError(f"“{term}” is in your business’s own name, so nearly everything would go.")
        for person in Person.objects.filter(is_active=True):
            if sought.is_in([person.name, person.email]):
                raise RefusedError(
                    f"“{term}” matches {person}, who can still sign in. If you mean them, take away their "
                    "access under People first. If not, give an email address or a number instead."
                )
        if any(sought.is_in(name) for name in Employee.objects.values_list("name", flat=True)):
            raise RefusedError(f"“{term}” is the name of one of your agents. Give more of the person’s name.")


def _words_of_the_office() -> set[str]:
    """Staffroom stores these as codes, so striking one out would break whatever holds it."""
    versions = JobVersion.objects.last_of_each("fields_key")
    fields = (field.name for version in versions for field in version.job.fields)
    codes = [json.dumps(JobFile.model_json_schema()), *SKILLS, *TOOLS, *Heap.values, *fields]
    return set(words_of(" ".join(codes)))
