"""Checking and saving a faction's orders."""

from datetime import datetime

from django.db import transaction
from msgspec import Struct

from admirals.advice.suggestions import Suggestion, for_campaign
from backbone.errors import Conflict
from backbone.live import announce
from campaign.models import Campaign, Faction
from campaign.services.access import faction_for, factions_of, report_for
from campaign.services.commands import obey
from campaign.services.records import save_change
from campaign.services.turns import wake
from players.models import User
from players.replies import Occasion, reply_address, reply_token
from rulebook.orders.immediate import BattleCommand, Suggest
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Problem, skipped_as_chat
from rulebook.orders.submission import dropped, submit
from rulebook.strategy.planning.forecast import Forecast, check
from rulebook.strategy.view import View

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
    notes: list[str] = []  # the answers to immediate commands
    dropped: list[str] = []  # orders that were saved before, and are not in this set
    suggestion: Suggestion | None = None  # the answer to SUGGEST


class OrdersVersion(Struct):
    text: str
    saved_at: datetime


def saved_orders(user: User, slug: str) -> OrdersAnswer:
    return saved_by(faction_for(user, slug))


def saved_by(faction: Faction) -> OrdersAnswer:
    text = _saved_text(faction)
    return _answer(faction, text, text, faction.ready, act=False)


def mailing_address(user: User, slug: str, view: View) -> str | None:
    """Where the player with this view may mail the turn's orders, if they may give any."""
    resigned = any(banner.resigned and banner.tag == view.faction.tag for banner in view.factions)
    if view.phase == "ended" or view.faction.out or resigned:
        return None
    return reply_address(reply_token(user, Occasion("campaign", slug, view.turn)))


def order_versions(user: User, slug: str, turn: int) -> list[OrdersVersion]:
    """Every version saved for a turn, the newest first. To restore one, submit its text."""
    faction = faction_for(user, slug)
    saved = faction.order_sets.filter(turn=report_for(faction, turn).turn).reverse()
    return [OrdersVersion(version.text, version.saved_at) for version in saved]


def check_orders(
    user: User, slug: str, turn: int, text: str, ready: bool | None = None
) -> OrdersAnswer:
    """The answer that `submit_orders` would give. Nothing is saved or sent."""
    faction = faction_for(user, slug)
    _check_open(faction, turn)
    return _answer(faction, _saved_text(faction), text, ready, act=False)


def suggest_orders(user: User, slug: str, text: str | None = None) -> Suggestion:
    """Added to the text, or else to the saved orders. Nothing is saved."""
    faction = faction_for(user, slug)
    _check_open(faction, faction.campaign.turn)
    return for_campaign(report_for(faction).view, _saved_text(faction) if text is None else text)


@transaction.atomic
def submit_orders(
    user: User, slug: str, turn: int, text: str, ready: bool | None = None
) -> OrdersAnswer:
    """Save the text, bad lines and all. With any bad line the faction is not ready."""
    return submit_for(faction_for(user, slug, lock=True), turn, text, ready)


def submit_for(faction: Faction, turn: int, text: str, ready: bool | None) -> OrdersAnswer:
    """The caller holds the campaign's lock, and may speak for the faction."""
    _check_open(faction, turn)
    campaign, saved = faction.campaign, faction.order_sets.filter(turn=turn).last()
    before = _public(faction)
    answer = _answer(faction, saved.text if saved else "", text, ready, act=True)
    if saved is None or saved.text != answer.text:
        faction.order_sets.create(turn=turn, text=answer.text)
    faction.missed_turns = 0
    faction.save(update_fields=["ready", "pressing_on", "voting_to_end", "missed_turns"])
    if campaign.paused == Campaign.Pause.IDLE:
        wake(campaign)
    save_change(campaign, factions_of(campaign))
    # Rivals may know who is ready, but not who is busy typing.
    if _public(faction) != before:
        announce(campaign.group, {"changed": "status"})
    return answer


def _public(faction: Faction) -> tuple[object, ...]:
    votes = faction.pressing_on, faction.voting_to_end
    return faction.ready, votes, faction.is_awaited, faction.campaign.paused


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
    if faction.seat.is_computer:
        raise Conflict("This faction has resigned, or is played by the computer.")
    if turn != campaign.turn:
        raise Conflict(f"These orders are for turn {turn}, but it is now turn {campaign.turn}.")


def _answer(
    faction: Faction, saved: str, typed: str, ready: bool | None, act: bool
) -> OrdersAnswer:
    """The faction's readiness and votes are changed in memory, for the caller to save or not."""
    campaign, submission = faction.campaign, submit(saved, typed)
    view = report_for(faction).view
    checked = check(view, submission.parsed)
    problems = checked.problems + submission.misplaced(BattleCommand, "a battle's own orders")
    drafting = campaign.phase == Campaign.Phase.BATTLES
    faction.ready = submission.wants_ready(ready, faction.ready) and not (problems or drafting)
    notes: list[str] = []
    # Text that is only being shown again, as `saved_orders` does, has nothing left to say.
    for line in [] if submission.resent else submission.commands:
        try:
            if campaign.phase == Campaign.Phase.ENDED or faction.seat.is_computer:
                raise Refusal("you have no part left to play in this campaign")
            notes += obey(faction, line.order, act=act)
        except Refusal as refusal:
            problems.append(submission.refused(line, str(refusal)))
            faction.ready = False
    faction.pressing_on = faction.pressing_on and faction.ready
    return OrdersAnswer(
        turn=campaign.turn,
        text=submission.text,
        ready=faction.ready,
        problems=sorted(problems, key=lambda problem: problem.line),
        warnings=[DRAFT_NOTE] * drafting + skipped_as_chat(submission.text) + checked.warnings,
        forecast=checked.forecast,
        notes=notes,
        dropped=dropped(saved, submission.text),
        suggestion=for_campaign(view, submission.text) if submission.asks(Suggest) else None,
    )
