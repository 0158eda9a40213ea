import pytest
from django.urls import reverse

from agents.jobs import versions
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS
from probation.decisions import approve
from probation.models import Request
from tests import cast
from tests.exams import sitting

STAMP = """
@tool("Stamp an invoice", kind=Kind.CHANGE)
def stamp(number: str, colour: str = "red"):
    seen.append(number)
"""
SKILL = (
    "memos = Skill(folder=Path(__file__).parent / 'memos', read=lambda *_: Reading(values={'gross': '1.00'}))"
)
CARD = {"memos/SKILL.md": "---\nname: memos\ndescription: Reads memos.\n---\n"}


@pytest.fixture
def hire(job, owner, packages):
    def with_stamp(source=STAMP):
        packages.install(source, tools=["stamp"])
        return cast.clear(cast.hire(job.changed(tools=("read_documents", "stamp")), by=owner))

    return with_stamp


def assert_pages_open(client, agent, work):
    urls = [reverse(name) for name in ("home", "inbox", "work", "lists", "ledger", "skills")]
    urls += [reverse(name, args=[agent.pk]) for name in ("job_file", "agent_skills", "exam", "teamwork")]
    things = [agent, work, *work.runs.all(), *Request.objects.all(), *agent.employee.freedoms.all()]
    for url in (*urls, *(thing.get_absolute_url() for thing in things)):
        assert client.get(url, follow=True).status_code == 200, url


def test_a_built_in_name_and_a_list_of_tools_need_no_office():
    assert TOOLS["add_rows"] in TOOLS.values()
    assert "no_such_tool" not in TOOLS


def test_a_function_is_called_once_for_each_row_however_many_there_are(hire, packages, owner):
    work = cast.give(hire(STAMP.replace("CHANGE", "READ")), cast.invoices(10), by=owner)
    assert packages.seen == [item.reading.values["number"] for item in work.items.all()]
    assert (work.state, len(packages.seen)) == ("done", 10)


@pytest.mark.parametrize(
    ("kind", "reason"),
    [(", kind=Kind.CHANGE", "on_probation"), (", kind=Kind.MESSAGE", "stranger"), ("", "unclassified")],
)
def test_a_tool_meets_the_gate_as_the_kind_that_it_declares(hire, packages, owner, kind, reason):
    work = cast.give(hire(STAMP.replace(", kind=Kind.CHANGE", kind)), cast.invoices(1), by=owner)
    assert (cast.waiting(work).reason, packages.seen) == (reason, [])


@pytest.mark.parametrize(
    ("source", "group", "name", "fault"),
    [
        ("import no_such_library", "tools", "stamp", "No module named"),
        ("raise SystemExit", "tools", "stamp", "SystemExit"),
        ("stamp = 3", "tools", "stamp", "must name a function"),
        (STAMP.replace("stamp", "add_rows"), "tools", "add_rows", "keeps that name"),
        (STAMP.replace("stamp", "script_x"), "tools", "script_x", "keeps that name"),
        (STAMP.replace("Kind.CHANGE", "'safe'"), "tools", "stamp", "not a valid Kind"),
        (STAMP.replace("def", "async def"), "tools", "stamp", "not an async one"),
        (SKILL, "skills", "memos", "SKILL.md is not valid"),
    ],
)
def test_one_that_is_at_fault_is_listed_and_harms_nothing(
    packages, ivy, owner, browse, source, group, name, fault
):
    before = dict(TOOLS), dict(SKILLS)
    packages.install(source, **{group: [name]})
    assert fault in browse(owner).get(reverse("skills")).text
    assert (dict(TOOLS), dict(SKILLS)) == before
    assert cast.waiting(cast.give(ivy, cast.invoices(1), by=owner)).tool == "add_rows"


def test_a_skill_whose_role_is_not_a_job_is_at_fault(packages):
    packages.install(SKILL, files=CARD | {"memos/assets/role.toml": "offer = 'Memos'"}, skills=["memos"])
    assert "memos" not in SKILLS
    assert "list_name" in SKILLS.why_missing("memos")


@pytest.mark.parametrize(
    ("upset", "said"),
    [
        (lambda p: p.uninstall(), "It is not installed."),
        (lambda p: p.install("1 / 0", tools=["stamp"]), "ZeroDivisionError"),
        (lambda p: p.install(STAMP, name="rival", tools=["stamp"]), "Two packages use that name"),
        (lambda p: p.install(STAMP.replace("CHANGE", "READ"), tools=["stamp"]), "needs a new pass"),
        (lambda p: p.install(STAMP.replace("colour", "payee"), tools=["stamp"]), "needs a new pass"),
    ],
)
def test_an_agent_stops_when_its_tool_goes_or_changes(hire, packages, owner, browse, upset, said):
    agent = hire()
    request = cast.waiting(work := cast.give(agent, cast.invoices(1), by=owner))
    upset(packages)
    assert_pages_open(browse(owner), agent, work)
    approve(request, request.digest, by=owner)
    cast.settle()
    request.refresh_from_db()
    work.refresh_from_db()
    assert (request.state, work.state) == ("blocked", "waiting")
    assert said in browse(owner).get(agent.get_absolute_url()).text

    packages.install(STAMP, name="rival")
    packages.install(STAMP, tools=["stamp"])
    cast.settle()
    assert cast.waiting(work).tool == "stamp"


def test_accepting_a_changed_tool_is_a_new_fingerprint(hire, packages, owner, browse):
    agent = hire()
    packages.install(STAMP.replace("CHANGE", "SPEND"), tools=["stamp"])
    browse(owner).post(reverse("agent_skills", args=[agent.pk]))
    assert agent.latest.fingerprint != agent.working.fingerprint
    assert cast.waiting(cast.give(cast.clear(agent), cast.invoices(1), by=owner)).reason == "spends"


def test_an_agent_stops_when_its_skill_goes(packages, job, owner, browse):
    packages.install(SKILL, files=CARD, skills=["memos"])
    agent = cast.clear(cast.hire(job.changed(skill="memos"), by=owner))
    earlier = cast.give(agent, cast.invoices(1), by=owner)
    approve(request := cast.waiting(earlier), request.digest, by=owner)
    packages.uninstall()
    assert cast.give(agent, cast.invoices(1, seed=2), by=owner).state == "waiting"
    assert Request.objects.get(pk=request.pk).state == "blocked"
    assert "Its skill “memos” cannot be used" in agent.hindrance
    assert_pages_open(browse(owner), agent, earlier)


def test_an_exam_is_held_and_not_failed_while_a_tool_is_missing(packages, new_hire, owner, reviewer):
    packages.install(STAMP, tools=["stamp"])
    versions.revise(new_hire, new_hire.latest.job.changed(tools=("read_documents", "stamp")), by=owner)
    attempt = sitting.sign(sitting.set_exam(new_hire, owner=owner), reviewer)
    packages.uninstall()
    assert sitting.finish(attempt).state == "held"
    assert "not installed" in attempt.sentence
