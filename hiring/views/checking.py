"""Changing one line, and the check-your-answers page."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from agents.skills.catalogue import SKILLS
from agents.work.surroundings import missing_needs
from hiring import lines
from hiring.drafts import accepting, turns
from hiring.forms.lines import LINE_FORMS
from hiring.forms.parts import PART_FORMS, PartForm
from hiring.models import Draft
from hiring.roles import usual_tools
from hiring.views.chat import on_open_draft
from office.access import SignedInRequest
from office.forms import posted, showing_refusal


class AcceptForm(forms.Form):
    step = forms.IntegerField()


@on_open_draft
def change_line(request: SignedInRequest, draft: Draft, line: str) -> HttpResponse:
    if line not in LINE_FORMS | PART_FORMS:
        raise Http404
    if not draft.sketch.skill or not lines.applies(line, draft.sketch):
        return redirect(draft)
    back = reverse("check_draft" if request.GET.get("back") == "check" else "draft", args=[draft.pk])
    if line in PART_FORMS:
        return _change_part(request, draft, PART_FORMS[line], back)
    form = LINE_FORMS[line](posted(request), draft.sketch)
    if form.is_valid():
        with showing_refusal(form):
            turns.edit(draft, form.patch(), by=request.user)
            return redirect(back)
    return render(request, "hiring/change_line.html", {"form": form, "back": back})


def _change_part(request: SignedInRequest, draft: Draft, kind: type[PartForm], back: str) -> HttpResponse:
    sketch, which = draft.sketch, request.GET.get("which")
    parts, can_add = kind.parts(sketch), kind.can_add(sketch)
    if which is None or not (which in parts if which else can_add):
        page = {"title": kind.title, "note": kind.note, "parts": parts.items(), "can_add": can_add}
        return render(request, "hiring/parts.html", {"draft": draft, "back": back, **page})
    overview = f"{request.path}?{urlencode({'back': request.GET.get('back', '')})}"
    form = kind(posted(request), sketch, which)
    is_removed = "remove" in request.POST
    if is_removed or form.is_valid():
        with showing_refusal(form):
            turns.edit(draft, form.removal() if is_removed else form.patch(), by=request.user)
            return redirect(overview)
    context = {"form": form, "back": overview, "can_remove": which and can_add}
    return render(request, "hiring/change_line.html", context)


@on_open_draft
def check(request: SignedInRequest, draft: Draft) -> HttpResponse:
    form = AcceptForm(posted(request))
    if form.is_valid():
        agent = accepting.accept(draft, step=form.cleaned_data["step"], by=request.user)
        return redirect("exam", agent.pk)
    if not accepting.is_ready(draft):
        return redirect(draft)
    job = draft.sketch.finished()
    context = {
        "draft": draft,
        "job": job,
        "always_asks": lines.always_asks(job),
        "lacking": lines.tool_items(name for name in usual_tools(job) if name not in job.tools),
        "needs": missing_needs(draft.base.agent, job) if draft.base else SKILLS[job.skill].needs,
    }
    if base := draft.base:
        context |= {
            "agent": base.agent,
            "revised": lines.changes(base.job, job),
            "needs_a_pass": accepting.needs_a_pass(job, base.agent),
            "newer": lines.changes(base.job, base.agent.latest.job),
        }
    return render(request, "hiring/check.html", context)


@require_POST
@on_open_draft
def catch_up(request: SignedInRequest, draft: Draft) -> HttpResponse:
    accepting.catch_up(draft, by=request.user)
    return redirect("check_draft", draft.pk)
