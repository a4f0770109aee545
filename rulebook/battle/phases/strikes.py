"""Phase 8: whatever missiles and fighters do to a ship is one attack (B35)."""

from rulebook.battle.engine.damage import end_attack
from rulebook.battle.engine.step import Phase, Step, during


@during(Phase.STRIKES, 90)
def check_thresholds(step: Step) -> None:
    end_attack(step)
