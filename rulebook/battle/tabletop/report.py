"""A tabletop result in words, and as a battle's report (C26)."""

from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.pieces import Status
from rulebook.battle.tabletop.results import TableResult, boarders_lost
from rulebook.battle.tabletop.set_up import Entrant, entrants
from rulebook.battle.views.report import BattleReport, ShipReport, SideReport
from rulebook.orders.tabletop import ShipResult

_STATUSES: dict[str, Status] = {
    "stayed": "active",
    "destroyed": "destroyed",
    "fled": "jumped",
    "struck": "struck",
    "taken": "struck",
}


def changes(entrant: Entrant, ship: ShipResult) -> list[str]:
    """What the battle did to a ship, in words that give away nothing else about it."""
    before = entrant.before
    if ship.fate == "destroyed":
        return ["destroyed"]
    consumed = (ship.consumed or 0) - (before.consumed or 0)
    losses = {
        "hull": (before.hull or 0) - (ship.hull or 0) - consumed,
        "biomass": consumed,
        "armour": (before.armour or 0) - (ship.armour or 0),
        "boarding factor(s)": boarders_lost(entrant, ship),
        "fighter(s)": sum(before.fighters or ()) - sum(ship.fighters or ()),
        "shot(s)": sum(before.ammunition or ()) - sum(ship.ammunition or ()),
        "system(s)": len(set(ship.systems_lost or ()) - set(before.systems_lost or ())),
    }
    words: list[str] = [ship.fate] if ship.fate != "stayed" else []
    for what, count in losses.items():
        verb = "used" if what in ("shot(s)", "biomass") else "lost"
        if count:
            words.append(f"{verb} {count} {what.replace('(s)', '' if count == 1 else 's')}")
    states = {"ok": "mended", "half": "at half thrust", "out": "out"}
    for name, now, then in (("drive", ship.drive, before.drive), ("FTL", ship.ftl, before.ftl)):
        if now and now != then:
            words.append(f"{name} {states[now]}")
    return words


def table_report(engagement: Engagement, result: TableResult) -> BattleReport:
    """The usual report, with no log and no damage dealt, since the server rolled no dice."""
    known, sides = entrants(engagement), []
    for force in engagement.forces:
        own = [(known[s.ship], s) for s in result.ships if known[s.ship].side == force.tag]
        fighters = sum(sum(e.before.fighters or ()) - sum(s.fighters or ()) for e, s in own)
        holds = force.tag in result.holders
        gone = ("destroyed",) if holds else ("destroyed", "struck", "taken")
        lost = sum(ship.fate in gone for _, ship in own)
        ships = [_ship_report(*each) for each in own]
        sides.append(SideReport(force.tag, holds, lost, fighters, 0, ships))
    return BattleReport(0, "tabletop", result.holders, sides, [])


def _ship_report(entrant: Entrant, ship: ShipResult) -> ShipReport:
    return ShipReport(
        id=ship.ship,
        name=entrant.name,
        design=entrant.design,
        status=_STATUSES[ship.fate],
        hull=ship.hull or 0,
        full_hull=entrant.full_hull,
        armour_lost=(entrant.before.armour or 0) - (ship.armour or 0),
        hull_lost=(entrant.before.hull or 0) - (ship.hull or 0),
        damage_rolled=0,
        kills=(),
        whereabouts=ship.fate,
    )
