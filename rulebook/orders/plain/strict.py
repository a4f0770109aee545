"""Orders in the strict grammar, which always mean what they say if their names are known."""

from typing import Any

from msgspec.structs import replace

from rulebook.orders import battle, campaign, enquiries
from rulebook.orders.bargains import RP, MakeOffer, place_in
from rulebook.orders.names import matches
from rulebook.orders.new_ships import new_ships
from rulebook.orders.plain.english import SMALL_WORDS
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.plain.plots import in_order
from rulebook.orders.syntax import Order, fields_of
from rulebook.orders.terms import ALL, Ships, quoted


class _Unknown(Exception):
    """The writer has nothing of that name."""


def with_known_names(order: Order, lexicon: Lexicon) -> Order | None:
    """The order with its names spelt as the game spells them, or None if one is not known."""
    if type(order) not in lexicon.kinds:
        return None
    if (
        isinstance(order, MakeOffer)
        and not order.price
        and (rp := RP.fullmatch(", ".join(order.goods)))
    ):
        return campaign.Give(int(rp[1]), order.faction)  # There is one way to give RP.
    try:
        spelt = {
            field: _spelt(order, field, kind, value, lexicon)
            for field, kind in fields_of(type(order)).items()
            if (value := getattr(order, field))
        }
    except _Unknown:
        return None
    return replace(order, **spelt)


def _spelt(order: Order, field: str, kind: str, value: Any, lexicon: Lexicon) -> Any:
    if isinstance(order, battle.Cancel) and field == "system":
        return None if value.lower() in SMALL_WORDS else value
    if kind == "move":
        return in_order(value)
    if kind == "ships" or (field == "fleet" and isinstance(order, campaign.NameFleet)):
        return _ships(order, value, lexicon)
    return _in_game(order, field, kind, value, lexicon) if lexicon.in_game else value


def _in_game(order: Order, field: str, kind: str, value: Any, lexicon: Lexicon) -> Any:
    if field == "via":
        return tuple(_place(stop, lexicon) for stop in value)
    if kind == "item":
        return tuple(_goods(item, lexicon) for item in value)
    if kind == "place":
        return _place(value, lexicon)
    if kind == "lot":
        return tuple((count, _known(name, list(lexicon.catalogue))) for count, name in value)
    if field == "design":
        return _known(value, list(lexicon.catalogue))
    if isinstance(order, enquiries.AskFleet | enquiries.AskShip):
        ships = [name for ship in lexicon.ships for name in (ship.id, ship.name)]
        return _known(value, list(lexicon.fleets) if field == "fleet" else ships)
    if field == "fleet":
        return next(iter(matches(value, lexicon.fleets)), value)
    for party in value.split("+") if kind in ("tag", "parties") and field != "tag" else ():
        _known(party, [*lexicon.factions, ALL, "MODERATOR"])
    return value


def _goods(item: str, lexicon: Lexicon) -> str:
    place = place_in(item)
    return quoted(_place(place, lexicon)) if place and not place.isdigit() else item


def _item(item: str, lexicon: Lexicon) -> str:
    if not (lot := new_ships(item)) or not lexicon.in_game:
        return item
    return str(lot._replace(design=_known(lot.design, list(lexicon.catalogue))))


def _ships(order: Order, name: Ships, lexicon: Lexicon) -> Any:
    if isinstance(name, tuple):
        return tuple(_item(item, lexicon) for item in name)
    if not lexicon.in_game:
        if name in SMALL_WORDS:
            raise _Unknown
        return name
    in_battle = isinstance(order, battle.BattleOrder)
    if name == ALL or (in_battle and name.upper() == lexicon.tag):
        return name
    if in_battle and not matches(name, lexicon.fleets):
        called = [ship.id for ship in lexicon.ships if matches(name, [ship.name])]
        if called:
            return tuple(called) if len(called) == 1 else name
    return _known(name, list(lexicon.fleets))


def _place(name: str, lexicon: Lexicon) -> str:
    if name.isdigit() and len(name) == 4:
        return name
    return _known(name, [lexicon.places[hex] for hex in lexicon.named(name, "place")])


def _known(typed: str, names: list[str]) -> str:
    """If it could be several names it is left as typed, for the rules to ask which."""
    if not (found := matches(typed, names)):
        raise _Unknown
    return found[0] if len(found) == 1 else typed
