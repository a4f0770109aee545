"""One turn's orders for a faction, from its view alone."""

from typing import Literal

from computer.campaign.cadet import Cadet
from computer.campaign.deployment import deploy
from computer.campaign.fleet_command import FleetCommand
from computer.campaign.forces import Forces
from computer.campaign.grand_fleet import GrandFleet
from computer.campaign.purchases import Purchases
from computer.campaign.situation import Situation
from rulebook.dice import KeyedDice
from rulebook.orders.campaign import CampaignOrder, Hold
from rulebook.orders.parser import Line, canonical
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.view import View
from rulebook.strategy.waiting_designs import sparing_waiting

Level = Literal["cadet", "admiral", "caretaker"]
"""A caretaker minds a player's faction: it builds, holds, and takes only empty systems."""


def campaign_orders(view: View, level: Level = "admiral", *, roving: bool = True) -> str:
    """The same view always gets the same orders. If not `roving`, ships keep to systems."""
    dice = KeyedDice.from_seed((view.faction.tag, view.faction.home, view.turn))
    situation = Situation(
        sparing_waiting(view), peaceable=level == "caretaker", roving=roving and level == "admiral"
    )
    if not situation.catalogue.warships:
        return ""  # It is caretaker of a faction that can build nothing that it knows how to use.
    if view.options.resource_free:
        command = FleetCommand if level == "cadet" else GrandFleet
        wanted = command(situation, dice).give_orders()
    elif level == "cadet":
        wanted = Cadet(situation, dice).give_orders()
    else:
        wanted = _deploy_and_spend(situation, dice)
    # It plans afresh each turn, so routes left by a player before it are given up.
    holds = [Hold(tuple(ship.id for ship in fleet.ships)) for fleet in view.fleets if fleet.route]
    orders: list[CampaignOrder] = [*holds, *wanted]
    # As a player would, it puts its orders through the check and sends those that pass.
    draft = plan(view, [Line(number, order) for number, order in enumerate(orders, 1)], dice)
    return canonical(line.order for line in draft.accepted)


def _deploy_and_spend(situation: Situation, dice: KeyedDice) -> list[CampaignOrder]:
    forces = Forces(situation)
    purchases = Purchases(forces, dice)
    if situation.view.turn == 0:
        purchases.open_campaign()
    else:
        deploy(forces)
        purchases.spend()
    return [*forces.orders, *purchases.orders]
