"""Going back to an earlier turn. What is undone is kept, marked with the rollback's number."""

from django.db import transaction

from backbone.live import announce
from campaign.history.writing import forget_after
from campaign.models import Campaign, Faction, OrderSet, Report, Step, new_secret
from campaign.moderation.access import require_moderator
from campaign.services import clock, newcomers, press, proposals
from campaign.services.access import factions_of
from campaign.services.battles import reopen_battles
from campaign.services.changes import rollback_target
from campaign.services.clock_notices import tell_paused
from campaign.services.log import note
from campaign.services.notices import everyone, tell
from campaign.services.outbox_records import TurnOpened
from campaign.services.records import LAPSE_WITH_THE_TURN, save_change, tell_players
from campaign.services.vote_notices import tell_if_lapsed
from players import notices
from players.models import ReplyToken, User
from players.notices import Notice
from rulebook.strategy.events import Ended
from rulebook.strategy.view import view
from tactical.services.rulings import call_off


@transaction.atomic
def roll_back(moderator: User, slug: str, turn: int) -> None:
    go_back(require_moderator(moderator, slug, sighted=True), moderator, turn)


def go_back(campaign: Campaign, moderator: User, turn: int) -> None:
    """To just before that turn's orders closed, with those orders saved and nobody ready."""
    target = rollback_target(campaign, turn)
    note(campaign, moderator, f"rolled back from turn {campaign.turn} to turn {turn}")
    tell_if_lapsed(campaign, factions_of(campaign))
    factions = factions_of(campaign)
    campaign.reopenings += 1
    _undo_after(campaign, factions, target)
    latecomers = [faction for faction in factions if faction.tag not in target.state.factions]
    for faction in factions:
        faction.ready = faction.pressing_on = faction.voting_to_end = False
        faction.missed_turns, faction.team = 0, ""
        if faction not in latecomers:
            _restore(faction, target)

    # Players have seen the old dice, so the turn is played again with new ones.
    campaign.former_secrets = [*campaign.former_secrets, campaign.secret]
    campaign.secret, campaign.options = new_secret(), target.state.options
    campaign.turn, campaign.phase = turn, Campaign.Phase.ORDERS
    campaign.idle_turns, campaign.forced, campaign.closes_at = 0, False, None
    clock.restart(campaign)
    for faction in latecomers:  # A rollback takes nobody's seat away (C44).
        newcomers.arrive(faction)
    newcomers.keep_clean(campaign)
    reopen_battles(campaign, factions, target.state)
    # With only computers awaited the turn would run again at once.
    awaited = any(faction.is_awaited for faction in factions)
    held = campaign.paused == Campaign.Pause.MODERATOR or not awaited
    campaign.paused = Campaign.Pause.MODERATOR if held else ""
    save_change(campaign, factions)
    notices.settle(campaign.slug, *LAPSE_WITH_THE_TURN)
    if held:
        tell_paused(campaign, moderator)
    tell(campaign, _notice(campaign), everyone(campaign, but=None if campaign.blind else moderator))
    tell_players(factions, TurnOpened)
    announce(campaign.group, {"changed": "turn"})


def _notice(campaign: Campaign) -> Notice:
    return Notice(
        topic="rollback",
        headline=f"The moderator has rolled back to turn {campaign.turn}.",
        lines=(
            "Your orders for it are still saved, but you must be ready again. Later turns are"
            " undone, and their battles count for nothing.",
            f"The dice are new, and are committed to: {campaign.commitment}",
        ),
        about="rollback",
        weight="report",
        public=True,
    )


def _undo_after(campaign: Campaign, factions: list[Faction], target: Step) -> None:
    later = {"turn__gt": target.turn}
    for link in campaign.battles.filter(**later):
        call_off(link.battle_id, "undone")
    for rows in (
        campaign.steps.filter(number__gt=target.number),
        campaign.battles.filter(**later),
        OrderSet.objects.filter(faction__in=factions, **later),
        Report.objects.filter(faction__in=factions, **later),
    ):
        rows.update(undone=campaign.reopenings)
    forget_after(campaign, target.number)
    press.reschedule(campaign, target.turn)
    proposals.undo_after(campaign, target.turn)
    tokens = ReplyToken.objects.filter(game=campaign.slug)
    tokens.filter(kind="campaign", number__gt=target.turn).delete()
    tokens.filter(kind="message", number__in=campaign.messages.filter(**later)).delete()


def _restore(faction: Faction, target: Step) -> None:
    then = target.state.factions[faction.tag]
    faction.out, faction.team = then.out, then.team
    faction.save()
    if faction.seat.user_id and not then.resigned:
        faction.seat.computer = ""
        faction.seat.save()
    report = faction.reports.get(turn=target.turn)
    report.view = view(target.state, faction.tag)
    report.events = [event for event in report.events if not isinstance(event, Ended)]
    if not faction.campaign.steps.filter(digest=report.digest).exists():
        report.digest = target.digest
    report.save()
