"""Phase 9: ships fire one at a time, the sides taking turns, or else all together (B7)."""

from collections import defaultdict
from collections.abc import Callable

from rulebook.battle.engine.damage import end_attack, inflict, struck
from rulebook.battle.engine.gunnery import (
    FIRE_CONTROL,
    Shot,
    Weapon,
    plan_fire,
    possible_shots,
    screen_level,
    weapon_of,
)
from rulebook.battle.engine.hooks import Hook, Pool
from rulebook.battle.engine.kinds import KINDS, Harm, find_systems
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.order_rules import ANY_STAGE, Draft, order_rule
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import name_of
from rulebook.battle.fighters.attacks import attack_as_ship_fires
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import arc_of, distance
from rulebook.battle.model.pieces import IN_THE_BATTLE, Known, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import FirePhase, LockingOn, ShipsTurnToFire, VolleyRolled
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.orders.battle import Cease, Fire, FireAtWill, FireOnce
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

MAX_TARGETS = 40

Volley = list[tuple[Shot, Harm]]


TAKING_TURN: Hook[Callable[[Step, Ship], bool]] = Hook(ShipsTurnToFire)
"""Each runs when a ship's turn to fire comes, and says whether it used that turn."""

LOCKING_ON: Hook[Callable[[Step, Ship, Ship], bool]] = Hook(LockingOn)
"""Each runs before a ship fires at a target, and says whether it may go on."""

SHARP_SHOOTING: Pool[Callable[[Scene, Ship, Ship], bool]] = Pool()
"""Each says whether a ship's beams roll their 1s again against a target."""


VOLLEY_ROLLED: Hook[Callable[[Step, Ship, Ship, Volley], Volley]] = Hook(VolleyRolled)
"""Each may change what one ship's fire does to one target, before the damage is marked."""


