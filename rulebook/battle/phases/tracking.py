"""Each ship's last few moves, which anyone at the table would remember."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.step import Step, during
from rulebook.battle.sequence import MovementPhase

MOVES_REMEMBERED = 3


@during(MovementPhase.TRACKS_ARE_EXTENDED)
def extend_tracks(step: Step) -> None:
    """Every side is shown the same track, so it holds only moves that every side has seen."""
    battle = step.battle
    watched = not any(side.blind for side in battle.sides.values())
    for ship in battle.ships:
        seen = watched and ship.active and can(ship, "be seen")
        ship.track = (ship.fix(), *ship.track)[:MOVES_REMEMBERED] if seen else ()
