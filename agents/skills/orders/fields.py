"""What an order taker hands back."""

from decimal import Decimal

from agents.fields import NO, YES, Field, FieldType, Formula, Values
from agents.skills.orders.price_list import Entry
from agents.values import amounts, numbers

FIELDS = (
    Field(name="customer", label="Customer", type=FieldType.NAME),
    Field(name="date", label="Date", type=FieldType.DATE),
    Field(name="item", label="Item", type=FieldType.TEXT, per_line=True),
    Field(name="listed", label="On the price list", type=FieldType.YES_NO, per_line=True),
    Field(name="quantity", label="Quantity", type=FieldType.NUMBER, per_line=True),
    Field(name="price", label="Unit price", type=FieldType.MONEY, per_line=True),
    Field(
        name="total",
        label="Line total",
        type=FieldType.MONEY,
        per_line=True,
        formula=Formula(how="product", of=("quantity", "price")),
    ),
    Field(name="reply", label="Reply", type=FieldType.REPLY),
)


def line_of(item: Entry | str, quantity: Decimal | None) -> Values:
    """For an entry in the price list, or else for the customer's words for something that is not in it."""
    price = amounts.canonical(item.price) if isinstance(item, Entry) and item.price is not None else None
    return {
        "item": item.name if isinstance(item, Entry) else item,
        "listed": YES if isinstance(item, Entry) else NO,
        "quantity": None if quantity is None else numbers.canonical(quantity),
        "price": price,
        "total": amounts.canonical(quantity * Decimal(price)) if price and quantity is not None else None,
    }
