"""Checking and saving a side's orders."""

from django.db import transaction
from msgspec import Struct

from backbone.errors import Conflict
from computer.advice.suggestions import Suggestion, for_battle
from players.models import User
from rulebook.assault.orders import commanded
from rulebook.assault.state import Command
from rulebook.battle.model.state import View
from rulebook.battle.orders.check import Forecast, check_parsed
from rulebook.battle.orders.lexicon import lexicon_of
from rulebook.battle.views.in_force import InForce, in_force
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.grammar import IN_BATTLES
from rulebook.orders.immediate import Dice, Suggest
from rulebook.orders.parser import Parsed, Problem
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.submission import SavedOrders, Submission, reopen, submit
from tactical.models import Battle, OrderSet, Side
from tactical.services import clock
from tactical.services.access import side_for, sides_of, view_for
from tactical.services.commands import answers, obey_all
from tactical.services.notices import status_changed, tell_proxies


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
    understood: list[str] = []  # the good orders and commands, in canonical form
    skipped: list[str] = []  # what was taken for chat
    commands: list[str] = []  # those that were sent, which are no part of `text`
    origins: list[int] = []  # for each line of `text`, the line that was sent, or else 0


def saved_orders(user: User, slug: str) -> BattleOrdersAnswer:
    side = side_for(user, slug)
    known = _known(side)
    return _answer(user, side, known, reopen(_saved(side), _lexicon(side, known)), side.ready)


def check_orders(
    user: User, slug: str, step: int, text: str, ready: bool | None = None
) -> BattleOrdersAnswer:
    """The answer that `submit_orders` would give. Nothing is saved."""
    side = side_for(user, slug)
    if side.battle.phase == Battle.Phase.ENDED:
        return _afterwards(user, side, text, mailed=False)
    _open_side(side, step)
    known = _known(side)
    return _answer(user, side, known, _submission(side, known, text), ready)


def suggest_orders(user: User, slug: str, text: str | None = None) -> Suggestion:
    """Added to the text, or else to the saved orders. Nothing is saved."""
    side = side_for(user, slug)
    known = view_for(_open_side(side, side.battle.step))
    return for_battle(known, _saved(side).text if text is None else text)


@transaction.atomic
def submit_orders(
    user: User, slug: str, step: int, text: str, ready: bool | None = None, *, mailed: bool = False
) -> BattleOrdersAnswer:
    """Save the text, bad lines and all. With any bad line the side is not ready."""
    side = side_for(user, slug, lock=True)
    if side.battle.phase == Battle.Phase.ENDED:
        return _afterwards(user, side, text, mailed)
    clock.require_open(_open_side(side, step).battle)
    battle, before, known = side.battle, _public(side), _known(side)
    submission, proxy = _submission(side, known, text, mailed), side.proxy
    answer = _answer(user, side, known, submission, ready, act=True)
    if mailed and submission.text != submission.before.text:
        _hold_for_perils(answer)
    side.ready = answer.ready
    _save(side, submission.to_save(answer.problems))
    clock.save_change(battle, [side if s.pk == side.pk else s for s in sides_of(battle)])
    tell_proxies(side, proxy)
    if _public(side) != before:
        status_changed(battle)
    return answer


@transaction.atomic
def give_commands(user: User, slug: str, text: str) -> list[Problem]:
    """Act on FIGHT, DEFEND AT and PROXY at whatever step it is, and leave the orders alone."""
    side = side_for(user, slug, lock=True)
    battle = _open_side(side, side.battle.step).battle
    if not battle.step:
        clock.require_open(battle)
    submission = submit(SavedOrders(), text, _lexicon(side, None), _too_early)
    proxy = side.proxy
    problems = [*submission.parsed.problems, *obey_all(user, side, submission)[1]]
    if not battle.step and not problems:
        side.ready = side.ready or any(answers(side, line.order) for line in submission.commands)
    if battle.is_being_played:
        # The steps in hand stand, and these take effect as they are saved.
        side.save(update_fields=["choice", "proxy"])
    else:
        clock.save_change(battle, [side if s.pk == side.pk else s for s in sides_of(battle)])
    tell_proxies(side, proxy)
    status_changed(battle)
    return problems


def lexicon_for(side: Side) -> Lexicon:
    return _lexicon(side, _known(side))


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


