"""Word's .docx files: paragraphs and tables, as they stand with any tracked changes accepted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from agents.documents.formats import media_types
from agents.documents.formats.contents import Contents, Enclosure
from agents.documents.formats.grids import Layout

BODY = r"word/document\d*\.xml"
PARTS = (r"word/header\d*\.xml", BODY, r"word/footnotes\.xml", r"word/footer\d*\.xml")
CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# A Fallback repeats a text box for older programs, and a paragraph's settings list its tab stops.
UNSEEN = {"del", "moveFrom", "Fallback", "pPr"}
HIDDEN = ("{*}rPr/{*}vanish", "{*}sdtPr/{*}showingPlcHdr")  # the second is "Click here to enter text"
WIDEST_SPAN = 63  # as many columns as Word allows


def read_word(file: Enclosure) -> Contents:
    with ZipFile(BytesIO(file.data)) as package:
        names = sorted(package.namelist())
        # The first page and the rest often have the same letterhead, each in a part of its own.
        parts = dict.fromkeys(package.read(n) for part in PARTS for n in names if re.fullmatch(part, n))
        lists = fromstring(package.read("word/numbering.xml")) if "word/numbering.xml" in names else None
    layout, numbering = Layout(), _Numbering(lists)
    for part in parts:
        for block in _within(fromstring(part), "p", "tbl"):
            if _name(block) == "p":
                layout.paragraph(numbering.label(block) + _text(block).strip("\n"))
            else:
                layout.table(list(_cells(row)) for row in _within(block, "tr"))
    return layout.contents(media_types.WORD)


class _Numbering:
    """Word stores no clause's number, only the list that it is in, so they are counted here."""

    def __init__(self, lists: Element | None) -> None:
        self.lists = Element("none") if lists is None else lists
        self.kinds = {_get(n, "numId"): _value(n, "abstractNumId") for n in self.lists.iterfind("{*}num")}
        self.levels = {
            _get(kind, "abstractNumId"): kind.findall("{*}lvl")
            for kind in self.lists.iterfind("{*}abstractNum")
        }
        self.counts: dict[str, dict[int, int]] = defaultdict(dict)

    def label(self, paragraph: Element) -> str:
        number = _value(paragraph, "pPr/{*}numPr/{*}numId")
        depth = int(_value(paragraph, "pPr/{*}numPr/{*}ilvl") or 0)
        levels = self.levels.get(self.kinds.get(number, ""), [])
        if depth >= len(levels):
            return ""
        if _value(levels[depth], "numFmt") == "bullet":
            return "• "
        counts = self.counts[number] = {at: n for at, n in self.counts[number].items() if at <= depth}
        counts[depth] = counts.get(depth, -1) + 1
        label = _value(levels[depth], "lvlText")
        for at, level in enumerate(levels[: depth + 1]):
            count = int(_value(level, "start") or 1) + counts.get(at, 0)
            label = label.replace(f"%{at + 1}", _numeral(count, _value(level, "numFmt")))
        return f"{label} ".lstrip()


def _numeral(count: int, style: str) -> str:
    if style.endswith("Letter"):
        numeral = chr(ord("a") + (count - 1) % 26)
    elif style.endswith("Roman") and count < 40:
        numeral = (
            "x" * (count // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[count % 10]
        )
    else:
        numeral = str(count)
    return numeral.upper() if style.startswith("upper") else numeral


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _get(element: Element, attribute: str) -> str:
    return next((value for key, value in element.items() if key.endswith("}" + attribute)), "")


def _value(element: Element, path: str) -> str:
    found = element.find("{*}" + path)
    return "" if found is None else _get(found, "val")


def _seen(element: Element) -> Iterator[Element]:
    for child in element:
        marks = (mark for path in HIDDEN for mark in child.iterfind(path))
        if _name(child) not in UNSEEN and all(_get(mark, "val") in ("0", "false") for mark in marks):
            yield child


def _within(element: Element, *names: str) -> Iterator[Element]:
    """The outermost elements with these names, through the form controls that may be wrapped round them."""
    for child in _seen(element):
        yield from [child] if _name(child) in names else _within(child, *names)


def _text(element: Element) -> str:
    if _name(element) == "t":
        return element.text or ""
    inner = CHARACTERS.get(_name(element), "") + "".join(map(_text, _seen(element)))
    return f"\n{inner}\n" if _name(element) == "p" else inner


def _cells(row: Element) -> Iterator[str]:
    yield from [""] * min(int(_value(row, "trPr/{*}gridBefore") or 0), WIDEST_SPAN)
    for cell in _within(row, "tc"):
        yield _text(cell)
        yield from [""] * (min(int(_value(cell, "tcPr/{*}gridSpan") or 1), WIDEST_SPAN) - 1)
