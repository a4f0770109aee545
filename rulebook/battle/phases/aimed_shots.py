"""A shot that USE aims at a ship is never dropped in silence.

One that cannot be fired is a warning before ships move, is refused after, and is told of at last.
"""

from collections import Counter
from collections.abc import Iterator

from rulebook.battle.engine.effects import barring, can
from rulebook.battle.engine.gunnery import FIRE_CONTROL, Weapon, open_arc
from rulebook.battle.engine.kinds import KINDS, ammunition, called, ordered_uses
from rulebook.battle.engine.knowledge import targets_for
from rulebook.battle.engine.order_rules import WARNINGS, Draft
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import name_of
from rulebook.battle.model.events import Fired, Noted
from rulebook.battle.model.geometry import arc_of, distance, within
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.movement.projection import after_moving, computer_steers
from rulebook.battle.sequence import FirePhase
from rulebook.orders.battle import Cease, FireOnce, Use
from rulebook.orders.names import Refusal

ALL_TAKEN = "each one that bears has another use this turn"


def hindrance_to_shot(scene: Scene, ship: Ship, mounts: list[Fitting], target: Ship) -> str | None:
    """Why none of these mounts, which are of one type, can fire at the target from here."""
    kind = KINDS[mounts[0].type]
    if isinstance(kind, Weapon) and kind.needs_fire_control and not ship.working(FIRE_CONTROL):
        return f"{ship.name} has no working fire control"
    if feature := obstruction(scene, ship.at, target.at):
        return f"{name_of(feature)} hides {target.id}"
    length, reach = distance(ship.at, target.at), max(kind.bands(m)[-1].reach for m in mounts)
    if not within(length, reach):
        return f"{target.id} is {length:.1f} MU away, beyond {reach}"
    arc = arc_of(ship.at, ship.facing, target.at, ship.rolled)
    if isinstance(kind, Weapon) and not any(arc in mount.arcs for mount in mounts):
        return f"{target.id} is in arc {arc}, where it does not bear"
    if isinstance(kind, Weapon) and not open_arc(ship, target.at, can(ship, "fire aft")):
        return f"{target.id} is astern of a ship that is under thrust"
    return None


def _shortfall(ship: Ship, order: Use, mounts: list[Fitting], target: Ship) -> str | None:
    kind, length = KINDS[mounts[0].type], distance(ship.at, target.at)
    return kind.shortfall(ship, order.options, length) if isinstance(kind, Weapon) else None


def _bearing(scene: Scene, ship: Ship, mounts: list[Fitting], target: Ship) -> list[Fitting]:
    return [each for each in mounts if not hindrance_to_shot(scene, ship, [each], target)]


def _aimed(scene: Scene, ship: Ship, order: Use) -> tuple[list[Fitting], Ship] | None:
    """The mounts that might obey an order and its target, if it is a shot at an enemy ship."""
    mounts, target = called(ship, order.system), scene.ship_by_id.get(order.target or "")
    if not (target and scene.hostile(ship.side, target.side)):
        return None
    ready = [each for each in mounts if not each.hits and ammunition(ship, each) != 0]
    return (ready or mounts, target) if KINDS[mounts[0].type].is_shot(order) else None


def _label(mounts: list[Fitting]) -> str:
    return KINDS[mounts[0].type].label(mounts[0])


def require_a_bearing(draft: Draft, ship: Ship, order: Use) -> None:
    if draft.stage == "fire" and (aimed := _aimed(draft.view, ship, order)):
        mounts, target = aimed
        why = hindrance_to_shot(draft.view, ship, mounts, draft.revealed_enemy(target.id))
        if why := why or _shortfall(ship, order, mounts, target):
            raise Refusal(f"the {_label(mounts)} cannot fire: {why}")


@WARNINGS.add()
def shots_that_will_not_bear(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    moving = draft.stage == "orders"
    for ship in view.ships_of(view.tag):
        taken: list[Fitting] = []
        for order in () if moving and computer_steers(book, ship.id) else book.every(ship.id, Use):
            if (aimed := _aimed(view, ship, order)) and aimed[1].active:
                mounts = aimed[0]
                firer, target = (after_moving(view, each, book) for each in (ship, aimed[1]))
                free = [m for m in _bearing(view, firer, mounts, target) if m not in taken]
                taken += free[:1]
                why = hindrance_to_shot(view, firer, mounts, target)
                why = why or (_shortfall(firer, order, mounts, target) if free else ALL_TAKEN)
                if why:
                    opening = "On present courses the" if moving else "The"
                    yield f"{opening} {_label(mounts)} of {ship.id} will not fire: {why}"


@WARNINGS.add()
def shots_under_cease(draft: Draft) -> Iterator[str]:
    for ship in draft.view.ships_of(draft.view.tag):
        if draft.book.find(ship.id, Cease):
            for fitting, use in ordered_uses(ship, draft.book):
                if KINDS[fitting.type].is_shot(use):
                    yield f"{ship.id} is under CEASE, so its {fitting.name} will not fire"
            if draft.book.find(ship.id, FireOnce):
                yield f"{ship.id} is under CEASE, so its FIRE … ONCE will not be obeyed"


@during(FirePhase.SHIPS_FIRE, after=True)
def tell_of_shots_not_fired(step: Step) -> None:
    fired = Counter(
        (event.source, event.weapon, _hull_of(step, event.target))
        for event in step.events
        if isinstance(event, Fired) and event.turn == step.battle.turn and event.system
    )
    for ship in step.battle.active_ships():
        for order in step.book.every(ship.id, Use):
            if aimed := _aimed(step.battle, ship, order):
                mounts, target = aimed
                fired[shot := (ship.id, mounts[0].type, _hull_of(step, target.id))] -= 1
                if fired[shot] < 0:
                    why = _why_not_fired(step, ship, order, mounts, target)
                    note = f"could not fire its {_label(mounts)} at {target.id}: {why}"
                    step.tell_only(Noted(ship.id, "B22", note), (ship.side,))


def _hull_of(step: Step, target: str) -> str:
    """A shot at one of a docked pair may strike the other (Z13)."""
    return min(each.id for each in step.battle.with_partner(step.battle.ship_by_id[target]))


def _why_not_fired(step: Step, ship: Ship, order: Use, mounts: list[Fitting], target: Ship) -> str:
    """Only what its side can see is given as a reason."""
    if step.book.find(ship.id, Cease):
        return "it is under CEASE"
    if bar := barring(ship.effects, "fire"):
        return f"it {bar.phrase}"
    if not any(each.id == target.id for each in targets_for(step.battle, ship.side)):
        return "that ship was no longer a target"
    if all(each.hits for each in mounts):
        return "it is knocked out"
    if why := hindrance_to_shot(step.battle, ship, mounts, target):
        return why
    if all(each.used for each in _bearing(step.battle, ship, mounts, target)):
        return ALL_TAKEN
    return _shortfall(ship, order, mounts, target) or "no fire control was free, or it had no lock"
