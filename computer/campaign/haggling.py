"""What the computer makes of an offer (C46).

It counts only what it is sure to keep, at less than the giver could get for it elsewhere, and asks
more for anything of its own than that can bring. So no run of bargains leaves it worse off.
"""

from computer.campaign.admiral import Level
from computer.campaign.diplomacy import Counsel
from computer.campaign.rivals import rp_of
from rulebook.orders.names import Refusal
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.bargains import OfferAnswer, check_acceptance
from rulebook.strategy.events import Grievance
from rulebook.strategy.hexes import Hex
from rulebook.strategy.offers import Goods, Lot, Offer
from rulebook.strategy.view import View

_SHIP_SHARE = 50  # per cent of its points, which is the most that it allows for a rival's ship
_SYSTEM_SHARE = 0.75  # of the income that a system is sure to bring it
_MARKUP = 1.5  # on its own ships, and on the income that it gives up
_LEAST_TURNS = 10  # of income, for a system of its own
_MAPS = 300
_LEAST_TRIBUTE = 50  # a turn, for a truce that it does not want


def answer_offer(view: View, offer: Offer, level: Level) -> OfferAnswer:
    why = _objection(view, offer, level)
    return OfferAnswer(offer.to, offer.by, offer.number, "declined" if why else "accepted", why)


def _objection(view: View, offer: Offer, level: Level) -> Grievance | None:
    """It gives one reason for being short of RP and for a bad price, so as to hide its treasury."""
    terms, counsel = offer.terms, Counsel(view)
    if level == "caretaker":
        return "priceless" if terms.asks or terms.alliance else None
    why = None if offer.by in view.allies else counsel.against_making(offer.by)
    if why in ("betrayal", "leader") and (terms.asks or terms.truce or terms.alliance):
        return why
    if terms.alliance and (why or not counsel.needs_an_ally(offer.by)):
        return why or "no gain"
    if any(_is_priceless(view, counsel, hex) for hex in terms.asks.systems):
        return "priceless"
    try:
        lots = check_acceptance(view, offer)
    except Refusal:
        return "price"
    cost = _price_of(view, terms.asks, lots)
    if terms.truce and why:
        if why == "trespass" or counsel.is_endgame:
            return why
        cost += terms.truce * max(_LEAST_TRIBUTE, counsel.rivals.by_tag[offer.by].spoils)
    elif terms.truce and view.turn + terms.truce > counsel.last_turn_of_peace:
        return "no gain"
    can_pay = 2 * terms.asks.rp <= view.faction.treasury
    return None if can_pay and not view.faction.out and _worth_of(view, offer) >= cost else "price"


def _is_priceless(view: View, counsel: Counsel, hex: Hex) -> bool:
    """Near the end, RP are worth nothing and systems everything."""
    has_yard = view.holds(hex) and view.system_at[hex].yard
    return counsel.is_endgame or has_yard or hex == view.faction.home or bool(view.dominion)


def _price_of(view: View, goods: Goods, lots: tuple[Lot, ...]) -> float:
    turns = max(_LEAST_TURNS, view.options.max_turns - view.turn)
    income = sum(rp_of(view.system_at[hex]) for hex in goods.systems)
    ships = sum(lot.points for lot in lots)
    return goods.rp + _MARKUP * (ships + turns * income) + _MAPS * goods.maps


def _worth_of(view: View, offer: Offer) -> float:
    terms, options, own = offer.terms, view.options, view.faction
    held = [system.hex for system in view.systems if view.holds(system.hex)]
    near = {*held, *(hex for each in held for hex in view.neighbours[each])}
    # A seller can take a system back as soon as no truce binds it.
    bound_until = max(own.truces_until.get(offer.by, view.turn), view.turn + terms.truce - 1)
    turns = min(bound_until, options.max_turns - 1) - view.turn + 1
    income = sum(view.system_at[hex].rp or 0 for hex in terms.gives.systems if hex in near)
    share = min(_SHIP_SHARE, options.scrap_pays, options.prizes_pay) / 100
    useful = (lot for lot in offer.lots if lot.ship_class in WARSHIP_CLASSES and lot.jumps)
    ships = sum(lot.points for lot in useful if lot.sound and lot.hex in near)
    maps = _MAPS * (terms.gives.maps and terms.asks.maps and bool(Counsel(view).rivals.leader))
    return terms.gives.rp + _SYSTEM_SHARE * income * max(0, turns) + share * ships + maps
