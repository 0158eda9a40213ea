"""The handbook, its searches and their misses."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from agents.handbook import articles, index, misses
from agents.models import Article, JobVersion, Search
from agents.tools.search_handbook import SearchHandbook
from office.access import JUDGES, SignedInRequest, allow
from office.forms import posted, showing_refusal

ON_A_PAGE = 50


class ArticleForm(forms.ModelForm[Article]):
    class Meta:
        model = Article
        fields = articles.PARTS
        labels = {
            "topic": "It is about",
            "text": "What an agent should know",
            "needs_a_look": "A person must check any work that cites this",
            "may_be_told": "An agent may say this in a reply",
        }
        help_texts = {"title": "Use the words that documents use, such as the supplier’s name or “Delivery”."}
        widgets = {"text": forms.Textarea({"rows": 6})}


@allow(JUDGES)
def handbook(request: SignedInRequest) -> HttpResponse:
    query = request.GET.get("q", "")
    every = Article.objects.current().order_by(Lower("title"))
    shown = index.find(index.words_in(query), ON_A_PAGE) if query else every
    at_work = JobVersion.objects.filter(agent__employee__dismissed=False, text__contains=SearchHandbook.name)
    context = {
        "query": query,
        "page": Paginator(shown, ON_A_PAGE).get_page(request.GET.get("page")),
        "is_used": at_work.exists(),
    }
    return render(request, "agents/handbook/articles.html", context)


@allow(JUDGES)
def article(request: SignedInRequest, article_id: int | None = None) -> HttpResponse:
    old = get_object_or_404(Article, pk=article_id) if article_id else None
    initial = {part: getattr(old, part) for part in articles.PARTS} if old else None
    form = ArticleForm(posted(request), initial=initial)
    if form.is_valid():
        with showing_refusal(form):
            written = articles.write(form.instance, replacing=old, by=request.user)
            messages.success(request, f"“{written.title}” is in the handbook.")
            return redirect("handbook")
    return render(request, "agents/handbook/article.html", {"article": old, "form": form})


@require_POST
@allow(JUDGES)
def take_out(request: SignedInRequest, article_id: int) -> HttpResponse:
    articles.take_out(get_object_or_404(Article, pk=article_id), by=request.user)
    return redirect("handbook")


@allow(JUDGES)
def searches(request: SignedInRequest, only_misses: bool = False) -> HttpResponse:
    every = _searches().exclude(missed=None) if only_misses else _searches()
    context = {
        "page": Paginator(every.order_by("-pk"), ON_A_PAGE).get_page(request.GET.get("page")),
        "review": misses.review() if only_misses else None,
        "rule": {"large": misses.LARGE, "misses": misses.ENOUGH_MISSES, "one_in": misses.ONE_IN},
    }
    return render(request, "agents/handbook/searches.html", context)


@allow(JUDGES)
def search(request: SignedInRequest, search_id: int) -> HttpResponse:
    search = get_object_or_404(_searches(), pk=search_id)
    if request.method == "POST":
        named = request.POST.get("article", "")
        missed = get_object_or_404(Article, pk=named) if named.isdecimal() else None
        misses.mark_missed(search, missed, by=request.user)
        return redirect("handbook_misses")
    query = request.GET.get("q", "")
    earlier = Article.objects.current().order_by(Lower("title"))[:ON_A_PAGE]
    cited = {hit.article_id for hit in search.hits.all() if hit.is_cited}
    others = index.find(index.words_in(query), ON_A_PAGE) if query else earlier
    could_have = [other for other in others if other.pk not in cited and other.written_at <= search.at]
    return render(
        request, "agents/handbook/search.html", {"search": search, "others": could_have, "query": query}
    )


def _searches() -> QuerySet[Search]:
    related = Search.objects.select_related("item__work__agent__employee", "missed")
    return related.defer("item__document_json").prefetch_related("hits__article")


urlpatterns = [
    path("", handbook, name="handbook"),
    path("articles/new/", article, name="new_article"),
    path("articles/<int:article_id>/", article, name="article"),
    path("articles/<int:article_id>/take-out/", take_out, name="take_out_article"),
    path("searches/", searches, name="handbook_searches"),
    path("searches/<int:search_id>/", search, name="handbook_search"),
    path("misses/", searches, {"only_misses": True}, name="handbook_misses"),
]
