"""What a campaign keeps of a stock navy beside its designs, so as never to read its file (C22)."""

from functools import cache

from msgspec import Struct

from rulebook.ships.doctrine import Doctrine
from rulebook.ships.first_edition import first_edition
from rulebook.ships.navy import Navy


class StockList(Struct, frozen=True, omit_defaults=True):
    name: str
    designs: tuple[str, ...]
    doctrine: Doctrine | None = None
    ship_names: tuple[str, ...] = ()


def list_of(navy: Navy) -> StockList:
    names = tuple(design.name for design in navy.designs)
    return StockList(navy.name, names, navy.doctrine, navy.ship_names)


@cache
def first_list(id: str) -> StockList:
    return list_of(first_edition()[id])


def list_to_keep(navy: Navy) -> StockList | None:
    """None stands for the first edition's, as it does in the states that were stored then."""
    is_unchanged = navy.id in first_edition() and list_of(navy) == first_list(navy.id)
    return None if is_unchanged else list_of(navy)
