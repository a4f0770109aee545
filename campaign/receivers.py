"""News from the apps below, which know nothing of campaigns."""

from datetime import timedelta

from django.db.models.signals import pre_delete
from django.dispatch import receiver

from backbone.intake import caught_up
from backbone.live import announce
from backbone.models import Heartbeat
from backbone.outages import outage_ended
from campaign.models import Campaign, CampaignBattle
from campaign.moderation.access import oversees_battle
from campaign.services import disputes, seats, spectators, summaries, turns
from campaign.services.access import campaigns_of
from campaign.services.clock_notices import tell_of_outage
from campaign.services.shares import queue_turn
from campaign.tasks import queue_due_turns
from players.deletion import account_closing
from players.models import Seat, User
from players.passwords import access_reviewed
from players.scopes import DIRECTORIES, Directory
from players.seats import seat_claimed, seat_wanted
from players.summaries import SUMMARISERS
from tactical.models import Battle
from tactical.services.access import OVERSEERS, PUBLISHERS
from tactical.services.rulings import call_off
from tactical.signals import (
    battle_finished,
    battle_waits,
    dispute_lapsed,
    result_disputed,
    table_moved_on,
)

DIRECTORIES.append(
    Directory(
        names=lambda user: dict(campaigns_of(user).values_list("slug", "name")),
        battles=lambda slug: CampaignBattle.with_undone.filter(campaign__slug=slug).values_list(
            "battle__slug", flat=True
        ),
    )
)
OVERSEERS.append(oversees_battle)
PUBLISHERS.append(spectators.shows_battle)
SUMMARISERS.append(summaries.summary_of_seat)


@receiver(seat_wanted)
def lock_its_campaign(seat: Seat, **_: object) -> None:
    seats.lock_campaign_of(seat)


@receiver(seat_claimed)
def admit_the_newcomer(seat: Seat, **_: object) -> None:
    seats.admit(seat)


@receiver(battle_finished)
def go_on_after_battle(battle: Battle, **_: object) -> None:
    for campaign in Campaign.objects.filter(battles__battle=battle).only("is_heavy"):
        queue_turn(campaign)


@receiver(battle_waits)
def go_on_without_battle(battle: Battle, **_: object) -> None:
    held = Campaign.objects.filter(phase=Campaign.Phase.BATTLES).only("is_heavy")
    for campaign in (
        () if battle.is_skirmish else held.filter(battles__battle=battle, battles__holds=False)
    ):
        queue_turn(campaign)


@receiver([battle_finished, table_moved_on])
def update_its_judges(battle: Battle, **_: object) -> None:
    for link in CampaignBattle.with_undone.filter(battle=battle).select_related("campaign"):
        campaign = link.campaign
        if battle.version:  # Only a result that was entered by hand can have had one.
            disputes.close_hearing(campaign, battle)
        if campaign.moderator_id and not campaign.blind:
            announce(campaign.group_of(campaign.moderator_id), {"changed": "status"})


@receiver(result_disputed)
def hear_the_dispute(battle: Battle, **_: object) -> None:
    disputes.hear(battle)


@receiver(dispute_lapsed)
def close_the_hearing(battle: Battle, **_: object) -> None:
    disputes.close(battle)


@receiver([account_closing, pre_delete], sender=User)  # Again, for a seat taken between the two.
def carry_on_without(instance: User, **_: object) -> None:
    seats.release(instance)


@receiver(pre_delete, sender=Campaign)
def call_off_its_battles(instance: Campaign, **_: object) -> None:
    for link in instance.battles.filter(battle__outcome__isnull=True):
        call_off(link.battle_id, "campaign deleted")


@receiver(outage_ended)
def move_deadlines(sender: type, lost: timedelta, **_: object) -> None:
    turns.make_up_lost_time(lost)
    if sender is Heartbeat:  # A mailbox's outage comes in steps, and is told of at its end.
        tell_of_outage(lost)


@receiver(caught_up)
def close_waiting_turns(**_: object) -> None:
    queue_due_turns()


@receiver(access_reviewed)
def list_stand_ins(user: User, **_: object) -> list[str]:
    away = user.leaves.exclude(seat__user=user).select_related("campaign", "seat__user")
    return [
        f"{faction.seat.user or 'The computer'} plays {faction.tag} for you in"
        f" {faction.campaign.name}. You can come back from leave on its page, or by BACK."
        for faction in away
    ]
