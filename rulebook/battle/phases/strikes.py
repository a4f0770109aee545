"""Phase 8: whatever missiles and fighters do to a ship is one attack (B35)."""

from rulebook.battle.engine.damage import end_attack
from rulebook.battle.engine.step import Step, during
from rulebook.battle.sequence import StrikesPhase


@during(StrikesPhase.THRESHOLDS_ARE_CHECKED)
def check_thresholds(step: Step) -> None:
    end_attack(step)
