"""Saving a change to a campaign. The caller holds the lock on its row."""

from celery import signature
from django.utils import timezone

from backbone.jobs import enqueue
from backbone.live import announce
from campaign.models import Campaign, Faction, OrderSet, Report, Step
from campaign.services import clock
from campaign.services.access import factions_of
from campaign.services.battles import open_battles
from players import outbox
from rulebook.strategy.drawing_office import Issue, Verdict
from rulebook.strategy.events import Event
from rulebook.strategy.keys import chained_digest, turn_dice
from rulebook.strategy.report import events_for
from rulebook.strategy.state import State
from rulebook.strategy.turn import Aside, EndAgreed, Input, OrdersClosed, Resignation, step
from rulebook.strategy.view import view

COMPUTER = "admiral"

# By name, because the task calls this module.
_ADVANCE = signature("campaign.tasks.advance")


def record_step(
    campaign: Campaign,
    previous: Step | None,
    input: Input | None,
    state: State,
    events: list[Event],
) -> None:
    """Log the step, and write everything that follows from it: reports, battles and clocks."""
    factions = factions_of(campaign)
    _write_reports(factions, state, events, _log(campaign, previous, input, state))
    if isinstance(input, OrdersClosed):
        _count_idle_turn(campaign, factions)
    _tell_players(campaign, factions, state)
    for faction in factions:
        faction.ready = faction.pressing_on = faction.voting_to_end = False
        faction.out = state.factions[faction.tag].out
    Faction.objects.bulk_update(factions, ["ready", "pressing_on", "voting_to_end", "out"])

    campaign.turn, campaign.phase = state.turn, state.phase
    taking_orders = state.phase == "orders"
    campaign.deadline = clock.new_deadline(campaign) if taking_orders else None
    # With no player left to wake it, a campaign plays on to its end instead of pausing.
    humans = any(faction.is_human for faction in factions)
    if taking_orders and humans and campaign.idle_turns >= clock.IDLE_LIMIT:
        campaign.paused = Campaign.Pause.IDLE
    open_battles(campaign, factions, state)
    save_change(campaign, factions)
    announce(campaign.group, {"changed": "turn"})


def latest_step(campaign: Campaign) -> Step:
    return campaign.steps.defer("input").latest("number")


def play_aside(campaign: Campaign, aside: Aside) -> list[Event]:
    """A step that leaves the turn where it is. Those that it does not concern see no change."""
    previous = latest_step(campaign)
    state, events = step(previous.state, aside, turn_dice(campaign.key, campaign.turn))
    digest = _log(campaign, previous, aside, state)
    actor = _actor(aside)
    told = [faction for faction in factions_of(campaign) if events_for(faction.tag, events)]
    _write_reports(told, state, events, digest)
    for faction in told:
        if (user := faction.seat.user) and faction.tag != actor:
            news = [event.text("", str) for event in events_for(faction.tag, events)]
            key = f"news:{campaign.pk}:{previous.number}:{faction.tag}"
            outbox.post(user, "news", {"faction": faction.pk, "news": news}, key=key)
            announce(campaign.group_of(user.pk), {"changed": "diplomacy"})
    return events


def _actor(aside: Aside) -> str | None:
    """The faction that needs no telling. None for the moderator."""
    if isinstance(aside, Verdict | Issue):
        return None
    return aside.faction if isinstance(aside, Resignation) else aside.by


def play_end(campaign: Campaign) -> None:
    previous, dice = latest_step(campaign), turn_dice(campaign.key, campaign.turn)
    record_step(campaign, previous, EndAgreed(), *step(previous.state, EndAgreed(), dice))


def save_change(campaign: Campaign, factions: list[Faction]) -> None:
    """Raise the revision, which voids any turn being worked out, and queue the turn if due."""
    campaign.revision += 1
    campaign.due_at = clock.closing_time(campaign, factions)
    campaign.save()
    if campaign.due_at and campaign.due_at <= timezone.now():
        enqueue(_ADVANCE, campaign.pk)


def _log(campaign: Campaign, previous: Step | None, input: Input | None, state: State) -> str:
    digest = chained_digest(campaign.key, previous.digest if previous else "", input, state)
    number = previous.number + 1 if previous else 0
    campaign.steps.create(number=number, input=input, state=state, digest=digest)
    return digest


def _write_reports(factions: list[Faction], state: State, events: list[Event], digest: str) -> None:
    provisional = Report.objects.filter(faction__in=factions, turn=state.turn)
    earlier = dict(provisional.values_list("faction", "events"))
    reports = [
        Report(
            faction=faction,
            turn=state.turn,
            view=view(state, faction.tag),
            events=[*earlier.get(faction.pk, ()), *events_for(faction.tag, events)],
            digest=digest,
        )
        for faction in factions
    ]
    Report.objects.bulk_create(
        reports,
        update_conflicts=True,
        unique_fields=["faction", "turn"],
        update_fields=["view", "events", "digest"],
    )


def _count_idle_turn(campaign: Campaign, factions: list[Faction]) -> None:
    acted = OrderSet.objects.filter(faction__in=factions, turn=campaign.turn).exists()
    campaign.idle_turns = 0 if acted else campaign.idle_turns + 1


def _tell_players(campaign: Campaign, factions: list[Faction], state: State) -> None:
    kind = {"orders": "report", "battles": "provisional report", "ended": "result"}[state.phase]
    for faction in factions:
        if faction.seat.user and (faction.is_human or state.result):
            record = {"faction": faction.pk, "turn": state.turn}
            key = f"{kind}:{campaign.pk}:{state.turn}:{faction.tag}"
            outbox.post(faction.seat.user, kind, record, key=key)
