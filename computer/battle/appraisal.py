"""What the computer makes of the ships that it can see."""

from functools import cached_property
from math import sqrt

from computer.battle.forecast import Forecast, Record, certain, forecasts
from computer.battle.guns import boxes, flak, guns_of, is_noncombatant, launchers
from computer.battle.motion import Handling
from computer.battle.wargame import Plan
from rulebook.battle.engine.beam_dice import MEAN_DIE
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import TYPES
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.gunnery import MAX_SCREEN, ready_weapons
from rulebook.battle.fighters.deck import homes
from rulebook.battle.manoeuvres.ftl_exit import CHARGED
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import Point, along, distance
from rulebook.battle.model.pieces import Fix, Group, Known, Ship
from rulebook.battle.model.state import View
from rulebook.orders.battle import Launch
from rulebook.terms import Stance

USUAL_THRUST = 4  # of a ship whose drive has not been scanned
CONSORTS = 11  # friends that a ship takes account of
KEENNESS = 0.4  # at 0 every box is worth the same; at 1, the firepower that it carries
HARMLESS = 0.05  # the firepower that a box counts as, apart from any that it carries
SALVO_WORTH = 3.0  # as mean damage a turn, allowing for misses and point defence
FIGHTER_WORTH = 0.5
DECISIVE_ODDS = 3  # at which the weaker side runs, and the stronger has only to catch it


