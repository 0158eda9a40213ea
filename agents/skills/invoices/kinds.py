"""Whether a document is an invoice, a credit note, or one of the things that look like them."""

import re
from collections.abc import Iterator
from itertools import islice

from agents.skills.invoices.candidates import CLOSE, Candidate, plausible
from agents.skills.invoices.labels import Label, label
from agents.skills.invoices.lexicon import Word
from agents.skills.invoices.sheet import SEPARATOR, Box, Sheet
from agents.skills.pages.words import fold

NUMBERED = 3.4  # the score of a label such as "Invoice number"
LOUD = 6.0  # of the first title, in large type
LEFT_OUT = {
    "pro-forma": "This is a pro-forma, not a VAT invoice.",
    "quote": "This is a quote, not an invoice.",
    "statement": "This is a statement of account, not an invoice.",
    "payslip": "This is a payslip, not an invoice.",
    "remittance": "This is a remittance advice, not an invoice.",
    "reminder": "This is a reminder about an invoice, not the invoice itself.",
    "delivery note": "This is a delivery note, not an invoice.",
    "order": "This is an order or its confirmation, not an invoice.",
    "our own sale": "This is one of your own sales, not a purchase.",
    "covering email": "This email only mentions an invoice. Its attachments are read separately.",
    "notice": "This says that a bill is ready, but does not include it. Download it from the supplier.",
    "several": "This holds several invoices. Give each one as a file of its own.",
    "letter": "This does not look like an invoice or a receipt.",
}

_IN_A_TITLE = (
    Word.INVOICE, Word.BILL, Word.RECEIPT, Word.CREDIT, Word.QUOTE, Word.PROFORMA, Word.STATEMENT,
    Word.REMITTANCE, Word.REMINDER, Word.PACKING, Word.CONFIRMATION, Word.ORDER, Word.NOTE, Word.VAT,
    Word.NUMBER, Word.DATE, Word.SUPPLY, Word.PAID, Word.ACCOUNT, Word.CASH, Word.CURRENT, Word.BUYER,
    Word.YOUR, Word.PAYSLIP, Word.REFERENCE, Word.GROSS,
)  # fmt: skip
_LOG_IN = re.compile(
    r"\b((log|sign) ?(in|on)(to)?|(view|see|download) (your |the |my )?(latest |new |full )?(bill|invoice)"
    r"|(is|are) (now )?(ready|available)|einloggen|kundenportal|steht .{0,30}bereit|espace client"
    r"|est disponible|inloggen|staat .{0,20}klaar|esta disponible)\b"
)
_DENIAL = re.compile(r"\bnot an? (vat |tax )?(invoice|receipt)\b|\bkeine rechnung\b|\bgeen factuur\b")
_TO_FOLLOW = re.compile(
    r"\b(invoice (will (follow|be (e ?mailed|sent|issued|raised))|to follow)"
    r"|will (send|e ?mail) (\w+ ){1,3}invoice"
    r"|rechnung (folgt|erhalten sie)|facture (suivra|vous sera)|factuur volgt)\b"
)
_CHASING = re.compile(r"\b(overdue|past due|reminder|remains? (unpaid|outstanding))\b")
_DUNNING = re.compile(
    r"\b(this reminder|our records (?:show|indicate)|(?:not yet|still not) received (?:your )?payment"
    r"|if you have (?:already |recently )?paid|despite (?:our |previous |earlier )+reminders?"
    r"|(?<!if )(?<!when )your (?:payment|invoice|account) is (?:now )?(?:overdue|past due))\b"
)
_SUBJECT = re.compile(r"(?i)(?:subject|re|objet|betreff|betreft|onderwerp|asunto) ?: ?(.+)")
_PRICE = re.compile(r"\d[.,]\d\d\W*$")
_PICTURE = re.compile(r"\.(png|gif|jpe?g|ics|vcf|p7s)$", re.IGNORECASE)


class Titles:
    """What the document calls itself, and how loudly."""

    def __init__(self, sheet: Sheet) -> None:
        self.scores: dict[str, float] = {}
        self.paid = any(box.label.has(Word.PAID, Word.CASH) and box.label.clarity for box in sheet.boxes)
        for name, score in _titles(sheet):
            self.scores[name] = max(score, self.scores.get(name, 0))
        if sheet.mail and (name := _title(subject := label(sheet.mail.subject))):
            self.scores[name] = max(self._of_an_order(sheet, subject) if name == "order" else 3, self[name])

    def _of_an_order(self, sheet: Sheet, subject: Label) -> float:
        """Shops send the invoice itself under a subject such as "Your order", so the body has its say."""
        is_billed = self["invoice"] >= NUMBERED or (self.paid and self["receipt"] > 2)
        if is_billed and not (_DENIAL.search(sheet.folded) or _TO_FOLLOW.search(sheet.folded)):
            return 1.5
        return 3 if "purchase" in subject.words and "order" not in subject.words and self.paid else 4.5

    def __getitem__(self, name: str) -> float:
        return self.scores.get(name, 0)

    @property
    def is_receipt(self) -> bool:
        only_cites_invoice = self["invoice"] == NUMBERED and self["receipt"] > 2
        may_be = bool(self["receipt"] or self.paid) and not self["credit"]
        return may_be and (self["receipt"] >= self["invoice"] or only_cites_invoice)


