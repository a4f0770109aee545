"""Looking ahead: what a move would meet, and the helmsman who avoids a crash (P5)."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.flight import Flight, coast, shortlisted
from rulebook.battle.engine.hooks import Pool
from rulebook.battle.engine.obstacles import exposed
from rulebook.battle.engine.order_rules import WARNINGS, Draft
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.terrain import TERRAIN
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Leg, Point, along, distance, dot
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.movement.projection import computer_steers, next_flight
from rulebook.battle.phases.movement import PILOTS, Piloting, take_flight
from rulebook.battle.terrain.passage import met_along
from rulebook.battle.terrain.places.gravity import after_pulls, falls
from rulebook.orders.battle import HOLD, Plot
from rulebook.orders.terrain import Land, Slingshot

FORESIGHT = 3  # moves
_STRONGEST_PULL = 13
_GRAVE = 0.15  # the share of a ship, so a one-in-six chance of losing it is grave


class Danger(Struct, frozen=True):
    feature: str
    loss: float  # the share of the ship that it may expect to lose
    warning: str  # follows "NAC-1 will"


NEAR_MISSES: Pool[Callable[[list[Feature], Ship, Flight], Iterable[Danger]]] = Pool()
"""Each gives dangers of a move other than touching one of those features."""


class Lookout:
    """For one ship, with only the terrain that it could come near."""

    def __init__(self, scene: Scene, ship: Ship) -> None:
        self.scene, self.ship = scene, ship
        horizon = FORESIGHT * (ship.speed + 2 * ship.thrust) + _STRONGEST_PULL
        self.near = [
            feature
            for feature in (scene.terrain if exposed(ship) else ())
            if TERRAIN[feature.kind].tangible
            and distance(feature.shape.centre, ship.at) - feature.shape.radius < horizon
        ]
        self._then: dict[int, list[Feature]] = {}

    def dangers(self, flight: Flight) -> list[Danger]:
        """Of this turn's move, and of where gravity then leaves the ship."""
        return list(self._dangers(self.ship, flight, 1))

    def risk(self, flight: Flight, moves: int = FORESIGHT, left: Flight | None = None) -> float:
        """The loss to expect from this move, and from the safest that could follow it.

        `left` is how the move leaves the ship, if air or a slingshot changes that.
        """
        return self._risk(self.ship, flight, 1, moves, left) if self.near else 0

    def _terrain_on(self, move: int) -> list[Feature]:
        """Where things will lie while ships make that move, this turn's being the first."""
        if move not in self._then:
            self._then[move] = [
                replace(f, shape=f.shape.moved(f.drift, move)) if TERRAIN[f.kind].moves_first else f
                for f in self.near
            ]
        return self._then[move]

    def _dangers(self, ship: Ship, flight: Flight, move: int) -> Iterator[Danger]:
        moved, terrain = flown(ship, flight), self._terrain_on(move)
        met = met_along(replace(ship, orbit=flight.orbit), flight.legs, terrain)
        for feature in met:
            yield self._danger(feature, moved)
        for look in NEAR_MISSES:
            yield from look(terrain, ship, flight)
        end = settled(self.scene, moved)
        if end != moved.at:
            fall = (Leg(moved.at, end, moved.facing),)
            for feature in met_along(moved, fall, [f for f in terrain if f not in met]):
                if falls(feature) and TERRAIN[feature.kind].solid:
                    yield Danger(feature.id, 1, f"be pulled down on to {_name(feature)}")
                elif falls(feature):
                    fate = self._danger(feature, moved).warning
                    yield Danger(feature.id, 1, f"be pulled down, and {fate}")
        for feature in terrain:
            kind = TERRAIN[feature.kind]
            if kind.moves_first and feature.shape.sweeps(end, feature.drift, kind.reach):
                loss = kind.peril(self.scene, feature, moved)
                yield Danger(feature.id, loss, f"end in the path of {_name(feature)}")

    def _danger(self, feature: Feature, ship: Ship) -> Danger:
        kind = TERRAIN[feature.kind]
        loss = kind.peril(self.scene, feature, ship)
        return Danger(feature.id, loss, kind.warning(self.scene, feature, ship))

    def _risk(
        self, ship: Ship, flight: Flight, move: int, moves: int, left: Flight | None = None
    ) -> float:
        now = min(1.0, sum(danger.loss for danger in self._dangers(ship, flight, move)))
        if now == 1 or move == moves:
            return now
        later, least = after_pulls(self.scene, flown(ship, left or flight)), 1.0
        # Only a certain crash is worth looking far ahead for.
        further = moves if any(map(falls, self.near)) else move + 1
        for escape in _escapes(later):
            least = min(least, self._risk(later, escape, move + 1, further))
            if least < 0.02:
                break
        return now + (1 - now) * least * 0.9


