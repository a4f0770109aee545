"""Checking and saving a faction's orders."""

from collections.abc import Callable
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from msgspec import Struct

from backbone.errors import Conflict, Refused
from backbone.live import announce
from campaign.history.gate import Reader
from campaign.models import Campaign, Faction, OrderSet, Report
from campaign.services import enquiries
from campaign.services.access import faction_for, factions_of, report_for
from campaign.services.clock_notices import tell_resumed
from campaign.services.commands import obey
from campaign.services.records import CARETAKER, require_open, save_change
from campaign.services.saved import save_set, saved_for
from campaign.services.turns import wake
from computer.advice.suggestions import Suggestion, for_campaign
from computer.campaign import standing
from players import notices
from players.models import User
from players.replies import ReplyTarget, reply_address, reply_token
from rulebook.orders import immediate
from rulebook.orders.bargains import BargainCommand
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Line, Problem
from rulebook.orders.reading import LONG_TEXT
from rulebook.orders.submission import SavedOrders, Submission, holds_up, reopen, submit
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.forecast import Forecast
from rulebook.strategy.report import Section
from rulebook.strategy.standing import OrderInForce
from rulebook.strategy.view import View

# These change what is legal, so they act before the turn's orders are checked.
_FIRST = (
    immediate.DeclareDoctrine
    | immediate.DesignCommand
    | immediate.Truce
    | immediate.BreakTruce
    | BargainCommand
)
# These may end the writer's part in the campaign, so they wait for the other commands.
_LAST = immediate.VoteEnd | immediate.Resign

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
    details: list[Section] = []  # the answers to enquiries, such as REPORT, MAP and GAZETTE
    dropped: list[str] = []  # orders that were saved before, and are not in this set
    suggestion: Suggestion | None = None  # the answer to SUGGEST
    understood: list[str] = []  # the good orders and commands, in canonical form
    skipped: list[str] = []  # what was taken for chat
    commands: list[str] = []  # those that were sent, which are no part of `text`
    origins: list[int] = []  # for each line of `text`, the line that was sent, or else 0
    standing: list[str] = []  # the lines that standing orders add to `text` when the turn runs
    in_force: list[OrderInForce] = []  # the standing orders, once these orders are given


class OrdersVersion(Struct):
    text: str
    saved_at: datetime


def saved_orders(user: User, slug: str) -> OrdersAnswer:
    return saved_by(faction_for(user, slug))


def saved_by(faction: Faction) -> OrdersAnswer:
    return _answer(faction, _reopened(faction, report_for(faction).view), faction.ready, act=False)


def saved_earlier(faction: Faction, view: View) -> OrdersAnswer:
    """The last orders that were saved for the turn of this view."""
    submission = _reopened(faction, view)
    checked = standing.checked(view, submission.parsed)
    return OrdersAnswer(
        view.turn,
        submission.text,
        False,
        checked.problems,
        [],
        checked.forecast,
        standing=checked.standing,
        in_force=checked.in_force,
    )


def mailing_address(user: User, slug: str, view: View) -> str | None:
    """Where the player with this view may mail the turn's orders, if they may give any."""
    resigned = any(banner.resigned and banner.tag == view.faction.tag for banner in view.factions)
    if view.phase == "ended" or view.faction.out or resigned:
        return None
    return reply_address(reply_token(user, ReplyTarget("campaign", slug, view.turn)))


def order_versions(
    user: User, slug: str, turn: int
) -> tuple[QuerySet[OrderSet], Callable[[OrderSet], OrdersVersion]]:
    return versions_by(faction_for(user, slug), turn)


def versions_by(
    faction: Faction, turn: int
) -> tuple[QuerySet[OrderSet], Callable[[OrderSet], OrdersVersion]]:
    """Every set saved for a turn, the newest first, and what gives the text to restore one by."""
    report = report_for(faction, turn)
    lexicon = lexicon_of(report.view)

    def restorable(saved: OrderSet) -> OrdersVersion:
        # Reopening leaves out any commands in the text, which restoring it would repeat.
        return OrdersVersion(reopen(SavedOrders(saved.text), lexicon).text, saved.saved_at)

    return faction.order_sets.filter(turn=report.turn).reverse(), restorable


