"""Scenario files: a battle written out in TOML or JSON."""

from collections.abc import Iterator
from itertools import count
from string import ascii_lowercase
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from rulebook.battle.engine.kinds import KINDS
from rulebook.battle.model.engagement import (
    MAX_SHIPS,
    MAX_SIDES,
    Combatant,
    Engagement,
    Force,
    Placement,
    Tactics,
)
from rulebook.battle.model.features import Air, Ground, Sited
from rulebook.battle.model.options import BattleOptions, Movement
from rulebook.battle.muster import engagement_problems
from rulebook.errors import BadInput, until_too_many
from rulebook.files.documents import read_document
from rulebook.files.tables import read_table
from rulebook.orders.battle import BattleOrder
from rulebook.orders.names import MAX_NAME, did_you_mean
from rulebook.orders.parser import parse
from rulebook.orders.terms import plain_dashes
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.fleetlist import FleetList
from rulebook.ships.races import fitted_parts
from rulebook.ships.shiptable import design_from_table
from rulebook.ships.stock import navies, stock_design, stock_task_force
from rulebook.terms import NO_TAG, Place, ShipId, Stance, Tag, id_for

MAX_TERRAIN = 60

IdT = TypeVar("IdT", bound=str)
Bot = Literal["none", "cadet", "admiral"]
TurnNumber = Annotated[int, Meta(ge=1, le=200)]
Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Die = Annotated[int, Meta(ge=1, le=6)]
Drift = Annotated[float, Meta(ge=-100, le=100)]
Coordinate = Annotated[float, Meta(ge=-10_000, le=10_000)]


class Scenario(Struct, frozen=True):
    engagement: Engagement
    turns: int | None = None  # at which play stops as it stands
    bots: dict[Tag, Bot] = {}
    orders: dict[Tag, list[list[BattleOrder]]] = {}  # for each side, a list for each turn


class _File(Struct):
    sides: list[Any]
    turns: TurnNumber | None = None
    place: Place = "space"
    habitable: bool = True
    close: bool = False
    band: Die | None = None
    zone: Die | None = None
    phenomena: list[Name] = []
    terrain: list[Any] = []
    options: dict[str, Any] = {}
    defender: Tag | None = None


class _Terrain(Struct):
    kind: Name
    x: Coordinate
    y: Coordinate
    across: Annotated[float, Meta(ge=0.1, le=100)] | None = None
    drift_x: Drift = 0
    drift_y: Drift = 0
    air: Air = "vacuum"


class _Side(Struct):
    tag: Tag
    bot: Bot = "admiral"
    orders: list[list[str] | str] = []
    ships: list[Any] = []
    stock: dict[str, Any] | None = None
    allies: list[Tag] = []
    stance: Stance = "balanced"
    flee_at: Annotated[int, Meta(ge=0, le=100)] | None = None


class _Stock(Struct):
    points: Annotated[int, Meta(ge=1, le=100_000)]
    race: str = "human"
    navy: str | None = None


class _Ship(Struct):
    design: str | dict[str, Any]
    id: ShipId | None = None
    name: Name | None = None
    fleet: Name | None = None
    x: Coordinate | None = None
    y: Coordinate | None = None
    course: Annotated[int, Meta(ge=1, le=12)] | None = None
    speed: Annotated[int, Meta(ge=0, le=1000)] | None = None
    movement: Movement | None = None
    arrives: TurnNumber | None = None
    aboard: ShipId | None = None
    dummy: bool = False


def combatant(ship_id: ShipId, design: Design, name: str | None = None) -> Combatant:
    """A new ship, with its design's usual fighters."""
    fighters = tuple(FighterGroup(kind) for kind in design.fighters)
    return Combatant(ship_id, name or design.name, design, Condition(fighters=fighters))


def force_of(tag: Tag, designs: list[Design]) -> Force:
    """New ships, numbered from 1."""
    return Force(tag, tuple(combatant(id_for(tag, n), d) for n, d in enumerate(designs, 1)))


def listed_force(tag: Tag, fleet: FleetList) -> Force:
    """A list's ships under their names, numbered from 1. An owner's notes stay at home."""
    ships = (
        combatant(id_for(tag, number), replace(design, notes=""), name)
        for number, (design, name) in enumerate(fleet.ships(), 1)
    )
    return Force(tag, tuple(ships))


def unfit_for_battle(design: Design, options: BattleOptions) -> Iterator[str]:
    """Why a player may not pick this design for a battle under these rules."""
    if (bays := len(design.fitted("hangar"))) > (most := len(ascii_lowercase)):
        yield f"{design.name}: a ship in a battle may have {most} fighter bays, and it has {bays}"
    for part in {p.type: p for _, p in fitted_parts(design) if p.optional}.values():
        if not (kind := KINDS[part.type]).allowed(options):
            rule = str(kind.option).replace("_", " ")
            yield f'{design.name}: its {part.name} needs the rule "{rule}", which is off (D9)'


def read_scenario(data: bytes) -> Scenario:
    """Raises `BadInput` with every problem found, each naming its place in the file."""
    problems: list[str] = []
    file = read_table(read_document(data), _File, "", problems)
    if file is None:
        raise BadInput(problems)
    if len(file.sides) > MAX_SIDES:
        raise BadInput(
            f"a battle may have at most {MAX_SIDES} sides, and this has {len(file.sides)}"
        )
    ground = _ground(file, problems)
    options = read_table(file.options, BattleOptions, "options: ", problems)
    sides = list(_read_sides(file.sides, problems))
    forces = tuple(_force(side, problems) for side in sides)
    orders = {side.tag: _orders(side, problems) for side in sides}
    defender = _id(file.defender or NO_TAG) or None
    named = [("defender", defender)] if defender else []
    named += [(f"side {force.tag}: allies", tag) for force in forces for tag in force.allies]
    problems += [f"{where}: there is no side {tag}" for where, tag in named if tag not in orders]
    if problems or options is None:
        raise BadInput(problems)
    if file.turns and "battle_turns" not in file.options:
        options = replace(options, battle_turns=min(200, max(options.battle_turns, file.turns + 1)))
    engagement = Engagement(forces, defender, file.place, options, ground)
    if problems := list(engagement_problems(engagement)):
        raise BadInput(problems)
    return Scenario(engagement, file.turns, {side.tag: side.bot for side in sides}, orders)


