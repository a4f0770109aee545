"""Keeping the record of which ships contest the field, and which have run from it (C30)."""

from typing import NamedTuple

from msgspec.structs import replace

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.standing import in_play
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Fired
from rulebook.battle.model.field import ENEMY_RANGE, FIELD_RADIUS, TURNS_JUDGED, Conduct, Footing
from rulebook.battle.model.geometry import TOLERANCE, Point, distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState, Scene
from rulebook.battle.sequence import FirePhase, MovementPhase, SetUpPhase, StrikesPhase
from rulebook.terms import Tag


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


@during(MovementPhase.MOVES_ARE_JUDGED)
def judge_moves(step: Step) -> None:
    battle = step.battle
    moves = {ship.id: _own_move(step, ship) for ship in battle.active_ships()}
    runners = {ship.id for ship in battle.active_ships() if ship.conduct.running}
    for tag in battle.tags:
        enemies = opponents(battle, tag)
        theirs = [moves[enemy.id] for enemy in enemies]
        # With no enemy in sight, it is the centre that a ship must not move away from.
        marks = theirs or [Move(battle.arena.centre, battle.arena.centre)]
        quarry = [moves[enemy.id] for enemy in enemies if enemy.id in runners]
        for ship in battle.ships_of(tag):
            move, away = moves[ship.id], False
            if can(ship, "be seen"):
                away = move.is_away_from(theirs)
                near = _on_the_field(battle, ship, enemies)
                footing = "present" if near else _footing_beyond(ship, move, marks, quarry)
            else:
                # The record of a cloaked ship must not tell its side where an unseen enemy is.
                footing = "present" if _on_the_field(battle, ship, []) else "gone"
            ship.conduct = Conduct(footing, _recent((away, *ship.conduct.withdrawals)))
    for ship in battle.ships:
        if ship.status == "stowed" and ship.host:
            ship.conduct = battle.ship_by_id[ship.host].conduct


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
                withdrawals = _recent((False, *ship.conduct.withdrawals[1:]))
                ship.conduct = replace(ship.conduct, withdrawals=withdrawals)
