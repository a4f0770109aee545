"""Leave, replacements and rollbacks, where they meet battles, clocks and a blind moderator."""

from datetime import timedelta

import pytest
from django.utils import timezone

from backbone.errors import Conflict, NotFound, Refused
from campaign import resolution
from campaign.models import Campaign
from campaign.moderation import rollback, rulings, seats, timekeeping
from campaign.services import log, reports, turns
from campaign.services.seats import take_leave
from players import outbox
from players.notices import Notice
from rulebook.errors import BadInput
from rulebook.strategy.rulings import Grant, SystemChange
from tactical.services.status import battle_status
from tests.campaign.table import fight, fresh, give, start
from tests.support.snapshots import snapshotted
from tests.tactical.arena import say


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    """At turn 1, on a small map and with small fleets, to be quick."""
    campaign = start(moderator, [alice, bob], starting_rp=200, systems_per_player=4)
    give(alice, campaign)
    give(bob, campaign)
    return fresh(campaign)


def in_days(days):
    return timezone.now() + timedelta(days=days)


def test_c7_a_blind_moderator_cannot_hurry_a_turn_by_pausing_it(alice, bob, later):
    campaign = start(alice, [alice, bob], order_time=500)
    deadline = campaign.deadline
    timekeeping.set_schedule(alice, campaign.slug, "Mon 18:00, Thu 18:00", "UTC")
    timekeeping.pause(alice, campaign.slug)
    turns.resume(alice, campaign.slug)
    assert fresh(campaign).deadline == deadline
    timekeeping.pause(alice, campaign.slug)
    later(days=30)
    with pytest.raises(Conflict, match="resume it first"):
        timekeeping.run_now(alice, campaign.slug, 0)


def test_a_blind_moderator_cannot_move_into_a_rival_s_seat(alice, bob, stranger, later):
    campaign = start(alice, [alice, bob])
    later(days=11)
    seats.replace_player(alice, campaign.slug, "AUR", "stranger")
    with pytest.raises(Refused, match="another side's secrets"):
        seats.replace_player(alice, campaign.slug, "BOR", "alice")


def test_c7_a_stand_in_who_vanishes_gets_the_caretaker(game, moderator, alice, stranger):
    take_leave(alice, game.slug, in_days(80), "stranger")
    for turn in (1, 2):
        timekeeping.run_now(moderator, game.slug, turn)
    assert game.factions.get(tag="AUR").is_covered


def only_pickets_move(orders):
    """The caretaker takes empty systems, and keeps its warships at home."""
    moves = [line for line in orders.splitlines() if line.startswith("MOVE")]
    return moves and all(line.startswith('MOVE "Picket') for line in moves)


def test_c7_the_caretaker_plays_the_turn_in_which_away_was_sent(game, moderator, alice, bob):
    rulings.adjust(moderator, game.slug, Grant("AUR", 500))
    give(alice, game, "AWAY FOR 14 DAYS", ready=None)
    give(bob, game)
    orders = game.steps.last().input.orders["AUR"]
    assert "BUILD" in orders
    assert only_pickets_move(orders)


def test_c7_the_caretaker_minds_a_seat_that_waits_for_its_new_player(game, moderator, bob):
    seats.replace_player(moderator, game.slug, "AUR")
    for turn in (1, 2):
        give(bob, game)
        timekeeping.run_now(moderator, game.slug, turn)
    rulings.adjust(moderator, game.slug, Grant("AUR", 500))
    give(bob, game)
    orders = game.steps.last().input.orders["AUR"]
    assert "BUILD" in orders
    assert only_pickets_move(orders)


def test_seating_the_computer_in_the_last_person_s_seat_pauses(game, moderator):
    seats.seat_computer(moderator, game.slug, "AUR")
    game.refresh_from_db()
    assert not game.paused
    seats.seat_computer(moderator, game.slug, "BOR")
    game.refresh_from_db()
    assert (game.paused, game.turn) == ("moderator", 1)