def find_kind(sheet: Sheet, titles: Titles, totals: Candidate, own_sale: float | None) -> list[Candidate]:
    gross, vat = totals.values["gross"], totals.values["vat"]
    negative = bool(gross and gross.startswith("-"))
    claim = max(titles["invoice"], titles["receipt"])
    if gross and claim <= 1:
        # Till receipts have no title.
        claim = 1.2 + (vat is not None) + titles.paid * (0.4 if sheet.mail else 1.6) + 0.5 * sheet.scanned
    elif not claim and not sheet.mail and any(box.label.words == ("total",) for box in sheet.boxes):
        claim = 2.5  # its total could not be read
    if _DENIAL.search(sheet.folded):
        claim -= 0.9
    credit = titles["credit"] + (0.9 if titles["credit"] else 0) + 1.5 * negative
    if negative and not titles["invoice"]:  # a refund at a till
        credit = max(credit, claim + CLOSE)
    bills = [
        Candidate({"kind": "invoice"}, claim, "invoice"),
        Candidate({"kind": "credit_note"}, credit, "credit note"),
    ]
    best = max(claim, credit)
    # With an invoice number and VAT, only a title in large type can rule a document out with nobody asked.
    ceiling = best + CLOSE / 2 if best >= NUMBERED and vat is not None else LOUD
    others = [
        (score if score >= LOUD else min(score, ceiling), name)
        for name in LEFT_OUT
        if (score := titles[name])
    ]
    if vat and label(totals.context).has(Word.CURRENT):  # an energy statement is a bill for its period
        others = [
            (min(score, best - CLOSE / 2) if name == "statement" else score, name) for score, name in others
        ]
    others.append((1.5 if gross else 2.4, "letter"))
    if titles["pro-forma"] >= 3:
        others.append((best + 2 * CLOSE, "pro-forma"))
    if titles["order"] and max(titles.scores.values()) < 3 and _TO_FOLLOW.search(sheet.folded):
        others.append((best + CLOSE * 1.5, "order"))
    if titles["order"] > 2 and titles.scores.keys() == {"order"} and not (titles.paid or sheet.scanned):
        others.append((best + CLOSE * 1.5, "order"))  # nothing on it speaks of a bill or a payment
    if vat is None and best <= NUMBERED and (signs := {*_DUNNING.findall(sheet.folded)}):
        others.append((best + 0.6 * CLOSE * len(signs), "reminder"))  # one sign alone leaves it open
    if best > 1.5 and own_sale is not None:
        others.append((best + own_sale / 2, "our own sale"))
    if message := _only_mentions(sheet, titles, gross, vat):
        others.append((best + 2 * CLOSE + 3, message))
    announced = sheet.mail and label(sheet.mail.subject).has(Word.INVOICE, Word.BILL, Word.RECEIPT)
    looks = [
        Candidate(
            {"kind": "other"},
            score,
            name,
            ("kind",) if announced and name == "letter" else (),
            LEFT_OUT[name],
        )
        for score, name in others
    ]
    if sheet.scanned and not titles.scores and not gross:  # perhaps a receipt that is too faint to read
        return [Candidate({"kind": "other"}, 0, doubts=("kind",), left_out=LEFT_OUT["letter"])]
    return plausible([*bills, *looks], "kind")


def _only_mentions(sheet: Sheet, titles: Titles, gross: str | None, vat: str | None) -> str:
    """What a message that speaks of an invoice really is; empty if it may be one."""
    if vat is not None:
        return ""
    about_a_bill = label(f"{sheet.mail.subject if sheet.mail else ''} {sheet.text[:2000]}").has(
        Word.INVOICE, Word.BILL, Word.RECEIPT, Word.CREDIT
    )
    if not about_a_bill:
        return ""
    if sheet.mail and any(not _PICTURE.search(name) for name in sheet.mail.attachments):
        return "covering email"
    is_message = sheet.mail or max(titles["invoice"], titles["credit"], titles["receipt"]) < 3
    if is_message and _LOG_IN.search(sheet.folded) and not (gross and titles["receipt"]):
        return "notice"
    if sheet.mail and _CHASING.search(f"{fold(sheet.mail.subject)} {sheet.folded}"):
        return "reminder"
    return ""


