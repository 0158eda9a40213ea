from django.db import transaction

from agents.documents.document import Document
from agents.fields import Field, FieldType
from agents.handbook import index
from agents.handbook.citing import cited, is_named, passage
from agents.llm.prompt import Model
from agents.loop.desk import Desk, Paper
from agents.models import Hit, Item, Search
from agents.models.work import found
from agents.tools.choices import MOST_CHOICES
from agents.tools.replies import reply_field
from agents.tools.tool import Arguments, Lookup, Offer, Output
from agents.writing.composing import with_prose
from agents.writing.facts import sentences
from office.wording import count, listed
from probation.rules.gate import Kind

OFFERED = 3  # articles, for each document
SOUGHT = 200
_WORDS = (FieldType.NAME, FieldType.TEXT, FieldType.PASSAGE)


class Cited(Output, frozen=True):
    titles: tuple[str, ...]

    @property
    def told(self) -> str:
        if not self.titles:
            return "Nothing in the handbook bears on this work."
        named = [f"“{title}”" for title in self.titles[:MOST_CHOICES]]
        others = [count(more, "other")] if (more := len(self.titles) - len(named)) else []
        return f"Cited {listed([*named, *others])} from the handbook."


class SearchHandbook(Lookup[Arguments, Cited]):
    """One search for each document, by its own words. Only the titles, which are ours, reach the loop."""

    name = "search_handbook"
    label = "Search the handbook"
    kind = Kind.READ
    Input = Arguments

    def offer(self, desk: Desk) -> Offer | None:
        is_due = desk.owes_a_search and not desk.has_unread
        return Offer("see what the handbook says about this work", owed=True) if is_due else None

    def sentence(self, arguments: Arguments) -> str:
        return "Search the handbook"

    def answer(self, arguments: Arguments, desk: Desk, model: Model) -> Cited:
        documents: dict[int, list[Paper]] = {}
        for paper in desk.papers:
            documents.setdefault(paper.number, []).append(paper)
        firsts = [lines[0].id for lines in documents.values()]
        searched = set(Search.objects.filter(item__in=firsts).values_list("item", flat=True))
        for lines in documents.values():
            if lines[0].id not in searched and any(paper.is_its_work for paper in lines):
                _search(desk, lines, model)
        titles = Hit.objects.filter(search__item__in=firsts, is_cited=True).values_list("article__title")
        return Cited(titles=tuple(dict.fromkeys(title for (title,) in titles)))


def _search(desk: Desk, lines: list[Paper], model: Model) -> None:
    gist = _gist(desk, lines, desk.document(lines[0]))
    asked = index.words_in(gist)[: index.MOST_WORDS]
    ranked = index.find(asked, SOUGHT)
    # One that asks for a person is a safeguard, so better matches must not crowd it out.
    offered = ranked[:OFFERED] + [a for a in ranked[OFFERED:] if a.needs_a_look and is_named(a, asked)]
    citations = cited(offered, asked, gist, model)
    told = [passage(article, asked) for article in citations if article.may_be_told]
    field = reply_field(desk.job)
    rewritten = _with_reply_rewritten(desk, field, lines, told, model) if field and told else None
    if field and rewritten and rewritten.reading and not is_named(citations[0], asked):
        warning = f"The model chose “{citations[0].title}” from the handbook. Check that it answers them."
        rewritten.reading = rewritten.reading.doubting(field.name, warning)
    with transaction.atomic():
        search = Search.objects.create(item_id=lines[0].id, asked=" ".join(asked))
        Hit.objects.bulk_create(Hit(search=search, article=a, is_cited=a in citations) for a in offered)
        if rewritten and rewritten.reading:
            columns = found(rewritten.reading, desk.job)
            Item.objects.filter(pk=rewritten.id).update(**columns, as_read=rewritten.as_read)


def _gist(desk: Desk, lines: list[Paper], document: Document) -> str:
    """What was read comes first, since only so many words are searched for. Figures would match by chance."""
    fields = [field.name for field in desk.job.fields if field.type in _WORDS]
    read = (paper.reading.values.get(name) for paper in lines if paper.reading for name in fields)
    words = (word for word in document.text.split() if not any(map(str.isdigit, word)))
    return ". ".join([*dict.fromkeys(filter(None, (*read, lines[0].subject))), " ".join(words)])


def _with_reply_rewritten(
    desk: Desk, field: Field, lines: list[Paper], told: list[str], model: Model
) -> Paper | None:
    """A reply in doubt, or one that a rule or a person has had a say in, is left as it is."""
    if any(paper.reading and (paper.reading.unsure or paper.reading.cited) for paper in lines):
        return None
    for paper in lines:
        if (reading := paper.reading) and reading.values.get(field.name):
            points = (*reading.points, *(sentence for text in told for sentence in sentences(text)))
            written = with_prose(desk.job, reading.but(points=points), desk.surroundings, model)
            paper.reading, paper.as_read = reading.but(**dict(written)), written.values
            return paper
    return None
