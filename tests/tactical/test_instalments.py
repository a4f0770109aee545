"""A battle is leased, and saved as it goes."""

import pytest
from django.urls import reverse
from msgspec import json

from backbone.errors import Conflict, Refused
from rulebook.battle import machine
from rulebook.proof.battles import check_links, replay_battle
from tactical import instalments
from tactical.models import Battle
from tactical.services import clock, exports, play, skirmishes, status
from tactical.services.discarding import discard
from tactical.services.skirmishes import Skirmish
from tactical.terms import Terms
from tests.tactical.arena import meet, say, to_turn_one


@pytest.fixture
def queued(monkeypatch):
    """The names of the battle's tasks, which no worker takes."""
    names = []
    monkeypatch.setattr(clock, "enqueue", lambda task, _: names.append(task.name.split(".")[-1]))
    return names


@pytest.fixture
def two_steps_at_a_time(monkeypatch):
    monkeypatch.setattr(instalments, "INSTALMENT", 1)


def during_the_next_step(monkeypatch, action):
    step = machine.step

    def step_as_it_happens(*args):
        monkeypatch.setattr(machine, "step", step)
        action()
        return step(*args)

    monkeypatch.setattr(machine, "step", step_as_it_happens)


def test_each_instalment_is_saved_and_queues_the_next(db, queued, two_steps_at_a_time):
    battle = Battle.objects.get(slug=meet(None, None, attackers=4))
    for played in (2, 4, 6):
        assert play.advance(battle.pk)
        battle.refresh_from_db()
        assert (battle.step, battle.steps.count(), battle.phase) == (played, played, "fighting")
    assert len(queued) == 4


def test_instalments_come_to_the_same_battle_as_one_sitting(db, monkeypatch):
    logs = []
    for size in (1, 10**6):
        monkeypatch.setattr(instalments, "INSTALMENT", size)
        battle = Battle.objects.get(slug=meet(None, None))
        logs.append(exports.steps_of(battle))
        check_links(battle.key, logs[-1])
        assert replay_battle(battle.engagement, battle.key, logs[-1]) == battle.outcome
    assert logs[0] == logs[1]


def test_the_reason_why_the_computer_took_over_lasts_to_the_end(alice, later, two_steps_at_a_time):
    slug = meet(alice, None)
    later(hours=48)
    ended = status.battle_status(alice, slug)
    assert ended.phase == "ended"
    assert [moves.reason for moves in ended.computer_moves] == ["no_answer"]


def test_the_sweeper_does_not_start_a_battle_that_is_being_played(db, queued, later, monkeypatch):
    battle, seen = Battle.objects.get(slug=meet(None, None)), []

    def sweep():
        queued.clear()
        later(seconds=10)
        seen.extend([list(queued), play.advance(battle.pk)])

    during_the_next_step(monkeypatch, sweep)
    assert play.advance(battle.pk)
    assert seen == [[], False]


def test_orders_sent_as_the_step_is_played_are_refused_and_it_runs(alice, bob, monkeypatch):
    slug, refusals = to_turn_one(alice, bob), []
    before = Battle.objects.get(slug=slug).step

    def resend():
        try:
            say(alice, slug)
        except Conflict as refusal:
            refusals.append(refusal.message.split(",")[0])

    during_the_next_step(monkeypatch, resend)
    say(alice, slug)
    say(bob, slug)
    assert refusals == ["Orders for this step have closed"]
    assert Battle.objects.get(slug=slug).step == before + 1


def test_command_can_be_taken_back_as_the_computer_fights_and_voids_nothing(
    alice, bob, client_for, monkeypatch, two_steps_at_a_time
):
    slug = to_turn_one(alice, bob)
    before, answer = Battle.objects.get(slug=slug).step, f"/battles/{slug}/answer/"
    say(bob, slug, "FIGHT AUTO")
    during_the_next_step(monkeypatch, lambda: client_for(alice).post(answer, {"fight": "command"}))
    say(alice, slug, "FIGHT AUTO")
    now = status.battle_status(alice, slug)
    assert (now.step, now.choice, now.your_turn) == (before + 2, "command", True)


def test_a_player_who_had_no_time_to_answer_is_not_said_to_be_late(alice):
    slug = meet(alice, None, Terms(mode="choice", choice_minutes=0))
    moves = status.battle_status(alice, slug).computer_moves
    assert [each.reason for each in moves] == ["handed_over"]


def test_a_battle_that_fails_as_it_is_saved_takes_orders_again(alice, bob, monkeypatch):
    slug = to_turn_one(alice, bob)
    with monkeypatch.context() as broken:
        broken.setattr(play, "tell_sides", lambda *_: 1 / 0)
        say(alice, slug)
        say(bob, slug)
    assert status.battle_status(alice, slug).faulted
    assert say(alice, slug, "CEASE ALL", ready=False).problems == []


@pytest.mark.parametrize(("ships", "task"), [(30, "advance"), (31, "advance_heavy")])
def test_a_battle_of_over_sixty_ships_is_played_apart(ships, task, alice, queued):
    sides = [{"tag": tag, "ships": [{"design": "Lancer"}] * ships} for tag in ("RED", "BLU")]
    skirmishes.start_scenario(alice, json.encode({"sides": sides}), Skirmish())
    assert queued == [task]


def test_so_is_a_skirmish_that_nobody_commands(alice, queued):
    battle = skirmishes.start_skirmish(alice, Skirmish(points=200))
    play.advance(battle.pk)
    say(alice, battle.slug, "FIGHT AUTO")
    assert queued == ["advance", "advance_heavy"]


def test_a_player_may_have_only_so_many_skirmishes(alice, bob, client_for, monkeypatch):
    def begin(player):
        return skirmishes.start_skirmish(player, Skirmish(points=200))

    monkeypatch.setattr(skirmishes, "MAX_SKIRMISHES", 2)
    meet(alice, bob)  # A campaign's battle does not count.
    first, _ = begin(alice), begin(alice)
    with pytest.raises(Refused, match="You have 2 skirmishes and assaults under way"):
        begin(alice)
    for route in ("quick-skirmish", "skirmish", "quick-assault", "new-assault"):
        page = client_for(alice).post(reverse(f"tactical:{route}"), follow=True)
        assert page.status_code == (200 if page.redirect_chain else 400)
        assert bool(page.redirect_chain) == route.startswith("quick")
        assert "Finish or discard one" in page.text
    begin(bob)
    discard(alice, first.slug)
    begin(alice)
