import pytest
from django.db import IntegrityError, OperationalError

from backbone.children import Child
from backbone.errors import Conflict
from backbone.jobs import run_sweepers
from backbone.leases import LEASE
from campaign import resolution
from campaign.archive.exporting import export_campaign
from campaign.models import Campaign
from campaign.services import reports, turns
from campaign.simulation import Simulation, computer_founders
from computer.campaign.admiral import campaign_orders
from players.models import OutboxEntry
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from tests.campaign.table import fresh, give, play_as_the_computer_would, start


@pytest.fixture
def no_broker(monkeypatch):
    """Tasks that the campaign queues are lost."""
    monkeypatch.setattr("campaign.services.shares.enqueue", lambda *args: None)


class WithAPersonInTheFirstSeat(Simulation):
    """She gives the admiral's orders, but makes and answers no offer of a truce."""

    def _level(self, tag):
        return "caretaker" if tag == "AUR" else "admiral"

    def _orders_of(self, known):
        return campaign_orders(known)


@pytest.mark.lengthy
def test_a_campaign_is_played_to_victory_through_the_database(moderator, alice, later):
    campaign = start(
        moderator, [alice], computers=2, battles="auto", max_turns=12, systems_per_player=4
    )
    while fresh(campaign).phase != "ended":
        if reports.campaign_status(alice, campaign.slug).paced:  # She is out.
            later(minutes=1)
        else:
            play_as_the_computer_would(alice, campaign)

    options = campaign.steps.first().input.options
    in_memory = WithAPersonInTheFirstSeat(computer_founders(3, ["human"]), options, "tests").run()
    assert in_memory.winner is not None
    assert reports.campaign_status(alice, campaign.slug).result.winner == in_memory.winner
    assert reports.turn_report(alice, campaign.slug).digest == in_memory.digest
    assert campaign.battles.count() == in_memory.battles > 0
    with pytest.raises(Conflict, match="has ended"):
        give(alice, campaign)


@pytest.mark.lengthy
@pytest.mark.parametrize("mode", ["resource", "resource-free"])
def test_turns_and_battles_that_a_child_process_has_played_can_be_replayed(mode, moderator, later):
    with Child().serving_this_thread():
        campaign = start(moderator, [], computers=3, mode=mode, max_turns=8, systems_per_player=4)
        while fresh(campaign).phase != "ended":
            later(minutes=1)
    findings = verify(read_export(export_campaign(campaign, whole=False)))
    assert (findings.finished, findings.not_replayed) == (True, [])
    assert findings.battles == campaign.battles.count() > 3


def test_the_sweeper_runs_a_turn_whose_task_was_lost(game, alice, bob, no_broker):
    give(alice, game)
    give(bob, game)
    assert fresh(game).turn == 1
    run_sweepers()
    assert fresh(game).turn == 2


def test_a_task_that_comes_twice_runs_the_turn_once(game, alice, bob, no_broker):
    give(alice, game)
    give(bob, game)
    assert [turns.advance(game.pk), turns.advance(game.pk)] == [True, False]
    assert fresh(game).turn == 2
    assert OutboxEntry.objects.filter(recipient=alice, kind="report").count() == 3


def test_a_turn_that_raises_pauses_the_campaign_untouched(game, alice, bob, moderator, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(resolution, "step", lambda *args: 1 / 0)
        give(alice, game)
        give(bob, game)
    assert (fresh(game).turn, game.paused) == (1, Campaign.Pause.FAULT)
    assert OutboxEntry.objects.filter(recipient=moderator, kind="fault").count() == 1
    turns.resume(moderator, game.slug)
    assert (fresh(game).turn, game.paused) == (2, "")


def test_a_fault_pauses_its_own_campaign_alone_and_a_lost_database_pauses_none(
    game, alice, bob, moderator, no_broker, monkeypatch
):
    other, record_step = start(moderator, [alice], computers=1), turns.record_step
    for player, campaign in ((alice, game), (bob, game), (alice, other)):
        give(player, campaign)
    errors = [IntegrityError(), OperationalError()]

    def record_and_fail(campaign, *rest):
        record_step(campaign, *rest)
        if campaign == game:
            raise errors.pop()

    monkeypatch.setattr(turns, "record_step", record_and_fail)
    with pytest.raises(OperationalError):
        turns.advance(game.pk)
    assert fresh(game).paused == ""
    run_sweepers()
    assert (fresh(game).turn, game.steps.last().turn, game.paused) == (1, 1, "fault")
    assert (fresh(other).turn, other.paused) == (1, "")


def test_two_workers_that_meet_the_same_fault_report_it_once(
    game, alice, bob, no_broker, later, monkeypatch
):
    paused = []

    def fail_behind_another_worker(*_):
        monkeypatch.setattr(resolution, "step", lambda *_: 1 / 0)
        later(seconds=LEASE.seconds)
        paused.append(fresh(game).paused)
        raise ZeroDivisionError

    give(alice, game)
    give(bob, game)
    monkeypatch.setattr(resolution, "step", fail_behind_another_worker)
    turns.advance(game.pk)
    assert paused == [Campaign.Pause.FAULT]
    assert OutboxEntry.objects.filter(kind="fault").count() == 1


def test_the_log_keeps_each_faction_s_orders_in_canonical_form(game, alice, bob):
    give(alice, game, "hold all   # private musing\nready")
    give(bob, game)
    assert game.steps.last().input.orders == {"AUR": "HOLD ALL", "BOR": ""}