def check_orders(
    user: User, slug: str, turn: int, text: str, ready: bool | None = None
) -> OrdersAnswer:
    """The answer that `submit_orders` would give. Nothing is saved or sent."""
    faction = faction_for(user, slug)
    _check_open(faction, turn)
    return _answer(faction, submission_of(faction, text), ready, act=False)


def suggest_orders(user: User, slug: str, text: str | None = None) -> Suggestion:
    """Added to the text, or else to the saved orders. Nothing is saved."""
    faction = faction_for(user, slug)
    _check_open(faction, faction.campaign.turn)
    view = report_for(faction).view
    return for_campaign(view, _reopened(faction, view).text if text is None else text)


@transaction.atomic
def submit_orders(
    user: User, slug: str, turn: int, text: str, ready: bool | None = None, *, mailed: bool = False
) -> OrdersAnswer:
    """Save the text, bad lines and all. With any bad line the faction is not ready."""
    return submit_for(faction_for(user, slug, lock=True), turn, text, ready, mailed=mailed)


@transaction.atomic
def send_one(user: User, slug: str, line: str) -> str:
    """For a form that stands for one line of orders. It is taken, or else nothing is saved."""
    faction = faction_for(user, slug, lock=True)
    turn, text = faction.campaign.turn, f"{immediate.Also()}\n{line}"
    # The saved orders may have faults of their own, which are no reason to refuse this.
    earlier = {problem.message for problem in saved_by(faction).problems}
    if faults := {p.message for p in check_orders(user, slug, turn, text).problems} - earlier:
        raise Refused(f"Not done: {min(faults)}")
    answer = submit_for(faction, turn, text, None)
    is_upset = any(problem.message not in earlier for problem in answer.problems)
    upset = ["Some of your saved orders no longer stand. Please mend them."] if is_upset else []
    return " ".join(answer.notes + upset) or "It is added to this turn's orders."


def submit_for(
    faction: Faction, turn: int, text: str, ready: bool | None, *, mailed: bool = False
) -> OrdersAnswer:
    """The caller holds the campaign's lock, and may speak for the faction."""
    _check_open(faction, turn)
    campaign, before = faction.campaign, _public(faction)
    if campaign.phase == Campaign.Phase.ORDERS:
        require_open(campaign)
    submission = submission_of(faction, text, mailed=mailed)
    answer = _answer(faction, submission, ready, act=True)
    save_set(faction, turn, submission.to_save(answer.problems))
    if faction.missed_turns:
        notices.settle(campaign.slug, CARETAKER.about, reader=faction.seat.user)
    faction.missed_turns = 0
    faction.save(update_fields=["ready", "pressing_on", "voting_to_end", "missed_turns"])
    was_idle = campaign.paused == Campaign.Pause.IDLE
    if was_idle:
        wake(campaign)
    if not campaign.is_being_played:  # A draft has no bearing on the results of the battles.
        save_change(campaign, factions_of(campaign))
    if was_idle and campaign.phase != Campaign.Phase.ENDED:
        tell_resumed(campaign, faction.seat.user)
    # Rivals may know who is ready, but not who is busy typing.
    if _public(faction) != before:
        announce(campaign.group, {"changed": "status"})
    return answer


def submission_of(faction: Faction, text: str, *, mailed: bool = False) -> Submission:
    view = report_for(faction).view
    saved, lexicon = saved_for(faction, view.turn), lexicon_of(view)
    return submit(
        saved, text, lexicon, lambda parsed: standing.problems_in(view, parsed), mailed=mailed
    )


def read_ahead(faction: Faction, text: str, *, mailed: bool = False) -> None:
    """Call it before taking the lock. Reading a long text is slow only the first time."""
    campaign = faction.campaign
    if campaign.phase not in Campaign.UNDER_WAY:
        return
    if len(text) + len(saved_for(faction, campaign.turn).text) > LONG_TEXT:
        submission_of(faction, text, mailed=mailed)


