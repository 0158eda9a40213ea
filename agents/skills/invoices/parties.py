"""Who sent an invoice, told apart from who it is addressed to."""

import re
from dataclasses import dataclass
from itertools import islice

from agents.skills.invoices.candidates import Candidate, missing, plausible
from agents.skills.invoices.mentions import CONTACT, Clue, find_mentions
from agents.skills.invoices.names import has_legal_form, is_name, key, same_party, shortens
from agents.skills.invoices.sheet import Sheet
from agents.skills.pages.words import fold

MOST_PARTIES = 60
WEIGHTS = {
    Clue.SELLER: 6.0,
    Clue.BUYER: -9.0,
    Clue.WITH_BUYER: -5.0,
    Clue.PAYEE: 2.5,
    Clue.REGISTERED: 3.0,
    Clue.LEGAL_FORM: 2.0,
    Clue.FIRST: 2.0,
    Clue.ON_TOP: 0.0,
    Clue.LARGE: 1.5,
    Clue.ADDRESS: 1.0,
    Clue.ONE_LINE_ADDRESS: 1.5,
    Clue.CONTACT: 1.5,
    Clue.BANK_DETAILS: 1.5,
    Clue.TOWN: -3.0,
    Clue.REPEATED: 1.0,
    Clue.WEB_ADDRESS: 2.5,
    Clue.SENDER: 3.0,
    Clue.AMONG_FIGURES: -3.0,
    Clue.BANK: -5.0,
    Clue.ONLY_COMPANY: 1.5,
    Clue.SECOND_LINE: -1.5,
    Clue.ADDRESSED: -2.5,
    Clue.BRAND: -3.0,
    Clue.BARE_ADDRESS: -2.0,
}
_OF_A_SELLER = {
    Clue.ONLY_COMPANY,
    Clue.SELLER,
    Clue.PAYEE,
    Clue.REGISTERED,
    Clue.CONTACT,
    Clue.BANK_DETAILS,
    Clue.WEB_ADDRESS,
    Clue.ONE_LINE_ADDRESS,
}
_DOMAIN = re.compile(r"(?:@|www\.|https?://)([\w.-]{3,80})|\b([a-z]{2,30}[._][a-z]{2,30})@")
_BANK = re.compile(r"\b(\w*bank|banque|banco|sparkasse|barclays|natwest|hsbc|lloyds|santander|monzo)\b")
_DEPARTMENT = re.compile(r"(?i)(?:[ -]+(?:billing|accounts|receipts|invoices|payments|support|team|sales))+$")


@dataclass(eq=False)
class Party:
    name: str
    key: str
    clues: set[Clue]
    row: int = 0  # where it is first named
    block: str = ""  # what is printed under it

    @property
    def score(self) -> float:
        return sum(WEIGHTS[clue] for clue in self.clues)

    @property
    def is_buyer(self) -> bool:
        return not self.clues.isdisjoint((Clue.BUYER, Clue.WITH_BUYER))

    def is_logo_of(self, other: "Party") -> bool:
        is_fuller = not other.clues.isdisjoint((Clue.LEGAL_FORM, Clue.ADDRESS, Clue.ONE_LINE_ADDRESS))
        goes_on = shortens(fold(self.name), fold(other.name))  # "Hale & Sons" and "Hale & Sons Roofing Ltd"
        is_short = (goes_on or Clue.LEGAL_FORM not in self.clues) and shortens(self.key, other.key)
        return is_short and is_fuller and self.is_buyer == other.is_buyer


class Parties:
    def __init__(self, sheet: Sheet, company: str) -> None:
        self.everyone = _gather(sheet)
        self.us = [party for party in self.everyone if _is_us(party.key, key(company))]
        self.others = [party for party in self.everyone if party not in self.us]
        _contrast(self.everyone, self.others)

    def suppliers(self) -> list[Candidate]:
        candidates = (
            Candidate({"supplier": party.name}, party.score, party.block, self._doubts(party))
            for party in self.others
            if party.score >= 1.5
        )
        return plausible(candidates, "supplier") or [missing("supplier")]

    def _doubts(self, party: Party) -> tuple[str, ...]:
        """Being the only name left is not enough: a customer has an address and a telephone too."""
        has = party.clues.intersection
        stands_out = has({Clue.LARGE, Clue.LEGAL_FORM})
        another_buys = self.us or any(other.is_buyer for other in self.others)
        level = [other for other in self.others if other.score >= 2.5 and abs(other.row - party.row) <= 3]
        unrivalled = another_buys or level == [party]
        sells = (
            has({*_OF_A_SELLER, Clue.SENDER} - {Clue.CONTACT})
            or (has({Clue.ON_TOP}) and (has({Clue.LARGE, Clue.CONTACT}) or unrivalled))
            or (another_buys and stands_out and party.score >= 3)
        )
        return () if sells and party.score >= 2.5 else ("supplier",)

    @property
    def buyer_has_address(self) -> bool:
        return any(party.is_buyer and Clue.ADDRESS in party.clues for party in self.everyone)

    @property
    def own_sale(self) -> float | None:
        """By how much we look more like the seller than anyone else; None when we are plainly not."""
        if not self.us or any(party.is_buyer for party in self.us):
            return None
        sold_to_another = any(Clue.BUYER in party.clues for party in self.others)
        if not sold_to_another and all(party.clues.isdisjoint(_OF_A_SELLER) for party in self.us):
            return None  # the supplier's name may be only a picture
        rival = max([0, *(party.score for party in self.others)])
        return max(party.score for party in self.us) - rival + (2 if sold_to_another else -2)


