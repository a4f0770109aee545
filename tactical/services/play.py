"""Playing a battle on, exactly once: steps are worked out with no lock, then saved together."""

import logging
import time
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from backbone import intake
from backbone.documents import newer_rules
from backbone.store import STORE_FAILURES
from computer.battle import computer_orders, expand_orders, weapons_free
from rulebook.battle import machine
from rulebook.battle.aftermath import outcome
from rulebook.battle.model.state import BattleState, View
from rulebook.battle.orders.check import check, needs_input
from rulebook.battle.views.view import view
from rulebook.orders.battle import BattleOrder
from rulebook.terms import Tag
from tactical.models import Battle, FightingStage, OrderSet, Side, Step
from tactical.services import clock, exports, tabletop
from tactical.services.access import sides_of
from tactical.services.notices import status_changed, tell_sides
from tactical.services.stand_ins import reasons_to_take_over, stand_in
from tactical.signals import battle_finished
from tactical.stand_ins import Reason

logger = logging.getLogger(__name__)

RETRY_AFTER_FAULT = timedelta(hours=1)

TakenOver = dict[Tag, Reason]


def due_battles() -> QuerySet[Battle]:
    return Battle.objects.filter(due_at__lte=timezone.now())


def advance(battle_id: int) -> bool:
    """Play until a side must be asked, or to the end. Safe to call at any time, any number."""
    battle = due_battles().filter(pk=battle_id).first()
    if battle is None:
        return False
    sides = sides_of(battle)
    if _awaits_mail(battle, sides):
        return False
    if battle.phase == Battle.Phase.TABLETOP:
        return tabletop.run_clock(battle.pk)
    unchanged = Battle.objects.filter(pk=battle.pk, revision=battle.revision)
    about, began = _about(battle), time.monotonic()
    try:
        taken_over = reasons_to_take_over(battle, sides)
        _settle_choices(battle, sides, taken_over)
        on_the_table = all(side.wants_tabletop for side in sides)
        steps = [] if on_the_table else _play_on(battle, sides, taken_over)
        with transaction.atomic():
            if not list(unchanged.exclude(newer_rules()).select_for_update().values_list("pk")):
                return False
            if on_the_table:
                tabletop.begin(battle, sides)
            else:
                _record(battle, sides, steps)
    except STORE_FAILURES:
        raise  # Not this battle's fault: the sweeper will try again.
    except Exception:
        logger.exception("The battle's step failed", extra=about)
        unchanged.update(faulted=True, due_at=timezone.now() + RETRY_AFTER_FAULT)
        status_changed(battle)
        return False
    spent = {"ms": round(1000 * (time.monotonic() - began))}
    logger.info("Battle ended" if battle.outcome else "Battle played", extra=_about(battle) | spent)
    return True


def _awaits_mail(battle: Battle, sides: list[Side]) -> bool:
    """Only a clock that has run out waits, or a battle on the site would pause at every step."""
    if battle.due_at is None:
        return False
    on_the_table = battle.phase == Battle.Phase.TABLETOP
    if on_the_table and battle.due_at != battle.deadline:
        return False
    if not on_the_table and not any(side.is_holding_up for side in sides):
        return False
    return not intake.is_caught_up(battle.due_at, on_deadline=True)


def _about(battle: Battle) -> dict[str, object]:
    return {"battle": battle.slug, "turn": battle.turn, "step": battle.step}


def _settle_choices(battle: Battle, sides: list[Side], taken_over: TakenOver) -> None:
    """The tabletop needs every side (C26)."""
    for side in sides:
        if side.tag in taken_over:
            side.choice = "auto"
    if not all(side.wants_tabletop for side in sides):
        for side in sides:
            side.choice = "command" if side.choice == "tabletop" else side.choice
    battle.settle_place(sides)


def _play_on(battle: Battle, sides: list[Side], taken_over: TakenOver) -> list[Step]:
    logged = battle.steps.only("battle", "state", "digest")
    previous = logged.get(number=battle.step) if battle.step else None
    steps = list(_steps(battle, previous, sides, taken_over))
    exports.add_proof(battle, previous, steps)
    return steps


def _steps(
    battle: Battle, previous: Step | None, sides: list[Side], taken_over: TakenOver
) -> Iterator[Step]:
    number = battle.step + 1
    if previous:
        saved = OrderSet.objects.filter(side__in=sides, step=battle.step)
        texts = dict(saved.values_list("side__tag", "text"))
        step = _play(battle, number, previous.state, sides, texts, taken_over)
    else:
        state, events = machine.start(battle.engagement, battle.dice)
        step = Step(battle=battle, number=number, orders={}, state=state, events=events)
    while True:
        yield step
        for side in sides:
            side.ready = False
            side.awaited = side.commands and needs_input(view(step.state, side.tag))
        if step.state.waiting is None or any(side.awaited for side in sides):
            return
        step = _play(battle, step.number + 1, step.state, sides, {}, taken_over)


def _play(
    battle: Battle,
    number: int,
    state: BattleState,
    sides: list[Side],
    texts: dict[Tag, str],
    taken_over: TakenOver,
) -> Step:
    orders, stand_ins = {}, {}
    for side in sides:
        if not state.waiting or side.tag not in state.waiting.sides:
            continue
        known, text = view(state, side.tag), texts.get(side.tag)
        given = check(known, text).orders if text else []
        reason = taken_over.get(side.tag) or _why_not_in_command(side, text)
        orders[side.tag] = (
            _computer_orders(side, known, given) if reason else expand_orders(known, given)
        )
        if _could_command(battle, side) and (noted := stand_in(side, known, given, reason)):
            stand_ins[side.tag] = noted
    state, events = machine.step(state, orders, battle.dice)
    return Step(
        battle=battle,
        number=number,
        orders=machine.as_text(orders),
        state=state,
        events=events,
        stand_ins=stand_ins,
    )


def _why_not_in_command(side: Side, text: str | None) -> Reason | None:
    if not side.commands:
        return "handed_over"
    return "deadline" if side.is_holding_up and text is None else None


def _could_command(battle: Battle, side: Side) -> bool:
    return not (side.seat.is_computer or battle.called_off or battle.terms.mode == "auto")


def _computer_orders(side: Side, known: View, given: list[BattleOrder]) -> list[BattleOrder]:
    if not side.commands and not side.seat.is_computer:
        given = [*given, *weapons_free(known, given)]
    return computer_orders(known, "cadet" if side.seat.computer == "cadet" else "admiral", given)


def _record(battle: Battle, sides: list[Side], steps: list[Step]) -> None:
    state = steps[-1].state
    battle.step, battle.turn, battle.faulted = steps[-1].number, state.turn, False
    if state.waiting:
        battle.phase, battle.stage = Battle.Phase.FIGHTING, FightingStage(state.waiting.stage)
        battle.deadline = clock.minutes_from_now(battle.terms.turn_minutes)
    else:
        battle.phase, battle.stage = Battle.Phase.ENDED, ""
        battle.deadline, battle.outcome = None, outcome(state)
        steps[-1].outcome = battle.outcome
    Step.objects.bulk_create(steps, batch_size=20)
    clock.save_change(battle, sides)
    tell_sides(battle, sides)
    if battle.outcome:
        battle_finished.send(Battle, battle=battle)