def _public(faction: Faction) -> tuple[object, ...]:
    votes = faction.pressing_on, faction.voting_to_end
    return faction.ready, votes, faction.is_awaited, faction.campaign.paused


def _reopened(faction: Faction, view: View) -> Submission:
    return reopen(saved_for(faction, view.turn), lexicon_of(view))


def _check_open(faction: Faction, turn: int) -> None:
    campaign = faction.campaign
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    if campaign.phase == Campaign.Phase.ENDED:
        raise Conflict("The campaign has ended.")
    if faction.out:
        raise Conflict("Your faction is out of the campaign. You can ask to come back with REJOIN.")
    if faction.seat.is_computer:
        raise Conflict("This faction has resigned, or is played by the computer.")
    if turn != campaign.turn:
        raise Conflict(f"These orders are for turn {turn}, but it is now turn {campaign.turn}.")


def _answer(
    faction: Faction, submission: Submission, ready: bool | None, act: bool
) -> OrdersAnswer:
    """The faction's readiness and votes are changed in memory, for the caller to save or not."""
    campaign, commands = faction.campaign, submission.commands
    first = [line for line in commands if isinstance(line.order, _FIRST)]
    notes, problems = _obey_all(faction, submission, first, act)
    report = report_for(faction)
    view = report.view
    checked = standing.checked(view, submission.parsed)
    problems += checked.problems
    problems += submission.misplaced(immediate.BattleCommand, "a battle's own orders")
    drafting = campaign.phase == Campaign.Phase.BATTLES
    is_held_up = drafting or any(map(holds_up, problems))
    faction.ready = submission.wants_ready(ready, faction.ready) and not is_held_up
    others = [line for line in commands if not isinstance(line.order, _FIRST)]
    others.sort(key=lambda line: isinstance(line.order, _LAST))
    more_notes, refusals = _obey_all(faction, submission, others, act)
    details, unknown = _details(Reader(campaign, faction), report, checked.in_force, submission)
    problems = submission.in_order(problems + refusals + unknown)
    faction.ready = faction.ready and not any(map(holds_up, refusals))
    faction.pressing_on = faction.pressing_on and faction.ready
    asked = submission.asks(immediate.Suggest)
    return OrdersAnswer(
        turn=campaign.turn,
        text=submission.text,
        ready=faction.ready,
        problems=problems,
        warnings=[DRAFT_NOTE, *checked.warnings] if drafting else checked.warnings,
        forecast=checked.forecast,
        notes=notes + more_notes + submission.repeats,
        details=details,
        dropped=submission.dropped,
        suggestion=for_campaign(view, submission.text) if asked else None,
        understood=submission.understood(problems),
        skipped=submission.skipped,
        commands=submission.apart,
        origins=submission.origins,
        standing=checked.standing,
        in_force=checked.in_force,
    )


def _details(
    reader: Reader, report: Report, in_force: list[OrderInForce], submission: Submission
) -> tuple[list[Section], list[Problem]]:
    answers: dict[Enquiry, list[Section]] = {}
    problems: list[Problem] = []
    for line in submission.commands:
        if isinstance(line.order, Enquiry) and line.order not in answers:
            try:
                answers[line.order] = enquiries.answer(reader, report, in_force, line.order)
            except Refusal as refusal:
                problems.append(submission.refused(line, str(refusal)))
    return [section for answer in answers.values() for section in answer], problems


def _obey_all(
    faction: Faction, submission: Submission, commands: list[Line], act: bool
) -> tuple[list[str], list[Problem]]:
    notes: list[str] = []
    problems: list[Problem] = []
    for line in commands:
        try:
            if faction.campaign.phase == Campaign.Phase.ENDED or faction.seat.is_computer:
                raise Refusal("you have no part left to play in this campaign")
            notes += obey(faction, line.order, act=act)
        except Refusal as refusal:
            problems.append(submission.refused(line, str(refusal)))
    return notes, problems
