"""A battle in words and totals, drawn from one viewer's events and last view."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rulebook.battle.engine.looks import ATTACKS
from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.events import (
    Damaged,
    Destroyed,
    Event,
    FightersLost,
    Fired,
    GroupMoved,
    MarkerMoved,
    Moved,
    TurnBegan,
    of_one_force,
)
from rulebook.battle.model.pieces import Known, Ship, Status
from rulebook.battle.model.state import Ending, Scene, View
from rulebook.battle.views.citations import rule_of
from rulebook.battle.views.summary import Summary, owner_of, summary
from rulebook.terms import ShipId, Tag


class Line(Struct, frozen=True):
    event: str  # its type's tag, such as "moved" or "destroyed"
    phase: str
    text: str
    dice: tuple[int, ...]
    rule: str = ""  # the id of the one to read about it
    first_die: str = ""  # what it was rolled for, if the rest are for damage and it is not


class TurnReport(Struct, frozen=True):
    turn: int  # 0 is the deployment
    lines: list[Line]


class ShipReport(Struct, frozen=True):
    id: ShipId
    name: str
    design: str
    status: Status
    hull: int | None  # boxes left, if the viewer knows
    full_hull: int
    armour_lost: int
    hull_lost: int
    damage_rolled: int  # by its own weapons, fighters and missiles
    kills: tuple[str, ...]
    taken_by: str | None = None  # if it is a prize
    whereabouts: str = ""  # `status` in words


class SideReport(Struct, frozen=True):
    tag: Tag
    holds_field: bool
    ships_lost: int
    fighters_lost: int
    damage_rolled: int
    ships: list[ShipReport]  # those that it brought


class BattleReport(Struct, frozen=True):
    turns: int
    ending: Ending | Literal["tabletop"] | None
    holders: tuple[Tag, ...]
    sides: list[SideReport]
    log: list[TurnReport]
    summary: Summary | None = None  # unless it was fought on the tabletop


def sentence(event: Event, view: Scene) -> str:
    """Without its dice, which are in `event.dice`."""

    def name(piece: str) -> str:
        if ship := view.ship_by_id.get(piece):
            return ship.id if ship.name == ship.id else f"{ship.name} ({ship.id})"
        return f"group {piece}" if piece in view.group_by_id else piece

    words = event.words(name)
    return words[0].upper() + words[1:] + ("" if words.endswith("?") else ".")


def first_die(event: Event) -> str:
    look = ATTACKS.get(event.weapon) if isinstance(event, Fired) else None
    return look.first_die if look else ""


def dice_in_words(dice: tuple[int, ...], first: str) -> str:
    faces = [str(face) for face in dice]
    if not (first and faces):
        return " ".join(faces)
    damage = f", damage {' '.join(faces[1:])}" if faces[1:] else ""
    return f"{first} {faces[0]}{damage}"


def log(events: Iterable[Event], view: Scene) -> list[TurnReport]:
    turns: dict[int, list[Line]] = {}
    for event in events:
        if not isinstance(event, TurnBegan):
            line = Line(
                str(event.__struct_config__.tag),
                event.phase,
                sentence(event, view),
                event.dice,
                rule_of(event),
                first_die(event),
            )
            turns.setdefault(event.turn, []).append(line)
    return [TurnReport(turn, lines) for turn, lines in turns.items()]


def dice_lines(events: Iterable[Event]) -> list[str]:
    """Each event but the moves, with its dice. Ships go by their ids, as in letters and orders."""
    lines = []
    for event in events:
        if event.dice or not isinstance(event, Moved | GroupMoved | MarkerMoved | TurnBegan):
            words, dice = event.words(str), dice_in_words(event.dice, first_die(event))
            lines.append(f"{words[0].upper()}{words[1:]}." + (f" Dice: {dice}." if dice else ""))
    return lines


def report(view: View, events: list[Event]) -> BattleReport:
    tally = Tally(events)
    holders = view.result.holders if view.result else ()
    sides = []
    for tag in view.tags:
        ships = [tally.ship_report(view, ship) for ship in view.ships if owner_of(ship) == tag]
        own = {ship.id for ship in ships}
        sides.append(
            SideReport(
                tag=tag,
                holds_field=tag in holders,
                ships_lost=sum(ship.status == "destroyed" or bool(ship.taken_by) for ship in ships),
                fighters_lost=sum(n for carrier, n in tally.fighters.items() if carrier in own),
                damage_rolled=sum(ship.damage_rolled for ship in ships),
                ships=ships,
            )
        )
    ending = view.result.ending if view.result else None
    return BattleReport(view.turn, ending, holders, sides, log(events, view), summary(view))


class Tally:
    """What each ship dealt and took, by the events that it is given."""

    def __init__(self, events: Iterable[Event]) -> None:
        self.rolled, self.armour = Counter[str](), Counter[str]()
        self.hull, self.fighters = Counter[str](), Counter[str]()
        self.kills: dict[str, list[str]] = {}
        for event in events:
            match event:
                case Fired() if not event.is_mishap:
                    self.rolled[ship_of(event.source)] += event.damage
                case Damaged():
                    self.armour[event.ship] += event.armour
                    self.hull[event.ship] += event.hull
                case Destroyed() if not of_one_force(event.source, event.ship):
                    self.kills.setdefault(ship_of(event.source), []).append(event.ship)
                case FightersLost():
                    self.fighters[ship_of(event.group)] += event.lost

    def ship_report(self, view: Scene, ship: Ship) -> ShipReport:
        return ShipReport(
            id=ship.id,
            name=ship.name,
            design=ship.design.name,
            status=ship.status,
            hull=ship.hull if ship.known == Known.EVERYTHING else None,
            full_hull=ship.design.hull,
            armour_lost=self.armour[ship.id],
            hull_lost=self.hull[ship.id],
            damage_rolled=self.rolled[ship.id],
            kills=tuple(self.kills.get(ship.id, ())),
            taken_by=ship.side if ship.side != owner_of(ship) else None,
            whereabouts=whereabouts(view, ship),
        )


def ship_of(piece: str) -> str:
    """A group's id is its first carrier's with a letter added."""
    return piece[:-1] if piece[-1:].isalpha() else piece


def as_text(battle_report: BattleReport) -> str:
    lines = []
    for turn in battle_report.log:
        lines.append(f"Turn {turn.turn}" if turn.turn else "Deployment")
        for line in turn.lines:
            dice = f" [{dice_in_words(line.dice, line.first_die)}]" if line.dice else ""
            lines.append(f"  {line.text}{dice}")
    for side in battle_report.sides:
        field = ", holds the field" if side.holds_field else ""
        lines += ["", f"{side.tag}: lost {side.ships_lost} of {len(side.ships)}{field}"]
        for ship in side.ships:
            hull = "" if ship.hull is None else f", hull {ship.hull}/{ship.full_hull}"
            prize = f", taken by {ship.taken_by}" if ship.taken_by else ""
            lines.append(f"  {ship.id} {ship.name}: {ship.whereabouts}{hull}{prize}")
    return "\n".join(lines)