def _is_us(name: str, ours: str) -> bool:
    """Two words in common are needed, since "Greaves Timber" is not "Greaves Joinery"."""
    short, full = sorted((name, ours), key=len)
    return same_party(ours, name) or (" " in short and shortens(short, full))


def _gather(sheet: Sheet) -> list[Party]:
    parties: list[Party] = []
    for name, clues, box in find_mentions(sheet):
        under = [other.text for other in islice(sheet.below(box), 6) if other.is_phrase]
        block = [*under[:1], *filter(CONTACT.search, under[1:])]
        _note(parties, Party(name, key(name), clues, box.row, ", ".join(block[:2])))
    addresses = sheet.text
    if sheet.mail and not re.match(r"(?i)fwd?:", sheet.mail.subject):
        addresses += f" {sheet.mail.sender}"
        if is_name(sender := _DEPARTMENT.sub("", sheet.mail.sender_name)):
            _note(parties, Party(sender, key(sender), {Clue.SENDER}, block="sent the email"))
    hosts = {
        fold(part).replace(" ", "")
        for host, person in _DOMAIN.findall(addresses)
        for part in (person, *host.split("."))
    }
    for party in parties:
        joined = party.key.replace(" ", "")
        if any(min(len(host), len(joined)) > 3 and _begin_alike(host, joined) for host in hosts):
            party.clues.add(Clue.WEB_ADDRESS)
        if _BANK.search(party.key) and Clue.FIRST not in party.clues:
            party.clues.add(Clue.BANK)
    return parties


def _contrast(everyone: list[Party], others: list[Party]) -> None:
    """Add the clues that come from comparing the parties with one another."""
    companies = [
        party for party in others if {Clue.LEGAL_FORM, Clue.ADDRESS} <= party.clues and not party.is_buyer
    ]
    we_buy = any(party.clues.isdisjoint(_OF_A_SELLER) for party in everyone if party not in others)
    company_buys = any(party.is_buyer and Clue.LEGAL_FORM in party.clues for party in others)
    if (we_buy or company_buys) and len(companies) == 1:
        companies[0].clues.add(Clue.ONLY_COMPANY)
    sellers = [party for party in everyone if party.clues & _OF_A_SELLER and party.score > 3]
    addressed = any(party.clues & {Clue.ADDRESS, Clue.ONE_LINE_ADDRESS, Clue.REGISTERED} for party in sellers)
    incorporated = any(Clue.LEGAL_FORM in party.clues for party in sellers if party in others)
    for party in everyone:
        if addressed and party.clues.isdisjoint({*_OF_A_SELLER, Clue.LARGE, Clue.SENDER}):
            party.clues.add(Clue.BARE_ADDRESS)
        if incorporated and party.clues.isdisjoint(
            {Clue.LEGAL_FORM, Clue.SELLER, Clue.PAYEE, Clue.ONE_LINE_ADDRESS}
        ):
            party.clues.add(Clue.BRAND)


def _begin_alike(one: str, other: str) -> bool:
    return one.startswith(other) or other.startswith(one)


def _note(parties: list[Party], new: Party) -> None:
    """Add a mention to the party that it names, keeping the fullest form of the name."""
    if has_legal_form(new.name):
        new.clues.add(Clue.LEGAL_FORM)
    for party in parties:
        if same_party(party.key, new.key) or party.is_logo_of(new) or new.is_logo_of(party):
            party.clues |= new.clues | {Clue.REPEATED}
            if _fullness(new) > _fullness(party):
                party.name, party.key = new.name, new.key
            return
    if len(parties) < MOST_PARTIES or (Clue.LEGAL_FORM in new.clues and len(parties) < 2 * MOST_PARTIES):
        parties.append(new)


def _fullness(party: Party) -> tuple[bool, int, bool]:
    return has_legal_form(party.name), len(party.key), not party.name.isupper()