class Appraisal:
    """One side's picture of a turn, with the plans that it has made so far."""

    def __init__(self, view: View, book: OrderBook, skilled: bool = True) -> None:
        self.view = view
        self.skilled = skilled
        self.book = book
        active = view.active_ships()
        present = [ship for ship in active if can(ship, "fight on")]
        self.enemies = [ship for ship in present if view.hostile(view.tag, ship.side)]
        self.friends = [ship for ship in present if not view.hostile(view.tag, ship.side)]
        self.auxiliaries = [ship for ship in self.friends if is_noncombatant(ship)]
        self.guns = {ship.id: guns_of(ship) for ship in active}
        self.launchers = {ship.id: len(launchers(view, ship)) for ship in active}
        self.fighters = {ship.id: 0 for ship in view.ships}  # those that can strike at ships
        for group in view.groups:
            if TYPES[group.kind].against_ships is not None and group.ready_on is not None:
                self.fighters[group.carrier] = self.fighters.get(group.carrier, 0) + group.strength
        self.flights: dict[str, Flight] = {}
        self.plans: dict[Stance, Plan | None] = {}
        self._firepower = {ship.id: self._firepower_of(ship) for ship in active}
        self._strength = {s.id: sqrt(self._firepower[s.id] * boxes(s)) for s in active}
        self._flak: dict[str, float] = {}
        self._homes: dict[str, Ship | None] = {}
        theirs = sum(map(self.strength, self.enemies))
        self.odds = sum(map(self.strength, self.friends)) / theirs if theirs else float("inf")
        # A battle that is as good as won or lost gets less forethought than one that is in doubt.
        self.in_doubt = 1 / DECISIVE_ODDS < self.odds < DECISIVE_ODDS

    @property
    def holds_the_field(self) -> bool:
        """If the battle were to end now (C30)."""
        field = self.view.field
        return bool(field and self.view.tag in (field.holders or ()))

    def firepower(self, ship: Ship) -> float:
        return self._firepower[ship.id]

    def _firepower_of(self, ship: Ship) -> float:
        guns = self.guns[ship.id].best
        ordnance = SALVO_WORTH * self.launchers[ship.id] + FIGHTER_WORTH * self.fighters[ship.id]
        return (guns[1] + guns[3]) / 2 + ordnance

    def strength(self, ship: Ship) -> float:
        """Lanchester's measure, so that strengths add up."""
        return self._strength[ship.id]

    def flak(self, ship: Ship) -> float:
        if ship.id not in self._flak:
            self._flak[ship.id] = flak(ship)
        return self._flak[ship.id]

    def handling(self, ship: Ship) -> Handling:
        guns = self.guns[ship.id]
        thrust = ship.thrust if ship.known >= Known.DRIVES else USUAL_THRUST
        return Handling.of(ship, thrust, guns.reach, guns.broadside)

    @cached_property
    def _fixes(self) -> dict[str, tuple[Fix, ...]]:
        return {s.id: (s.fix(), *s.track) for s in self.view.ships if s.active or s.track}

    def tracks(self, ship: Ship, foes: list[Ship]) -> tuple[tuple[Fix, ...], tuple[Fix, ...]]:
        """Its fixes, the present one first, and that of the foe that was coming nearest at each.

        A foe that has just been lost is still what its earlier moves were aimed at.
        """
        own, sides = self._fixes[ship.id], {foe.side for foe in foes}
        lost = [s for s in self.view.ships if s.track and not s.active and s.side in sides]
        nearest = []
        for age, fix in enumerate(own):
            theirs = (self._fixes[foe.id] for foe in (foes + lost if age else foes))
            if then := [fixes[age] for fixes in theirs if age < len(fixes)]:
                nearest.append(min(then, key=lambda foe: distance(fix.at, foe.coasted)))
        return own, tuple(nearest)

    def forecasts_of(self, ships: list[Ship], foes: list[Ship]) -> dict[str, Forecast]:
        free = [
            ship
            for ship in ships
            if foes and can(ship, "thrust") and not (ship.orbit or CHARGED in ship.effects)
        ]
        records = [Record(s.at, self.handling(s), *self.tracks(s, foes)) for s in free]
        found = dict(zip((ship.id for ship in free), forecasts(records), strict=True))
        return {ship.id: found.get(ship.id) or certain(ship) for ship in ships}

    @cached_property
    def forecasts(self) -> dict[str, Forecast]:
        return self.forecasts_of(self.enemies, self.friends if self.in_doubt else [])

    @cached_property
    def guesses(self) -> int:
        """How many ways the enemy's ships as a whole are thought to be able to move."""
        return max((len(each.poses) for each in self.forecasts.values()), default=1)

    @cached_property
    def out_of_range(self) -> bool:
        """None of the side's guns can do the damage that would put off a stalemate."""
        return all(self.gap(ship.at) > self.guns[ship.id].reach for ship in self.friends)

    @cached_property
    def worths(self) -> dict[str, float]:
        """Of a point of damage to each ship: most where it silences the most guns."""
        return {ship.id: self._worth(ship) for ship in self.view.active_ships()}

    def _worth(self, ship: Ship) -> float:
        guns = self.guns[ship.id].best
        threat = (guns[1] + guns[3]) / 2 + SALVO_WORTH * self.launchers[ship.id]
        # Armour counts for more than hull, since to lose it brings no threshold check (B35).
        toughness = max(1, boxes(ship) + sum(ship.armour) / 2)
        return float((HARMLESS + threat / toughness) ** KEENNESS)

    @cached_property
    def coasting(self) -> dict[str, Point]:
        """Where each ship would coast to this turn."""
        return {ship.id: ship.coasted() for ship in self.view.active_ships()}

    @cached_property
    def screens(self) -> dict[str, int]:
        ships = self.view.active_ships()
        return {ship.id: min(MAX_SCREEN, len(ship.working("screen"))) for ship in ships}

    def bite(self, firer: Ship, target: Ship) -> float:
        """What a point of the one's fire is worth against the other, past its screens."""
        stopped = 1 - MEAN_DIE[self.screens[target.id]] / MEAN_DIE[0]
        return self.worths[target.id] * (1 - stopped * self.guns[firer.id].beams)

    def consorts(self, ship: Ship) -> list[Ship]:
        others = [friend for friend in self.friends if friend.id != ship.id]
        if len(others) > CONSORTS:
            others.sort(key=lambda friend: distance(ship.at, friend.at))
        return others[:CONSORTS]

    def expected_at(self, enemy: Ship, turns: int = 1) -> Point:
        """After one move or two. A cadet supposes that every ship holds its course."""
        if not self.skilled:
            return enemy.coasted(turns)
        expected = self.forecasts[enemy.id]
        return expected.at if turns == 1 else expected.later.at

    def gap(self, point: Point) -> float:
        """To the nearest enemy, once that has moved."""
        return min((distance(point, self.expected_at(e)) for e in self.enemies), default=1000)

    def position_after(self, ship: Ship, turns: int) -> Point:
        flight = self.flights.get(ship.id)
        if flight is None:
            return ship.coasted(turns)
        return along(flight.end, flight.course, flight.speed * (turns - 1))

    def beams_drawn(self, ship: Ship) -> float:
        """The fire that a screen would lessen next turn. Most falls on whoever is nearest."""
        at, total = self.next_position(ship), 0.0
        friends = [self.next_position(friend) for friend in self.friends]
        for enemy in self.enemies:
            length = distance(at, enemy.coasted())
            if fire := self.guns[enemy.id].at("F", length):
                beams = [kind.is_beam for _, kind in ready_weapons(enemy)] or [True]
                nearer = sum(distance(friend, enemy.coasted()) < length for friend in friends)
                total += fire * sum(beams) / len(beams) / 2 ** (nearer + 1)
        return total

    def home_of(self, group: Group) -> Ship | None:
        """The ship that it would land on."""
        if group.id not in self._homes:
            self._homes[group.id] = next(iter(homes(self.view, group)), None)
        return self._homes[group.id]

    def launching(self, ship: Ship) -> bool:
        groups = (group.id for group in self.view.groups if group.carrier == ship.id)
        return any(self.book.find(group, Launch) for group in groups)

    def next_position(self, ship: Ship) -> Point:
        flight = self.flights.get(ship.id)
        return flight.end if flight else ship.coasted()

    def nearest_enemies(self, point: Point, count: int) -> list[Ship]:
        return sorted(self.enemies, key=lambda e: distance(point, self.coasting[e.id]))[:count]
