import pytest

from agents.imported.importing import give_skills, import_skill
from tests.agents.imported.skills import word_count
from tests.exams.sitting import instruct


@pytest.fixture
def skill(owner):
    return import_skill(word_count(), by=owner)


@pytest.fixture
def count(skill):
    return skill.scripts.get()


@pytest.fixture
def counter(new_hire, skill, count, owner):
    """Ivy, told to run the script, before any exam."""
    instruct(new_hire, "Run count.py on each invoice.", by=owner)
    give_skills(new_hire, [skill], [count], by=owner)
    return new_hire
