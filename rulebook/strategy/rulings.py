"""A moderator's changes to the game. They are inputs like any other, and so are logged."""

from msgspec import Struct

from rulebook.dice import Dice
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.condition import FighterGroup
from rulebook.strategy.chart import Body
from rulebook.strategy.control import look_around, sight
from rulebook.strategy.events import Event, Ruled
from rulebook.strategy.fleets import Fleet, ships_of
from rulebook.strategy.hexes import Hex, is_hex, on_chart
from rulebook.strategy.modes import mode_of
from rulebook.strategy.roster import Roster
from rulebook.strategy.state import Faction, State
from rulebook.strategy.view import view
from rulebook.strategy.wording import listed
from rulebook.terms import ShipId, Tag

MAX_SHIPS = 24


class Grant(Struct, frozen=True, tag_field="input", tag="grant"):
    faction: Tag
    rp: int  # less than 0 takes them away

    def __str__(self) -> str:
        return f"changed {self.faction}'s treasury by {self.rp:+} RP"


class Commission(Struct, frozen=True, tag_field="input", tag="commission"):
    faction: Tag
    design: str
    count: int
    hex: Hex

    def __str__(self) -> str:
        return f"gave {self.faction} {self.count}× {self.design} at {self.hex}"


class Removal(Struct, frozen=True, tag_field="input", tag="removal"):
    faction: Tag
    ships: tuple[ShipId, ...]

    def __str__(self) -> str:
        return f"removed {listed(self.ships)}"


class SystemChange(Struct, frozen=True, tag_field="input", tag="survey"):
    hex: Hex
    bodies: tuple[Body, ...]
    yard: bool
    faction: Tag | None  # its owner

    def __str__(self) -> str:
        features = [*self.bodies, "a yard"] if self.yard else self.bodies
        owner = f"held by {self.faction or 'nobody'}"
        return f"set {self.hex} to {listed(features)}, {owner}"


Ruling = Grant | Commission | Removal | SystemChange


def rule(state: State, ruling: Ruling, dice: Dice) -> list[Event]:
    """The faction concerned is told what was done, and any other that can see a change, that."""
    if state.phase != "orders":
        raise Refusal("the game can be changed only while orders are open")
    mode = mode_of(state.options)
    if not mode.has_economy and _needs_resources(state, ruling):
        raise Refusal("a resource-free campaign has no RP, yards, bases or motherships")
    if isinstance(ruling, Commission | SystemChange) and ruling.hex in state.locked:
        raise Refusal(
            f"a battle is being fought at {ruling.hex}, and its result must come in first"
        )
    before = {tag: view(state, tag) for tag in state.factions}
    match ruling:
        case Grant():
            _grant(_faction(state, ruling.faction), ruling.rp)
        case Commission():
            _commission(state, _faction(state, ruling.faction), ruling, dice.fork(ruling))
        case Removal():
            _remove(state.roster_of(_faction(state, ruling.faction).tag), ruling.ships)
        case SystemChange():
            _change_system(state, ruling)
    mode.size_new_fleets(state)
    look_around(state)
    return [
        Ruled(tag, None, str(ruling) if tag == ruling.faction else "made a change on your map")
        for tag in state.factions
        if tag == ruling.faction or view(state, tag) != before[tag]
    ]


def _needs_resources(state: State, ruling: Ruling) -> bool:
    if isinstance(ruling, Commission):
        designs = state.designs_of(_faction(state, ruling.faction).tag)
        return designs[find_name(ruling.design, designs, "design")].role in ("base", "mothership")
    return isinstance(ruling, Grant) or (isinstance(ruling, SystemChange) and ruling.yard)


def _faction(state: State, tag: Tag) -> Faction:
    faction = state.factions[find_name(tag, state.factions, "faction")]
    if faction.out:
        raise Refusal(f"{tag} is out of the campaign. Roll back, or let its player come back")
    return faction


def _grant(faction: Faction, rp: int) -> None:
    if faction.treasury + rp < 0:
        raise Refusal(f"{faction.tag} has only {faction.treasury} RP")
    faction.treasury += rp


def _commission(state: State, faction: Faction, ruling: Commission, dice: Dice) -> None:
    designs, hex = state.designs_of(faction.tag), ruling.hex
    design = designs[find_name(ruling.design, designs, "design")]
    if not (is_hex(hex) and on_chart(hex, state.width, state.height)):
        raise Refusal(f"{hex} is not a hex of the chart")
    if not 1 <= ruling.count <= MAX_SHIPS:
        raise Refusal(f"from 1 to {MAX_SHIPS} ships can be added at a time")
    system = state.systems.get(hex)
    if design.role == "base" and not (system and system.owner == faction.tag):
        raise Refusal(f"a base needs a system that {faction.tag} holds")
    orbit = system.bodies[0] if system and design.role == "base" else None
    roster = state.roster_of(faction.tag)
    wing = tuple(map(FighterGroup, design.fighters))
    ships = [roster.commission(design, wing, dice, orbit) for _ in range(ruling.count)]
    roster.add(Fleet(roster.free_name("Reinforcements"), hex, ships))
    faction.numbers_used = sorted(roster.numbers_used)
    faction.office.built = sorted({*faction.office.built, design.name})


def _remove(roster: Roster, ids: tuple[str, ...]) -> None:
    own = {ship.id: ship for ship in ships_of(roster.fleets)}
    named = dict.fromkeys(find_name(id, own, f"ship of {roster.tag}") for id in ids)
    for id in (id for id in named if own[id].engaged):
        raise Refusal(f"{id} is in a battle, and its result must come in first")
    roster.remove(own[id] for id in named)
    roster.disband_empty()


def _change_system(state: State, ruling: SystemChange) -> None:
    system = state.systems.get(ruling.hex)
    if system is None:
        raise Refusal(f"there is no system at {ruling.hex}")
    if not ruling.bodies:
        raise Refusal("a system needs at least one body")
    owner = _faction(state, ruling.faction).tag if ruling.faction else None
    for faction in state.factions.values():
        for base in (ship for ship in ships_of(faction.fleets, system.hex) if ship.orbiting):
            if base.orbiting not in ruling.bodies or faction.tag != owner:
                raise Refusal(f"the base {base.id} is there. Remove it first")
    loser, system.owner = system.owner, owner
    system.bodies, system.yard = ruling.bodies, ruling.yard
    if loser and loser != owner:
        sight(state, loser, system, None, {})
