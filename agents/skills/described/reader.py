"""Reads one document for the fields that the job file describes."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from agents.documents.document import Document
from agents.fields import FieldType
from agents.llm.prompt import Model
from agents.skills.described.belonging import Signs, stranger
from agents.skills.described.doubting import MAY_BE_THERE, doubts
from agents.skills.described.finding import Found
from agents.skills.described.instructing import wanted_by
from agents.skills.described.layouts import layout_of
from agents.skills.described.lines import read_lines
from agents.skills.described.lists import Cells, Listed
from agents.skills.described.offers import Evidence, Offers
from agents.skills.described.page import Page
from agents.skills.described.pieces import whole_address
from agents.skills.described.question import Asker
from agents.skills.described.seconding import is_open, seconded
from agents.skills.described.settling import UNMARKED, plain_value, settle
from agents.skills.described.wanted import LIKELY, PLAIN, Shape, Wanted
from agents.skills.pages.words import fold
from agents.skills.skill import Brief, Layout, Line, Reading

# On a page that puzzles it at all, values that it was sure of are wrong far more often.
CHECK_THE_REST = "Check its other values too."
MOST_WARNINGS = 3
NO_LINES = "could not be found, nor any table or list that might hold it"


def read_described(document: Document, brief: Brief, model: Model, is_a_form: bool = False) -> Reading:
    """A form labels all that it asks for, so no words are copied out of its small print."""
    if document.problem:
        return _no_row(brief, document.problem, is_sure=False)
    if not (wanted := wanted_by(brief)):
        return Reading(values={})
    return read_page(page_of(document, wanted, brief), wanted, brief, model, is_a_form=is_a_form)


def page_of(document: Document, wanted: Sequence[Wanted], brief: Brief) -> Page:
    return Page(document, list(_names(wanted)), (brief.now or datetime.now(UTC)).date())


def read_page(
    page: Page,
    wanted: Sequence[Wanted],
    brief: Brief,
    model: Model,
    *,
    is_a_form: bool = False,
    is_ours: bool = False,
    doubted: Container[str] = (),
) -> Reading:
    """A `doubted` field is flagged unless it is so well marked that the scales could not dispute it."""
    asker = Asker(model, brief)
    repeating = [each for each in wanted if each.field.per_line]
    listed = (read_lines(page, repeating, asker) if repeating else None) or Listed([], set())
    lines = listed.lines
    single = [each for each in wanted if not any(each.field.name in line for line in lines)]

    evidence = Evidence(page, single, listed, brief.company)
    offers = {each: evidence.offers(each) for each in single}
    cells: Cells = {each.field.name: plain_value(offers[each]) for each in single}
    labelled = sum(
        bool(found.blank or (found.ranked and found.ranked[0].score >= PLAIN)) for found in offers.values()
    )
    lacking = sum(not found.ranked for each, found in offers.items() if each.has_a_shape)
    signs = Signs(1 - (len(single) - labelled) / len(wanted), 1 - lacking / len(wanted))
    other = None if is_ours else stranger(page, wanted, signs, asker)
    if other and (other.is_sure or not _has_taught_labels(wanted, offers, listed)):
        return _no_row(brief, other.reason, other.is_sure)

    if is_a_form:
        single = [each for each in single if each.sort is not FieldType.TEXT or _is_labelled(offers[each])]
    for each in single:
        name = each.field.name
        if not cells[name] and not (lines and each.field.per_line):
            taken = {found.value for found in cells.values() if found}
            cells[name] = settle(each, offers[each], evidence, taken, asker)
        elif each.sort is Shape.ADDRESS and (found := cells[name]) and (top := offers[each].ranked[0]).label:
            with_postcode = not any(other.sort is Shape.POSTCODE for other in wanted)
            whole = whole_address(found.value, top.row, page, evidence.pairs, with_postcode)
            cells[name] = replace(found, value=whole)
    for each in repeating:
        if not lines:
            cells[each.field.name] = _only_line(cells[each.field.name], offers[each])
        elif listed.has_spare_columns and each in single and not cells[each.field.name]:
            cells[each.field.name] = Found("", doubt=MAY_BE_THERE)
    once = {each: offers[each] for each in single if not each.field.per_line}
    cells |= dict(doubts(once, cells, evidence))
    for each, its in once.items():
        if each.field.name in doubted and (found := cells[each.field.name]) and is_open(each, its, found):
            cells[each.field.name] = replace(found, doubt=UNMARKED)
    if asker.scales and not is_a_form:
        cells = seconded(once, cells, evidence, asker.scales)
    layout = layout_of(wanted, offers, cells, evidence)
    if other:  # its title is that of some other kind of document, so a person sees the first one
        layout = Layout(key=layout.key, unproven=tuple(each.field.name for each in wanted))
    return _reading(wanted, cells, lines).model_copy(update={"layout": layout})


def _has_taught_labels(wanted: Sequence[Wanted], offers: Mapping[Wanted, Offers], listed: Listed) -> bool:
    """Whether most fields have one on the page, which says more about its kind than its title does."""

    def label(each: Wanted) -> str:
        ranked = offers[each].ranked if each in offers else []
        return ranked[0].label if ranked else listed.labels.get(each.field.name, "")

    return sum(fold(label(each)) in map(fold, each.labels) for each in wanted) >= len(wanted) / 2


def _is_labelled(offers: Offers) -> bool:
    return any(offer.score >= LIKELY for offer in offers.ranked)


def _only_line(found: Found | None, offers: Offers) -> Found:
    """With no table or list, any other value on the page may be a line that was not seen."""
    if not found:
        return Found("", doubt=NO_LINES)
    is_alone = len(offers.ranked) < 2 or (offers.ranked[0].label and offers.ranked[0].score >= PLAIN)
    return found if is_alone or found.doubt else replace(found, doubt=UNMARKED)


def _names(wanted: Sequence[Wanted]) -> Iterator[str]:
    """What a line that dictates a value would call its field. "Treat this as urgent" dictates none."""
    for each in wanted:
        for name in map(fold, (each.field.label, each.field.name, *each.field.also_called)):
            if each.sort is FieldType.YES_NO:
                yield from (f"{name} {how} {option}" for how in ("as", "to") for option in each.field.options)
                yield from (
                    f"{option} {how} {name}"
                    for how in ("as", "for", "as the", "for the")
                    for option in each.field.options
                )
            else:
                yield name


def _reading(wanted: Sequence[Wanted], cells: Cells, lines: list[Cells]) -> Reading:
    repeating = [each for each in wanted if each.field.per_line]
    once = [each for each in wanted if not each.field.per_line]
    if not lines and any((cell := cells[each.field.name]) and cell.value for each in repeating):
        lines = [{}]
    head, warnings = _line(once if lines else wanted, cells)
    rest = [_line(repeating, cells | line) for line in lines]
    warnings += [warning for _, more in rest for warning in more]
    return Reading(
        values=head.values,
        unsure=head.unsure,
        lines=tuple(line for line, _ in rest),
        warning=" ".join([*list(dict.fromkeys(warnings))[:MOST_WARNINGS], CHECK_THE_REST])
        if warnings
        else "",
    )


def _line(wanted: Sequence[Wanted], cells: Mapping[str, Found | None]) -> tuple[Line, list[str]]:
    values, warnings = {}, {}
    for field in (each.field for each in wanted):
        found = cells.get(field.name)
        values[field.name] = value = (found.value or None) if found else None
        if found and found.doubt:
            warnings[field.name] = f"“{field.label}” {found.doubt}."
        elif fault := field.fault(value):
            warnings[field.name] = fault
    return Line(values=values, unsure=tuple(warnings)), list(warnings.values())


def _no_row(brief: Brief, reason: str, is_sure: bool) -> Reading:
    names = [field.name for field in brief.fields]
    return Reading(values=dict.fromkeys(names), unsure=() if is_sure else tuple(names[:1]), left_out=reason)
