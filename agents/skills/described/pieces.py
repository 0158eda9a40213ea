"""Values that a form gives in pieces: a name in two boxes, an address in four, a tick in one of several."""

import re
from collections.abc import Iterator, Sequence

from agents.fields import NO, YES, FieldType
from agents.skills.described import thesaurus
from agents.skills.described.finding import Found
from agents.skills.described.options import TICK_BOX, spoken_of, ticked_option, ticks
from agents.skills.described.page import Page
from agents.skills.described.pairs import POSTCODE, Pair
from agents.skills.described.stating import NOTHING
from agents.skills.described.wanted import PLAIN, Wanted
from agents.skills.described.wording import label_words, senses_of
from agents.skills.invoices.origin import UK_POSTCODE

ADDRESS_ROWS = 7
PARTLY = "is only partly given"

_ADDRESS_PART = re.compile(r"(?i)(?:address )?line [2-4]|address [2-4]|(?:town|city)\b.*|county")


def assembled(wanted: Wanted, page: Page, pairs: Sequence[Pair]) -> Iterator[tuple[Found, float]]:
    if wanted.sort is FieldType.NAME and all(word.senses & thesaurus.SUBJECTS for word in wanted.own):
        parts = [_first_with(sense, pairs) for sense in ("forename", "surname")]
        if all(parts):
            yield Found(" ".join(parts)), 1.05
        elif any(parts):
            yield Found("".join(parts), doubt=PARTLY), PLAIN
    lines = [row.text for row in page.rows if wanted.field.options and TICK_BOX.search(row.text)]
    if wanted.sort is FieldType.CHOICE and (found := ticked_option(wanted, list(ticks(lines)))):
        yield found, 0.95
    for line in lines if wanted.sort is FieldType.YES_NO else ():
        if len(TICK_BOX.findall(line)) == 1 and spoken_of(wanted, [line]) == [YES]:
            yield Found(YES if any(ticks([line])) else NO), PLAIN + 0.1


def whole_address(address: str, row: int, page: Page, pairs: Sequence[Pair], with_postcode: bool) -> str:
    """With the town and the postcode, where a form asks for them separately."""
    if re.search(UK_POSTCODE, address):
        return address
    near = (pair for pair in pairs if 0 <= pair.row - row < ADDRESS_ROWS and pair.lines)
    parts = [pair.lines[0] for pair in near if _ADDRESS_PART.fullmatch(pair.label)]
    for each in page.rows[row : row + ADDRESS_ROWS] if with_postcode else ():
        if (label := POSTCODE.search(each.text)) and (
            code := re.search(UK_POSTCODE, each.text[label.end() :].upper())
        ):
            parts.append(code[0])
            break
    return ", ".join([address, *(part for part in parts if not NOTHING.fullmatch(part))])


def _first_with(sense: str, pairs: Sequence[Pair]) -> str:
    for pair in pairs:
        senses = senses_of(label_words(f"{pair.section} {pair.label}"))
        if sense in senses and not senses & {"other", "previous"} and pair.lines:
            return "" if NOTHING.fullmatch(pair.lines[0]) else pair.lines[0][:100]
    return ""
