"""Each ship's last few moves, which anyone at the table would remember."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.state import MOVES_REMEMBERED
from rulebook.battle.sequence import MovementPhase


@during(MovementPhase.TRACKS_ARE_EXTENDED)
def extend_tracks(step: Step) -> None:
    """A side is shown only the moves that it has watched, and none made under a cloak (X33)."""
    for side in step.battle.sides.values():
        side.moves_watched = 0 if side.blind else min(MOVES_REMEMBERED, side.moves_watched + 1)
    for ship in step.battle.ships:
        seen = ship.active and can(ship, "be seen")
        ship.track = (ship.fix(), *ship.track)[:MOVES_REMEMBERED] if seen else ()
