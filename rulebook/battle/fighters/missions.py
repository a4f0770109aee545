"""Fighter missions: the orders, and what a group makes of its own."""

from collections.abc import Iterator

from rulebook.battle.engine.fighter_types import TYPES, can_attack_ships, can_fight
from rulebook.battle.engine.order_rules import ANY_STAGE, WARNINGS, Draft, order_rule
from rulebook.battle.engine.sight import body_between
from rulebook.battle.engine.terrain import name_of
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import shown
from rulebook.battle.model.pieces import Group
from rulebook.battle.weapons.needle_beam import vet_needle_target
from rulebook.orders.battle import Attack, Escort, Fly, Launch, Recall
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import LandGroups

Mission = Attack | Escort | Recall | Fly

ENEMY_ACE = "ACE"


def mission_of(group: Group, book: OrderBook) -> Mission | None:
    return next((order for order in book.given_to(group.id) if isinstance(order, Mission)), None)


def heading_home(group: Group, book: OrderBook) -> bool:
    """It was recalled, or has nothing left to fight with."""
    mission = mission_of(group, book)
    spent = not group.armed and not isinstance(mission, Escort | Fly)
    if book.find(group.id, LandGroups):
        return False
    return isinstance(mission, Recall) or not can_fight(group) or spent


@order_rule(Attack, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_attack(draft: Draft, group: Group, order: Attack) -> None:
    if group.broken:
        raise Refusal(f"{group.id} is broken, and will attack no more")
    if order.system and group.pilots != "ace":
        raise Refusal(f"{group.id} has no ace")
    if quarry := draft.view.group_by_id.get(order.target):
        if not draft.view.hostile(group.side, quarry.side):
            raise Refusal(f"{quarry.id} is not an enemy")
        if not quarry.flying:
            raise Refusal(f"{quarry.id} is not in flight")
        if order.system and (order.system != ENEMY_ACE or quarry.pilots != "ace"):
            raise Refusal("against fighters, an ace can single out only another: write ACE ACE")
        return
    target = draft.enemy(order.target)
    if TYPES[group.kind].against_ships is None:
        raise Refusal(f"{group.id} are {group.kind}s, which cannot attack ships")
    if order.system:
        vet_needle_target(target, order.system)


@order_rule(Escort, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_escort(draft: Draft, group: Group, order: Escort) -> None:
    draft.friend(order.target)


@order_rule(Recall, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_recall(draft: Draft, group: Group, order: Recall) -> None:
    """A group that is aboard stays there."""


@order_rule(Fly, "mission", given_to="group", stages=ANY_STAGE, standing=True)
def vet_fly(draft: Draft, group: Group, order: Fly) -> None:
    if draft.view.table and not draft.view.table.holds(order.point):
        raise Refusal(f"{shown(order.point)} is off the table")


@WARNINGS.add()
def idle_groups(draft: Draft) -> Iterator[str]:
    for group in draft.view.groups:
        mission = mission_of(group, draft.book)
        if mission is None or isinstance(mission, Recall) or draft.stage == "fire":
            continue
        body = isinstance(mission, Fly) and body_between(draft.view, mission.point, mission.point)
        if body:
            yield f"{group.id} is sent inside {name_of(body)}, and will stop at its surface"
        if group.status == "aboard" and not draft.book.find(group.id, Launch):
            yield f"{group.id} has a mission, but stays aboard until you LAUNCH it"
        attacking = isinstance(mission, Attack) and mission.target in draft.view.ship_by_id
        if group.flying and attacking and not can_attack_ships(group):
            yield f"{group.id} must land and rearm before it can attack"