def _hold_for_perils(answer: BattleOrdersAnswer) -> None:
    """A mail's writer has seen no forecast, and the turn might run before its warning came."""
    perils = [f"{each.ship} will {each.peril}" for each in answer.forecast if each.peril]
    if answer.ready and perils:
        answer.ready = False
        answer.notes.append(
            f"Your orders are saved, but READY was not taken, since {'; '.join(perils)}."
            " Change them, or send READY by itself to go ahead."
        )


def _afterwards(user: User, side: Side, text: str, mailed: bool) -> BattleOrdersAnswer:
    """Once the battle is over, DICE is all that can be said."""
    asked = submit(SavedOrders(), text, _lexicon(side, None), _too_early, mailed=mailed)
    is_for_dice = {type(line.order) for line in asked.commands} == {Dice}
    if not is_for_dice or asked.parsed.lines or asked.parsed.problems:
        raise Conflict("The battle is over.")
    return _answer(user, side, None, asked, ready=False)


def _latest_set(side: Side) -> OrderSet | None:
    return side.order_sets.filter(step=side.battle.step).last()


def _saved(side: Side) -> SavedOrders:
    latest = _latest_set(side)
    return SavedOrders(latest.text, latest.commands) if latest else SavedOrders()


def _save(side: Side, orders: SavedOrders) -> None:
    latest = _latest_set(side)
    if latest and latest.text == orders.text:
        latest.commands = orders.commands
        latest.save(update_fields=["commands"])
    # Naming a proxy is not giving orders: the computer still covers if nothing more comes.
    elif latest or orders.text or side.ready:
        side.order_sets.create(step=side.battle.step, text=orders.text, commands=orders.commands)


def _known(side: Side) -> View | None:
    """There is nothing to see until the battle starts."""
    return view_for(side) if side.battle.step else None


def _lexicon(side: Side, known: View | None) -> Lexicon:
    return lexicon_of(known) if known else Lexicon(IN_BATTLES, side.tag)


def _submission(side: Side, known: View | None, text: str, mailed: bool = False) -> Submission:
    def judge(parsed: Parsed) -> list[Problem]:
        return check_parsed(known, parsed).problems if known else _too_early(parsed)

    return submit(_saved(side), text, _lexicon(side, known), judge, mailed=mailed)


def _too_early(parsed: Parsed) -> list[Problem]:
    early = "the battle has not started, so there are no ships to order yet"
    return parsed.problems + [Problem(line.number, early, "refused") for line in parsed.lines]


def _answer(
    user: User,
    side: Side,
    known: View | None,
    submission: Submission,
    ready: bool | None,
    act: bool = False,
) -> BattleOrdersAnswer:
    """The commands are applied to `side` in memory, for the caller to save or not."""
    notes, problems = obey_all(user, side, submission, act)
    answer = BattleOrdersAnswer(
        step=side.battle.step,
        text=submission.text,
        ready=False,
        problems=problems,
        warnings=[],
        forecast=[],
        in_force=[],
        notes=notes + submission.repeats,
        dropped=submission.dropped,
        skipped=submission.skipped,
        commands=submission.apart,
        origins=submission.origins,
    )
    if known:
        _add_check(answer, known, submission)
    else:
        answer.problems += _too_early(submission.parsed)
        # Before the battle, saying how or where to fight is the whole answer.
        if any(answers(side, line.order) for line in submission.commands):
            ready = True
    answer.ready = submission.wants_ready(ready, side.ready) and not answer.problems
    answer.problems = submission.in_order(answer.problems)
    answer.understood = submission.understood(answer.problems)
    return answer


def _add_check(answer: BattleOrdersAnswer, known: View, submission: Submission) -> None:
    parsed = submission.parsed
    checked = check_parsed(known, parsed)
    answer.problems += checked.problems
    answer.warnings, answer.forecast = checked.warnings, checked.forecast
    numbers = {id(line.order): line.number for line in parsed.lines}
    answer.in_force = in_force(known, [(numbers[id(order)], order) for order in checked.orders])
    if known.fight:
        goals = [order for order in checked.orders if isinstance(order, AssaultOrder)]
        answer.deck = commanded(known.fight.view, goals)
    if submission.asks(Suggest):
        answer.suggestion = for_battle(known, submission.text)
