"""Each place where a name appears on a sheet, and what that place says about its bearer."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice, takewhile

from agents.skills.invoices.labels import label
from agents.skills.invoices.lexicon import Word
from agents.skills.invoices.names import LEGAL_FORM, has_legal_form, is_address, is_name, is_street
from agents.skills.invoices.origin import UK_POSTCODE
from agents.skills.invoices.sheet import SEPARATOR, Box, Sheet
from agents.skills.pages.words import fold
from agents.values.amounts import find_amounts


class Clue(Enum):
    SELLER = auto()  # after "From" or "Sold by"
    BUYER = auto()  # after "Bill to"
    WITH_BUYER = auto()  # further down the buyer's block
    ADDRESSED = auto()  # next to "Attention" or "Mrs"
    PAYEE = auto()
    REGISTERED = auto()  # in the small print that company law requires
    LEGAL_FORM = auto()
    FIRST = auto()
    ON_TOP = auto()  # no address comes before it, as one does when the supplier's name is only a picture
    LARGE = auto()
    ADDRESS = auto()
    ONE_LINE_ADDRESS = auto()  # a letterhead or a return address
    CONTACT = auto()
    BANK_DETAILS = auto()  # with its address: only the seller says where to pay
    TOWN = auto()  # between a street and a postcode
    REPEATED = auto()
    WEB_ADDRESS = auto()
    SENDER = auto()
    AMONG_FIGURES = auto()
    BANK = auto()
    ONLY_COMPANY = auto()  # the one company with an address that is not the buyer
    SECOND_LINE = auto()  # straight under another name: a slogan, a trade or a town
    BRAND = auto()  # a logo or trading name, when a company is named as well
    BARE_ADDRESS = auto()  # what shows in the window of an envelope


_SELLER = re.compile(
    r"(bill |invoice |receipt )?from|(sold|issued|supplied|provided) by|von|de|van|vendu par|verkauft von"
)
_BUYER = re.compile(
    r"((bill|billed|invoice|invoiced|sold|ship|shipped|deliver|delivered|issued|credit|charge|prepared) ?)?"
    r"(to|for)( address)?|(billing|delivery|shipping|invoice|supply|site) (address|details)|an|aan|para"
    r"|(rechnungs|liefer|factuur|aflever)(adresse|anschrift|adres)|adresse de (livraison|facturation)"
    r"|facturee? a|facturar a|rechnung an|factuur aan|direccion de \w+|tav"
)
_PAYEE = re.compile(
    r"(?i:(?:account|acct?|a/c) (?:name|holder)|begunstigde|(?:make |^)payments? to\b"
    r"|payable to|payee|beneficiary|kontoinhaber|t\.n\.v\.?|titulaire|titular"
    r"|remit to|pay to|^please pay(?= (?-i:[A-Z][a-z])))\s?:?\s*(.*)"
)
_INTRODUCED = re.compile(
    r"(?i:^(?:your (?:\w+ )?)?(?:bill|receipt|invoice|credit note|refund) from|trading (?:name|style) of"
    r"|\bis an? (?:brand|division) of|^issued on behalf of|^your contract is with"
    r"|^©|^copyright|\bsold by"
    r"|(?:^|\b(?:is|are) (?:owned and )?)(?:supplied|issued|provided|operated) by"
    r"|^(?:verkauft von|vendu par|vendido por|verkocht door)"
    r"|\bremains? (?:with|(?:the )?property of)"
    r"|^thank(?:s| you) for (?:shopping|choosing|dining)(?: at| with)?)[ ©\d-]*([^\W\d].*)"
)
_DECLARED = re.compile(
    r"(.{2,60}?) (?:is|are) (?:an? (?:\w+ ){0,3})?(?:authori[sz]ed|regulated|registered|incorporated)\b"
)
_BANK_DETAILS = re.compile(r"(?i)\b(?:sort code\W{0,3}\d\d|iban\W{0,3}[a-z]{2}\d\d)")
_GOES_ON = rf"(?: \(?[A-Z][A-Za-z]+\)?){{1,3}} {LEGAL_FORM}(?!\w)"  # "& Sons (Roofing) Ltd"
_LEADS = re.compile(rf"(.{{2,60}}?(?:[ ,]{{1,2}}{LEGAL_FORM})+)(?!{_GOES_ON})(?=$|[ ,;(]|\.(?!\w))")
_RETURN_TO = re.compile(
    r"(?i)^(?:please )?(?:detach and )?(?:return|send|post) (?:this |the |your |all )?(?:payment )?"
    r"(?:slip|portion|cheques?|remittances?)(?: advices?)?(?: with (?:your )?(?:payment|cheque))? to:? "
)
_REGISTERED = re.compile(
    r"\b(registered (in|office|number|no)|company (reg\w*|no|number)|trading name|rights reserved|hrb"
    r"|t a|trading as"
    r"|amtsgericht|sitz der|geschaftsfuhr\w+|siret|rcs|au capital|kvk|registro mercantil)\b"
)
CONTACT = re.compile(
    r"(?:\+\d|(?<![\w/-])0)\d{1,4} [\d ()]{6,}$|\w@\w|www\.|https?:"
    r"|(?i:\b(tel|phone|telefon|fax|mob|vat|ust|btw|tva|gst|cif|nif|abn|ein|sire[nt]|kvk)\b.*\d{3})|\bCHE-\d{3}"
)
_ATTENTION = re.compile(r"(?i)(attn|attention|f\.?a\.?o|t\.a\.v|z\. ?h(d|\.))\b|(mrs?|ms|miss|herrn?|frau)\b")
_SLIP = re.compile(r"(payment|remittance) (advice|slip)")


def find_mentions(sheet: Sheet) -> Iterator[tuple[str, set[Clue], Box]]:
    first, on_slip = True, False
    office = " ".join(re.findall(r"(?i)registered office.*", sheet.text))
    for box in sheet.boxes:
        on_slip = on_slip or bool(_SLIP.fullmatch(" ".join(box.label.words)))
        for name, clues in list(_names(box)) or _letterhead(sheet, box):
            if Clue.PAYEE in clues:
                name = _with_its_end(sheet, box, name)
            clues |= _surroundings(sheet, box, name, office)
            if on_slip and not any(other.label.has(Word.BUYER) for other in [box, *sheet.before(box)[:1]]):
                clues -= {Clue.BUYER, Clue.SELLER}  # a tear-off slip is addressed back to the supplier
            if first and box.row < 8:
                clues.add(Clue.FIRST)
                if not any(_is_of_a_letterhead(other) for row in sheet.rows[: box.row] for other in row):
                    clues.add(Clue.ON_TOP)
            first = False
            yield name, clues, box


def role_of(heading: str) -> Clue | None:
    """The party that a heading such as "Bill to" introduces."""
    named, words = label(heading), fold(heading)
    plain = not re.search(r"\d", heading) and named.only(
        Word.SELLER, Word.BUYER, Word.NAME, Word.INVOICE, Word.SUPPLY
    )
    if _BUYER.fullmatch(words) or (plain and named.has(Word.BUYER)):
        return Clue.BUYER
    if _SELLER.fullmatch(words) or (plain and named.has(Word.SELLER)):
        return Clue.SELLER
    return Clue.PAYEE if (payee := _PAYEE.fullmatch(heading)) and not payee[1] else None


def _names(box: Box) -> Iterator[tuple[str, set[Clue]]]:
    """The names in one box, each with what the box itself says about it."""
    text = _RETURN_TO.sub("", box.text.lstrip(": "))
    if role_of(text) or (label(text).has(Word.TELLING) and box.is_sentence):
        return
    heading, colon, rest = text.partition(":")
    clue = role_of(heading) if colon else None
    if payee := _PAYEE.search(text):
        text, clue = payee[1], Clue.PAYEE
    elif introduced := _INTRODUCED.search(text):
        text, clue = introduced[1], Clue.REGISTERED
    elif declared := _DECLARED.match(text):
        text, clue = declared[1], Clue.REGISTERED
    elif clue or (colon and label(heading).only(Word.NAME, Word.REGISTRATION)):
        text = rest
    elif titled := re.fullmatch(r"(\S+ .+?) (?i:(?:tax |vat )?invoice|receipt)", text):
        text = titled[1]
    for place, piece in enumerate(map(str.strip, SEPARATOR.split(text)[:3])):
        lead = _LEADS.match(piece)
        if has_legal_form(piece) and is_name(piece):
            name = piece
        else:
            name = lead[1] if lead else re.split(r",| <| ?\(|(?<=\w\w)\. ", piece)[0].strip()
        name = name if re.search(r"\.\w\.$|(?i:inc|corp|co)\.$", name) else name.rstrip(".")
        if is_name(name) and (place == 0 or lead):
            after = text.partition(name)[2].strip()
            follows = {
                Clue.ONE_LINE_ADDRESS: after and is_address(after),
                Clue.CONTACT: CONTACT.search(after) and not _is_the_buyers(after),
                Clue.REGISTERED: _REGISTERED.search(fold(after)),
            }
            said = {each for each, present in follows.items() if present and clue is not Clue.BUYER}
            yield name, said | ({clue} if clue else set())


def _with_its_end(sheet: Sheet, box: Box, name: str) -> str:
    """A name that ends its line may run on to the next, where a word and a legal form are left over."""
    rest = next((other.text for other in sheet.below(box)), "")
    runs_on = box.text.endswith(name) and not has_legal_form(name)
    is_an_end = re.fullmatch(rf"(?:(\w+) )?{LEGAL_FORM}", rest)
    return f"{name} {rest}" if runs_on and is_an_end and not label(rest).has(Word.ACCOUNT) else name


def _letterhead(sheet: Sheet, box: Box) -> list[tuple[str, set[Clue]]]:
    """Large type at the very top is a name even in lower case, or with "Ms" before it."""
    plain = re.sub(r"^(?:Mrs?|Ms) ", "", box.text).title()
    is_title = box.label.has(Word.INVOICE, Word.BILL, Word.RECEIPT, Word.CREDIT, Word.YOUR)
    heads_page = box.row < 2 and sheet.is_large(box) and not sheet.scanned  # on a scan it may be handwriting
    return [(box.text, set())] if heads_page and is_name(plain) and not is_title else []


def _surroundings(sheet: Sheet, box: Box, name: str, office: str) -> set[Clue]:
    under = [other.text for other in islice(sheet.below(box), 7)]
    block = list(
        takewhile(lambda text: not (role_of(text) or has_legal_form(text) or find_amounts(text)), under)
    )
    over = [other.text for other in islice(sheet.above(box), 1) if box.row - other.row < 3]
    beside = [other.text for other in sheet.after(box)]
    in_address = not has_legal_form(name) and any(is_address(text) or is_street(text) for text in over)
    found = {
        Clue.LARGE: sheet.is_large(box),
        Clue.ADDRESS: any(map(is_address, under[:3])),
        Clue.CONTACT: any(CONTACT.search(text) and not _is_the_buyers(text) for text in block or beside),
        Clue.BANK_DETAILS: not in_address
        and any(map(is_address, [box.text, *under[:1]]))
        and any(map(_BANK_DETAILS.search, [box.text, *block, *beside])),
        Clue.TOWN: in_address and any(re.fullmatch(UK_POSTCODE, text) for text in under[:1]),
        Clue.ADDRESSED: any(map(_ATTENTION.match, [*under[:1], *over])),
        Clue.SECOND_LINE: not has_legal_form(name) and any(map(is_name, over)),
        Clue.REGISTERED: (has_legal_form(name) and any(_REGISTERED.search(fold(text)) for text in block[:5]))
        or any(code in office for code in re.findall(UK_POSTCODE, " ".join(block[:5]))[:1]),
        Clue.AMONG_FIGURES: box.row > 5 and (sheet.heads_items(box) or any(map(find_amounts, beside))),
    }
    clues = {clue for clue, present in found.items() if present}
    if role := _role_beside(sheet, box):
        return clues | {role}
    if role_of(box.text.partition(":")[0]):
        return clues
    named = next((left for left in sheet.before(box)[:1] if left.label.words == ("name",)), box)
    return clues | _role_above(sheet, named)


def _is_of_a_letterhead(box: Box) -> bool:
    is_detail = is_address(box.text) or is_street(box.text) or CONTACT.search(box.text)
    return bool(is_detail) and not box.label.has(Word.TELLING)


def _is_the_buyers(detail: str) -> bool:
    return label(detail).has(Word.BUYER, Word.YOUR) and label(detail).has(Word.VAT, Word.NUMBER)


def _role_beside(sheet: Sheet, box: Box) -> Clue | None:
    """The role from a heading to its left, unless that heads a column of its own."""
    for left in sheet.before(box)[:1]:
        under = next(sheet.below(left), None)
        heads_column = under and under.row - left.row <= 2 and is_name(under.text)
        if not heads_column or (left.text.endswith(":") and box.cell.left - left.cell.right < 0.1):
            return role_of(left.text)
    return None


def _role_above(sheet: Sheet, box: Box) -> set[Clue]:
    """The role given by the heading of the block that this box is in."""
    names = 0
    for other in islice(sheet.above(box), 5):
        heading, _, value = other.text.partition(":")
        role = role_of(heading)
        if not role and (role := _role_beside(sheet, other)):
            value = other.text
        if role and re.search(r"\d", value):  # "Customer: 1042" heads nothing
            break
        names += is_name(value.strip() if role else other.text)
        if role is Clue.BUYER:
            return {Clue.WITH_BUYER if names else role}
        if role and not names:
            return {role}
        if role or is_address(other.text):
            break
    return set()
