"""What the computer makes of an offer (C46).

It counts only what it is sure to keep, at less than the giver could get for it elsewhere, and asks
more for anything of its own than that can bring. So trading to and fro only costs the trader.
"""

from computer.campaign.admiral import Level
from computer.campaign.diplomacy import ENDGAME, TERM, Counsel
from computer.campaign.rivals import rp_of
from rulebook.orders.names import Refusal
from rulebook.ships.classes import WARSHIP_CLASSES
from rulebook.strategy.bargains import OfferAnswer, check_acceptance
from rulebook.strategy.events import Grievance
from rulebook.strategy.offers import Goods, Lot, Offer
from rulebook.strategy.view import View

_SHIP_SHARE = 50  # per cent of its points, which is the most that it allows for a rival's ship
_SYSTEM_SHARE = 0.75  # of the income that a system is sure to bring it
_MARKUP = 1.5  # on its own ships, and on the income that it gives up
_LEAST_TURNS = 10  # of income, for a system of its own
_SURE_TURNS = 3  # of income, which is the most that it counts on from a rival's system
_LEAST_TERM = 3  # in place of an open-ended truce. Less would break that, and escape the blame
_MAPS = 300
_LEAST_TRIBUTE = 50  # a turn, for a truce that it does not want


def answer_offer(view: View, offer: Offer, level: Level) -> OfferAnswer:
    why = _objection(view, offer, level)
    return OfferAnswer(offer.to, offer.by, offer.number, "declined" if why else "accepted", why)


def _objection(view: View, offer: Offer, level: Level) -> Grievance | None:
    """Whatever depends on its treasury, its yards or what it holds is put down to the price."""
    terms = offer.terms
    if level == "caretaker":
        return "priceless" if terms.asks or terms.alliance else None
    counsel = Counsel(view)
    why = None if offer.by in view.allies else counsel.against_making(offer.by)
    if objection := _on_principle(view, offer, counsel, why):
        return objection
    try:
        cost = _price_of(view, terms.asks, check_acceptance(view, offer))
    except Refusal:
        return "price"
    if terms.truce and why:
        cost += terms.truce * max(_LEAST_TRIBUTE, counsel.rivals.by_tag[offer.by].spoils)
    # RP for RP would be a free way to measure its treasury.
    can_pay = 2 * terms.asks.rp <= view.faction.treasury and not (terms.asks.rp and terms.gives.rp)
    is_vital = any(view.system_at[h].yard or h == view.faction.home for h in terms.asks.systems)
    pays = can_pay and not is_vital and _worth_of(view, offer, counsel) >= cost
    return None if pays else "price"


def _on_principle(
    view: View, offer: Offer, counsel: Counsel, why: Grievance | None
) -> Grievance | None:
    """What no price would change. `why` is what it has against a truce."""
    terms, own = offer.terms, view.faction
    if why in ("betrayal", "leader") and (terms.asks or terms.truce or terms.alliance):
        return why
    if terms.alliance and (why or not counsel.needs_an_ally(offer.by)):
        return why or "no gain"
    # Near the end, RP are worth nothing and systems everything.
    if terms.asks.systems and (counsel.is_endgame or view.dominion):
        return "priceless"
    if not terms.truce:
        return None
    if why == "trespass":
        return why
    is_open_ended = offer.by in own.partners and offer.by not in own.truces_until
    is_a_way_out = is_open_ended and terms.truce < _LEAST_TERM
    is_too_long = view.turn + terms.truce > view.options.max_turns + 1 - ENDGAME or (
        not why and terms.truce > TERM
    )
    return "no gain" if is_a_way_out or is_too_long else None


def _price_of(view: View, goods: Goods, lots: tuple[Lot, ...]) -> float:
    turns = max(_LEAST_TURNS, view.options.max_turns - view.turn)
    income = sum(rp_of(view.system_at[hex]) for hex in goods.systems)
    ships = sum(lot.points for lot in lots)
    return goods.rp + _MARKUP * (ships + turns * income) + _MAPS * goods.maps


def _worth_of(view: View, offer: Offer, counsel: Counsel) -> float:
    terms, options, own = offer.terms, view.options, view.faction
    held = [system.hex for system in view.systems if view.holds(system.hex)]
    near = {*held, *(hex for each in held for hex in view.neighbours[each])}
    # A seller can take a system back as soon as no truce binds it.
    bound_until = max(own.truces_until.get(offer.by, view.turn), view.turn + terms.truce - 1)
    turns = min(bound_until - view.turn + 1, options.max_turns - view.turn, _SURE_TURNS)
    # And so can the seller's friends at any time, to sell it again.
    has_team = any(banner.team for banner in view.factions if banner.tag == offer.by)
    safe = set() if has_team else near.difference(own.acquired)
    income = sum(view.system_at[hex].rp or 0 for hex in terms.gives.systems if hex in safe)
    share = min(_SHIP_SHARE, options.scrap_pays, options.prizes_pay) / 100
    useful = (lot for lot in offer.lots if lot.ship_class in WARSHIP_CLASSES and lot.jumps)
    ships = sum(lot.points for lot in useful if lot.sound and lot.hex in near)
    maps = _MAPS * (terms.gives.maps and terms.asks.maps and bool(counsel.rivals.leader))
    return terms.gives.rp + _SYSTEM_SHARE * income * max(0, turns) + share * ships + maps