@order_rule(FireAtWill, "fire", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_fire_at_will(draft: Draft, ship: Ship, order: FireAtWill) -> None:
    """This is what any ship does with no order."""
    _drop_earlier_volleys(draft, ship)


@order_rule(Cease, "fire", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_cease(draft: Draft, ship: Ship, order: Cease) -> None:
    """Any ship can hold its fire."""


@order_rule(
    FireOnce, "volley", stages=("orders", "fire"), several=True, part="weapons", under="fire"
)
@order_rule(
    Fire,
    "fire",
    stages=ANY_STAGE,
    statuses=IN_THE_BATTLE,
    standing=True,
    several=True,
    part="weapons",
)
def vet_fire(draft: Draft, ship: Ship, order: Fire) -> None:
    earlier = [each for each in draft.book.every(ship.id, Fire) if draft.is_new(each)]
    if sum(len(each.targets) for each in (*earlier, order)) > MAX_TARGETS:
        raise Refusal(f"a ship's FIRE orders may name at most {MAX_TARGETS} targets")
    for target in order.targets:
        if target in draft.view.group_by_id:
            raise Refusal(f"{target} is a fighter group: only point defence and fighters hit those")
    targets = [draft.enemy(target) for target in order.targets]
    named = [fitting for word in order.weapons for fitting in find_systems(ship, word)]
    for fitting in named:
        if not isinstance(KINDS[fitting.type], Weapon):
            raise Refusal(f"{fitting.name} is not a weapon that FIRE aims")
    if not any(isinstance(KINDS[fitting.type], Weapon) for fitting in ship.systems):
        raise Refusal(f"{ship.name} has no weapon that FIRE aims")
    if draft.stage == "fire" and ship.active:
        draft.require(ship, "fire")
        _require_a_shot(draft, ship, targets, [fitting.name for fitting in named])
    _drop_earlier_volleys(draft, ship)


def _drop_earlier_volleys(draft: Draft, ship: Ship) -> None:
    """Any FIRE order given after movement replaces a FIRE … ONCE given before it."""
    draft.book.drop(ship.id, lambda order: isinstance(order, FireOnce) and not draft.is_new(order))


def _require_a_shot(draft: Draft, ship: Ship, targets: list[Ship], weapons: list[str]) -> None:
    """Once ships have moved, an order that can hit nothing is a mistake."""
    visible = [target for target in targets if target.active and target.known >= Known.REVEALED]
    shots = possible_shots(draft.view, ship, visible)
    if not any(not weapons or shot.fitting.name in weapons for shot in shots):
        if not ship.working(FIRE_CONTROL):
            raise Refusal(f"{ship.name} has no working fire control")
        raise Refusal(why_no_shot(draft.view, ship, draft.revealed_enemy(targets[0].id)))


def why_no_shot(scene: Scene, ship: Ship, target: Ship) -> str:
    if feature := obstruction(scene, ship.at, target.at):
        return f"{name_of(feature)} hides {target.id} from {ship.id}"
    arc = arc_of(ship.at, ship.facing, target.at, ship.rolled)
    where = f"{distance(ship.at, target.at):.1f} MU away in arc {arc}"
    return f"{target.id} is {where}, where {ship.id} has no such weapon that can fire"


@during(FirePhase.SHIPS_FIRE)
def ships_fire(step: Step) -> None:
    queues = [_firing_order(step, tag) for tag in step.battle.initiative]
    if step.options.simultaneous_fire:
        _fire_together(step, queues)
        return
    while any(queues):
        for queue in queues:
            # A ship with nothing to shoot at does not use up its side's turn.
            while queue and not _take_turn(step, queue.pop(0)):
                pass


def _fire_together(step: Step, queues: list[list[Ship]]) -> None:
    """Every ship fires at things as they stood, and then all that hit a ship is one attack."""
    targets = {tag: targets_for(step.battle, tag) for tag in step.battle.initiative}
    step.delayed = []
    for queue in queues:
        declared = defaultdict[str, float](float)  # this side's mean damage, by target
        for ship in queue:
            seen = targets[ship.side]
            doomed = {each.id for each in seen if _has_enough_coming(each, declared[each.id])}
            for act in TAKING_TURN:
                if act(step, ship):
                    break
            shots = plan_fire(step.battle, ship, seen, step.book, step.dice.choice, doomed)
            _fire(step, ship, shots)
            for shot in shots:
                declared[shot.target.id] += shot.expected
    delayed, step.delayed = step.delayed, None
    for effect in delayed:
        effect()
    end_attack(step)


def _has_enough_coming(target: Ship, damage: float) -> bool:
    """Gunners cannot see it die, so they turn to the next target once it almost surely will."""
    return bool(target.hull) and damage >= 1.5 * (target.hull + sum(target.armour)) + 2


def _firing_order(step: Step, tag: Tag) -> list[Ship]:
    """Ships in the order of their FIRE orders, and then the rest, heaviest first."""
    listed = [subject_of(o) for o in step.book.orders if isinstance(o, Fire | FireAtWill)]
    return sorted(
        step.battle.ships_of(tag),
        key=lambda ship: (
            (0, listed.index(ship.id)) if ship.id in listed else (1, -ship.design.mass)
        ),
    )


def _take_turn(step: Step, ship: Ship) -> bool:
    if not ship.active:
        return False
    acted = any(act(step, ship) for act in TAKING_TURN)
    targets = targets_for(step.battle, ship.side)
    shots = plan_fire(step.battle, ship, targets, step.book, step.dice.choice)
    _fire(step, ship, shots)
    end_attack(step)
    if acted or shots:
        attack_as_ship_fires(step, ship)
    return acted or bool(shots)


def _fire(step: Step, ship: Ship, shots: list[Shot]) -> None:
    if shots:
        reveal_to_all(step, ship)
    for target in dict.fromkeys(shot.target.id for shot in shots):
        volley = [shot for shot in shots if shot.target.id == target]
        fire_volley(step, ship, struck(step, step.battle.ship_by_id[target]), volley)


def fire_volley(step: Step, ship: Ship, target: Ship, shots: list[Shot]) -> None:
    if not all(locks_on(step, ship, target) for locks_on in LOCKING_ON):
        return
    screen = screen_level(step.battle, target, ship.at)
    sharp = any(applies(step.battle, ship, target) for applies in SHARP_SHOOTING)
    volley = []
    for shot in shots:
        fitting, weapon = shot.fitting, weapon_of(shot.fitting)
        weapon.pay_for(step, ship, shot)
        step.rerolls_ones = sharp and weapon.is_beam
        harm = weapon.roll(step, shot, screen)
        step.rerolls_ones = False
        label = weapon.shot_label(shot)
        event = Fired(
            ship.id,
            target.id,
            fitting.type,
            label,
            ship.at,
            shot.distance,
            harm.total,
            fitting.name,
        )
        step.tell(event, target)
        volley.append((shot, harm))
    for change in VOLLEY_ROLLED:
        volley = change(step, ship, target, volley)
    inflict(step, target, [harm for _, harm in volley], ship.id)
