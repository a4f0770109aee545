"""Saving a change to a campaign. The caller holds the lock on its row."""

from collections.abc import Mapping

from django.db.models import Case, Exists, OuterRef, When
from django.urls import reverse
from django.utils import timezone

from backbone.errors import BeingPlayed
from backbone.live import announce
from campaign.history import writing as history
from campaign.models import Campaign, Faction, OrderSet, Report, Step
from campaign.services import battles, clock, ending, press, shares
from campaign.services.access import factions_of
from campaign.services.clock_notices import CLOCK, tell_paused
from campaign.services.design_notices import flag_designs_ruled_out, tell_moderator_of_designs
from campaign.services.notices import tell
from campaign.services.outbox_records import (
    AboutTurn,
    BattlesOpened,
    CampaignEnded,
    News,
    TurnOpened,
)
from campaign.services.saved import recheck
from campaign.services.truce_notices import flag_parleys, matter_of
from campaign.services.vote_notices import VOTE, tell_if_lapsed
from players import notices, outbox
from players.models import OutboxEntry, User
from players.notices import Notice, Topic
from rulebook.history.steps import Played
from rulebook.strategy import locks
from rulebook.strategy.amendments import Amendment
from rulebook.strategy.bargains import Bargaining, NewOffer
from rulebook.strategy.drawing_office import Issue, Verdict, Waiver
from rulebook.strategy.events import Allied, Ended, Event, RulesChanged
from rulebook.strategy.founding import Founding
from rulebook.strategy.keys import chained_digest, turn_dice
from rulebook.strategy.report import events_for, sentences_for
from rulebook.strategy.rulings import Ruling
from rulebook.strategy.state import State
from rulebook.strategy.turn import (
    Aside,
    EndAgreed,
    Extension,
    Input,
    OrdersClosed,
    Resignation,
    Succession,
    TruceChange,
    step,
)
from rulebook.strategy.view import View, Viewer, view
from rulebook.terms import Tag
from rulebook.versions import RULES_VERSION, changes

COMPUTER = "admiral"

_REPORTS: dict[str, type[AboutTurn]] = {
    "orders": TurnOpened,
    "battles": BattlesOpened,
    "ended": CampaignEnded,
}

# Flags about these matters come down at the next step.
LAPSE_WITH_THE_TURN = (CLOCK, VOTE)

CARETAKER = Notice(
    topic="seat",
    headline="The computer now plays your turns.",
    lines=("Nobody waits for you meanwhile. Send any orders, and the seat is yours again.",),
    about="caretaker",
)


def record_step(
    campaign: Campaign,
    previous: Step | None,
    input: Founding | Input,
    state: State,
    events: list[Event],
    views: Mapping[Tag, View] | None = None,
) -> None:
    """Log the step, and write everything that follows from it: reports, battles and clocks."""
    campaign.leased_until = None
    factions, acted = _factions_and_who_acted(campaign)
    if state.rules_version < RULES_VERSION:
        events = [*events, *_rule_changes(campaign, factions)]
    digest, has_news = _log(campaign, previous, input, state, events)
    views = views or _views(state, factions)
    _write_reports(factions, state.turn, views, events, digest, tells_of_rules=True)
    if isinstance(input, OrdersClosed):
        _count_absences(campaign, factions, acted)
    if not state.result:
        tell_if_lapsed(campaign, factions)
    campaign.turn, campaign.phase, campaign.options = state.turn, state.phase, state.options
    goes_on = state.phase == "battles" and locks.may_go_on(state)
    if not goes_on:  # or else the turn's own report follows in a moment
        tell_players(factions, _REPORTS[state.phase])
    flag_designs_ruled_out(campaign, factions, events)
    flag_parleys(campaign, factions, events)
    tell_moderator_of_designs(campaign, state, events)
    _reset_for_the_next_step(campaign, factions, state)
    shares.weigh(campaign, factions, state)

    campaign.forced, campaign.closes_at = False, ending.closing_time(campaign, state.result)
    campaign.draw_is_open = campaign.closes_at is not None and not campaign.is_closed
    taking_orders = state.phase == "orders"
    clock.restart(campaign)
    # With no player left to wake it, a campaign plays on to its end instead of pausing.
    humans = any(faction.is_human for faction in factions)
    falls_idle = taking_orders and humans and campaign.idle_turns >= clock.IDLE_LIMIT
    if falls_idle:
        campaign.paused = Campaign.Pause.IDLE
    elif state.result:
        campaign.paused = ""  # A vote or a resignation can end it during a pause.
    battles.follow_step(campaign, factions, previous.state if previous else None, state)
    save_change(campaign, factions)
    if goes_on:
        shares.queue_turn(campaign)
    notices.settle(campaign.slug, *LAPSE_WITH_THE_TURN)
    if falls_idle:
        tell_paused(campaign)
    if state.result:
        press.print_the_rest(campaign)
        ending.tell_the_seatless(campaign, factions, state.result)
    if has_news or state.result:
        press.deliver_edition(campaign, factions)
    announce(campaign.group, {"changed": "turn"})