def _escapes(ship: Ship) -> Iterator[Flight]:
    """Coasting, and then the moves that take a ship furthest from that in each direction."""
    yield coast(ship)
    flights = shortlisted(ship)
    onward = {each.plot: along(each.end, each.course, each.speed) for each in flights}
    extremes = [min(flights, key=lambda each: each.speed)]
    for hour in range(2, 13, 2):
        extremes.append(max(flights, key=lambda each: dot(onward[each.plot], CLOCK[hour])))
    yield from {each.plot: each for each in extremes}.values()


def _name(feature: Feature) -> str:
    return TERRAIN[feature.kind].name(feature)


def flown(ship: Ship, flight: Flight) -> Ship:
    moved = replace(ship)
    take_flight(moved, flight)
    return moved


def settled(scene: Scene, ship: Ship) -> Point:
    """Where a ship that has moved will start its next move from."""
    return after_pulls(scene, ship).at


def settles_at(scene: Scene, ship: Ship, flight: Flight) -> Point:
    return settled(scene, flown(ship, flight)) if scene.terrain else flight.end


def grave_danger(scene: Scene, ship: Ship, flight: Flight) -> str:
    """The warning of the worst thing that the move meets, if that is bad enough."""
    dangers = Lookout(scene, ship).dangers(flight) if scene.terrain else []
    worst = max(dangers, key=lambda danger: danger.loss, default=None)
    return worst.warning if worst and worst.loss >= _GRAVE else ""


@PILOTS.add(Piloting.HELMSMAN)
def helmsman(scene: Scene, ship: Ship, book: OrderBook, flight: Flight) -> Flight:
    """A ship with no orders that would crash takes the gentlest move that saves it."""
    ordered = book.find(ship.id, Plot) or book.find(ship.id, Land) or book.find(ship.id, Slingshot)
    if ordered or flight.orbit or not (can(ship, "thrust") and can(ship, "take a new plot")):
        return flight
    lookout = Lookout(scene, ship)
    lookout.near = [feature for feature in lookout.near if falls(feature)]
    if lookout.risk(flight, 2) < 0.9:
        return flight
    flights = [flight, *shortlisted(ship)]
    flights = [f for f in flights if rules_of(ship).has_means_for(ship, book, f)]
    return min(flights, key=lambda f: (round(lookout.risk(f), 1), distance(f.end, flight.end)))


@WARNINGS.add()
def hazards_ahead(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for ship in view.ships_of(view.tag) if view.terrain and draft.stage == "orders" else ():
        if computer_steers(book, ship.id):
            continue
        flight, lookout = next_flight(view, ship, book), Lookout(view, ship)
        if flight.plot not in (HOLD, "") and not book.find(ship.id, Plot):
            yield f"{ship.id} has no plot and would crash, so its helmsman will fly {flight.plot}"
        dangers = lookout.dangers(flight)
        yield from (f"{ship.id} will {danger.warning}" for danger in dangers)
        if flight.orbit is None and not dangers and lookout.risk(flight, 2) >= 0.9:
            yield f"{ship.id} will have no safe move next turn"
