"""The fields that repeat, read from whichever of a table, blocks or a list the page has."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from agents.fields import FieldType
from agents.llm.prompt import Scales
from agents.skills.described.clauses import from_sentence
from agents.skills.described.doubting import unless_jumbled
from agents.skills.described.finding import Found, find
from agents.skills.described.lists import UNCLEAR, WORDY, Cells, Listed, from_blocks, from_list
from agents.skills.described.options import spoken_of
from agents.skills.described.page import Page
from agents.skills.described.pairs import Pairing
from agents.skills.described.question import Asker
from agents.skills.described.stating import NOTHING, stated
from agents.skills.described.tables import Table, find_table, parted_by_sign
from agents.skills.described.wanted import FAINT, LIKELY, PLAIN, Shape, Wanted
from agents.skills.described.weighing import CLEAR, as_answers, as_prose, headed, weigh
from agents.skills.described.wording import Words, label_words, senses_of
from agents.values import amounts

SAMPLE = 20  # rows that show what a column holds
MOST_JUDGED = 6  # lines that a model is asked about

UNREADABLE = "could not be read on one of the lines"
UNCLEAR_COLUMN = "has no column that is clearly its own"
CARRIED = "is blank on one of the lines, and was taken from the line above"
NOT_JUDGED = "could not be told for every line"
RUN_TOGETHER = "may be two lines that have run together"
MISSED = "may be missing a line that could not be read"

_DITTO = re.compile(r'(?i)["“”〃]|ditto|same')


def read_lines(page: Page, wanted: Sequence[Wanted], asker: Asker) -> Listed | None:
    """A field that no line gives is left out of them all, since the document may state it once."""
    if table := find_table(page, wanted):
        if any(each.senses & {"debit", "credit"} for each in wanted):
            table = parted_by_sign(table)
        listed, texts = _from_table(page, wanted, table, asker), [" ".join(cells) for cells in table.cells]
    else:
        pairs = Pairing(page, lambda text: any(each.fit(text) > PLAIN for each in wanted), ()).pairs
        if blocks := from_blocks(page, wanted, pairs):
            listed = blocks
        elif worded := _from_wording(page, wanted):
            listed = worded
            if asker.scales:
                _second(listed, wanted, page, asker.scales)
        else:
            return None
        texts = [" ".join(cell.value for cell in line.values() if cell) for line in listed.lines]
    for each in wanted:
        name = each.field.name
        if each.sort is FieldType.CHOICE and not any(line.get(name) for line in listed.lines):
            _classify(each, listed.lines, texts, asker)
    if not any(cell for line in listed.lines for cell in line.values()):
        return None
    money = (each.field.name for each in wanted if each.sort is FieldType.MONEY)
    return replace(listed, sums=frozenset(_sum(line.get(name) for line in listed.lines) for name in money))


def _from_wording(page: Page, wanted: Sequence[Wanted]) -> Listed | None:
    """A wrapped sentence can pass for a list, so it is read both ways and a tidy result is preferred."""
    readings = [each for each in (from_list(page, wanted), from_sentence(page, wanted)) if each]
    checked = [replace(each, lines=unless_jumbled(each.lines, wanted, page)) for each in readings]
    return next((each for each in checked if each in readings), next(iter(checked), None))


def _second(listed: Listed, wanted: Sequence[Wanted], page: Page, scales: Scales) -> None:
    """A figure that code only guessed at stands if the scales pick it too, from those on its line."""
    for line, text in zip(listed.lines[:MOST_JUDGED], listed.texts, strict=False):
        for each in wanted:
            found = line.get(each.field.name)
            values = {written: its.value for written, its in as_answers(each, text, page)}
            is_a_choice = found and found.doubt == UNCLEAR and len({*values.values()}) > 1
            if found and is_a_choice and weigh(scales, each, text, values).share(found.value) >= CLEAR:
                line[each.field.name] = replace(found, doubt="")


def _sum(cells: Iterable[Found | None]) -> str:
    return amounts.canonical(sum((Decimal(cell.value or 0) for cell in cells if cell), Decimal(0)))


def _from_table(page: Page, wanted: Sequence[Wanted], table: Table, asker: Asker) -> Listed:
    lines: list[Cells] = [{} for _ in table.cells]
    labels = {}
    for each, column, doubt in _columns(page, wanted, table, asker):
        labels[each.field.name] = table.headings[column]
        texts = [cells[column] for cells in table.cells]
        above: Found | None = None
        for line, text in zip(lines, texts, strict=True):
            found = _cell(each, text, page)
            if _DITTO.fullmatch(text):
                found = above
            elif above and not text and column == 0 and each.sort is FieldType.DATE:
                # Statements give each day once. A lone blank is as likely to be an oversight.
                found = above if texts.count("") > 1 else replace(above, doubt=CARRIED)
            elif found and each.sort is FieldType.NAME and text in table.stacked:
                found = replace(found, doubt=RUN_TOGETHER)
            line[each.field.name] = above = replace(found, doubt=found.doubt or doubt) if found else None
    if table.strays:
        name, last = next(((name, cell) for name, cell in lines[-1].items() if cell), ("", None))
        lines[-1] |= {name: replace(last, doubt=MISSED)} if last else {}
    columns = zip(table.headings, zip(*table.cells, strict=True), strict=True)
    constants = {heading: cells[0] for heading, cells in columns if len({*cells}) == 1 and cells[0]}
    return Listed(
        lines, table.rows, constants, labels=labels, has_spare_columns=len(table.headings) > len(labels)
    )


def _cell(wanted: Wanted, text: str, page: Page) -> Found | None:
    if NOTHING.fullmatch(text) and not (wanted.field.options and text):
        return None
    if wanted.sort is Shape.REFERENCE and " " not in text:
        return Found(text)
    if found := stated(wanted, [text], page):
        return found
    initialled = [option for option in wanted.field.choices if option[0].upper() == text]
    if len(initialled) == 1:
        return Found(initialled[0])
    if wanted.sort is FieldType.NUMBER and text.lower() == "nil":
        return Found("0")
    return Found("", doubt=UNREADABLE)


def _columns(
    page: Page, wanted: Sequence[Wanted], table: Table, asker: Asker
) -> list[tuple[Wanted, int, str]]:
    """Each field's column, and any doubt about it. The surest are settled first."""
    columns = list(zip(*table.cells[:SAMPLE], strict=True))
    fits = {
        (each, at): _fit(each, heading, columns[at], page)
        for each in wanted
        for at, heading in enumerate(table.headings)
    }
    senses = [senses_of(label_words(heading)) for heading in table.headings]
    if any("new" in each and "current" not in each for each in senses):  # beside it, "current" is the old
        olds = ((each, at) for each, at in fits if "previous" in each.senses and senses[at] == {"current"})
        fits |= dict.fromkeys(olds, PLAIN)
    settled: list[tuple[Wanted, int, str]] = []
    left = list(wanted)
    while left:
        free = [at for at in range(len(columns)) if at not in {column for _, column, _ in settled}]
        each = max(left, key=lambda each: max((fits[each, at] for at in free), default=0))
        left.remove(each)
        ranked = sorted((at for at in free if fits[each, at] > 0), key=lambda at: -fits[each, at])
        if not ranked:
            continue
        if each.sort in WORDY and fits[each, ranked[0]] < LIKELY and each is _naming(wanted):
            settled.append((each, ranked[0], ""))  # a line is named by its first column of words
            continue
        top = fits[each, ranked[0]]
        close = [at for at in ranked if top - fits[each, at] < (0.02 if top >= PLAIN else 0.15)]
        is_unrivalled = top > (0.3 if each.own else FAINT) and all(
            fits[each, at] <= FAINT for at in ranked[1:]
        )
        if len(close) == 1 and (top >= LIKELY or is_unrivalled):
            settled.append((each, ranked[0], ""))
        elif (column := _weighed_column(each, table, close, asker)) is not None:
            settled.append((each, column, ""))
        elif top > FAINT or len(ranked) == 1 or each.sort not in WORDY:
            sample = "\n".join(" | ".join(cells) for cells in (table.headings, *table.cells[:2]))
            names = {table.headings[at]: at for at in close}
            question = f"Which column gives the {each.field.label.lower()}?"
            chosen = asker.choose(sample, question, list(names))
            is_sure = asker.is_discerning()
            if chosen or not is_sure:
                settled.append((each, names[chosen] if chosen else ranked[0], UNCLEAR_COLUMN * (not is_sure)))
    return settled


