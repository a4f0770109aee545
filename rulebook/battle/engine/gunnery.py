"""Direct fire: which weapon bears, and which takes which target (B22-B25)."""

from collections.abc import Callable, Container, Iterable
from dataclasses import dataclass
from enum import auto

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.hooks import Hook, Pool
from rulebook.battle.engine.kinds import KINDS, Harm, Kind, ammunition, called, ordered_uses
from rulebook.battle.engine.race_rules import rules_of
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import TOLERANCE, Point, arc_of, distance, within
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import Slot
from rulebook.orders.battle import Cease, Fire, FireOnce, Reserve
from rulebook.ships.design import Arc

FIRE_CONTROL = "fire_control"
MAX_SCREEN = 2


class Screening(Slot):
    """The order in which a screen level is built up."""

    SCREEN_NODES = auto()
    GENERATORS = auto()
    THICK_HIDE = auto()
    SHELTER_OF_A_BASE = auto()
    VAPOUR_SHROUD = auto()
    DOCKED_PARTNER = auto()
    OPEN_TO_THE_FRONT = auto()


SCREENING: Hook[Callable[[Scene, Ship, Point, int], int]] = Hook(Screening)
"""Each adjusts a ship's screen level against fire from a point."""

COVER: Pool[Callable[[Scene, Ship, Point], bool]] = Pool()
"""Each says whether terrain gives a ship one more level against fire from a point."""


@dataclass
class Shot:
    fitting: Fitting
    target: Ship
    distance: float
    expected: float
    aimed_at: str = ""  # a system, or whatever else a USE order may choose
    named: bool = False  # an order asked for this very weapon
    power: int = 0  # put through it


class Weapon(Kind):
    """A system that fires at ships in phase 9."""

    urgency = 50
    is_beam = False
    needs_fire_control = True

    def reach(self, fitting: Fitting) -> int:
        return self.bands(fitting)[-1].reach

    def reach_at_will(self, fitting: Fitting) -> int:
        """Less than its reach if gunners would save the shot while the range is closing."""
        return self.reach(fitting)

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        """Mean damage, at a range within its reach."""
        raise NotImplementedError

    def prospect(self, ship: Ship, fitting: Fitting, length: float, screen: int) -> float:
        """The same, for a weapon whose punch depends on the state of its ship."""
        return self.expected(fitting, length, screen)

    def shortfall(self, ship: Ship, word: str | None, length: float) -> str | None:
        """What its ship lacks for a shot at that range, which USE has aimed with that word."""
        return None

    def held_back(self, scene: Scene, ship: Ship) -> bool:
        """Whether gunners keep it for another use, unless an order names it."""
        return False

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        raise NotImplementedError

    def pay_for(self, step: Step, ship: Ship, shot: Shot) -> None:
        self.pay(step, ship, shot.fitting)

    def shot_label(self, shot: Shot) -> str:
        return self.label(shot.fitting)

    def director(self, shot: Shot) -> str:
        """Shots at one target share a fire control if this is the same (B24)."""
        return "guns"

    def aim(self, target: Ship, word: str | None) -> str:
        """The system that it is aimed at, if it can be."""
        return ""

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        directed = not self.needs_fire_control or bool(ship.working(FIRE_CONTROL))
        return directed and ammunition(ship, fitting) != 0


def own_screen(scene: Scene, ship: Ship, origin: Point | None = None) -> int:
    level = 0
    for adjust in SCREENING:
        level = adjust(scene, ship, origin or ship.at, level)
    return min(level, MAX_SCREEN)


def screen_level(scene: Scene, ship: Ship, origin: Point) -> int:
    cover = sum(covers(scene, ship, origin) for covers in COVER) if scene.terrain else 0
    return min(own_screen(scene, ship, origin) + cover, MAX_SCREEN)


def ready_weapons(ship: Ship) -> list[tuple[Fitting, Weapon]]:
    return [
        (fitting, kind)
        for fitting in ship.systems
        if isinstance(kind := KINDS[fitting.type], Weapon)
        and not (fitting.hits or fitting.used)
        and ammunition(ship, fitting) != 0
    ]


def open_arc(ship: Ship, point: Point, may_fire_aft: bool) -> Arc | None:
    """The arc that a point is in, unless B23 closes it."""
    arc = arc_of(ship.at, ship.facing, point, ship.rolled)
    return None if arc == "A" and not may_fire_aft else arc


def possible_shots(scene: Scene, ship: Ship, targets: Iterable[Ship]) -> list[Shot]:
    """Every weapon with every target that it bears on, before fire control is counted."""
    directed = bool(ship.working(FIRE_CONTROL))
    weapons = [
        (fitting, kind, kind.reach(fitting))
        for fitting, kind in ready_weapons(ship)
        if (directed or not kind.needs_fire_control) and kind.affordable(ship, fitting)
    ]
    if not (weapons and can(ship, "fire")):
        return []
    longest, may_fire_aft = max(reach for *_, reach in weapons), can(ship, "fire aft")
    shots = []
    for target in (each for each in targets if can(each, "be attacked")):
        length = distance(ship.at, target.at)
        in_sight = within(length, longest) and not obstruction(scene, ship.at, target.at)
        if in_sight and (arc := open_arc(ship, target.at, may_fire_aft)):
            screen = screen_level(scene, target, ship.at)
            shots += [
                Shot(
                    each,
                    target,
                    length,
                    kind.prospect(ship, each, length, screen),
                    kind.aim(target, None),
                )
                for each, kind, reach in weapons
                if arc in each.arcs and within(length, reach)
            ]
    return [shot for shot in shots if shot.expected]


