"""What a docked pair shares (Z13). Point defence and damage control see to their own part."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rulebook.battle.engine.effects import ATTACKING, effect
from rulebook.battle.engine.flight import fly
from rulebook.battle.engine.gunnery import SCREENING, Screening
from rulebook.battle.engine.kinds import in_use
from rulebook.battle.engine.order_rules import WARNINGS, Draft
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.events import Left, Noted
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import FTL, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shutdown import is_shut_down
from rulebook.battle.sequence import EndPhase, MovementPhase, OrdersPhase, StartPhase
from rulebook.battle.systems import cloak
from rulebook.battle.systems.screen import generators
from rulebook.orders.battle import Plot, Shutdown
from rulebook.orders.names import Refusal

CLOAK_FAILS_ON = 5
TETHERED = effect("tethered", "is docked to a ship with no FTL drive", "jump", one_turn=True)
OVERSTRAINED = effect("overstrained", "has had its cloak fail", *ATTACKING, one_turn=True)


def pairs(scene: Scene) -> list[tuple[Ship, Ship]]:
    """Each leader with its follower."""
    followers = (ship for ship in scene.active_ships() if ship.partner and ship.host)
    return [(scene.ship_by_id[ship.host or ""], ship) for ship in followers]


def mean_thrust(pair: tuple[Ship, Ship], is_dark: Callable[[Ship], bool]) -> int:
    plain = any(original(fitting) for ship in pair for fitting in ship.systems)
    weights = [1 if plain else ship.design.mass for ship in pair]
    thrusts = [0 if is_dark(ship) else ship.own_thrust for ship in pair]
    return sum(w * thrust for w, thrust in zip(weights, thrusts, strict=True)) // sum(weights)


@during(StartPhase.DOCKED_SAUCERS_POOL_DRIVES)
@during(OrdersPhase.DOCKED_SAUCERS_POOL_DRIVES)
@during(MovementPhase.DOCKED_SAUCERS_POOL_DRIVES)
@during(EndPhase.DOCKED_SAUCERS_POOL_DRIVES)
def pool_drives(step: Step) -> None:
    for pair in pairs(step.battle):
        leader, follower = pair
        leader.shared_thrust = follower.shared_thrust = mean_thrust(pair, is_shut_down)
        if not follower.working(FTL):
            leader.effects[TETHERED] = 0


@WARNINGS.add()
def plots_beyond_one_drive(draft: Draft) -> Iterator[str]:
    for pair in pairs(draft.view) if draft.stage == "orders" else ():
        thrust = mean_thrust(pair, lambda ship: bool(draft.book.find(ship.id, Shutdown)))
        if plot := draft.book.find(pair[0].id, Plot):
            try:
                fly(replace(pair[0], shared_thrust=thrust), plot.move, draft.view.options)
            except Refusal as refusal:
                yield f"With one of the pair shut down, {refusal}, so it will hold its course"


def either_hull(step: Step, target: Ship) -> Ship:
    if not target.partner:
        return target
    smaller, larger = sorted(step.battle.with_partner(target), key=lambda s: (s.design.mass, s.id))
    on_smaller = 2 if 2 * smaller.design.mass < larger.design.mass else 3
    hit = smaller if step.roll() <= on_smaller else larger
    step.tell(Noted(hit.id, "Z13", routine.TAKES_THE_ATTACK), hit)
    return hit


@SCREENING.add(Screening.DOCKED_PARTNER)
def shared_screens(scene: Scene, ship: Ship, origin: Point, level: int) -> int:
    for partner in scene.with_partner(ship)[1:] if ship.partner else ():
        level = max(level, generators(scene, partner, origin, 0))
    return level


@during(OrdersPhase.DOCKED_SAUCERS_SHARE_A_CLOAK)
def share_cloak(step: Step) -> None:
    for leader, follower in pairs(step.battle) if step.options.cloaks else ():
        if in_use(leader, step.book, cloak.TYPE):
            step.tell(Left(follower.id, "cloaks"), follower)
            follower.effects[cloak.CLOAKED] = leader.effects[cloak.CLOAKED]
            cloak.blindfold(step)


@during(MovementPhase.SHARED_CLOAKS_ARE_STRAINED)
def strain_cloak(step: Step) -> None:
    for leader, follower in pairs(step.battle):
        if cloak.CLOAKED not in leader.effects:
            continue
        bulky = 2 * follower.design.mass > leader.design.mass
        if step.roll() + bulky < CLOAK_FAILS_ON:
            step.tell_friends(Noted(leader.id, "Z13", "keeps both ships cloaked"), leader.side)
            continue
        leader.effects[OVERSTRAINED] = 0
        step.tell_friends(Noted(leader.id, "Z13", "overstrains its cloak"), leader.side)
        cloak.decloak(step, leader)


@during(MovementPhase.SHARED_CLOAKS_LAPSE)
@during(EndPhase.SHARED_CLOAKS_LAPSE)
def lose_cover(step: Step) -> None:
    """A ship that was cloaked by its leader is hidden only while docked with a hidden leader."""
    for ship in step.battle.active_ships():
        if (
            cloak.CLOAKED in ship.effects
            and ship.id not in step.battle.sides[ship.side].sealed_plots
        ):
            leader = step.battle.ship_by_id.get(ship.host or "")
            if leader is None or cloak.CLOAKED not in leader.effects:
                cloak.decloak(step, ship)
