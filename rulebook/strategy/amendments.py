"""Changes to a campaign under way that everyone is told of, and that need no secret (C44, C45)."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.selection import serviceable
from rulebook.ships.stock import navies
from rulebook.strategy.control import look_around
from rulebook.strategy.drawing_office import restock
from rulebook.strategy.events import Arrived, Event, Ruled
from rulebook.strategy.founding import Founder, add_faction
from rulebook.strategy.frontier import new_stars
from rulebook.strategy.galaxy import MAX_FACTIONS
from rulebook.strategy.hexes import Hex, column_row
from rulebook.strategy.modes import mode_of
from rulebook.strategy.relief import add_reinforcements, launch
from rulebook.strategy.resource_free import picks
from rulebook.strategy.state import Faction, State, System
from rulebook.strategy.victory import table
from rulebook.strategy.view import view
from rulebook.terms import Tag

LONGEST_WAR, LARGEST_HANDICAP = 500, 10_000
_PURSE_STEP = 500  # so that a latecomer learns little of what the others have
_MOST_SYSTEMS = 16


class Arrival(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="arrival"):
    """A new faction, or one that was out, starts in new systems."""

    founder: Founder
    stock: tuple[Navy, ...] = ()  # as for a founding


class Handicap(Struct, frozen=True, tag_field="input", tag="handicap"):
    faction: Tag
    points: int  # RP, or in a resource-free campaign points of reinforcements


class NewLength(Struct, frozen=True, tag_field="input", tag="length"):
    last_turn: int


Amendment = Arrival | Handicap | NewLength


def amend(state: State, amendment: Amendment, dice: Dice) -> list[Event]:
    if state.phase != "orders":
        raise Refusal("the game can be changed only while orders are open")
    match amendment:
        case Arrival():
            return _arrive(state, amendment, dice.fork(("arrival", amendment.founder.tag)))
        case Handicap(faction=tag, points=points):
            _grant(state, state.factions[find_name(tag, state.factions, "faction")], points)
            deed = f"has given {tag} a handicap of {points} {mode_of(state.options).words.unit}"
        case NewLength(last_turn=last):
            check_length(state.turn, last)
            state.options = replace(state.options, max_turns=last)
            deed = f"has made turn {last} the last"
    return [Ruled(tag, None, deed) for tag in state.factions]


def check_length(turn: int, last_turn: int) -> None:
    if not max(1, turn) <= last_turn <= LONGEST_WAR:
        raise Refusal(f"the last turn must be from {max(1, turn)} to {LONGEST_WAR}")


def _grant(state: State, faction: Faction, points: int) -> None:
    """It is never refused for a faction that is out, since that would tell the others."""
    if mode_of(state.options).has_economy:
        faction.treasury += points
    elif state.turn == 0:
        raise Refusal("reinforcements begin on turn 1, so a handicap must wait until then")
    else:
        add_reinforcements(faction, points)


def _arrive(state: State, arrival: Arrival, dice: Dice) -> list[Event]:
    tag, mode = arrival.founder.tag, mode_of(state.options)
    former = state.factions.get(tag)
    if former and not former.out:
        raise Refusal(f"{tag} is in the campaign already")
    if not former and len(state.factions) >= MAX_FACTIONS:
        raise Refusal(f"a campaign has at most {MAX_FACTIONS} factions")
    purse = _mean_strength(state)
    share = round(len(state.systems) / len(state.factions))
    stars = new_stars(state, min(share, _MOST_SYSTEMS), dice)
    for star in stars:
        state.systems[star.hex] = System(star.hex, star.name, star.bodies)
        column, row = column_row(star.hex)
        state.width, state.height = max(state.width, column), max(state.height, row)
    state.systems = dict(sorted(state.systems.items()))
    home = stars[0].hex
    faction = former or _found(state, arrival, home, dice)
    faction.ceded = faction.arrears = 0
    faction.home, faction.out, faction.area = home, False, (home,) * state.options.resource_free
    events: list[Event] = []
    if state.turn:
        # Rivals take about a system a turn, until they meet.
        events += _catch_up(state, faction, [s.hex for s in stars[: state.turn]], purse, dice)
    mode.size_new_fleets(state)
    look_around(state)
    facts = tag, faction.name, len(stars), former is not None
    return [
        Arrived(each, home if each == tag else None, *facts) for each in state.factions
    ] + events


def _found(state: State, arrival: Arrival, home: Hex, dice: Dice) -> Faction:
    roll = navies() | {navy.id: navy for navy in arrival.stock}
    faction = add_faction(state, arrival.founder, home, roll, dice)
    issued = (design for design in state.issued.values() if design.role != "mothership")
    faction.office.issued = {d.name: d for d in issued if d.race == faction.race}
    restock(state, faction)
    return faction


def _mean_strength(state: State) -> int:
    points = [row.points for row in table(state) if not row.out]
    return _PURSE_STEP * max(1, round(sum(points) / len(points) / _PURSE_STEP))


def _catch_up(
    state: State, faction: Faction, held: list[Hex], purse: int, dice: Dice
) -> list[Event]:
    """It gets the means, and chooses its own ships. Only its garrisons are chosen for it."""
    options = state.options
    for hex in held:
        state.systems[hex].owner = faction.tag
    if not mode_of(options).has_economy:
        faction.reinforcements = []
        add_reinforcements(faction, purse)
        return []
    # It has the yards to spend its purse in one turn, without overfilling a hex.
    for hex in held[: ceil(purse / options.task_force.points)]:
        state.systems[hex].yard = True
    warships = serviceable(picks.on_offer(view(state, faction.tag)), options.task_force)
    pickets = sorted(warships, key=points_with_fighters)[:1]
    cost = len(held) * sum(map(points_with_fighters, pickets))
    faction.treasury, faction.salvage = max(0, purse - cost), 0
    return [
        launch(state, faction, f"{state.systems[hex].name} Guard", hex, pickets, dice)
        for hex in (held if pickets else ())
    ]
