"""Phase 8: whatever missiles and fighters do to a ship is one attack (B35)."""

from rulebook.battle.damage import end_attack
from rulebook.battle.turn import Phase, Turn, during


@during(Phase.STRIKES, 90)
def check_thresholds(turn: Turn) -> None:
    end_attack(turn)