def _ground(file: _File, problems: list[str]) -> Ground:
    if len(file.phenomena) + len(file.terrain) > MAX_TERRAIN:
        problems.append(
            f"a scenario may name at most {MAX_TERRAIN} phenomena and pieces of terrain"
        )
        return Ground()
    tables = enumerate(file.terrain, 1)
    read = [read_table(table, _Terrain, f"terrain {n}: ", problems) for n, table in tables]
    return Ground(
        habitable=file.habitable,
        close=file.close,
        band=file.band,
        zone=file.zone,
        phenomena=tuple(map(_hyphenated, file.phenomena)),
        sited=tuple(
            Sited(_hyphenated(t.kind), (t.x, t.y), t.across, (t.drift_x, t.drift_y), t.air)
            for t in read
            if t
        ),
    )


def _hyphenated(name: str) -> str:
    return "-".join(plain_dashes(name).lower().replace("_", " ").split())


def _id(text: IdT) -> IdT:
    return cast(IdT, plain_dashes(text.strip()).upper()[:MAX_NAME])


def _label(noun: str, table: object, key: str, number: int) -> str:
    written = table.get(key) if isinstance(table, dict) else None
    return f"{noun} {_id(written) if isinstance(written, str) else number}: "


def _read_sides(tables: list[Any], problems: list[str]) -> Iterator[_Side]:
    for number, table in enumerate(tables, 1):
        if side := read_table(table, _Side, _label("side", table, "tag", number), problems):
            yield replace(side, tag=_id(side.tag))


def _force(side: _Side, problems: list[str]) -> Force:
    where = f"side {side.tag}: "
    ships: list[Combatant] = []
    if side.stock is not None and side.ships:
        problems.append(f"{where}give either ships or stock, not both")
    elif side.stock is not None:
        ships = _stock_ships(side, problems)
    elif len(side.ships) > MAX_SHIPS:
        problems.append(
            f"{where}a battle may have at most {MAX_SHIPS} ships, not {len(side.ships)}"
        )
    else:
        taken = {_id(str(table.get("id"))) for table in side.ships if isinstance(table, dict)}
        free_ids = (ship_id for n in count(1) if (ship_id := id_for(side.tag, n)) not in taken)
        for number, table in until_too_many(problems, enumerate(side.ships, 1)):
            place = where + _label("ship", table, "id", number)
            entry = read_table(table, _Ship, place, problems)
            try:
                if entry:
                    ships.append(_combatant(entry, _id(entry.id or next(free_ids))))
            except BadInput as error:
                problems += [place + problem for problem in error.problems]
    tactics = Tactics(side.stance, side.flee_at)
    ships = [replace(ship, tactics=tactics) for ship in ships]
    return Force(side.tag, tuple(ships), tuple(map(_id, side.allies)))


def _stock_ships(side: _Side, problems: list[str]) -> list[Combatant]:
    where = f"side {side.tag}: stock: "
    stock = read_table(side.stock, _Stock, where, problems)
    if stock is None:
        return []
    try:
        navy = stock.navy and stock.navy.strip().lower()
        designs = stock_task_force(stock.race.strip().lower(), stock.points, navy)
    except BadInput as error:
        problems += [where + problem for problem in error.problems]
        return []
    if not designs:
        problems.append(f"{where}{stock.points} points buys no ship")
    return list(force_of(side.tag, designs).ships)


def _combatant(entry: _Ship, ship_id: ShipId) -> Combatant:
    placement = None
    if entry.x is not None and entry.y is not None:
        placement = Placement(entry.x, entry.y, entry.course or 12, entry.speed or 0)
    elif (entry.x, entry.y, entry.course, entry.speed) != (None,) * 4:
        raise BadInput("a position needs both x and y; leave out course and speed too to deploy it")
    return replace(
        combatant(ship_id, _design(entry.design), entry.name),
        fleet=entry.fleet,
        placement=placement,
        movement=entry.movement,
        arrives=entry.arrives,
        aboard=entry.aboard and _id(entry.aboard),
        dummy=entry.dummy,
    )


def _design(written: str | dict[str, Any]) -> Design:
    if isinstance(written, dict):
        return design_from_table(written)
    if design := stock_design(written):
        return design
    names = [design.name for navy in navies().values() for design in navy.designs]
    raise BadInput(f'there is no stock design "{written[:MAX_NAME]}"{did_you_mean(written, names)}')


def _orders(side: _Side, problems: list[str]) -> list[list[BattleOrder]]:
    turns = []
    for number, lines in until_too_many(problems, enumerate(side.orders, 1)):
        where = f"side {side.tag}: orders for turn {number}: "
        try:
            parsed = parse(lines if isinstance(lines, str) else "\n".join(lines))
        except BadInput as error:
            problems += [where + problem for problem in error.problems]
            continue
        problems += [f"{where}{problem}" for problem in parsed.problems]
        problems += [
            f"{where}line {line.number}: {line.order.verb()} is not a battle order"
            for line in parsed.lines
            if not isinstance(line.order, BattleOrder)
        ]
        turns.append([line.order for line in parsed.lines if isinstance(line.order, BattleOrder)])
    return turns
