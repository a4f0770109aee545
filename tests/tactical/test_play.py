from typing import get_args

import pytest

from backbone.errors import Conflict
from rulebook.battle import machine
from rulebook.battle.model.events import Moved
from rulebook.battle.model.state import Stage
from rulebook.dice import commitment
from rulebook.orders.parser import parse
from tactical.models import Battle, FightingStage
from tactical.services import orders
from tactical.services.board import as_reader, frames
from tactical.services.skirmishes import Skirmish, start_scenario
from tactical.services.status import battle_status
from tests.tactical.arena import meet, say, to_turn_one


def last_step(slug):
    return Battle.objects.get(slug=slug).steps.last()


def test_an_impossible_plot_is_explained_at_entry_and_stops_ready(alice, bob):
    slug = to_turn_one(alice, bob)
    answer = say(alice, slug, "PLOT RED-1 +1\nPLOT RED-2 P3+4")
    [problem] = answer.problems
    assert (problem.line, answer.ready) == (2, False)
    assert "thrust 7" in problem.message
    assert orders.saved_orders(alice, slug).text == "PLOT RED-1 +1\nPLOT RED-2 P3+4"


def test_no_side_sees_another_s_orders_before_they_resolve(alice, bob, api_for):
    slug = to_turn_one(alice, bob)
    routes = [f"/api/v1/battles/{slug}/{route}" for route in ("", "view/", "orders/", "steps/")]
    before = [api_for(bob).get(route).content for route in routes]
    say(alice, slug, "PLOT RED-1 P2\nFLEE RED-2", ready=False)
    assert [api_for(bob).get(route).content for route in routes] == before


def test_orders_for_a_step_that_has_been_played_are_refused(alice, bob):
    slug = to_turn_one(alice, bob)
    with pytest.raises(Conflict, match="for step 1"):
        orders.submit_orders(alice, slug, 1, "PLOT RED-1 +1")


def test_a_cease_outlasts_a_missed_step_but_not_a_hand_over(alice, bob, later):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "CEASE ALL")
    say(bob, slug)
    later(hours=25)
    assert "FIRE" not in last_step(slug).orders["RED"]
    say(alice, slug, "FIGHT AUTO")
    say(bob, slug)
    assert "FIRE RED-1 AT WILL\nFIRE RED-2 AT WILL" in last_step(slug).orders["RED"]


def test_at_the_deadline_the_computer_plays_only_for_a_side_that_sent_nothing(alice, bob, later):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "CEASE RED-1", ready=False)
    later(hours=25)
    played = last_step(slug).orders
    assert played["RED"] == "CEASE RED-1"
    assert "PLOT BLU-1" in played["BLU"]
    assert battle_status(bob, slug).waiting_for == ["RED", "BLU"]


def test_auto_until_contact_skips_the_approach(alice):
    far_apart = b"""
    sides = [
      { tag = "RED", ships = [{ design = "Lancer", x = 0, y = 0 }] },
      { tag = "BLU", ships = [{ design = "Lancer", x = 0, y = 200, course = 6 }] },
    ]"""
    slug = start_scenario(alice, far_apart, Skirmish()).slug
    say(alice, slug, "AUTO ALL UNTIL CONTACT")
    # At thrust 6 from rest, two ships close at most 120 MU in four turns.
    now = battle_status(alice, slug)
    assert now.turn > 4
    assert now.waiting_for == ["RED"]


def test_a_client_that_was_away_catches_up_from_stored_events(alice, bob):
    slug = to_turn_one(alice, bob)
    known = battle_status(bob, slug).step
    for _ in range(2):
        say(alice, slug)
        say(bob, slug)
    missed = frames(as_reader(bob, slug), after=known)
    assert [frame.step for frame in missed] == [known + 1, known + 2]
    assert all(any(isinstance(event, Moved) for event in frame.events) for frame in missed)


def test_the_log_replays_with_the_key_that_was_committed_to(alice, later):
    slug = meet(alice, None)
    promised = battle_status(alice, slug)
    assert promised.key is None
    say(alice, slug, "FIGHT AUTO")
    ended, battle = battle_status(alice, slug), Battle.objects.get(slug=slug)
    assert commitment(bytes.fromhex(ended.key)) == promised.commitment

    state, _ = machine.start(battle.engagement, battle.dice)
    for step in battle.steps.all()[1:]:
        given = {tag: [ln.order for ln in parse(text).lines] for tag, text in step.orders.items()}
        state, _ = machine.step(state, given, battle.dice)
    assert machine.digest(state, bytes.fromhex(ended.key)) == ended.digest


def test_a_step_that_raises_leaves_the_battle_untouched_and_is_tried_again(
    alice, bob, monkeypatch, later
):
    slug = to_turn_one(alice, bob)
    with monkeypatch.context() as broken:
        broken.setattr(machine, "step", lambda *args: 1 / 0)
        say(alice, slug)
        say(bob, slug)
    assert (battle_status(bob, slug).turn, battle_status(bob, slug).faulted) == (1, True)
    later(minutes=61)
    assert (battle_status(bob, slug).turn, battle_status(bob, slug).faulted) == (2, False)


def test_every_stage_of_the_rules_can_be_stored():
    assert FightingStage.values == list(get_args(Stage))
