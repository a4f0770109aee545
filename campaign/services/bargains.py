"""Offers between factions (C46): obeying the commands, and laying the open ones out."""

from typing import NamedTuple

from campaign.models import Faction
from campaign.services.access import computer_level, faction_tagged, report_for
from campaign.services.records import play_aside
from computer.campaign.haggling import answer_offer
from rulebook.orders.bargains import (
    AcceptOffer,
    BargainCommand,
    DeclineOffer,
    Offering,
    WithdrawOffer,
)
from rulebook.orders.names import Refusal
from rulebook.strategy.events import Bargained
from rulebook.strategy.offer_commands import checked_input
from rulebook.strategy.offers import Offer
from rulebook.strategy.report import sentences_for
from rulebook.strategy.view import View


class OpenOffer(NamedTuple):
    offer: Offer
    title: str
    terms: str  # with every ship that the reader would give
    obstacle: str  # why the reader cannot accept it now, if they cannot
    answers: dict[str, str]  # commands, by label


def obey(faction: Faction, command: BargainCommand, *, act: bool) -> list[str]:
    """Raises `Refusal`. The computer answers an offer at once."""
    campaign, known = faction.campaign, report_for(faction).view
    input, offer = checked_input(known, command)
    is_binding = isinstance(command, Offering | AcceptOffer)
    own = offer.terms.gives if offer.by == faction.tag else offer.terms.asks
    if is_binding and faction.has_stand_in and (own.systems or offer.terms.alliance):
        raise Refusal("a stand-in cannot give a system away, or make an alliance")
    if not act:
        return [f"{command}: {offer.text(faction.tag, known.place_name)}"] if is_binding else []
    events = play_aside(campaign, input)
    rival = faction_tagged(campaign, command.faction)
    made = next((e.offer for e in events if isinstance(e, Bargained) and e.news == "offered"), None)
    if made and rival.seat.is_computer:
        its_view = report_for(rival).view
        level = computer_level(rival, its_view.has_resigned)
        events += play_aside(campaign, answer_offer(its_view, made, level), for_tag=faction.tag)
    return list(dict.fromkeys(sentences_for(known, events)))


def open_offers(view: View) -> list[OpenOffer]:
    """Those that wait for the reader come first."""
    offers = sorted(view.faction.offers, key=lambda offer: offer.by == view.faction.tag)
    return [_laid_out(view, offer) for offer in offers]


def _laid_out(view: View, offer: Offer) -> OpenOffer:
    own, number = view.faction.tag, offer.number
    if offer.by == own:
        answers = {"Take it back": str(WithdrawOffer(number, offer.to))}
        title = f"Your offer {number} to {offer.to}"
        return OpenOffer(offer, title, offer.text(own, view.place_name), "", answers)
    accepting, whole, obstacle = AcceptOffer(number, offer.by), offer, ""
    try:
        _, whole = checked_input(view, accepting)
    except Refusal as refusal:
        obstacle = f"You cannot accept it now: {refusal}."
    answers = {} if obstacle else {"Accept": str(accepting)}
    answers["Decline"] = str(DeclineOffer(number, offer.by))
    title = f"Offer {number} from {offer.by}"
    return OpenOffer(offer, title, whole.text(own, view.place_name), obstacle, answers)