def _weighed_column(wanted: Wanted, table: Table, likeliest: Sequence[int], asker: Asker) -> int | None:
    """The one that the scales put clear of all the rest, if it is among code's likeliest."""
    if not asker.scales:
        return None
    cells = max(table.cells[:SAMPLE], key=lambda cells: len({*cells, ""}))
    values = {cell: str(at) for at, cell in enumerate(cells) if cell}
    weighed = weigh(asker.scales, wanted, as_prose(headed(table.headings, cells)), values)
    column = int(best := weighed.best)
    is_clear = weighed.share(best) >= CLEAR and weighed.odds(best) >= 1 and cells.count(cells[column]) == 1
    return column if is_clear and column in likeliest else None


def _naming(wanted: Sequence[Wanted]) -> Wanted | None:
    return next((each for each in wanted if each.sort in WORDY), None)


def _fit(wanted: Wanted, heading: str, cells: Sequence[str], page: Page) -> float:
    """By its heading, and by whether it holds the right sort of thing."""
    fit, filled = wanted.fit(heading), [cell for cell in cells if not NOTHING.fullmatch(cell)]
    if wanted.sort in WORDY:
        holds = sum(
            bool(re.search(r"[^\W\d]{3}", cell)) and not find(FieldType.DATE, cell, page) for cell in filled
        )
        is_codes = all(" " not in cell and re.search(r"\d", cell) for cell in filled)
        if filled and is_codes:
            return fit * 0.5 if fit <= 1 else fit
        if fit >= 0:
            fit = max(fit, 0.3 if senses_of(label_words(heading)) & {"item", "product"} else FAINT)
    else:
        holds = sum(bool(stated(wanted, [cell], page)) for cell in filled)
        if _is_for_one(wanted.words) != _is_for_one(label_words(heading)) and wanted.sort is FieldType.MONEY:
            fit *= 0.8 if 0 < fit < 1 else 1
        if wanted.sort is FieldType.NUMBER and _is_for_one(label_words(heading)) and fit < 0.98:
            return 0
        is_priced = any(find(FieldType.MONEY, cell, page) for cell in filled)
        if wanted.sort is FieldType.NUMBER and is_priced and 0 < fit < LIKELY:
            fit = FAINT
        if wanted.sort is FieldType.MONEY and "paid" in senses_of(wanted.topic) and not wanted.own:
            fit = 0.9 if "paid" in senses_of(label_words(heading)) else fit
        if fit >= 0 and (
            wanted.sort in (FieldType.DATE, FieldType.TIME) or (wanted.sort is FieldType.MONEY and is_priced)
        ):
            fit = max(fit, 0.3)
    return fit if holds > len(filled) / 2 or fit >= 0.98 else 0


def _is_for_one(name: Words) -> bool:
    """Whether it names the price of one, rather than what the line comes to."""
    senses = senses_of(name)
    return "total" not in senses and ("each" in senses or any(word.text == "price" for word in name))


def _classify(wanted: Wanted, lines: list[Cells], texts: Sequence[str], asker: Asker) -> None:
    judged: dict[str, str | None] = {}
    for line, text in zip(lines, texts, strict=True):
        words = " ".join(re.findall(r"[^\W\d]{2,}", text))
        if len(spoken := spoken_of(wanted, [words])) == 1:
            line[wanted.field.name] = Found(spoken[0])
            continue
        if words not in judged and len(judged) < MOST_JUDGED:
            judged[words] = asker.classify(words, wanted)
        option = judged.get(words)
        line[wanted.field.name] = Found(option) if option else Found("", doubt=NOT_JUDGED)
