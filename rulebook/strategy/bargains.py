"""Making offers and answering them (C46). An exchange happens whole, or not at all.

Each check takes a view, so that a refusal tells a faction only what it knows already.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import Refusal, find_name
from rulebook.strategy import diplomacy
from rulebook.strategy.control import look_around
from rulebook.strategy.events import Bargained, Event, Grievance, Noticed, OfferNews
from rulebook.strategy.handover import MAX_SHIPS, hand_over, lots_in
from rulebook.strategy.modes import mode_of
from rulebook.strategy.offers import Lot, Offer, Terms
from rulebook.strategy.state import Dealings, State
from rulebook.strategy.view import View, view, views
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

OFFERS_A_TURN, LONGEST_TRUCE = 10, 20
# An alliance is not made in the last turns, when it would only be a way to add up two scores.
_TOO_LATE_TO_ALLY = 5


class NewOffer(Struct, frozen=True, tag_field="input", tag="offer"):
    by: Tag
    to: Tag
    terms: Terms


class OfferAnswer(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="answer"):
    """An offer that `to` made is accepted or declined, or one that `by` made is withdrawn."""

    by: Tag
    to: Tag
    number: int
    answer: Literal["accepted", "declined", "withdrawn"]
    why: Grievance | None = None  # only the computer says


Bargaining = NewOffer | OfferAnswer


def check_offer(known: View, to: Tag, terms: Terms) -> tuple[Lot, ...]:
    """Gives the ships that would go. Raises `Refusal`."""
    own, options = known.faction, known.options
    find_name(to, (banner.tag for banner in known.factions), "faction")
    if to == own.tag:
        raise Refusal(f"{to} is your own faction")
    if terms == Terms():
        raise Refusal("that offer has nothing in it")
    if not options.bargains and terms != Terms(alliance=True):
        raise Refusal("this campaign is played without bargains, so nothing can be traded")
    if (terms.gives.rp or terms.asks.rp) and not mode_of(options).has_economy:
        raise Refusal("a resource-free campaign has no RP")
    if own.offers_sent >= OFFERS_A_TURN:
        raise Refusal(f"you may make {OFFERS_A_TURN} offers a turn, and have made them")
    if max(len(terms.gives.ships), len(terms.asks.ships)) > MAX_SHIPS:
        raise Refusal(f"an offer may name {MAX_SHIPS} ships on each side")
    for id in (id for id in terms.asks.ships if not id.startswith(f"{to}-")):
        raise Refusal(f"{id} is not a ship of {to}'s")
    for hex in filter(known.holds, terms.asks.systems):
        raise Refusal(f"{known.place_name(hex)} is yours already")
    _check_pact(known, to, terms)
    return lots_in(known, terms.gives, to)


def _check_pact(known: View, other: Tag, terms: Terms) -> None:
    if terms.truce > LONGEST_TRUCE:
        raise Refusal(f"a truce may bind for {LONGEST_TRUCE} turns at the most")
    if terms.truce and (terms.alliance or other in known.allies):
        raise Refusal("allies are always in truce, so they need none for a set time")
    if terms.alliance:
        _check_alliance(known, other)
    elif not terms.truce and other not in known.faction.partners:
        raise Refusal(
            f"you have no truce with {other}. Make one first, or make one part of the offer"
        )


def _check_alliance(known: View, other: Tag) -> None:
    pair = (known.faction.tag, other)
    if not known.options.alliances:
        raise Refusal("in this campaign no alliance can be made in play")
    for banner in (banner for banner in known.factions if banner.tag in pair and banner.team):
        raise Refusal(f"{banner.tag} is on a team already, and an alliance is of two factions")
    if all(banner.tag in pair or banner.resigned for banner in known.factions):
        raise Refusal("an alliance would leave you with nobody to fight")
    if known.turn > known.options.max_turns - _TOO_LATE_TO_ALLY:
        raise Refusal(f"no alliance can be made in the last {_TOO_LATE_TO_ALLY} turns")


def find_offer(known: View, by: Tag, to: Tag, number: int) -> Offer:
    own, other = known.faction.tag, to if by == known.faction.tag else by
    find_name(other, (banner.tag for banner in known.factions), "faction")
    open = {each.number: each for each in known.faction.offers if (each.by, each.to) == (by, to)}
    if number not in open:
        whose = f"to {to}" if by == own else f"from {by}"
        others = f". Those open are numbered {listed(map(str, open))}" if open else ""
        raise Refusal(f"no offer {number} {whose} is open{others}")
    return open[number]


def check_acceptance(known: View, offer: Offer) -> tuple[Lot, ...]:
    """Gives the ships that the faction would hand over. Raises `Refusal`."""
    terms = offer.terms
    if terms.moves_pieces and known.phase != "orders":
        raise Refusal("ships and systems change hands only once the turn has opened")
    _check_pact(known, offer.by, terms)
    return lots_in(known, terms.asks, offer.by)


def bargain(state: State, input: Bargaining, dice: Dice) -> list[Event]:
    if isinstance(input, NewOffer):
        return _make_offer(state, input, dice)
    known = view(state, input.by)
    by, to = (input.by, input.to) if input.answer == "withdrawn" else (input.to, input.by)
    offer = find_offer(known, by, to, input.number)
    state.offers.remove(offer)
    if input.answer != "accepted":
        return _tell(offer, input.answer, input.why)
    lots = check_acceptance(known, offer)
    if not _can_be_kept(state, offer):
        return _tell(offer, "void")
    return _strike(state, offer.paid_with(lots), dice)


def lapse_offers(state: State) -> list[Event]:
    """As a turn opens."""
    for faction in state.factions.values():
        faction.offers_sent = 0
    lapsed = [offer for offer in state.offers if offer.last_turn < state.turn]
    state.offers = [offer for offer in state.offers if offer.last_turn >= state.turn]
    return [event for offer in lapsed for event in _tell(offer, "lapsed")]


def _make_offer(state: State, made: NewOffer, dice: Dice) -> list[Event]:
    lots = check_offer(view(state, made.by), made.to, made.terms)
    faction = state.factions[made.by]
    dealings = faction.dealings or {}
    past = dealings.get(made.to, Dealings())
    faction.dealings = dealings | {made.to: replace(past, offers=past.offers + 1)}
    faction.offers_sent += 1
    terms = replace(made.terms, gives=made.terms.gives.of(lots))
    offer = Offer(made.by, made.to, past.offers + 1, terms, state.turn + 1, lots)
    if terms.needs_no_answer:
        return _strike(state, offer, dice)
    state.offers.append(offer)
    return _tell(offer, "offered")


def _can_be_kept(state: State, offer: Offer) -> bool:
    """Its maker must still have all that was offered, just as it was described."""
    is_out = state.factions[offer.by].out or state.factions[offer.to].out
    if is_out and (offer.terms.moves_pieces or offer.terms.alliance):
        return False  # Anything else goes through, and so does not tell who is out.
    try:
        return lots_in(view(state, offer.by), offer.terms.gives, offer.to) == offer.lots
    except Refusal:
        return False


def _strike(state: State, offer: Offer, dice: Dice) -> list[Event]:
    before, terms = views(state), offer.terms
    events = _tell(offer, "struck")
    if terms.truce:
        diplomacy.bind(state, offer.by, offer.to, terms.truce)
    events += hand_over(state, offer.by, offer.to, terms.gives, dice)
    events += hand_over(state, offer.to, offer.by, terms.asks, dice)
    if terms.alliance:
        events += diplomacy.ally(state, offer.by, offer.to)
    mode_of(state.options).size_new_fleets(state)
    look_around(state)
    told = {event.audience for event in events}
    onlookers = (tag for tag, now in views(state).items() if now != before[tag] and tag not in told)
    return events + [Noticed(tag, None) for tag in onlookers]


def _tell(offer: Offer, news: OfferNews, why: Grievance | None = None) -> list[Event]:
    return [Bargained(audience, None, news, offer, why) for audience in (offer.by, offer.to)]
