"""An owner's own price for a model, and the daily comparison of our prices with OpenRouter's list."""

from datetime import timedelta
from decimal import Decimal

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from agents.llm.providers import ADDRESSES, Provider, Rates
from agents.models import Connection, Listing
from ledger.entries import record
from office.access import OWNERS, require
from office.models import Person
from office.tasks import enqueue, every, task

LIST_SECONDS = 30
HIGHEST = Decimal(100_000)  # dollars for a million tokens


class _Pricing(BaseModel):
    """Dollars for one token. A router, whose price depends on where it sends the call, has -1."""

    prompt: Decimal = Decimal(-1)
    completion: Decimal = Decimal(-1)


class _Offered(BaseModel):
    id: str
    pricing: _Pricing = _Pricing()


class _List(BaseModel):
    data: list[_Offered]


def rates_of(connection: Connection) -> Rates | None:
    from agents.llm.prices import listed_rates  # its table is slow to load

    return connection.own_rates or listed_rates(
        Provider(connection.provider), connection.name, connection.address
    )


@transaction.atomic
def set_price(
    connection: Connection, *, price_in: Decimal | None, price_out: Decimal | None, listed_as: str, by: Person
) -> None:
    """With no price, Staffroom's own table is used. With no name, nothing is compared."""
    require(by, OWNERS)
    Connection.objects.filter(pk=connection.pk).update(price_in=price_in, price_out=price_out)
    Listing.objects.filter(connection=connection).delete()
    if listed_as:
        Listing.objects.create(connection=connection, name=listed_as)
        enqueue("agents.compare_prices")
    prices = [None if price is None else str(price) for price in (price_in, price_out)]
    details = {"model": connection.label, "prices": prices, "listed_as": listed_as}
    record("model.priced", actor=by.id, subject=connection.pk, details=details)


@every(timedelta(hours=1))
def compare_when_due() -> None:
    stale = Q(checked_at=None) | Q(checked_at__lt=timezone.now() - timedelta(days=1))
    if Listing.objects.filter(stale).exists():
        enqueue("agents.compare_prices")


@task("agents.compare_prices", queue="downloads")
def compare() -> None:
    """It asks for the whole public list, so OpenRouter learns nothing of which models are in use."""
    import httpx2

    try:
        answer = httpx2.get(f"{ADDRESSES[Provider.OPENROUTER]}/models", timeout=LIST_SECONDS)
        offered = {each.id: each.pricing for each in _List.model_validate_json(answer.content).data}
    except (httpx2.HTTPError, ValidationError):
        Listing.objects.update(checked_at=timezone.now(), problem="OpenRouter’s list could not be fetched.")
        return
    for listing in Listing.objects.all():
        pricing = offered.get(listing.name, _Pricing())
        prices = {"price_in": pricing.prompt.scaleb(6), "price_out": pricing.completion.scaleb(6)}
        problem = ""
        if not all(0 <= price < HIGHEST for price in prices.values()):
            prices, problem = {}, f"OpenRouter’s list has no price for “{listing.name}”."
        Listing.objects.filter(pk=listing.pk).update(checked_at=timezone.now(), problem=problem, **prices)
