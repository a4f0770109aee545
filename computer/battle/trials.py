"""Fighting a scenario once or many times: the documents of `battle run` and `battle odds`."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from math import atan2, degrees

from msgspec import Struct
from msgspec.structs import replace

from computer.battle.commander import computer_orders, expand_orders
from computer.battle.fighting import Played, play_on
from rulebook.battle.machine import digest, start
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.events import OrderRefused
from rulebook.battle.model.geometry import nearest_clock, rounded
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.scenario import Scenario
from rulebook.battle.views import report
from rulebook.battle.views.view import spectator_view
from rulebook.dice import KeyedDice, key_from_seed
from rulebook.orders.battle import BattleOrder, Deploy
from rulebook.orders.terrain import Land, PlaceAsteroid
from rulebook.terms import ShipId, Tag


class ShipAfter(Struct, frozen=True):
    id: ShipId
    name: str
    x: float
    y: float
    course: int  # the clock direction nearest to its line of travel
    course_degrees: float  # that line itself, clockwise from +y
    facing: int
    speed: int
    hull: int
    armour: int
    status: str


class TerrainEffects(Struct, frozen=True):
    kind: str
    effects: int


class Run(Struct, frozen=True):
    turns: int
    winner: Tag | None  # the first of the holders; none if play was stopped, or nobody is left
    holders: tuple[Tag, ...]
    digest: str
    ships: list[ShipAfter]
    terrain: list[TerrainEffects]
    refused_orders: list[str]


class ShipOdds(Struct, frozen=True):
    id: ShipId
    name: str
    mean_hull_lost: float
    mean_armour_lost: float
    destroyed: float


class Odds(Struct, frozen=True):
    runs: int
    wins: dict[str, float]
    ships: list[ShipOdds]


class Trial(Struct, frozen=True):
    """Who held the field in one run, and the boxes that each ship lost."""

    holders: tuple[Tag, ...]
    hull: dict[str, int]
    armour: dict[str, int]
    destroyed: list[str]


Mapper = Callable[[Callable[[str], Trial], Iterable[str]], Iterable[Trial]]


def _is_set_up(view: View, order: BattleOrder) -> bool:
    ship = view.ship_by_id.get(subject_of(order))
    grounds_a_base = isinstance(order, Land) and ship is not None and ship.design.role == "base"
    return grounds_a_base or isinstance(order, Deploy | PlaceAsteroid)


def scripted_orders(scenario: Scenario, view: View) -> list[BattleOrder]:
    """What the file says for this step. Orders for the set-up go in the first turn's list."""
    turns = scenario.orders.get(view.tag, [])
    index = max(0, view.turn - 1)
    written = turns[index] if index < len(turns) else []
    stage = view.waiting.stage if view.waiting else None
    given = [o for o in written if stage == ("deploy" if _is_set_up(view, o) else "orders")]
    bot = scenario.bots.get(view.tag, "admiral")
    if bot == "none":
        return expand_orders(view, given) if given or view.own.orders else []
    return computer_orders(view, bot, given)


def play(scenario: Scenario, seed: object) -> Played:
    dice = KeyedDice.from_seed(seed)
    state, events = start(scenario.engagement, dice)
    played = play_on(state, dice, lambda view: scripted_orders(scenario, view), scenario.turns)
    return replace(played, events=events + played.events)


def run(scenario: Scenario, seed: object = 0) -> tuple[Run, str]:
    """The result, and the report as text."""
    played = play(scenario, seed)
    state = played.state
    holders = state.result.holders if state.result else ()
    result = Run(
        turns=state.turn,
        winner=holders[0] if holders else None,
        holders=holders,
        digest=digest(state, key_from_seed(seed)),
        ships=[_ship_after(ship) for ship in state.ships],
        terrain=[TerrainEffects(*each) for each in state.terrain_effects.items()],
        refused_orders=[
            f"turn {event.turn}: {event.text}: {event.reason}"
            for event in played.events
            if isinstance(event, OrderRefused)
        ],
    )
    return result, report.as_text(report.report(spectator_view(state), played.events))


def _ship_after(ship: Ship) -> ShipAfter:
    x, y = rounded(ship.at)
    return ShipAfter(
        id=ship.id,
        name=ship.name,
        x=x,
        y=y,
        course=nearest_clock(ship.course),
        course_degrees=round(degrees(atan2(*ship.course)) % 360, 3) % 360,
        facing=ship.facing,
        speed=ship.speed,
        hull=ship.hull,
        armour=sum(ship.armour),
        status=ship.status,
    )


def trial(scenario: Scenario, seed: object) -> Trial:
    state = play(scenario, seed).state
    return Trial(
        holders=state.result.holders if state.result else (),
        hull={ship.id: ship.design.hull - ship.hull for ship in state.ships},
        armour={ship.id: sum(ship.design.armour) - sum(ship.armour) for ship in state.ships},
        destroyed=[ship.id for ship in state.ships if ship.status == "destroyed"],
    )


def odds(
    scenario: Scenario,
    runs: int,
    seed: object = 0,
    progress: Callable[[int], None] | None = None,
    mapper: Mapper = map,
) -> Odds:
    """`progress` is told how many runs are done. Allies who hold the field together each win.

    Each run has a seed of its own, so a `mapper` that shares them among processes changes nothing.
    """
    wins, hull, armour, destroyed = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
    seeds = (f"{seed}/{number}" for number in range(runs))
    for done, each in enumerate(mapper(partial(trial, scenario), seeds), 1):
        wins.update(each.holders)
        hull.update(each.hull)
        armour.update(each.armour)
        destroyed.update(each.destroyed)
        if progress:
            progress(done)
    forces = scenario.engagement.forces
    return Odds(
        runs=runs,
        wins={force.tag: wins[force.tag] / runs for force in forces},
        ships=[
            ShipOdds(s.id, s.name, hull[s.id] / runs, armour[s.id] / runs, destroyed[s.id] / runs)
            for force in forces
            for s in force.ships
        ],
    )


def odds_as_text(result: Odds) -> str:
    lines = [f"{tag} wins {share:.1%}" for tag, share in result.wins.items()]
    lines += ["", f"Means over {result.runs} runs:"]
    lines += [
        f"  {ship.id} {ship.name}: loses {ship.mean_hull_lost:.2f} hull and"
        f" {ship.mean_armour_lost:.2f} armour, destroyed {ship.destroyed:.1%}"
        for ship in result.ships
    ]
    return "\n".join(lines)
