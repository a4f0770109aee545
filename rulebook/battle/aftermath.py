"""What a finished battle hands back (C29, C30)."""

from string import ascii_uppercase

from rulebook.battle.boarding.cripples import can_retreat
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.engagement import Fate, Outcome, ShipOutcome
from rulebook.battle.model.pieces import DRIVE, FTL, Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.systems.hangar import bays, groups_aboard
from rulebook.ships.condition import Condition, Damage, FighterGroup
from rulebook.terms import Tag


def outcome(battle: BattleState) -> Outcome:
    if battle.result is None:
        raise ValueError("the battle is not over")
    holders = battle.result.holders
    ships = tuple(_ship_outcome(battle, ship, holders) for ship in battle.ships if not ship.neutral)
    return Outcome(holders, battle.turn, ships, sum(each.worth for each in battle.terrain))


def _ship_outcome(battle: BattleState, ship: Ship, holders: tuple[Tag, ...]) -> ShipOutcome:
    fate = _fate(battle, ship, holders)
    captor = ship.side if fate == "surrendered" else None
    return ShipOutcome(ship.id, fate, condition(battle, ship), captor)


def _fate(battle: BattleState, ship: Ship, holders: tuple[Tag, ...]) -> Fate:
    if ship.status in ("destroyed", "vanished"):
        return "destroyed"
    if not can(ship, "stay loyal"):
        return "deserted"
    if ship.owner or ship.status == "struck":
        return (
            "stranded" if not holders else "holding" if ship.owner == ship.side else "surrendered"
        )
    if ship.status == "stowed" and ship.host:
        return _fate(battle, battle.ship_by_id[ship.host], holders)
    if ship.status == "jumped":
        return "retreating"
    can_jump = can_retreat(ship)
    if CHARGED in ship.effects:
        return "retreating" if can_jump else "destroyed"
    if ship.side in holders:
        return "holding"
    return "retreating" if can_jump else "stranded"


def condition(battle: BattleState, ship: Ship) -> Condition:
    hits = {
        fitting.name: fitting.hits
        for fitting in ship.systems
        if fitting.hits and KINDS[fitting.type].hits_outlast_battle
    }
    damage = Damage(
        hull=ship.design.hull - ship.hull - ship.consumed,
        consumed=ship.consumed,
        armour=sum(ship.design.armour) - sum(ship.armour),
        drive_hits=hits.pop(DRIVE, 0),
        ftl_out=bool(hits.pop(FTL, 0)),
        knocked_out=tuple(hits),
        factors=ship.factors_lost,
    )
    return Condition(damage, dict(sorted(ship.spent.items())), _fighters(battle, ship))


def _fighters(battle: BattleState, ship: Ship) -> tuple[FighterGroup, ...]:
    """By bay. An empty bay keeps the kind that it began with, so that it can be refilled."""
    aboard = {group.bay: group for group in groups_aboard(battle, ship)}
    by_bay: list[FighterGroup | None] = []
    for letter, bay in zip(ascii_uppercase, bays(ship), strict=False):
        if group := aboard.get(bay.name):
            by_bay.append(FighterGroup(group.kind, group.strength))
        else:
            original = battle.group_by_id.get(ship.id + letter)
            by_bay.append(FighterGroup(original.kind, 0) if original else None)
    while by_bay and by_bay[-1] is None:
        by_bay.pop()
    return tuple(group or FighterGroup("standard", 0) for group in by_bay)
