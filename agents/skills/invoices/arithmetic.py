"""What the amounts on an invoice show about one another."""

import re
from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from itertools import accumulate, combinations
from math import inf

from django.utils.functional import cached_property

from agents.skills.invoices.figures import PERCENT, Figure, has_blank_total
from agents.skills.invoices.roles import Role
from agents.skills.invoices.sheet import Sheet
from agents.values.amounts import PENNY

ZERO = Decimal(0)
USUAL_RATES = tuple(Decimal(str(rate)) for rate in (5, 5.5, 6, 7, 8.1, 9, 10, 13.5, 19, 20, 21, 23, 25))
PLAIN = 2.0  # the weight of a label that can be believed without arithmetic
MOST_VALUES = 12  # tried in each role
_REVERSED = re.compile(
    r"reverse charge|btw verlegd|autoliquidation|steuerschuldnerschaft|inversion del sujeto"
)
_NOT_CHARGED = re.compile(
    r"\b(not (vat registered|registered for vat|subject to vat)"
    r"|no vat (is |has been )?(charged|applicable|due)|vat nil"
    r"|vat (is )?(exempt|not applicable)|exempt from vat|outside the scope of (uk )?vat|tva non applicable"
    r"|exoneration de tva|keine (umsatzsteuer|mwst)|kleinunternehmer\w*|(umsatz)?steuerfreie?|19 ustg"
    r"|vrijgesteld van (btw|omzetbelasting)|kleineondernemersregeling|exent[ao] de iva)\b"
)


