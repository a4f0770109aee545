"""Emergency reinforcements for a faction that is far behind (C47)."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.limits import Limits
from rulebook.strategy.caps import SIZES, stock_force
from rulebook.strategy.events import Event, Joined, Relieved
from rulebook.strategy.fleets import Fleet, Reinforcement, ships_of
from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.modes import mode_of
from rulebook.strategy.resource_free import picks
from rulebook.strategy.room import room_left
from rulebook.strategy.state import Faction, State, System
from rulebook.strategy.view import view
from rulebook.strategy.waiting_designs import sparing_waiting
from rulebook.terms import Tag

FIRST_TURN = 6  # that counts. By then the empty systems have been claimed.
EVERY = 3


def relieve(state: State, dice: Dice) -> list[Event]:
    """They make up no more than the income that a faction has really gone without."""
    if not state.options.relief or state.turn < FIRST_TURN:
        return []
    holdings, is_due = state.holdings(), (state.turn + 1 - FIRST_TURN) % EVERY == 0
    events: list[Event] = []
    for tag, faction in state.factions.items():
        held = [system.hex for system in holdings[tag]]
        if held and not faction.resigned:
            faction.arrears += _shortfall(state, holdings, tag)
            if is_due and faction.arrears:
                points, faction.arrears = min(_most(state), faction.arrears), 0
                events += _send(state, faction, points, held, dice)
    return events


def _most(state: State) -> int:
    """With no RP, the smallest reinforcement is a whole fleet."""
    options = state.options
    return options.relief if mode_of(options).has_economy else max(options.relief, SIZES[0])


def _shortfall(state: State, holdings: Mapping[Tag, list[System]], tag: Tag) -> int:
    """Against an even split of the chart, so that it tells nothing of any rival.

    Handing systems to a friend gains nothing: they still count, and a team is judged by its mean.
    """
    even = state.income_from(state.systems.values()) / len(state.factions)
    team = [tag, *state.allies_of(tag)]
    held = sum(state.income_from(holdings[each]) for each in team)
    income = (held + max(0, sum(state.factions[each].ceded for each in team))) / len(team)
    return int(even - income) if 100 * income < state.options.relief_below * even else 0


def _send(state: State, faction: Faction, points: int, held: list[Hex], dice: Dice) -> list[Event]:
    """To its system with most room, and of those the nearest home."""
    options, news = state.options, Relieved(faction.tag, None)
    if not mode_of(options).has_economy:
        fleets, faction.arrears = divmod(points, SIZES[0])  # The rest is carried over.
        if not fleets:
            return []
        add_reinforcements(faction, fleets * SIZES[0])
        return [news]
    known = sparing_waiting(view(state, faction.tag))

    def room(hex: Hex) -> Limits:
        left = room_left(ships_of(faction.fleets, hex), known.designs, options)
        return replace(left, points=min(left.points, points) if left.ships > 0 else 0)

    open = sorted(set(held) - state.locked, key=lambda hex: (distance(hex, faction.home), hex))
    hex = max(open, key=lambda hex: room(hex).points, default=None)
    if hex is None or not (force := stock_force(picks.on_offer(known), room(hex))):
        return []
    dice = dice.fork(("relief", faction.tag))
    return [news, launch(state, faction, "Relief Force", hex, force, dice)]


def add_reinforcements(faction: Faction, points: int) -> None:
    """Resource-free: fleets to pick and land, to the nearest size and never none."""
    full, rest = divmod(max(1, round(points / SIZES[0])), len(SIZES))
    sizes = [SIZES[-1]] * full + ([SIZES[rest - 1]] if rest else [])
    faction.reinforcements += [Reinforcement(size, None) for size in sizes]


def launch(
    state: State, faction: Faction, name: str, hex: Hex, designs: Sequence[Design], dice: Dice
) -> Joined:
    """A new fleet that nobody has paid for."""
    roster = state.roster_of(faction.tag)
    fleet = Fleet(roster.free_name(name), hex, [])
    roster.add(fleet)
    for design in designs:
        roster.enrol(
            roster.commission(design, tuple(map(FighterGroup, design.fighters)), dice), fleet
        )
    faction.numbers_used = sorted(roster.numbers_used)
    faction.office.built = sorted({*faction.office.built, *(design.name for design in designs)})
    return Joined(faction.tag, hex, fleet.name, {ship.id: ship.design for ship in fleet.ships})