def _reset_for_the_next_step(campaign: Campaign, factions: list[Faction], state: State) -> None:
    """In one plain query, since `bulk_update` takes longer to build than all the rest."""
    for faction in factions:
        faction.ready = faction.pressing_on = faction.voting_to_end = False
        faction.out = state.factions[faction.tag].out
    gone = (When(pk=each.pk, then=True) for each in factions if each.out)
    missed = (When(pk=each.pk, then=each.missed_turns) for each in factions if each.missed_turns)
    campaign.factions.update(
        ready=False,
        pressing_on=False,
        voting_to_end=False,
        out=Case(*gone, default=False),
        missed_turns=Case(*missed, default=0),
    )


def _rule_changes(campaign: Campaign, factions: list[Faction]) -> list[Event]:
    """What no report has told of yet. A rollback that undoes the telling has it told again."""
    latest = Report.objects.filter(faction__in=factions, turn=campaign.turn)
    told = min(latest.values_list("rules", flat=True), default=RULES_VERSION)
    return [RulesChanged(each.tag, None, change) for each in factions for change in changes(told)]


def latest_step(campaign: Campaign) -> Step:
    return campaign.steps.defer("input").latest("number")


def play_aside(campaign: Campaign, aside: Aside, *, for_tag: Tag | None = None) -> list[Event]:
    """A step that leaves the turn where it is. Those that it does not concern see no change.

    The others' saved orders are checked again here. The actor's are left to the caller, who may be
    about to replace them. `for_tag` takes the actor's place where the computer answers it at once.
    """
    require_open(campaign)
    previous = latest_step(campaign)
    state, events = step(previous.state, aside, turn_dice(campaign.key, campaign.turn))
    if state.result:  # The last rival has resigned (C11).
        record_step(campaign, previous, aside, state, events)
        return events
    digest, _ = _log(campaign, previous, aside, state, events)
    tell_moderator_of_designs(campaign, state, events)
    campaign.options = state.options
    if pact := next((event for event in events if isinstance(event, Allied)), None):
        team = state.factions[pact.one].team
        campaign.factions.filter(tag__in=(pact.one, pact.other)).update(team=team)
    told = [faction for faction in factions_of(campaign) if events_for(faction.tag, events)]
    views = _views(state, told)
    _write_reports(told, state.turn, views, events, digest, tells_of_rules=False)
    if not isinstance(aside, Resignation | Succession):  # A change of seat has its own notice.
        for faction in told:
            if faction.tag in (for_tag, _actor(aside)):
                _settle_answered(faction, events)
            else:
                _tell_of_aside(faction, aside, previous.state, views[faction.tag], events)
    return events


def _settle_answered(faction: Faction, events: list[Event]) -> None:
    """Any offer that was flagged."""
    if (user := faction.seat.user) and (about := matter_of(events_for(faction.tag, events)[0])):
        notices.settle(faction.campaign.slug, about, reader=user)


def _tell_of_aside(
    faction: Faction, aside: Aside, before: State, now: View, events: list[Event]
) -> None:
    campaign, user = faction.campaign, faction.seat.user
    about = matter_of(events_for(faction.tag, events)[0])
    if user is None or faction.tag not in before.factions:
        return
    news = sentences_for(now, events) + recheck(faction, view(before, faction.tag), now)
    path = reverse("campaign:diplomacy", args=[campaign.slug], fragment="bargains")
    notice = Notice(
        topic=_topic(aside),
        headline=news[0],
        lines=tuple(news[1:]),
        path=path if isinstance(aside, NewOffer) else "",
        about=about,
    )
    tell(campaign, notice, [user], letter=News(faction.pk, news))
    announce(campaign.group_of(user.pk), {"changed": "diplomacy"})


def _topic(aside: Aside) -> Topic:
    if isinstance(aside, Ruling | Amendment):
        return "ruling"
    return "truce" if isinstance(aside, TruceChange | Bargaining) else "design"


def _actor(aside: Aside) -> str | None:
    """The faction that needs no telling. None for the moderator."""
    if isinstance(aside, Verdict | Issue | Waiver | Ruling | Amendment | Resignation | Succession):
        return None
    return aside.by


