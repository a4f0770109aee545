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
from rulebook.strategy.events import Event
from rulebook.strategy.keys import chained_digest
from rulebook.strategy.report import events_for
from rulebook.strategy.state import State
from rulebook.strategy.turn import Input, OrdersClosed
from rulebook.strategy.view import view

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
    digest = chained_digest(campaign.key, previous.digest if previous else "", input, state)
    number = previous.number + 1 if previous else 0
    campaign.steps.create(number=number, input=input, state=state, digest=digest)
    _write_reports(factions, state, events, digest)
    if isinstance(input, OrdersClosed):
        _count_idle_turn(campaign, factions)
    _tell_players(campaign, factions, state)
    for faction in factions:
        faction.ready = faction.pressing_on = False
        faction.out = state.factions[faction.tag].out
    Faction.objects.bulk_update(factions, ["ready", "pressing_on", "out"])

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


def save_change(campaign: Campaign, factions: list[Faction]) -> None:
    """Raise the revision, which voids any turn being worked out, and queue the turn if due."""
    campaign.revision += 1
    campaign.due_at = clock.closing_time(campaign, factions)
    campaign.save()
    if campaign.due_at and campaign.due_at <= timezone.now():
        enqueue(_ADVANCE, campaign.pk)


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
    kind = "provisional report" if state.phase == "battles" else "report"
    for faction in factions:
        if faction.seat.user and (not faction.out or state.result):
            record = {"faction": faction.pk, "turn": state.turn}
            key = f"{kind}:{campaign.pk}:{state.turn}:{faction.tag}"
            outbox.post(faction.seat.user, kind, record, key=key)
