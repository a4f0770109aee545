"""Checking and saving a side's orders."""

from django.db import transaction
from msgspec import Struct

from admirals.advice.suggestions import Suggestion, for_battle
from backbone.errors import Conflict
from players.models import User
from rulebook.assault.orders import commanded
from rulebook.assault.state import Command
from rulebook.battle.book import subject_of
from rulebook.battle.check import Forecast, check
from rulebook.battle.desk import ORDER_RULES
from rulebook.battle.state import View
from rulebook.battle.vetting import Vetting
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.immediate import Suggest
from rulebook.orders.parser import Problem
from rulebook.orders.submission import dropped, for_the_turn, submit
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.access import side_for, sides_of, view_for
from tactical.services.commands import answers, obey_all
from tactical.services.notices import status_changed


class InForce(Struct):
    """An order as it applies to one ship or group, or to the side if `subject` is empty."""

    subject: str
    text: str
    order: BattleOrder
    standing: bool  # it carries on from an earlier step


class BattleOrdersAnswer(Struct):
    """A set of orders, and what the server makes of it."""

    step: int
    text: str
    ready: bool
    problems: list[Problem]
    warnings: list[str]
    forecast: list[Forecast]
    in_force: list[InForce]
    notes: list[str]  # the answers to immediate commands
    dropped: list[str]  # orders that were saved before, and are not in this set
    deck: Command | None = None  # in a deck assault, the parties and goals that these leave
    suggestion: Suggestion | None = None  # the answer to SUGGEST


def saved_orders(user: User, slug: str) -> BattleOrdersAnswer:
    side = side_for(user, slug)
    text = _saved_text(side) or ""
    return _answer(user, side, text, text, side.ready)


def check_orders(
    user: User, slug: str, step: int, text: str, ready: bool | None = None
) -> BattleOrdersAnswer:
    """The answer that `submit_orders` would give. Nothing is saved."""
    side = _open_side(side_for(user, slug), step)
    return _answer(user, side, _saved_text(side) or "", text, ready)


def suggest_orders(user: User, slug: str, text: str | None = None) -> Suggestion:
    """Added to the text, or else to the saved orders. Nothing is saved."""
    side = side_for(user, slug)
    known = view_for(_open_side(side, side.battle.step))
    return for_battle(known, (_saved_text(side) or "") if text is None else text)


@transaction.atomic
def submit_orders(
    user: User, slug: str, step: int, text: str, ready: bool | None = None
) -> BattleOrdersAnswer:
    """Save the text, bad lines and all. With any bad line the side is not ready."""
    side = _open_side(side_for(user, slug, lock=True), step)
    battle, saved, before = side.battle, _saved_text(side), _public(side)
    answer = _answer(user, side, saved or "", text, ready, act=True)
    side.ready = answer.ready
    # Naming a proxy is not giving orders: the computer still covers if nothing more comes.
    if answer.text != (saved or "") or (saved is None and answer.ready):
        side.order_sets.create(step=step, text=answer.text)
    clock.save_change(battle, [side if s.pk == side.pk else s for s in sides_of(battle)])
    if _public(side) != before:
        status_changed(battle)
    return answer


@transaction.atomic
def give_commands(user: User, slug: str, text: str) -> list[Problem]:
    """Act on FIGHT, DEFEND AT and PROXY at whatever step it is, and leave the orders alone."""
    side = side_for(user, slug, lock=True)
    battle = _open_side(side, side.battle.step).battle
    submission = submit("", text)
    problems = [*submission.parsed.problems, *obey_all(user, side, submission)[1]]
    if not battle.step and not problems:
        side.ready = side.ready or any(answers(side, line.order) for line in submission.commands)
    clock.save_change(battle, [side if s.pk == side.pk else s for s in sides_of(battle)])
    status_changed(battle)
    return problems


def _public(side: Side) -> tuple[object, ...]:
    return side.is_holding_up, side.choice, side.proxy_id


def _open_side(side: Side, step: int) -> Side:
    battle = side.battle
    if battle.phase == Battle.Phase.ENDED:
        raise Conflict("The battle is over.")
    if step != battle.step:
        raise Conflict(
            f"These orders are for step {step}, but the battle is now at step {battle.step},"
            f" in turn {battle.turn}."
        )
    return side


def _saved_text(side: Side) -> str | None:
    saved = side.order_sets.filter(step=side.battle.step).last()
    return saved.text if saved else None


def _answer(
    user: User, side: Side, saved: str, typed: str, ready: bool | None, act: bool = False
) -> BattleOrdersAnswer:
    """The commands are applied to `side` in memory, for the caller to save or not."""
    battle, submission = side.battle, submit(saved, typed)
    notes, problems = obey_all(user, side, submission, act)
    warnings: list[str] = []
    forecast: list[Forecast] = []
    in_force: list[InForce] = []
    deck: Command | None = None
    if battle.step:
        known = view_for(side)
        checked = check(known, submission.text)
        in_force = _in_force(known, checked.orders)
        problems += checked.problems
        warnings, forecast = checked.warnings, checked.forecast
        if known.fight:
            goals = [order for order in checked.orders if isinstance(order, AssaultOrder)]
            deck = commanded(known.fight.view, goals)
    else:
        early = "the battle has not started, so there are no ships to order yet"
        problems += submission.parsed.problems
        problems += [Problem(line.number, early) for line in for_the_turn(submission.parsed)]
        # Before the battle, saying how or where to fight is the whole answer.
        if any(answers(side, line.order) for line in submission.commands):
            ready = True
    ready = submission.wants_ready(ready, side.ready) and not problems
    problems.sort(key=lambda problem: problem.line)
    lost = dropped(saved, submission.text)
    return BattleOrdersAnswer(
        battle.step,
        submission.text,
        ready,
        problems,
        warnings,
        forecast,
        in_force,
        notes,
        lost,
        deck,
        for_battle(known, submission.text) if battle.step and submission.asks(Suggest) else None,
    )


def _in_force(known: View, given: list[BattleOrder]) -> list[InForce]:
    earlier = known.own.orders
    return [
        InForce(subject_of(order), str(order), order, order in earlier)
        for order in Vetting(known, given).desk.book.orders
        if order not in earlier or ORDER_RULES[type(order)].standing
    ]
