"""The Sardonite raider, which preys on each side in turn (H25)."""

from rulebook.battle.engine.damage import check_systems
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import KINDS, Band, Kind, system
from rulebook.battle.engine.looks import AttackLook
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, features, terrain
from rulebook.battle.model.events import Fired, Moved
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import (
    CLOCK,
    Leg,
    along,
    arc_of,
    clock_to,
    distance,
    points_between,
    turned,
    within,
)
from rulebook.battle.model.pieces import DRIVE, Fitting, Ship
from rulebook.battle.sequence import StartPhase
from rulebook.battle.terrain.battlezone import Site, phenomenon, square_of
from rulebook.battle.terrain.hazards import (
    HIT,
    SHIELDS_DOWN,
    batter,
    deflection,
    nearest_ship,
    prey,
)
from rulebook.battle.terrain.phenomena.neutrals import at_large, loose
from rulebook.ships.design import Arc, Design, System
from rulebook.terms import Tag

RAIDER, DISRUPTOR = "alien-raider", "proton_disruptor"
MOVE, MAX_TURN, RANGE, DICE = 10, 2, 12, 3
_ARCS: dict[str, tuple[Arc, ...]] = {
    "port": ("FP", "AP"),
    "starboard": ("FS", "AS"),
    "prow": ("F",),
}

SARDONITE = Design(
    name="Sardonite raider",
    mass=80,
    hull=24,
    thrust=4,
    ftl=False,
    systems=(System("screen", fields={"level": 1}), System("pds", 2), System(FIRE_CONTROL, 3)),
)


@terrain(RAIDER)
class AlienRaider(Terrain):
    """`strength` counts through the sides, to find its prey."""

    title = "alien raider"
    code = "RAID"
    rule = "H25"
    about = (
        "Before orders it moves 10 MU and fires three disruptors, to 12 MU, at each side in turn."
        " Anyone may attack it."
    )
    tangible = False


@system(DISRUPTOR)
class ProtonDisruptor(Kind):
    title = "proton disruptor"
    short = "disruptor"
    urgency = 50
    attack = AttackLook("H25")

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(RANGE, "3 dice, hitting on 4+")]


@phenomenon(RAIDER)
def lay_raider(site: Site) -> None:
    step = site.step
    omen = site.add(RAIDER, strength=step.roll(len(step.battle.tags)) - 1)
    ship = loose(step, omen, SARDONITE, site.point(), step.roll(12), MOVE)
    ship.systems += [Fitting(f"disruptor-{name}", DISRUPTOR, arcs) for name, arcs in _ARCS.items()]


@during(StartPhase.ALIEN_RAIDER_ATTACKS)
def raid(step: Step) -> None:
    battle = step.battle
    for omen in features(battle, RAIDER):
        tags = battle.tags[omen.strength :] + battle.tags[: omen.strength]
        tag = next((tag for tag in tags if any(s.side == tag for s in prey(battle))), None)
        if tag and (raider := at_large(step, omen)):
            omen.strength = (battle.tags.index(tag) + 1) % len(battle.tags)
            _prowl(step, raider, tag)
            _open_fire(step, omen, raider, tag)


def _quarry(step: Step, tag: Tag) -> list[Ship]:
    return [ship for ship in prey(step.battle) if ship.side == tag]


def _prowl(step: Step, raider: Ship, tag: Tag) -> None:
    target = nearest_ship(step, raider.at, _quarry(step, tag))
    speed = MOVE * raider.thrust // SARDONITE.thrust
    points = (
        points_between(raider.facing, clock_to(raider.at, target.at)) if target and speed else 0
    )
    facing = turned(raider.facing, max(-MAX_TURN, min(MAX_TURN, points)))
    square = square_of(step.battle)
    ahead = [along(raider.at, CLOCK[facing], tenths / 10) for tenths in range(10 * speed + 1)]
    flown = next((n for n, point in enumerate(ahead[1:]) if not square.holds(point)), 10 * speed)
    legs = [Leg(raider.at, ahead[flown], facing)]
    if flown < 10 * speed:
        facing = turned(facing, 6)
        legs.append(
            Leg(ahead[flown], along(ahead[flown], CLOCK[facing], speed - flown / 10), facing)
        )
    raider.set_out(legs[-1].end, facing, speed)
    step.tell_all(Moved(raider.id, tuple(legs), facing, speed, how="flies to"))


def _open_fire(step: Step, omen: Feature, raider: Ship, tag: Tag) -> None:
    locked: list[str] = []
    for gun in raider.working(DISRUPTOR):
        in_arc = [
            ship
            for ship in _quarry(step, tag)
            if arc_of(raider.at, raider.facing, ship.at) in gun.arcs
            and within(distance(raider.at, ship.at), RANGE)
            and not obstruction(step.battle, raider.at, ship.at)
            and (ship.id in locked or len(set(locked)) < len(raider.working(FIRE_CONTROL)))
        ]
        if target := nearest_ship(step, raider.at, in_arc):
            locked.append(target.id)
            _disrupt(step, omen, raider, target)


def _disrupt(step: Step, omen: Feature, raider: Ship, target: Ship) -> None:
    faces = [step.roll() for _ in range(DICE)]
    if 6 in faces:
        target.effects[SHIELDS_DOWN] = 0
    hits, deflected = sum(face >= 4 for face in faces), deflection(step.battle, target)
    length, damage = distance(raider.at, target.at), HIT * max(0, hits - deflected)
    label = KINDS[DISRUPTOR].title
    step.tell(Fired(raider.id, target.id, DISRUPTOR, label, raider.at, length, damage), target)
    through = batter(step, omen, target, "is raked by {it}", hits, deflected)
    if through and target.active:
        exposed = [f for f in target.systems if f.name == DRIVE or KINDS[f.type].bands(f)]
        check_systems(step, target, 7 - through, exposed)
