"""Keeping the record of which ships contest the field, and which have run from it (C30)."""

from typing import NamedTuple

from msgspec.structs import replace

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.standing import in_play
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Fired
from rulebook.battle.model.features import STILL
from rulebook.battle.model.field import (
    ENEMY_RANGE,
    FIELD_RADIUS,
    TURNS_JUDGED,
    TURNS_TO_COME_BACK,
    Conduct,
    Footing,
)
from rulebook.battle.model.geometry import (
    TOLERANCE,
    Point,
    direction_to,
    distance,
    offsets,
    within,
)
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene
from rulebook.battle.sequence import FirePhase, MovementPhase, SetUpPhase, StrikesPhase
from rulebook.terms import ShipId, Tag

EARNEST = 0.1  # the share of its speed away from an enemy that a ship sheds to be coming about


class Move(NamedTuple):
    start: Point
    end: Point

    def gain_on(self, other: "Move") -> float:
        """Positive if this move is towards the other ship, and negative if away from it.

        The two are compared at half-way, so that a close chase reads the same as a long one.
        """
        return sum(
            (self.end[axis] - self.start[axis])
            * (other.start[axis] + other.end[axis] - self.start[axis] - self.end[axis])
            for axis in (0, 1)
        )

    def is_away_from(self, others: list["Move"]) -> bool:
        return bool(others) and all(self.gain_on(other) < -TOLERANCE for other in others)


def opponents(scene: Scene, tag: Tag) -> list[Ship]:
    """The enemies by which a side's conduct is judged: warships, or civilians if there are none.

    With sensors in play a dummy or a hulk counts too, or the record would give it away.
    """
    seen = [
        ship
        for ship in scene.enemies_of(tag)
        if can(ship, "be seen") and not ship.neutral and (scene.options.sensors or in_play(ship))
    ]
    return [ship for ship in seen if (ship.disguise or ship.size) != "civilian"] or seen


def _on_the_field(battle: BattleState, ship: Ship, enemies: list[Ship]) -> bool:
    return within(distance(ship.at, battle.arena.centre), FIELD_RADIUS) or any(
        within(distance(ship.at, enemy.at), ENEMY_RANGE) for enemy in enemies
    )


@during(SetUpPhase.DISTANT_SHIPS_ARE_NOTED)
def note_distant_ships(step: Step) -> None:
    """A ship that deploys is on the field wherever it does so. One that is placed may not be."""
    battle = step.battle
    enemies = {tag: opponents(battle, tag) for tag in battle.tags}
    for ship in battle.ships:
        placed = ship.status in ("active", "inbound") and not ship.neutral
        if placed and not _on_the_field(battle, ship, enemies[ship.side]):
            ship.conduct = Conduct("distant")


@during(MovementPhase.VELOCITIES_ARE_NOTED)
def note_velocities(step: Step) -> None:
    step.velocity_before = {ship.id: ship.velocity for ship in step.battle.active_ships()}


@during(MovementPhase.MOVES_ARE_JUDGED)
def judge_moves(step: Step) -> None:
    battle = step.battle
    enemies = {tag: opponents(battle, tag) for tag in battle.tags}
    moves = {ship.id: _own_move(step, ship) for ship in battle.active_ships()}
    ships = [ship for ship in battle.active_ships() if not ship.neutral]
    judged = {ship.id: _judge(step, ship, enemies[ship.side], moves) for ship in ships}
    leaving = [ship for ship in ships if judged[ship.id].withdrew]
    turning = {ship.id for ship in leaving if _comes_about(step, ship, enemies[ship.side])}
    # A ship that is only coming about this turn is not dodging.
    dodgers = {s.id for s in ships if any(judged[s.id].withdrawals[1 if s.id in turning else 0 :])}
    for ship in ships:
        dodged = any(enemy.id in dodgers for enemy in enemies[ship.side])
        ship.conduct = _with_grace(ship, judged[ship.id], dodged, ship.id in turning)
    for ship in battle.ships:
        if ship.status == "stowed" and ship.host:
            ship.conduct = battle.ship_by_id[ship.host].conduct


