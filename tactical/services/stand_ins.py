"""Noting each step at which the computer moves for a player, and what they are told of it."""

from django.utils import timezone

from rulebook.terms import Tag
from tactical.models import Battle, Side, Step
from tactical.services import clock
from tactical.stand_ins import ComputerMoves, Reason, in_runs


def reasons_to_take_over(
    battle: Battle, sides: list[Side], previous: Step | None
) -> dict[Tag, Reason]:
    """Silence means auto, as does running out of time (C26)."""
    limit = clock.time_limit(battle, sides)
    is_over_time = limit is not None and limit <= timezone.now()
    reasons: dict[Tag, Reason] = {}
    for side in sides:
        earlier = previous.stand_ins.get(side.tag) if previous else None
        if side.choice == "auto":
            # The reason lasts from one instalment to the next.
            if earlier and earlier.reason in ("time_limit", "no_answer"):
                reasons[side.tag] = earlier.reason
        elif is_over_time:
            reasons[side.tag] = "time_limit"
        elif not side.choice:
            # With no time to answer in, nobody was asked.
            reasons[side.tag] = "no_answer" if battle.terms.choice_minutes else "handed_over"
    return reasons


def last_answered(side: Side) -> int:
    """The latest step that has been played with orders from the side's people, or else 0."""
    given = side.order_sets.filter(step__lt=side.battle.step).last()
    return given.step if given else 0


def computer_moves(side: Side) -> list[ComputerMoves]:
    """Those since the side last gave orders."""
    steps = side.battle.steps.filter(number__gt=last_answered(side))
    noted = steps.values_list("stand_ins", flat=True)
    return in_runs(by_side[side.tag] for by_side in noted if side.tag in by_side)