def test_no_battle_waits_for_a_player_on_leave(game, moderator, alice):
    give(alice, game, "HOLD ALL", ready=False)
    take_leave(alice, game.slug, in_days(9))
    battle = fight(game, moderator)
    assert [side.tag for side in battle.sides.all() if side.is_holding_up] == ["BOR"]


def test_a_replaced_player_s_proxy_goes_and_the_computer_fights_at_once(game, moderator, stranger):
    battle = fight(game, moderator)
    say(game.factions.get(tag="AUR").seat.user, battle.slug, "PROXY stranger", ready=False)
    assert battle_status(stranger, battle.slug).phase == "choosing"
    seats.seat_computer(moderator, game.slug, "AUR")
    with pytest.raises(NotFound):
        battle_status(stranger, battle.slug)
    assert [side.tag for side in battle.sides.all() if side.is_holding_up] == ["BOR"]


def test_a_rollback_in_mid_battle_marks_it_undone_and_says_why(game, moderator, alice):
    battle = fight(game, moderator)
    timekeeping.pause(moderator, game.slug)
    rollback.roll_back(moderator, game.slug, 1)
    assert fresh(battle).title.endswith(" (undone)")
    assert (battle.phase, fresh(game).turn, game.paused) == ("ended", 1, "moderator")
    notice = outbox.read(alice.outbox.filter(kind="notice").latest("pk"), Notice)
    assert "rolled back to turn 1" in notice.headline
    assert game.commitment in notice.lines[-1]


def test_a_rollback_after_the_end_keeps_no_undone_digest(game, moderator, alice):
    before = reports.turn_report(alice, game.slug)
    rulings.end_campaign(moderator, game.slug)
    rollback.roll_back(moderator, game.slug, 1)
    assert reports.turn_report(alice, game.slug) == before


def test_the_admin_deletes_a_campaign_without_showing_its_battles(game, moderator, client_for):
    battle, key = fight(game, moderator), game.battles.get().key
    moderator.is_staff = moderator.is_superuser = True
    moderator.save()
    client, url = client_for(moderator), f"/admin/campaign/campaign/{game.pk}/delete/"
    assert key not in client.get(url).text
    client.post(url, {"post": "yes"})
    assert (Campaign.objects.count(), fresh(battle).phase) == (0, "ended")


def test_changing_one_thing_about_a_system_leaves_the_rest(game, moderator, client_for):
    home = game.steps.last().state.factions["AUR"].home
    rulings.adjust(moderator, game.slug, SystemChange(home, ("giant", "giant"), True, "AUR"))
    form = {"do": "survey", "hex": home, "bodies": ["giant", "belt"]}
    client_for(moderator).post(f"/campaigns/{game.slug}/desk/", form)
    system = game.steps.last().state.systems[home]
    assert (system.bodies, system.yard, system.owner) == (("giant", "giant", "belt"), True, "AUR")


def test_a_schedule_is_logged_only_if_it_changes_and_must_fit(game, moderator):
    timekeeping.set_schedule(moderator, game.slug, "", "Europe/Paris")
    assert log.log_for(moderator, game.slug) == []
    with pytest.raises(BadInput, match="can have 14 deadlines"):
        timekeeping.set_schedule(
            moderator, game.slug, ",".join(f"mo {hour}" for hour in range(15)), "UTC"
        )


def test_c7_with_no_moderator_the_players_are_told_of_a_fault(game, alice, bob, monkeypatch):
    Campaign.objects.update(moderator=None)
    monkeypatch.setattr(resolution, "step", None)
    give(alice, game)
    give(bob, game)
    assert [user.outbox.filter(kind="fault").count() for user in (alice, bob)] == [1, 1]


def test_c11_a_draw_on_turn_0_can_be_extended_by_one_turn(moderator, alice, bob):
    campaign = start(moderator, [alice, bob], systems_per_player=4)
    rulings.end_campaign(moderator, campaign.slug)
    rulings.extend_draw(moderator, campaign.slug, 1)
    assert reports.campaign_status(alice, campaign.slug).max_turns == 1
