"""Checking and saving a faction's orders."""

from datetime import datetime

from django.db import transaction
from msgspec import Struct

from backbone.errors import Conflict
from backbone.live import announce
from campaign.models import Campaign, Faction
from campaign.services import clock
from campaign.services.access import faction_for, factions_of, report_for
from campaign.services.records import save_change
from campaign.services.turns import wake
from players.models import User
from rulebook.orders.immediate import BattleCommand, PressOn
from rulebook.orders.parser import Problem
from rulebook.orders.submission import Submission, submit
from rulebook.strategy.planning.forecast import Forecast, check

DRAFT_NOTE = (
    "Battles are still being fought, so these orders are a draft."
    " Income is still to come, and you can be ready once the turn opens."
)


class OrdersAnswer(Struct):
    """A set of orders, and what the server makes of it."""

    turn: int
    text: str
    ready: bool
    problems: list[Problem]
    warnings: list[str]
    forecast: Forecast


class OrdersVersion(Struct):
    text: str
    saved_at: datetime


def saved_orders(user: User, slug: str) -> OrdersAnswer:
    faction = faction_for(user, slug)
    text = _saved_text(faction)
    return _answer(faction, submit(text, text), faction.ready)


def order_versions(user: User, slug: str, turn: int) -> list[OrdersVersion]:
    """Every version saved for a turn, the newest first. To restore one, submit its text."""
    faction = faction_for(user, slug)
    saved = faction.order_sets.filter(turn=report_for(faction, turn).turn).reverse()
    return [OrdersVersion(version.text, version.saved_at) for version in saved]


def check_orders(user: User, slug: str, turn: int, text: str, ready: bool = False) -> OrdersAnswer:
    """The answer that `submit_orders` would give. Nothing is saved."""
    faction = faction_for(user, slug)
    _check_open(faction, turn)
    return _answer(faction, submit(_saved_text(faction), text), ready)


def submit_orders(user: User, slug: str, turn: int, text: str, ready: bool = False) -> OrdersAnswer:
    """Save the text, bad lines and all. With any bad line the faction is not ready."""
    with transaction.atomic():
        faction = faction_for(user, slug, lock=True)
        _check_open(faction, turn)
        campaign, saved = faction.campaign, faction.order_sets.filter(turn=turn).last()
        submission = submit(saved.text if saved else "", text)
        answer = _answer(faction, submission, ready)
        if saved is None or saved.text != answer.text:
            faction.order_sets.create(turn=turn, text=answer.text)
        before = faction.ready, faction.pressing_on, campaign.paused
        faction.ready = answer.ready
        faction.pressing_on = answer.ready and (faction.pressing_on or _votes(submission, campaign))
        faction.save()
        if campaign.paused == Campaign.Pause.IDLE:
            wake(campaign)
        save_change(campaign, factions_of(campaign))
        # Rivals may know who is ready, but not who is busy typing.
        if before != (faction.ready, faction.pressing_on, campaign.paused):
            announce(campaign.group, {"changed": "status"})
    return answer


def _saved_text(faction: Faction) -> str:
    saved = faction.order_sets.filter(turn=faction.campaign.turn).last()
    return saved.text if saved else ""


def _check_open(faction: Faction, turn: int) -> None:
    campaign = faction.campaign
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    if campaign.phase == Campaign.Phase.ENDED:
        raise Conflict("The campaign has ended.")
    if faction.out:
        raise Conflict("Your faction is out of the campaign.")
    if turn != campaign.turn:
        raise Conflict(f"These orders are for turn {turn}, but it is now turn {campaign.turn}.")


def _presses_on(submission: Submission) -> bool:
    return any(isinstance(line.order, PressOn) for line in submission.commands)


def _votes(submission: Submission, campaign: Campaign) -> bool:
    return _presses_on(submission) and clock.is_overdue(campaign)


def _answer(faction: Faction, submission: Submission, ready: bool) -> OrdersAnswer:
    campaign = faction.campaign
    checked = check(report_for(faction).view, submission.parsed)
    problems = checked.problems + submission.misplaced(BattleCommand, "a battle's own orders")
    warnings = checked.warnings
    # A ready player who sends PRESS ON need not say READY again.
    ready = ready or (faction.ready and _presses_on(submission))
    ready = submission.wants_ready(ready) and not problems
    if campaign.phase == Campaign.Phase.BATTLES:
        ready = False
        warnings.insert(0, DRAFT_NOTE)
    if _presses_on(submission) and not (ready and clock.is_overdue(campaign)):
        warnings.insert(0, "PRESS ON counts only after the deadline, and only if you are ready.")
    return OrdersAnswer(campaign.turn, submission.text, ready, problems, warnings, checked.forecast)