def _titles(sheet: Sheet) -> Iterator[tuple[str, float]]:
    first, invoiced, priced = True, False, False
    for box in sheet.boxes:
        priced = priced or bool(_PRICE.search(box.text))
        if (subject := _SUBJECT.match(box.text)) and (name := _title(label(subject[1]))) in LEFT_OUT:
            yield name, 1 if name in ("order", "delivery note") else NUMBERED + 0.1
        for piece in SEPARATOR.split(box.text)[:2]:
            words = re.split(r"[^\s#:]*\d", piece, maxsplit=1)[0]
            spaced = re.fullmatch(r"(?:\w ){3,}[\w ]+", words.strip())  # I N V O I C E
            named = label(words.replace(" ", "") if spaced else words)
            name = "invoice" if re.match(r"(?i)invoice ?/ ?credit", box.text) else _title(named)
            is_a_remark = words.endswith(".") and len(named.words) > 4
            if (
                not name
                or is_a_remark
                or not named.clarity
                or not (named.strange or named.only(*_IN_A_TITLE))
            ):
                continue
            invoiced = invoiced or name == "invoice"
            large, row = sheet.is_large(box), sheet.rows[box.row]
            in_table = len(row) > 3 or any(_PRICE.search(other.text) for other in row)
            valued = any(other.is_value for other in sheet.after(box)[:1]) or (
                len(row) > 1 and words == piece and sheet.is_answered_below(box)
            )
            is_field = named.has(Word.NUMBER, Word.REFERENCE, Word.DATE) or ":" in piece or valued
            if name == "invoice" and in_table and _heads_a_list(sheet, box):
                yield "statement", NUMBERED
            elif name in LEFT_OUT and invoiced and priced:
                yield name, 1  # a tear-off slip or a summary of the account
            elif large or not (is_field or in_table or box.is_sentence):
                yield name, 3 * named.clarity + (1.5 * large + 1.5 * first if box.row < 25 else 0)
                first = first and bool(named.strange)
            elif name == "order" and named.has(Word.CONFIRMATION) and not invoiced:
                yield name, NUMBERED - CLOSE
            elif name in ("order", "delivery note") or named.has(Word.YOUR) or not is_field:
                yield name, 1  # an invoice often cites these, and a statement lists invoices
            else:
                yield name, (NUMBERED if name in ("invoice", "credit") else 2.6) * named.clarity


def _heads_a_list(sheet: Sheet, head: Box) -> bool:
    """Whether several invoices are listed under this, each with its amount."""
    entries = [box for box in islice(sheet.below(head), 2) if box.is_value and not _PRICE.search(box.text)]
    priced = [box.text for box in entries if any(_PRICE.search(other.text) for other in sheet.after(box))]
    return len(set(priced)) == 2


def _title(named: Label) -> str:
    has = named.has
    if has(Word.EARLIER) or named.words[-1:] in (("to",), ("address",)) or "not" in named.words:
        return ""
    if has(Word.PROFORMA):
        return "pro-forma"
    if has(Word.REMINDER) and named.words != ("overdue",):  # alone, it is a stamp on an invoice
        return "reminder"
    if has(Word.CREDIT) and has(Word.PAID, Word.ACCOUNT):  # a credit card or a credit account
        return ""
    if has(Word.CREDIT):
        is_everyday = not {"credit", "refund", "refunded", "credited"}.isdisjoint(named.words)
        is_titled = has(Word.NOTE, Word.INVOICE, Word.RECEIPT, Word.NUMBER)
        return "credit" if is_titled or not (is_everyday or named.strange) else ""
    if has(Word.INVOICE):
        return "invoice"
    if has(Word.PACKING) or (has(Word.SUPPLY) and has(Word.NOTE, Word.RECEIPT) and not named.strange):
        return "delivery note"
    if has(Word.ORDER) and (has(Word.CONFIRMATION, Word.NUMBER) or {"purchase", "bon"} & {*named.words}):
        return "receipt" if "receipt" in named.words else "order"
    for meaning, name in (
        (Word.QUOTE, "quote"),
        (Word.PAYSLIP, "payslip"),
        (Word.REMITTANCE, "remittance"),
        (Word.BILL, "invoice"),
        (Word.STATEMENT, "statement"),
        (Word.RECEIPT, "receipt"),
    ):
        if has(meaning):
            return name
    return ""