class Arithmetic:
    def __init__(self, sheet: Sheet, figures: list[Figure]) -> None:
        self.figures, self.scanned = figures, sheet.scanned
        self.blank_total = has_blank_total(sheet, figures)
        self.stated = {figure.value for figure in figures}
        self.weights = {role: _weigh(figures, role) for role in Role}
        totals = self.weights[Role.GROSS]
        for exact in [
            value for value in totals if any(self._is_rounded_to(value, other) for other in totals)
        ]:
            del totals[exact]
        self.nets, self.vats = self._with_sums(Role.NET), self._with_sums(Role.VAT)
        self.charged = [vat for vat in self.plain(Role.VAT) if vat]
        self.rates = {Decimal(rate.replace(",", ".")) for rate in PERCENT.findall(sheet.text)[:200]}
        self.reverse_charge = bool(_REVERSED.search(sheet.folded))
        self.exempt = not self.charged and bool(_NOT_CHARGED.search(sheet.folded))
        self.slack = max([PENNY, *(value for value in self.weights[Role.ROUNDING] if value < 1)])

    @cached_property
    def _gaps(self) -> set[Decimal]:
        """What carriage, discounts and any other lines under the subtotal could add or take away."""
        subtotal = min((f.box.row for f in self.figures if f.roles.get(Role.NET, 0) >= PLAIN), default=inf)
        others = [f.value for f in self.figures if Role.OTHER in f.roles and f.box.row > subtotal][:4]
        extras = [value for value in (*self.weights[Role.EXTRA], *others) if value]
        return {*extras, *(gap for a, b in combinations(extras, 2) for gap in (a + b, abs(a - b)))} - {ZERO}

    def plain(self, role: Role) -> list[Decimal]:
        return [value for value, weight in self.weights[role].items() if weight >= PLAIN]

    def rate_fit(self, net: Decimal, vat: Decimal) -> float:
        """1.5 when the VAT is a printed rate of the net, 1 for a usual rate, and otherwise 0."""
        for rates, fit in ((self.rates, 1.5), (USUAL_RATES, 1)):
            # Rounding each line's VAT moves the sum a little.
            if vat > 0 and any(abs(net * rate / 100 - vat) <= PENNY + vat / 400 for rate in rates):
                return fit
        return 0

    def unlabelled_parts(self, gross: Decimal) -> Iterator[tuple[Decimal, Decimal]]:
        """A net and a VAT near the total, whose labels are lost or in another language."""
        row = self._last_row(gross)
        close = (
            f for f in self.figures if abs(f.box.row - row) <= 4 and f.negative == (self.sign(gross) < 0)
        )
        near = {f.value for f in close if Role.EXTRA not in f.roles}
        for vat in sorted(near):
            if (
                gross - vat in near
                and self.rate_fit(gross - vat, vat)
                and vat not in self.weights[Role.OTHER]
            ):
                yield gross - vat, vat

    def rated_taxes(self, gross: Decimal) -> Decimal:
        """State and city taxes, known only by their rates, that take the subtotal to this total."""
        for net in self.plain(Role.NET):
            lines = [
                f.value
                for f in self.figures
                if self._last_row(net) < f.box.row < self._first_row(gross) and Role.EXTRA not in f.roles
            ]
            if len(lines) > 1 and net + sum(lines) == gross and all(self.rate_fit(net, v) > 1 for v in lines):
                return gross - net
        return ZERO

    def differ_by_extras(self, one: Decimal, other: Decimal) -> bool:
        """Whether carriage or discounts account for the gap between two amounts."""
        return abs(one - other) in self._gaps

    def settles(self, gross: Decimal) -> bool:
        """Whether this total, with earlier balances and payments, comes to a different amount due."""
        paid = [value for value in self.weights[Role.PAID] if value]
        payments = {ZERO, *paid, *(a + b for a, b in combinations(paid, 2))}
        earlier = {ZERO, *(sign * value for value in self.weights[Role.EARLIER] for sign in (1, -1))}
        return gross not in earlier and any(
            due != gross and gross + balance - due in payments
            for due in (*self.weights[Role.DUE], *([] if gross in self.stated else self.plain(Role.GROSS)))
            for balance in earlier
        )

    def unexplained_above(self, gross: Decimal) -> list[Decimal]:
        """Larger amounts that are plainly called a total, with no reason for the difference."""
        is_plain = gross in self.plain(Role.GROSS)
        carried = self.settles(gross) or any(self.weights[Role.EARLIER])
        return [
            value
            for value in self.plain(Role.GROSS)
            if value > gross + self.slack
            and not (carried and value in self.weights[Role.DUE])
            and not (is_plain and value in self.weights[Role.PAID] and self.weights[Role.GROSS][value] < 3)
            and not (self.differ_by_extras(value, gross) and self._last_row(value) < self._last_row(gross))
        ]

    def is_what_is_left(self, value: Decimal) -> bool:
        """Whether this is only ever called the amount due, though something else has been paid."""
        only_due = all(
            Role.DUE in f.roles for f in self.figures if f.value == value and Role.GROSS in f.roles
        )
        return only_due and any(paid not in (ZERO, value) for paid in self.weights[Role.PAID])

    def best_named(self, value: Decimal) -> Figure | None:
        printed = (figure for figure in self.figures if figure.value == value)
        return max(printed, key=lambda figure: figure.roles.get(Role.GROSS, 0), default=None)

    def sign(self, value: Decimal) -> int:
        named = self.best_named(value)
        return -1 if named and named.negative and Role.PAID not in named.roles else 1

    def printed_vat(self) -> Decimal | None:
        """The VAT, judged with no total: the only one, the sum of the rest, or a rate of the net."""
        largest = max(self.plain(Role.VAT), default=None)
        rest = sum(vat for vat in self.charged if vat != largest)
        net = max(self.plain(Role.NET), default=ZERO)
        fitting = (vat for vat in self.charged if self.rate_fit(net, vat) > 1)
        return largest if rest in (0, largest) else next(fitting, None)

    def _is_rounded_to(self, exact: Decimal, rounded: Decimal) -> bool:
        return abs(exact - rounded) in self.weights[Role.ROUNDING] and self._first_row(
            exact
        ) < self._first_row(rounded)

    def is_part_of(self, part: Decimal, whole: Decimal) -> bool:
        """Whether the rest of the whole is VAT on the part, another total, or both."""
        rests = {whole - part - vat for vat in (ZERO, *self.charged)}
        is_beside_another = bool(rests & {*self.plain(Role.GROSS)}) and whole not in self.weights[Role.DUE]
        return is_beside_another or self.rate_fit(part, whole - part) > 1

    def is_cash_less_change(self, gross: Decimal) -> bool:
        return any(a and b and abs(a - b) == gross for a, b in combinations(self.weights[Role.PAID], 2))

    def is_echoed(self, gross: Decimal) -> bool:
        """Whether a scan gives this amount a second time, outright or as the sum of its items."""
        values = [figure.value for figure in self.figures]
        last_in_rows = {figure.box.row: figure.value for figure in self.figures}.values()
        return values.count(gross) > 1 or gross in list(accumulate(last_in_rows))[1:]

    def _first_row(self, value: Decimal) -> int:
        return min((figure.box.row for figure in self.figures if figure.value == value), default=0)

    def _last_row(self, value: Decimal) -> int:
        return max((figure.box.row for figure in self.figures if figure.value == value), default=0)

    def _with_sums(self, role: Role) -> dict[Decimal, float]:
        """The role's values and their sums: an invoice with several rates may never add them up."""
        weights = self.weights[role]
        parts = [value for value, weight in weights.items() if value and weight >= 1.2][:6]
        whole = next((a + b for a, b in combinations(parts, 2) if a + b in parts), None)
        sums = {
            sum(chosen, ZERO): min(weights[value] for value in chosen) - 0.2
            for size in (2, 3, 4)
            for chosen in combinations(parts, size)
            if whole not in chosen
        }
        if role is Role.VAT and any(figure.context.upper().count("CGST") for figure in self.figures):
            sums |= {2 * value: weights[value] for value in parts}  # India splits its tax in equal halves
        return sums | {value: max(weight, sums.get(value, 0)) for value, weight in weights.items()}


def _weigh(figures: list[Figure], role: Role) -> dict[Decimal, float]:
    """Each value's weight in a role, heaviest first: its best label, and a little for being repeated."""
    seen = defaultdict(list)
    for figure in figures:
        if role in figure.roles:
            seen[figure.value].append(figure.roles[role])
    weights = {value: max(each) + min(0.6, (sum(each) - max(each)) / 5) for value, each in seen.items()}
    return dict(sorted(weights.items(), key=lambda pair: (-pair[1], -pair[0]))[:MOST_VALUES])
