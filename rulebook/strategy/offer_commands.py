"""A bargaining command as an input to the rules, with its names looked up (C46)."""

from msgspec.structs import replace

from rulebook.orders import bargains as commands
from rulebook.orders.bargains import ALLIANCE, MAPS, NOTHING, RP, TRUCE, BargainCommand, place_in
from rulebook.orders.names import Refusal, find_name
from rulebook.strategy.bargains import (
    Bargaining,
    NewOffer,
    OfferAnswer,
    check_acceptance,
    check_offer,
    find_offer,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.offers import Goods, Offer, Terms
from rulebook.strategy.view import View
from rulebook.terms import ShipId


def checked_input(known: View, command: BargainCommand) -> tuple[Bargaining, Offer]:
    """With the offer, which names every ship that the faction would give. Raises `Refusal`."""
    own, other = known.faction.tag, command.faction
    if isinstance(command, commands.Offering):
        terms = _terms(known, command)
        lots = check_offer(known, other, terms)
        offer = Offer(
            own, other, 0, replace(terms, gives=terms.gives.of(lots)), known.turn + 1, lots
        )
        return NewOffer(own, other, terms), offer
    if isinstance(command, commands.WithdrawOffer):
        offer = find_offer(known, own, other, command.number)
        return OfferAnswer(own, other, offer.number, "withdrawn"), offer
    offer = find_offer(known, other, own, command.number)
    if isinstance(command, commands.DeclineOffer):
        return OfferAnswer(own, other, offer.number, "declined"), offer
    whole = offer.paid_with(check_acceptance(known, offer))
    return OfferAnswer(own, other, offer.number, "accepted"), whole


def _terms(known: View, command: commands.Offering) -> Terms:
    match command:
        case commands.OfferAlliance():
            return Terms(alliance=True)
        case commands.ShareMaps():
            return Terms(Goods(maps=True))
        case commands.OfferTruce(turns=turns):
            return Terms(truce=turns)
    items = (*command.goods, *command.price)
    truces = [int(found[1]) for found in map(TRUCE.fullmatch, items) if found]
    gives, asks = _goods(known, command.goods), _goods(known, command.price)
    return Terms(gives, asks, max(truces, default=0), ALLIANCE in items)


def _goods(known: View, items: tuple[str, ...]) -> Goods:
    rp, ships, systems = 0, list[ShipId](), list[Hex]()
    for item in items:
        if found := RP.fullmatch(item):
            rp += int(found[1])
        elif place := place_in(item):
            systems.append(_system(known, place))
        elif not (TRUCE.fullmatch(item) or item in (MAPS, ALLIANCE, NOTHING)):
            ships.append(ShipId(item))
    return Goods(rp, tuple(dict.fromkeys(ships)), tuple(dict.fromkeys(systems)), MAPS in items)


def _system(known: View, place: str) -> Hex:
    if not place.isdigit():
        return known.hex_called[find_name(place, known.hex_called, "system")]
    # A bare sum of money must never be taken for a hex that happens to hold a system.
    raise Refusal(f'write "{int(place)} RP" for money, or a system\'s name')
