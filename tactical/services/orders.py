"""Checking and saving a side's orders, and acting on its immediate commands."""

from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from admirals.advice.suggestions import Suggestion, for_battle
from backbone.errors import Conflict
from backbone.live import review_access, sockets_of
from players.models import User, name_key
from rulebook.assault.orders import commanded
from rulebook.assault.state import Command
from rulebook.battle.book import subject_of
from rulebook.battle.check import Forecast, check, needs_input
from rulebook.battle.desk import ORDER_RULES
from rulebook.battle.state import View
from rulebook.battle.vetting import Vetting
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.grammar import help_on
from rulebook.orders.immediate import (
    BattleCommand,
    CampaignCommand,
    CommonCommand,
    DefendAt,
    Fight,
    Help,
    Odds,
    Proxy,
    Status,
    Suggest,
)
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Problem
from rulebook.orders.submission import Submission, dropped, for_the_turn, submit
from rulebook.orders.tabletop import TabletopCommand
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.access import side_for, sides_of, view_for
from tactical.services.counsel import ask_odds
from tactical.services.notices import status_changed

_CHOSEN = {
    "command": "You command.",
    "auto": "The computer fights for you.",
    "tabletop": "You fight on the tabletop if every side agrees, and otherwise you command.",
}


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
    problems = [*submission.parsed.problems, *_obey_all(user, side, submission)[1]]
    if not battle.step and not problems:
        side.ready = side.ready or any(_answers(side, line.order) for line in submission.commands)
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
    notes, problems = _obey_all(user, side, submission, act)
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
        if any(_answers(side, line.order) for line in submission.commands):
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


def _obey_all(
    user: User, side: Side, submission: Submission, act: bool = True
) -> tuple[list[str], list[Problem]]:
    notes: list[str] = []
    problems = submission.misplaced(CampaignCommand, "the campaign's own orders")
    for line in submission.commands:
        try:
            if isinstance(line.order, Odds):
                notes += ask_odds(user, side.battle.slug, line.order, act=act)
            notes += _obey(user, side, line.order)
        except Refusal as refusal:
            problems.append(Problem(line.number, str(refusal)))
    return notes, problems


def _answers(side: Side, command: object) -> bool:
    return isinstance(command, Fight | DefendAt) and bool(side.choice)


def _obey(user: User, side: Side, command: object) -> list[str]:
    """What to tell the player."""
    if isinstance(command, TabletopCommand):
        raise Refusal("that is for a battle on the tabletop: use its page, its letter or tabletop/")
    match command:
        case Fight(how=how):
            _choose(side, how)
            if side.battle.phase == Battle.Phase.TABLETOP and how != "tabletop":
                return ["The battle leaves the tabletop once every side has asked to."]
            return [_CHOSEN[how]]
        case DefendAt(place=place):
            _defend_at(side, command)
            return [f"You defend at {place.upper()}."]
        case Proxy(username=username):
            _name_proxy(user, side, username)
            return [f"{side.proxy} is your proxy." if side.proxy else "You have no proxy."]
        case Help(topic=topic):
            kinds = AssaultOrder if side.battle.stage == "assault" else BattleOrder
            return help_on(topic, kinds | CommonCommand | BattleCommand)
        case Suggest() if not side.battle.step:
            return ["There is nothing to suggest until the battle starts. ODDS may help."]
        case Status():
            awaited = [other.tag for other in sides_of(side.battle) if other.is_holding_up]
            return [f"It is turn {side.battle.turn}; we wait for {', '.join(awaited) or 'nobody'}."]
    return []


def _choose(side: Side, how: str) -> None:
    battle = side.battle
    if how != "auto" and battle.terms.mode == "auto":
        raise Refusal("the computer fights this battle for every side")
    if battle.phase == Battle.Phase.TABLETOP:
        if battle.version:
            raise Refusal("a result has been entered, so confirm it, dispute it or correct it")
    elif how == "tabletop" and (battle.step or battle.terms.mode == "command"):
        raise Refusal("this battle is fought here, and cannot go to the tabletop")
    elif how != "tabletop" and battle.terms.mode == "tabletop" and not battle.place:
        raise Refusal("this campaign's battles are fought on the tabletop")
    side.choice = how
    if battle.step:
        side.awaited = side.commands and needs_input(view_for(side))


def _defend_at(side: Side, order: DefendAt) -> None:
    battle, place = side.battle, order.place
    if battle.place:
        raise Refusal("the battle has started, so its place is settled")
    if side.tag != battle.engagement.defender:
        raise Refusal("only the system's owner chooses where to fight")
    if place not in battle.engagements:
        choices = " or ".join(offered.upper() for offered in battle.engagements)
        raise Refusal(f"this battle cannot be fought at {place.upper()}. Choose {choices}")
    if order.close and place != "world":
        raise Refusal("CLOSE is for a battle at a WORLD")
    if order.band is not None and (place != "giant" or not 1 <= order.band <= 6):
        raise Refusal("a BAND is for a battle at a GIANT, and is from 1 to 6")
    there = battle.engagements[place]
    ground = replace(there.ground, close=order.close, band=order.band)
    battle.engagements = {**battle.engagements, place: replace(there, ground=ground)}
    side.defend_at = place


def _name_proxy(user: User, side: Side, username: str | None) -> None:
    if side.proxy_id:
        review_access(sockets_of(side.proxy_id))
    if username is None:
        side.proxy = None
        return
    if user.pk != side.seat.user_id:
        raise Refusal("a proxy cannot name another")
    proxy = User.objects.filter(username_key=name_key(username), is_active=True).first()
    if proxy is None:
        raise Refusal(f'there is no player called "{username[:60]}"')
    others = [other for other in sides_of(side.battle) if other.pk != side.pk]
    if proxy == user or any(proxy in other.people for other in others):
        raise Refusal(f"{proxy.username} is in this battle already")
    if any(other.seat.is_open for other in others):
        raise Refusal("wait until every side has its player")
    side.proxy = proxy
