"""A request's rows laid out to be ruled on: those in doubt first, then by name, each beside its document."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db.models import F
from django.utils.functional import cached_property

from agents.fields import Field, FieldType, Values
from agents.inbox.payloads import ON_A_PAGE, Shown, shown
from agents.inbox.ruled_rows import rows_now, ruled_on
from agents.lists.findings import Finding
from agents.lists.identity import dated, party
from agents.models import Item, Search
from agents.periods.purchases import are_purchases
from agents.teamwork.checks import Opinion
from agents.tools.add_rows import NewRows
from probation.models import Request

# Any other card fetches its document when it is opened, which keeps a long list quick on a phone.
OPEN_ALL_UP_TO = 12
MOST_OPEN = 30
MOST_PARTICULARS = 7

_SPEAK_FOR_THEMSELVES = (FieldType.DATE, FieldType.TIME, FieldType.TEXT)
_NEED_A_LABEL = (FieldType.NUMBER, FieldType.CHOICE, FieldType.YES_NO)


@dataclass(frozen=True)
class RowCard:
    item: Item
    fields: tuple[Field, ...]
    finding: Finding
    is_open: bool
    has_document: bool  # among many rows, only the first open card from each document shows it
    disputed: Sequence[str]  # by its checker
    search: Search | None  # of the handbook, on the first card from each document

    @cached_property
    def values(self) -> list[Shown]:
        return shown(self.fields, self.finding.values, self.finding.unsure, self.finding.whole)

    @property
    def stated(self) -> Values:
        return self.finding.stated

    @property
    def name(self) -> str:
        return " ".join(self._texts(FieldType.NAME)) or self.item.name

    @property
    def particulars(self) -> str:
        told = [text for kind in _SPEAK_FOR_THEMSELVES for text in self._texts(kind)]
        labelled = (
            c for c in self.values if c.field.type in _NEED_A_LABEL and c.text and not self.is_purchase
        )
        return " · ".join(
            [*told, *(f"{cell.field.label}: {cell.text}" for cell in labelled)][:MOST_PARTICULARS]
        )

    @property
    def is_purchase(self) -> bool:
        return are_purchases(self.fields)

    @property
    def amount(self) -> str:
        """Its last sum of money, which is the total where there are several."""
        return " ".join(self._texts(FieldType.CURRENCY) + self._texts(FieldType.MONEY)[-1:])

    def _texts(self, kind: FieldType) -> list[str]:
        return [cell.text for cell in self.values if cell.field.type == kind and cell.text]


def in_order(request: Request, fields: tuple[Field, ...]) -> dict[UUID, Finding]:
    """A row keeps its place once it is ruled on, even if it is ruled out, so nobody loses theirs."""
    asked = sorted(
        NewRows.model_validate(request.arguments).rows,
        key=lambda row: (not row.unsure, party(fields, row.values), dated(fields, row.values) or date.min),
    )
    findings = {row.document: row.finding for row in (*asked, *rows_now(request))}
    return findings | {i.pk: i.reading for i in ruled_on(request) if i.pk in findings and i.reading}


def page_of(request: Request, fields: tuple[Field, ...], item_id: UUID) -> int:
    ids = list(in_order(request, fields))
    return 1 + (ids.index(item_id) // ON_A_PAGE if item_id in ids else 0)


def row_cards(
    request: Request, fields: tuple[Field, ...], findings: dict[UUID, Finding], opinion: Opinion | None
) -> list[RowCard]:
    in_doubt = [id_ for id_, finding in findings.items() if finding.unsure and not finding.left_out]
    by_id = Item.objects.select_related("file").defer("document_json").in_bulk(findings)
    one_line_each = {by_id[id_].position: id_ for id_ in reversed(findings)}.values()
    wanted = {*in_doubt[:MOST_OPEN], *(one_line_each if len(one_line_each) <= OPEN_ALL_UP_TO else ())}
    opened = [id_ for id_, finding in findings.items() if id_ in wanted and not finding.left_out]
    first_open = {by_id[id_].position: id_ for id_ in reversed(opened)}.values()
    with_document = opened if len(findings) <= OPEN_ALL_UP_TO else list(first_open)
    by_id |= Item.objects.select_related("file", "first_line").in_bulk(with_document)
    searches = Search.objects.filter(item__work=request.work).prefetch_related("hits__article")
    search_at = {each.position: each for each in searches.annotate(position=F("item__position"))}
    return [
        RowCard(
            by_id[id_],
            fields,
            finding,
            is_open=id_ in opened,
            has_document=id_ in with_document,
            disputed=opinion.differences.get(id_, ()) if opinion else (),
            search=search_at.pop(by_id[id_].position, None),
        )
        for id_, finding in findings.items()
    ]
