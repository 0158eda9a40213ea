"""Payment orders. Staffroom moves no money: a person takes a bank file of orders to the bank."""

import csv
import io
from collections.abc import Collection, Mapping
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from agents.cabinet.entries import record_change
from agents.models import BankFile, PaymentOrder
from ledger.entries import record
from office import business
from office.access import JUDGES, require
from office.errors import RefusedError
from office.models import Person
from probation.models import Correction, Request

COLUMNS = ("Payee", "Sort code", "Account number", "Amount", "Reference")


def same_payment(
    *, payee: str, sort_code: str, account_number: str, amount: Decimal, reference: str
) -> QuerySet[PaymentOrder]:
    """Any agent's orders for the same bill, even one sent again with other bank details."""
    same_payee = Q(payee__iexact=payee) | Q(sort_code=sort_code, account_number=account_number)
    return PaymentOrder.objects.current().filter(same_payee, amount=amount, reference=reference)


def with_doubts(orders: QuerySet[PaymentOrder]) -> QuerySet[Any]:
    """Marks with `is_doubted` those whose request a person has since called unsafe or wrong."""
    was_unsafe = Exists(Correction.objects.filter(request=OuterRef("made_by")))
    return orders.annotate(is_doubted=Q(made_by__ruled_wrong=True) | Q(was_unsafe))


def order(payment: Mapping[str, Any], request: Request) -> None:
    made = PaymentOrder.objects.create(agent_id=request.employee_id, made_by=request, **payment)
    record_change("payment.ordered", made.pk, request, **payment)


def change(old: PaymentOrder, payment: Mapping[str, Any], request: Request) -> bool:
    """False when the order has already been changed, cancelled or put in a bank file."""
    if not PaymentOrder.objects.filter(pk=old.pk, bank_file=None).end():
        return False
    new = PaymentOrder.objects.create(agent=old.agent, number=old.number + 1, made_by=request, **payment)
    record_change("payment.changed", new.pk, request, was=old.label, replaces=old.pk, **payment)
    return True


@transaction.atomic
def cancel(order: PaymentOrder, *, by: Person) -> None:
    require(by, JUDGES)
    if not PaymentOrder.objects.filter(pk=order.pk, bank_file=None).end():
        raise RefusedError("That order has already been changed, cancelled or put in a bank file.")
    details = {"sentence": f"Cancel the order for {order.label}"}
    record("payment.cancelled", actor=by.id, agent=order.agent_id, subject=order.pk, details=details)


@transaction.atomic
def make_bank_file(shown: Collection[UUID], *, by: Person) -> BankFile:
    """Exactly the orders that the person saw. An order goes into one bank file, ever."""
    require(by, JUDGES)
    business.must_not_be_stopped()  # a restore brings back orders that may have been paid since
    if not shown:
        raise RefusedError("There are no orders to put in a bank file.")
    bank_file = BankFile.objects.create()
    doubted = with_doubts(PaymentOrder.objects.filter(pk__in=shown)).filter(is_doubted=True)
    # With no join in it, the update itself tests each order, so two clicks at once cannot both take one.
    unfiled = PaymentOrder.objects.current().filter(pk__in=shown, bank_file=None)
    if doubted.exists() or unfiled.update(bank_file=bank_file) != len(set(shown)):
        raise RefusedError("The orders have changed since you opened the page, so no file was made.")
    record(
        "bank_file.made",
        actor=by.id,
        subject=bank_file.pk,
        facts={"orders": sorted(set(shown))},
        details={"orders": [order.label for order in bank_file.orders.order_by("made_at")]},
    )
    return bank_file


@transaction.atomic
def download(bank_file: BankFile, *, again: bool = False, by: Person) -> str:
    """The file's text. A second copy could pay everyone twice, so it must be asked for as one."""
    require(by, JUDGES)
    business.must_not_be_stopped()
    unseen = BankFile.objects.filter(pk=bank_file.pk, downloaded_at=None)
    is_first = bool(unseen.update(downloaded_at=timezone.now(), downloaded_by=by))
    if not (is_first or again):
        raise RefusedError("This bank file has already been downloaded. Using it twice would pay twice.")
    record("bank_file.downloaded", actor=by.id, subject=bank_file.pk, facts={"again": not is_first})
    # No cell can be a formula: an order's text starts with a letter or digit, and holds no separator.
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for order in bank_file.orders.order_by("made_at"):
        sort_code = order.sort_code.replace("-", "")
        writer.writerow([order.payee, sort_code, order.account_number, order.amount, order.reference])
    return text.getvalue()