def _judge(step: Step, ship: Ship, enemies: list[Ship], moves: dict[ShipId, Move]) -> Conduct:
    """By this turn's move alone, with no allowance for overshooting."""
    battle, move, away = step.battle, moves[ship.id], False
    if can(ship, "be seen"):
        theirs = [moves[enemy.id] for enemy in enemies]
        # With no enemy in sight, it is the centre that a ship must not move away from.
        marks = theirs or [Move(battle.arena.centre, battle.arena.centre)]
        runners = [moves[enemy.id] for enemy in enemies if enemy.conduct.running]
        away, near = move.is_away_from(theirs), _on_the_field(battle, ship, enemies)
        footing = "present" if near else _footing_beyond(ship, move, marks, runners)
    else:
        # The record of a cloaked ship must not tell its side where an unseen enemy is.
        footing = "present" if _on_the_field(battle, ship, []) else "gone"
    return Conduct(footing, _recent((away, *ship.conduct.withdrawals)))


def _with_grace(ship: Ship, conduct: Conduct, dodged: bool, turning: bool) -> Conduct:
    """A ship that overshoots an enemy that dodges is given time to come back."""
    grace = ship.conduct.grace
    if not grace and dodged and ship.conduct.contests and not ship.conduct.coming_back:
        grace = TURNS_TO_COME_BACK
    if not (grace and can(ship, "be seen")) or (conduct.contests and not conduct.withdrew):
        return conduct
    if turning or not conduct.withdrew:
        conduct = replace(_no_retreat(conduct), coming_back=True)
    return replace(conduct, grace=grace - 1)


def _comes_about(step: Step, ship: Ship, enemies: list[Ship]) -> bool:
    """Whether it has turned or braked in earnest towards one of them."""
    velocities = step.velocity_before.get(ship.id, ship.velocity), ship.velocity
    for enemy in enemies:
        bearing = direction_to(ship.at, enemy.at)
        before, after = (offsets(STILL, bearing, velocity)[0] for velocity in velocities)
        if after - before > max(TOLERANCE, EARNEST * abs(before)):
            return True
    return False


def _no_retreat(conduct: Conduct) -> Conduct:
    """With the latest turn not held against the ship."""
    return replace(conduct, withdrawals=_recent((False, *conduct.withdrawals[1:])))


def _own_move(step: Step, ship: Ship) -> Move:
    """To circle a world, or to be pulled or thrown, is not to move towards or away from anyone."""
    legs = step.paths.get(ship.id)
    return Move(legs[0].start, legs[-1].end) if legs and not ship.orbit else Move(ship.at, ship.at)


def _footing_beyond(ship: Ship, move: Move, enemies: list[Move], runners: list[Move]) -> Footing:
    """Beyond the field a ship keeps its claim until it moves away. Only a chaser can renew it."""
    footing = ship.conduct.footing
    if move.is_away_from(enemies):
        return "overshot" if footing in ("chasing", "overshot") else "gone"
    quarry = {"present": runners, "distant": runners, "overshot": enemies}.get(footing, [])
    return "chasing" if any(move.gain_on(enemy) > TOLERANCE for enemy in quarry) else footing


def _recent(withdrawals: tuple[bool, ...]) -> tuple[bool, ...]:
    kept = withdrawals[:TURNS_JUDGED]
    while kept and not kept[-1]:
        kept = kept[:-1]
    return kept


@during(FirePhase.ATTACKERS_ARE_NOTED)
def note_attackers(step: Step) -> None:
    """A turn in which a ship, its missiles or its fighters attack an enemy ship is no retreat."""
    battle = step.battle
    for event in step.events:
        if isinstance(event, Fired) and event.phase in (StrikesPhase.label(), FirePhase.label()):
            group = battle.group_by_id.get(event.source)
            ship = battle.ship_by_id.get(group.carrier if group else event.source)
            target = battle.ship_by_id.get(event.target)
            if ship and target and battle.hostile(ship.side, target.side) and not target.neutral:
                ship.conduct = _no_retreat(ship.conduct)
