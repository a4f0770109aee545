"""The Sardonite raider, which preys on each side in turn (H25)."""

from rulebook.battle.damage import check_systems
from rulebook.battle.events import Fired, Moved
from rulebook.battle.geometry import (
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
from rulebook.battle.gunnery import FIRE_CONTROL
from rulebook.battle.kinds import KINDS, Band, Kind, system
from rulebook.battle.pieces import DRIVE, Fitting, Ship
from rulebook.battle.terrain.battlezone import Site, phenomenon, square_of
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.hazards import (
    HIT,
    SHIELDS_DOWN,
    batter,
    deflection,
    nearest_ship,
    prey,
)
from rulebook.battle.terrain.kinds import Terrain, features, terrain
from rulebook.battle.terrain.phenomena.neutrals import at_large, loose
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during
from rulebook.ships.design import Arc, Design, System

RAIDER, DISRUPTOR = "alien-raider", "proton_disruptor"
MOVE, MOST_TURN, RANGE, DICE = 10, 2, 12, 3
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

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(RANGE, "3 dice, hitting on 4+")]


@phenomenon(RAIDER)
def lay_raider(site: Site) -> None:
    turn = site.turn
    omen = site.add(RAIDER, strength=turn.roll(len(turn.battle.tags)) - 1)
    ship = loose(turn, omen, SARDONITE, site.point(), turn.roll(12), MOVE)
    ship.systems += [Fitting(f"disruptor-{name}", DISRUPTOR, arcs) for name, arcs in _ARCS.items()]


@during(Phase.START, 60)
def raid(turn: Turn) -> None:
    battle = turn.battle
    for omen in features(battle, RAIDER):
        tags = battle.tags[omen.strength :] + battle.tags[: omen.strength]
        tag = next((tag for tag in tags if any(s.side == tag for s in prey(battle))), None)
        if tag and (raider := at_large(turn, omen)):
            omen.strength = (battle.tags.index(tag) + 1) % len(battle.tags)
            _prowl(turn, raider, tag)
            _open_fire(turn, omen, raider, tag)


def _quarry(turn: Turn, tag: str) -> list[Ship]:
    return [ship for ship in prey(turn.battle) if ship.side == tag]


def _prowl(turn: Turn, raider: Ship, tag: str) -> None:
    target = nearest_ship(turn, raider.at, _quarry(turn, tag))
    speed = MOVE * raider.thrust // SARDONITE.thrust
    points = (
        points_between(raider.facing, clock_to(raider.at, target.at)) if target and speed else 0
    )
    facing = turned(raider.facing, max(-MOST_TURN, min(MOST_TURN, points)))
    square = square_of(turn.battle)
    ahead = [along(raider.at, CLOCK[facing], tenths / 10) for tenths in range(10 * speed + 1)]
    flown = next((n for n, point in enumerate(ahead[1:]) if not square.holds(point)), 10 * speed)
    legs = [Leg(raider.at, ahead[flown], facing)]
    if flown < 10 * speed:
        facing = turned(facing, 6)
        legs.append(
            Leg(ahead[flown], along(ahead[flown], CLOCK[facing], speed - flown / 10), facing)
        )
    raider.set_out(legs[-1].end, facing, speed)
    turn.tell_all(Moved(raider.id, tuple(legs), facing, speed))


def _open_fire(turn: Turn, omen: Feature, raider: Ship, tag: str) -> None:
    locked: list[str] = []
    for gun in raider.working(DISRUPTOR):
        in_arc = [
            ship
            for ship in _quarry(turn, tag)
            if arc_of(raider.at, raider.facing, ship.at) in gun.arcs
            and within(distance(raider.at, ship.at), RANGE)
            and not obstruction(turn.battle, raider.at, ship.at)
            and (ship.id in locked or len(set(locked)) < len(raider.working(FIRE_CONTROL)))
        ]
        if target := nearest_ship(turn, raider.at, in_arc):
            locked.append(target.id)
            _disrupt(turn, omen, raider, target)


def _disrupt(turn: Turn, omen: Feature, raider: Ship, target: Ship) -> None:
    faces = [turn.roll() for _ in range(DICE)]
    if 6 in faces:
        target.effects[SHIELDS_DOWN] = 0
    hits, deflected = sum(face >= 4 for face in faces), deflection(turn.battle, target)
    length, damage = distance(raider.at, target.at), HIT * max(0, hits - deflected)
    label = KINDS[DISRUPTOR].title
    turn.tell(Fired(raider.id, target.id, DISRUPTOR, label, raider.at, length, damage), target)
    through = batter(turn, omen, target, "is raked by {it}", hits, deflected)
    if through and target.active:
        exposed = [f for f in target.systems if f.name == DRIVE or KINDS[f.type].bands(f)]
        check_systems(turn, target, 7 - through, exposed)