def weapon_of(fitting: Fitting) -> Weapon:
    kind = KINDS[fitting.type]
    assert isinstance(kind, Weapon)
    return kind


def reserved_for(ship: Ship, fitting: Fitting, book: OrderBook) -> str | None:
    """The use that the last RESERVE order to name it keeps it for, if it has two."""
    for order in reversed(book.every(ship.id, Reserve)):
        if any(fitting in called(ship, word) for word in order.weapons):
            return order.role if KINDS[fitting.type].defence(fitting) else None
    return None


def kept_from_ships(scene: Scene, ship: Ship, fitting: Fitting, book: OrderBook) -> bool:
    """Whether it fires at a ship only under an order that names it."""
    role = reserved_for(ship, fitting, book)
    return role == "defence" if role else weapon_of(fitting).held_back(scene, ship)


class FirePlan:
    """Shots declared so far, and the fire controls that they have taken."""

    def __init__(self, ship: Ship, choose: Callable[[list[list[Shot]]], list[Shot]]) -> None:
        self.shots: list[Shot] = []
        self._choose = choose
        controls = len(ship.working(FIRE_CONTROL))
        self._controls = controls if can(ship, "split fire") else min(1, controls)
        self._locks: set[tuple[str, str]] = set()

    def fires(self, fitting: Fitting) -> bool:
        return any(shot.fitting is fitting for shot in self.shots)

    def take_best(self, shots: list[Shot]) -> None:
        """Give fire controls to the most telling volleys among these shots, while any are free."""
        while volleys := self._volleys(shots):
            worth = {lock: _worth(volley) for lock, volley in volleys.items()}
            best = max(worth.values())
            volley = self._choose([volleys[k] for k in volleys if worth[k] >= best - TOLERANCE])
            if _takes_control(volley[0]):
                self._locks.add(_lock(volley[0]))
            self.shots += volley

    def _volleys(self, shots: list[Shot]) -> dict[tuple[str, str], list[Shot]]:
        taken = {shot.fitting.name for shot in self.shots}
        volleys: dict[tuple[str, str], list[Shot]] = {}
        for shot in shots:
            if shot.fitting.name not in taken:
                lock = _lock(shot)
                free = len(self._locks) < self._controls
                if lock in self._locks or free or not _takes_control(shot):
                    volleys.setdefault(lock, []).append(shot)
        return volleys


def _takes_control(shot: Shot) -> bool:
    return weapon_of(shot.fitting).needs_fire_control


def _lock(shot: Shot) -> tuple[str, str]:
    return shot.target.id, weapon_of(shot.fitting).director(shot) if _takes_control(shot) else ""


def _worth(volley: list[Shot]) -> float:
    """Expected damage, worth more on a ship that is nearly dead and less on a harmless one."""
    target = volley[0].target
    expected = sum(shot.expected for shot in volley)
    if target.hull:
        boxes = target.hull + sum(target.armour)
        expected = min(expected, 1.5 * boxes) * (1 + target.design.mass / boxes / 4)
    if target.civilian or not can(target, "fight on"):
        expected /= 4
    return expected - volley[0].distance / 1000


def plan_fire(
    scene: Scene,
    ship: Ship,
    targets: list[Ship],
    book: OrderBook,
    choose: Callable[[list[list[Shot]]], list[Shot]],
    doomed: Container[str] = (),
) -> list[Shot]:
    """Named targets in order, then at will, and `doomed` ships last. `choose` settles ties."""
    if book.find(ship.id, Cease) or not (shots := possible_shots(scene, ship, targets)):
        return []
    plan = FirePlan(ship, choose)
    free = [shot for shot in shots if not kept_from_ships(scene, ship, shot.fitting, book)]
    for _, use in ordered_uses(ship, book):
        # A word that names several weapons means the first of them that bears.
        mounts = [each for each in called(ship, use.system) if not plan.fires(each)]
        for shot in [s for s in shots if s.target.id == use.target and s.fitting in mounts][:1]:
            shot.aimed_at, shot.named = weapon_of(shot.fitting).aim(shot.target, use.options), True
            plan.take_best([shot])
    for order in sorted(book.every(ship.id, Fire), key=_precedence):
        named = {each.name for word in order.weapons for each in called(ship, word)}
        allowed = [shot for shot in shots if shot.fitting.name in named] if order.weapons else free
        for target in (each for each in order.targets if each not in doomed):
            aimed = [shot for shot in allowed if shot.target.id == target]
            for shot in aimed if order.weapons else ():
                shot.named = True
            plan.take_best(aimed)
    at_will = [shot for shot in free if not _worth_saving(ship, shot)]
    plan.take_best([shot for shot in at_will if shot.target.id not in doomed])
    if doomed:
        plan.take_best(at_will)
    return rules_of(ship).rationed(scene, ship, plan.shots)


def _precedence(order: Fire) -> tuple[bool, bool]:
    """This turn's orders come before standing ones, and one for named weapons before the rest."""
    return not isinstance(order, FireOnce), not order.weapons


def _worth_saving(ship: Ship, shot: Shot) -> bool:
    if within(shot.distance, weapon_of(shot.fitting).reach_at_will(shot.fitting)):
        return False
    return not within(shot.distance, distance(ship.coasted(), shot.target.coasted()))
