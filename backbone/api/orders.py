"""Orders sent as JSON become their canonical text, and from there are treated like any others."""

from collections.abc import Sequence

from backbone.errors import bad_field
from rulebook.orders.syntax import Order


def order_text(text: str | None, orders: Sequence[Order] | None) -> str:
    """Each order takes one line, so a problem's `line` counts the orders from 1."""
    if orders is not None and text is None:
        return "\n".join(_line(order, f"orders[{index}]") for index, order in enumerate(orders))
    if text is None or orders is not None:
        raise bad_field("text", "Send either `text` or `orders`")
    return text


def _line(order: Order, field: str) -> str:
    line = str(order)
    if line.splitlines() != [line]:
        raise bad_field(field, "An order cannot hold a line break")
    return line