def play_now(campaign: Campaign, input: EndAgreed | Extension) -> None:
    previous, dice = latest_step(campaign), turn_dice(campaign.key, campaign.turn)
    record_step(campaign, previous, input, *step(previous.state, input, dice))


def require_open(campaign: Campaign) -> None:
    """Any change would void the turn that is being worked out, and so could hold it off."""
    if not campaign.is_being_played:
        return
    if campaign.phase == Campaign.Phase.ORDERS:
        raise BeingPlayed(
            f"Orders for turn {campaign.turn} have closed, and the turn is being played."
            " Anything else can be sent again in a moment."
        )
    raise BeingPlayed("The results of the battles are coming in. Send that again in a moment.")


def save_change(campaign: Campaign, factions: list[Faction]) -> None:
    """Raise the revision, which voids any turn being worked out, and queue the turn if due."""
    require_open(campaign)
    campaign.revision += 1
    former, campaign.due_at = campaign.due_at, clock.closing_time(campaign, factions)
    is_due = campaign.due_at is not None and campaign.due_at <= timezone.now()
    if is_due and campaign.due_at != former:
        shares.charge_for_turn(campaign)
    campaign.save()
    if is_due:
        shares.queue_turn(campaign)


def _log(
    campaign: Campaign,
    previous: Step | None,
    input: Founding | Input,
    state: State,
    events: list[Event],
) -> tuple[str, bool]:
    """The step and its history. It gives the digest, and whether there is a new gazette."""
    digest = chained_digest(campaign.key, previous.digest if previous else "", input, state)
    number = previous.number + 1 if previous else 0
    campaign.steps.create(
        number=number,
        turn=state.turn,
        phase=state.phase,
        input=input,
        state=state,
        digest=digest,
        rules=RULES_VERSION,
        secret=len(campaign.former_secrets),
    )
    played = Played(previous.state if previous else None, input, state, events)
    return digest, history.record(campaign, number, played)


def _views(state: State, factions: list[Faction]) -> dict[Tag, View]:
    viewer = Viewer(state)
    return {faction.tag: viewer.view(faction.tag) for faction in factions}


def _write_reports(
    factions: list[Faction],
    turn: int,
    views: Mapping[Tag, View],
    events: list[Event],
    digest: str,
    *,
    tells_of_rules: bool,
) -> None:
    provisional = Report.objects.filter(faction__in=factions, turn=turn)
    earlier = dict(provisional.values_list("faction", "events"))
    reports = [
        Report(
            faction=faction,
            turn=turn,
            view=views[faction.tag],
            events=[
                *(event for event in earlier.get(faction.pk, ()) if not isinstance(event, Ended)),
                *events_for(faction.tag, events),
            ],
            digest=digest,
            rules=RULES_VERSION,
        )
        for faction in factions
    ]
    rewritten = ["view", "events", "digest"]
    Report.objects.bulk_create(
        reports,
        update_conflicts=True,
        unique_fields=["faction", "turn", "undone"],
        update_fields=[*rewritten, "rules"] if tells_of_rules else rewritten,
    )


def _factions_and_who_acted(campaign: Campaign) -> tuple[list[Faction], set[int]]:
    saved = OrderSet.objects.filter(faction=OuterRef("pk"), turn=campaign.turn)
    factions = campaign.factions.select_related("seat__user").annotate(acted=Exists(saved))
    return list(factions), {faction.pk for faction in factions if faction.acted}


def _count_absences(campaign: Campaign, factions: list[Faction], acted: set[int]) -> None:
    campaign.idle_turns = 0 if acted else campaign.idle_turns + 1
    for faction in factions:
        expected = faction.is_human and not faction.is_left_empty
        faction.missed_turns = (
            faction.missed_turns + 1 if expected and faction.pk not in acted else 0
        )
        if expected and faction.missed_turns == campaign.options.caretaker_after:
            tell(campaign, CARETAKER, [faction.seat.user])


def tell_players(factions: list[Faction], report: type[AboutTurn], copy: str = "") -> None:
    """Post the present turn's report. It goes a second time only as another `copy`."""
    outbox.post_all(
        _report_for(faction, faction.seat.user, report, copy)
        for faction in factions
        if faction.seat.user and (faction.is_human or report is CampaignEnded)
    )


def _report_for(faction: Faction, player: User, report: type[AboutTurn], copy: str) -> OutboxEntry:
    campaign = faction.campaign
    key = f"{report.kind}:{faction.pk}:{campaign.reopenings}:{campaign.turn}:{copy}"
    return outbox.entry(player, report(faction.pk, campaign.turn), key=key)
