"""The value that some words state, once a label or a column has said which field they are."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal

from agents.fields import LONGEST_PROSE, LONGEST_VALUE, FieldType
from agents.skills.described.finding import MISREAD, Found, find
from agents.skills.described.options import TICK_BOX, stated_option, ticks
from agents.skills.described.page import Page, is_wrapped
from agents.skills.described.wanted import Shape, Wanted
from agents.skills.described.wording import is_label, label_words, senses_of
from agents.skills.invoices.names import LEGAL_FORM, has_legal_form, is_address
from agents.skills.invoices.origin import UK_POSTCODE
from agents.values import amounts, numbers

SEVERAL = "is given more than once, with different values"

NOTHING = re.compile(
    r"(?i)[\W_]*(?:n/?a|none|unknown|tb[ac]"
    r"|not (?:applicable|given|stated|provided|known|recorded)|dd\W*mm\W*y+)?[\W_]*"
)
_NAME_ENDS = re.compile(rf",(?! ?{LEGAL_FORM})| [-–] | ?<| \((?![^)]*\) \w)| of (?=\d|Flat|Unit)|;| \S+@")
_AS_DIGITS, _AS_LETTERS = str.maketrans("OQDILSBZG", "000115826"), str.maketrans("0158264", "OISBZGA")
_WITH_AN_EXPONENT = re.compile(r"-?\d(?:\.\d+)?[Ee][+-]?0?\d")  # as a spreadsheet may save it
_HOURS = re.compile(r"(\d{1,3})(?::|\s?h(?:rs?|ours?)?\s?)([0-5]\d)\s?(?:m|mins?)?")


def stated(wanted: Wanted, lines: Sequence[str], page: Page) -> Found | None:
    """From the words beside a label and the lines under them. None if they hold no value of its sort."""
    text = lines[0].strip()
    match wanted.sort:
        case FieldType.CHOICE | FieldType.YES_NO:
            return stated_option(wanted, lines)
        case _ if NOTHING.fullmatch(text):
            return None
        case FieldType.TEXT if TICK_BOX.search(text):
            return next((Found(words) for words in ticks(lines[:1]) if words), None)
        case FieldType.TEXT | FieldType.PASSAGE:
            return _text(wanted, lines)
        case FieldType.NAME:
            return _name(text)
        case Shape.ADDRESS:
            return _address(lines, page)
        case Shape.REFERENCE:
            return _reference(text, page)
    if wanted.sort is FieldType.NUMBER and (hours := _HOURS.fullmatch(text)):
        return Found(numbers.canonical(round(int(hours[1]) + Decimal(hours[2]) / 60, 2)))
    if wanted.sort in (FieldType.NUMBER, FieldType.MONEY) and _WITH_AN_EXPONENT.fullmatch(text):
        text = f"{Decimal(text):f}"
    if wanted.sort is FieldType.NUMBER and re.fullmatch(r"\d( \d){3,}", text):
        text = text.replace(" ", "")
    found = find(wanted.sort, text, page) or find(wanted.sort, _spelt_out(wanted, text), page)
    if not found:
        return _misread(wanted, text, page)
    senses = senses_of(wanted.words)
    if len(found) == 2 and wanted.sort in (FieldType.DATE, FieldType.TIME):
        return (
            found[-1]
            if "end" in senses
            else found[0]
            if "start" in senses
            else replace(found[0], doubt=SEVERAL)
        )
    if "birth" in senses and wanted.sort is FieldType.DATE:
        born = date.fromisoformat(found[0].value)
        if born > page.today and str(born.year) not in text:
            return replace(found[0], value=f"{born.year - 100}{found[0].value[4:]}")
    return found[0]


def _text(wanted: Wanted, lines: Sequence[str]) -> Found:
    kept = [lines[0]]
    for line in lines[1:]:
        if not (
            wanted.sort is FieldType.PASSAGE
            or line[0].islower()
            or is_wrapped(kept[-1])
            or kept[-1][-1] == ","
        ):
            break
        kept.append(line)
    text, longest = " ".join(kept), LONGEST_PROSE if wanted.sort is FieldType.PASSAGE else LONGEST_VALUE
    return Found(text[:longest], doubt="was too long, and has been cut short" * (len(text) > longest))


def _name(text: str) -> Found | None:
    name = _NAME_ENDS.split(text)[0].strip()
    if re.fullmatch(r"[^\W\d][\w'’-]+, [^\W\d][\w'’-]+", text):  # surname first, or a name and a town
        name = text
    if is_label(name) and all(word.is_known for word in label_words(name)):
        return None
    is_a_name = re.search(r"[^\W\d]{2}", name) and name.count(" ") < 9 and not re.search(r"[@£$€]", name)
    is_a_phrase = re.fullmatch(r"[A-Z\d]\w*(?: [a-z]+){2,}", name) and not has_legal_form(name)
    return Found(name[:LONGEST_VALUE]) if is_a_name and not (is_a_phrase or is_address(name)) else None


def _address(lines: Sequence[str], page: Page) -> Found | None:
    last = next((at for at, line in enumerate(lines) if re.search(UK_POSTCODE, line)), len(lines) - 1)
    kept = [
        line.strip(" ,")
        for line in lines[: last + 1]
        if not find(Shape.PHONE, line, page) or line is lines[0]
    ]
    if len(kept) > 2 and re.search(rf" {LEGAL_FORM}$", kept[0]):
        del kept[0]
    text = ", ".join(kept).rstrip(".")
    return Found(text[:LONGEST_VALUE]) if "@" not in text and re.search(r"[^\W\d]{3}", text) else None


def _reference(text: str, page: Page) -> Found | None:
    text = re.sub(r"(?i)^(?:#|no\b\.?)\s*", "", text).rstrip(".,")
    code = re.match(r"(?:[A-Z0-9][A-Z0-9/.-]*(?: (?=[A-Z0-9])|$|(?=[ ,;])))+", text)
    dated = find(FieldType.DATE, text, page)
    if re.fullmatch(r"[A-Z]{5,10}", text) and not is_label(text):  # as airlines write them
        return Found(text)
    if code and re.search(r"\d", code[0]) and not dated:
        return Found(re.sub(r" [A-Z]$", "", code[0].strip()) if code.end() < len(text) else code[0])
    return next(iter(find(Shape.REFERENCE, text, page)), None)


def _spelt_out(wanted: Wanted, text: str) -> str:
    """Under a label, bare figures can be a date, a time or an amount."""
    tight = re.sub(r"[ |\[\]]", "", text)
    match wanted.sort:
        case FieldType.DATE:
            return re.sub(r"^(\d\d)/?(\d\d)/?(\d{4}|\d\d)$", r"\1/\2/\3", tight)
        case FieldType.TIME:
            return re.sub(r"\b(\d\d?)[.h]?(\d\d)(?:hrs)?\b", r"\1:\2", text)
        case FieldType.MONEY:
            with suppress(ValueError):
                return f"£{amounts.parse_amount(text)}"
        case Shape.POSTCODE:
            return text.upper()
        case FieldType.TAX_NUMBER:
            return re.sub(r"^(\d\d)-?(\d{7})$", r"\1-\2", tight)
    return tight


def _misread(wanted: Wanted, text: str, page: Page) -> Found | None:
    """What it would be if look-alike letters and digits were exchanged. That is only ever a suggestion."""
    tight = re.sub(r"[\s|\[\]]", "", text).upper()
    if wanted.sort is FieldType.NI_NUMBER and len(tight) == 9:
        mended = (
            tight[:2].translate(_AS_LETTERS)
            + tight[2:8].translate(_AS_DIGITS)
            + tight[8].translate(_AS_LETTERS)
        )
    elif page.scanned and re.search(r"\d", tight):
        mended = tight.translate(_AS_DIGITS)
    else:
        return None
    return next((replace(found, doubt=MISREAD) for found in find(wanted.sort, mended, page)), None)
