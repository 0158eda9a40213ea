"""An owner's pages for imported skills, what their scripts do, and what packages have added."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import include, path
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from agents.extending import hooks
from agents.extending.faults import fault_in_job
from agents.imported import classifying, sandbox
from agents.imported.bundles import CARD, MOST_FILES, MOST_MEGABYTES
from agents.imported.importing import give_skills, import_skill
from agents.imported.opening import LONGEST_BODY
from agents.imported.outside import Answers, Outside, what_follows
from agents.imported.scripts import files_of, scripts_among
from agents.models import Agent, ImportedSkill, JobVersion, KnownHook, Script
from agents.post.sorting import staff
from agents.roster import roster
from agents.skills.catalogue import SKILLS
from agents.tools.catalogue import TOOLS
from agents.views.staff import find_agent
from office import files
from office.access import OWNERS, SignedInRequest, allow
from office.forms import posted, showing_refusal
from office.people.signatures import SignatureForm
from probation.rules.gate import Kind

MOST_BYTES = MOST_MEGABYTES * 2**20
LONGEST_SHOWN = 300_000  # bytes of one file


class ImportForm(forms.Form):
    file = forms.FileField(
        label="Choose the skill",
        help_text=f"A zip of its folder, or its {CARD}. Up to {MOST_FILES} files and {MOST_MEGABYTES} MB.",
        widget=forms.FileInput({"data-most-bytes": MOST_BYTES}),
    )


class GivingForm(forms.Form):
    skills = forms.MultipleChoiceField(
        label="Its skills", required=False, widget=forms.CheckboxSelectMultiple
    )
    scripts = forms.MultipleChoiceField(
        label="Tick each script that you allow it to run", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, agent: Agent) -> None:
        job = agent.latest.job
        super().__init__(data, initial={"skills": job.skills, "scripts": job.tools})
        self.imported = ImportedSkill.objects.defer("body").in_bulk()
        self.tools = {tool.name: tool for tool in scripts_among(Script.objects.all())}
        self._offer("skills", [(s.pk, s.name, s, s.description) for s in self.imported.values()])
        self._offer("scripts", [(t.name, t.label, t.skill, t.what_follows) for t in self.tools.values()])

    def _offer(self, name: str, things: list[tuple[str, str, ImportedSkill, str]]) -> None:
        field: Any = self.fields[name]
        words = "<span>{} <small>Version {}. {}</small></span>"
        field.choices = [(key, format_html(words, label, s.version, note)) for key, label, s, note in things]
        if not things:
            del self.fields[name]

    def chosen(self) -> tuple[list[ImportedSkill], list[Script]]:
        skills = [self.imported[digest] for digest in set(self.cleaned_data.get("skills", ()))]
        return skills, [self.tools[name].script for name in set(self.cleaned_data.get("scripts", ()))]


@allow(OWNERS)
def skills(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if form.is_valid():
        with showing_refusal(form):
            skill = import_skill(form.cleaned_data["file"].read(MOST_BYTES + 1), by=request.user)
            messages.success(request, "Imported. No agent has it until you give it to one.")
            return redirect(skill)
    imported = ImportedSkill.objects.defer("body").annotate(Count("scripts")).order_by("name", "-imported_at")
    context = {
        "form": form,
        "page": Paginator(imported, 50).get_page(request.GET.get("page")),
        "installed": [
            *(("Tool", each, each.thing and what_follows(each.thing.kind)) for each in TOOLS.installed),
            *(("Skill", each, each.thing and each.thing.description) for each in SKILLS.installed),
            *(("Hook", each, "It can stop any call.") for each in hooks.installed()),
        ],
        "hook_fault": hooks.fault(),
        "gone": hooks.gone(),
        "stopped": _stopped(),
    }
    return render(request, "agents/extensions/skills.html", context)


@allow(OWNERS)
def skill(request: SignedInRequest, digest: str) -> HttpResponse:
    skill = get_object_or_404(ImportedSkill, pk=digest)
    held, chosen = files_of(skill), request.GET.get("file", CARD)
    if chosen not in held:
        raise Http404
    tools = scripts_among(skill.scripts.all())
    context = {
        "skill": skill,
        "paths": sorted(held),
        "chosen": chosen,
        "text": _readable(held[chosen]),
        "is_cut": len(" ".join(skill.body.split())) > LONGEST_BODY,
        "longest_body": LONGEST_BODY,
        "scripts": tools,
        "no_sandbox": sandbox.NO_SANDBOX if tools and not sandbox.is_available() else "",
        "staff": roster(staff(), request.GET),
    }
    return render(request, "agents/extensions/skill.html", context)


@allow(OWNERS)
def download(request: SignedInRequest, digest: str) -> Any:
    return files.download(get_object_or_404(ImportedSkill, pk=digest).archive)


@allow(OWNERS)
def classify(request: SignedInRequest, name: str) -> HttpResponse:
    """One question to a page. The answers travel in the address, and count for nothing until signed."""
    if not isinstance(tool := TOOLS.get(name), Outside):
        raise Http404
    if request.GET.get("of", tool.identity) != tool.identity:
        messages.warning(request, "This tool changed after you opened it. Read it again before you answer.")
        return redirect(tool.page)
    questions = {key: field.title for key, field in Answers.model_fields.items()}
    given = {key: request.GET[key] for key in questions if request.GET.get(key) in ("yes", "no")}
    context: dict[str, Any] = {"tool": tool, "given": given, "questions": questions}
    if asking := next((key for key in questions if key not in given), None):
        context |= {"asking": asking, "number": list(questions).index(asking) + 1}
        return render(request, "agents/extensions/question.html", context)
    answers = Answers.model_validate(given)
    possible = tool.possible_recipients if answers.kind is Kind.MESSAGE else {}
    if possible and "recipients" not in request.GET:
        return render(request, "agents/extensions/recipients.html", context | {"possible": possible.values()})
    recipients = tuple(path for n, path in enumerate(possible) if str(n) in request.GET.getlist("recipient"))
    form = SignatureForm(request, classifying.shown(tool, answers, recipients))
    if form.is_valid():
        with showing_refusal(form):
            classifying.classify(tool, answers, form.signature(), recipients)
            messages.success(
                request, "Signed. For each agent that has this tool, it holds from its next pass."
            )
            return redirect(tool.page)
    said = [(questions[key], answer, _without(request, key)) for key, answer in given.items()]
    if possible:
        ticked = ", ".join(possible[path] for path in recipients) or "None"
        said.append(("Which details say who it writes to?", ticked, _without(request, "recipients")))
    context |= {
        "form": form,
        "answers": said,
        "follows": what_follows(answers.kind, recipients),
        "sends_out": answers.sends_out,
        "users": classifying.users_of(tool),
        "stopped": classifying.would_stop(tool, answers, recipients),
    }
    return render(request, "agents/extensions/classify.html", context)


@allow(OWNERS)
def agent_skills(request: SignedInRequest, agent_id: UUID) -> HttpResponse:
    agent = find_agent(agent_id)
    form = GivingForm(posted(request), agent)
    if form.is_valid():
        with showing_refusal(form):
            version = give_skills(agent, *form.chosen(), by=request.user)
            is_new = version.fingerprint != agent.employee.fingerprint
            exam = f" It holds once {agent} has passed an exam." if is_new else ""
            messages.success(request, f"Saved.{exam}")
            return redirect(agent)
    return render(request, "agents/extensions/giving.html", {"agent": agent, "form": form})


@require_POST
@allow(OWNERS)
def do_without(request: SignedInRequest, hook_id: UUID) -> HttpResponse:
    hooks.do_without(get_object_or_404(KnownHook, pk=hook_id), by=request.user)
    messages.success(request, "Agents can work without it. Choose “Try again” on any work that came back.")
    return redirect("skills")


def _stopped() -> list[Agent]:
    faulty = [
        each.tools_key for each in JobVersion.objects.last_of_each("tools_key") if fault_in_job(each.job)
    ]
    likely = staff().filter(pk__in=JobVersion.objects.filter(tools_key__in=faulty).values("agent"))
    return [agent for agent in likely.prefetch_related("versions") if agent.fault]


def _readable(data: bytes) -> str | None:
    try:
        return data.decode("utf-8-sig") if len(data) <= LONGEST_SHOWN else None
    except UnicodeDecodeError:
        return None


def _without(request: SignedInRequest, key: str) -> str:
    others = request.GET.copy()
    del others[key]
    return others.urlencode()


urlpatterns = [
    path("settings/skills/", skills, name="skills"),
    path("settings/skills/tools/<slug:name>/", classify, name="classify"),
    path("settings/skills/hooks/<uuid:hook_id>/", do_without, name="do_without_hook"),
    path("settings/skills/<slug:digest>/", skill, name="skill"),
    path("settings/skills/<slug:digest>/zip/", download, name="skill_zip"),
    path("settings/tool-servers/", include("agents.views.servers")),
    path("agents/<uuid:agent_id>/skills/", agent_skills, name="agent_skills"),
]
