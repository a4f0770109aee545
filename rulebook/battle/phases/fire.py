"""Phase 9: ships fire one at a time, the sides taking turns (B7)."""

from collections.abc import Callable

from rulebook.battle.book import subject_of
from rulebook.battle.damage import end_attack, inflict, struck
from rulebook.battle.desk import ANY_STAGE, Desk, order_rule
from rulebook.battle.events import Fired
from rulebook.battle.geometry import arc_of, distance
from rulebook.battle.gunnery import (
    FIRE_CONTROL,
    Shot,
    Weapon,
    plan_fire,
    possible_shots,
    screen_level,
    weapon_of,
)
from rulebook.battle.kinds import KINDS, Harm, find_systems
from rulebook.battle.knowledge import targets_for
from rulebook.battle.pieces import IN_THE_BATTLE, Known, Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.kinds import name_of
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Hook, Phase, Turn, during
from rulebook.orders.battle import Cease, Fire, FireAtWill, FireOnce
from rulebook.orders.names import Refusal

MAX_TARGETS = 40

Volley = list[tuple[Shot, Harm]]

OPENING_FIRE: Hook[Callable[[Turn, Ship], None]] = Hook()
"""Each runs as a ship gives itself away by firing or launching."""

TAKING_TURN: Hook[Callable[[Turn, Ship], bool]] = Hook()
"""Each runs when a ship's turn to fire comes, and says whether it used that turn."""

LOCKING_ON: Hook[Callable[[Turn, Ship, Ship], bool]] = Hook()
"""Each runs before a ship fires at a target, and says whether it may go on."""

SHARP_SHOOTING: Hook[Callable[[Scene, Ship, Ship], bool]] = Hook()
"""Each says whether a ship's beams roll their 1s again against a target."""

SHIP_FIRED: Hook[Callable[[Turn, Ship], None]] = Hook()
"""Each runs when a ship has had its turn to fire."""

VOLLEY_ROLLED: Hook[Callable[[Turn, Ship, Ship, Volley], Volley]] = Hook()
"""Each may change what one ship's fire does to one target, before the damage is marked."""


@order_rule(FireAtWill, "fire", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_fire_at_will(desk: Desk, ship: Ship, order: FireAtWill) -> None:
    """This is what any ship does with no order."""
    _drop_earlier_volleys(desk, ship)


@order_rule(Cease, "fire", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_cease(desk: Desk, ship: Ship, order: Cease) -> None:
    """Any ship can hold its fire."""


@order_rule(FireOnce, "volley", stages=("orders", "fire"), several=True)
@order_rule(Fire, "fire", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True, several=True)
def vet_fire(desk: Desk, ship: Ship, order: Fire) -> None:
    earlier = [each for each in desk.book.every(ship.id, Fire) if desk.is_new(each)]
    if sum(len(each.targets) for each in (*earlier, order)) > MAX_TARGETS:
        raise Refusal(f"a ship's FIRE orders may name at most {MAX_TARGETS} targets")
    for target in order.targets:
        if target in desk.view.group_by_id:
            raise Refusal(f"{target} is a fighter group: only point defence and fighters hit those")
    targets = [desk.enemy(target) for target in order.targets]
    named = [fitting for word in order.weapons for fitting in find_systems(ship, word)]
    for fitting in named:
        if not isinstance(KINDS[fitting.type], Weapon):
            raise Refusal(f"{fitting.name} is not a weapon that FIRE aims")
    if not any(isinstance(KINDS[fitting.type], Weapon) for fitting in ship.systems):
        raise Refusal(f"{ship.name} has no weapon that FIRE aims")
    if desk.stage == "fire" and ship.active:
        desk.require(ship, "fire")
        _require_a_shot(desk, ship, targets, [fitting.name for fitting in named])
    _drop_earlier_volleys(desk, ship)


def _drop_earlier_volleys(desk: Desk, ship: Ship) -> None:
    """Any FIRE order given after movement replaces a FIRE … ONCE given before it."""
    desk.book.drop(ship.id, lambda order: isinstance(order, FireOnce) and not desk.is_new(order))


def _require_a_shot(desk: Desk, ship: Ship, targets: list[Ship], weapons: list[str]) -> None:
    """Once ships have moved, an order that can hit nothing is a mistake."""
    visible = [target for target in targets if target.active and target.known >= Known.REVEALED]
    shots = possible_shots(desk.view, ship, visible)
    if not any(not weapons or shot.fitting.name in weapons for shot in shots):
        if not ship.working(FIRE_CONTROL):
            raise Refusal(f"{ship.name} has no working fire control")
        raise Refusal(why_no_shot(desk.view, ship, desk.revealed_enemy(targets[0].id)))


def why_no_shot(scene: Scene, ship: Ship, target: Ship) -> str:
    if feature := obstruction(scene, ship.at, target.at):
        return f"{name_of(feature)} hides {target.id} from {ship.name}"
    arc = arc_of(ship.at, ship.facing, target.at, ship.rolled)
    where = f"{distance(ship.at, target.at):.1f} MU away in arc {arc}"
    return f"{target.id} is {where}, where {ship.name} has no such weapon that can fire"


@during(Phase.FIRE, 50)
def ships_fire(turn: Turn) -> None:
    queues = [_firing_order(turn, tag) for tag in turn.battle.initiative]
    while any(queues):
        for queue in queues:
            # A ship with nothing to shoot at does not use up its side's turn.
            while queue and not _take_turn(turn, queue.pop(0)):
                pass


def _firing_order(turn: Turn, tag: str) -> list[Ship]:
    """Ships in the order of their FIRE orders, and then the rest, heaviest first."""
    listed = [subject_of(o) for o in turn.book.orders if isinstance(o, Fire | FireAtWill)]
    return sorted(
        turn.battle.ships_of(tag),
        key=lambda ship: (
            (0, listed.index(ship.id)) if ship.id in listed else (1, -ship.design.mass)
        ),
    )


def _take_turn(turn: Turn, ship: Ship) -> bool:
    if not ship.active:
        return False
    acted = any(act(turn, ship) for act in TAKING_TURN)
    targets = targets_for(turn.battle, ship.side)
    shots = plan_fire(turn.battle, ship, targets, turn.book, turn.dice.choice)
    if shots:
        open_fire(turn, ship)
    for target in dict.fromkeys(shot.target.id for shot in shots):
        volley = [shot for shot in shots if shot.target.id == target]
        fire_volley(turn, ship, struck(turn, turn.battle.ship_by_id[target]), volley)
    end_attack(turn)
    if acted or shots:
        for act in SHIP_FIRED:
            act(turn, ship)
    return acted or bool(shots)


def open_fire(turn: Turn, ship: Ship) -> None:
    for act in OPENING_FIRE:
        act(turn, ship)


def fire_volley(turn: Turn, ship: Ship, target: Ship, shots: list[Shot]) -> None:
    if not all(locks_on(turn, ship, target) for locks_on in LOCKING_ON):
        return
    screen = screen_level(turn.battle, target, ship.at)
    sharp = any(applies(turn.battle, ship, target) for applies in SHARP_SHOOTING)
    volley = []
    for shot in shots:
        fitting, weapon = shot.fitting, weapon_of(shot.fitting)
        weapon.pay_for(turn, ship, shot)
        turn.rerolls_ones = sharp and weapon.is_beam
        harm = weapon.roll(turn, shot, screen)
        turn.rerolls_ones = False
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
        turn.tell(event, target)
        volley.append((shot, harm))
    for change in VOLLEY_ROLLED:
        volley = change(turn, ship, target, volley)
    inflict(turn, target, [harm for _, harm in volley], ship.id)
