import os
import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from msgspec.structs import replace

from advice import odds_requests, worker
from advice.models import OddsRequest
from advice.questions import ImaginedQuestion, PendingQuestion, imagined, pending
from backbone.processes import at_low_priority
from campaign.moderation import rulings
from campaign.services.reports import faction_view
from computer.advice.guessing import design_of_class
from computer.advice.imagining import read_classes
from computer.advice.matchups import Position
from computer.advice.odds import bout, wilson_interval
from computer.battle.fighting import play_on
from rulebook.battle.machine import start as start_battle
from rulebook.battle.model.engagement import Engagement, Tactics
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.classes import CLASS_NAMES, WARSHIP_CLASSES
from rulebook.ships.races import RACES
from rulebook.ships.stock import stock_design, stock_task_force
from rulebook.strategy.rulings import Commission
from tactical.models import Battle
from tactical.terms import Answer
from tests.campaign.table import fight, give, start, url
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet, say, to_turn_one


def work_out_the_odds():
    """In this process, which saves starting another."""
    return worker.work_on_next(threading.Event(), lambda work, runs, _: (work(n) for n in runs))


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    campaign = start(moderator, [alice, bob], starting_rp=600, battles="choice")
    give(alice, campaign, f"BUILD 2 Lancer AT {faction_view(alice, campaign.slug).faction.home}")
    give(bob, campaign)
    return campaign


def test_the_interval_is_wilsons():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)


def test_classes_are_read_as_people_write_them():
    assert read_classes("2 CH, 3x destroyers; sc,") == {"CH": 2, "destroyers": 3, "sc": 1}


@pytest.mark.parametrize("race", RACES)
def test_every_class_has_a_guess_and_a_warship_is_of_the_race(race):
    for code in CLASS_NAMES.keys() - {"AOE"}:
        assert design_of_class(race, code, 0).race == race or code not in WARSHIP_CLASSES


def test_two_destroyers_beat_a_scout_and_lose_to_a_battleship(game, alice, api_for):
    api, chances = api_for(alice), []
    for enemy in ("scout", "BB"):
        asked = api.post(url(game, "odds/"), {"against": {enemy: 1}, "runs": 3})
        assert (asked.status_code, asked.json()["state"]) == (202, "waiting")
        work_out_the_odds()
        study = api.get(url(game, f"odds/{asked.json()['id']}/")).json()
        assert (study["state"], study["done"]) == ("done", 3)
        assert sum(study["prospects"]["ships_lost"]) == pytest.approx(1)
        chances.append(study["prospects"]["win"])
    assert chances == [1, 0]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({}, "Name either"),
        ({"against": {"XYZZY": 1}}, 'No class "XYZZY"'),
        ({"against": {"DD": 25}}, "from 1 to 24"),
        ({"against": {"DD": 1}, "race": "elf"}, 'No race "elf"'),
        ({"against": {"DD": 1}, "ships": ["BOR-1"]}, "no ship BOR-1"),
        ({"against": {"DD": 1}, "runs": 201}, "runs"),
    ],
)
def test_a_bad_question_is_told_its_fault(game, alice, api_for, body, words):
    answer = api_for(alice).post(url(game, "odds/"), body)
    assert answer.status_code == 400
    assert words in answer.json()["message"]


def test_hidden_designs_tactics_and_dice_do_not_change_the_answer(alice, bob):
    battle = Battle.objects.get(slug=meet(alice, bob))
    odds_requests.ask(alice, battle.slug, PendingQuestion(2))
    space = battle.engagement
    other = replace(
        space.forces[1].ships[0], design=stock_design("Shearwater"), tactics=Tactics("evade")
    )
    secret = replace(space.forces[1], ships=(other,), cornered=True)
    battle.engagements = {"space": replace(space, forces=(space.forces[0], secret))}
    battle.secret = "00" * 32
    battle.save()
    odds_requests.ask(alice, battle.slug, PendingQuestion(2))
    first, second = (study.matchup for study in OddsRequest.objects.all())
    assert first == second
    work_out_the_odds(), work_out_the_odds()
    first, second = (study.prospects for study in OddsRequest.objects.all())
    assert first.runs == 2
    assert first == second


def test_c27_only_the_defender_is_given_the_ground_that_it_has_chosen(alice, bob):
    slug = meet(alice, bob, answers={"RED": Answer(defend_at="giant")})
    before = pending(alice, slug)
    say(bob, slug, "DEFEND AT GIANT BAND 3", ready=False)
    assert pending(alice, slug) == before
    assert before.matchup.engagement.place == "space"
    assert pending(bob, slug).matchup.engagement.ground.band == 3


def test_c25_a_truce_between_rivals_does_not_reach_the_question(moderator, alice, bob, stranger):
    game = start(moderator, [alice, bob, stranger], starting_rp=600)
    for player in (alice, bob, stranger):
        give(player, game)
    tags = [faction.tag for faction in game.factions.all()]
    give(bob, game, f"TRUCE WITH {tags[2]}", ready=False)
    give(stranger, game, f"TRUCE WITH {tags[1]}", ready=False)
    slug = fight(game, moderator, tags).slug
    assert [side.allies for side in pending(alice, slug).matchup.others] == [(), ()]
    assert [side.allies for side in pending(bob, slug).matchup.others] == [(), (tags[1],)]


def test_the_page_folds_the_smaller_fleets_away_unless_they_are_ticked(
    game, moderator, alice, client_for
):
    home = faction_view(alice, game.slug).faction.home
    for _ in range(8):
        rulings.adjust(moderator, game.slug, Commission("AUR", "Vedette", 1, home))
    fleets = [fleet.ships[0].id for fleet in faction_view(alice, game.slug).fleets]
    page = client_for(alice).get(f"/campaigns/{game.slug}/odds/", {"fleet": fleets[-1]}).text
    shown, folded = page.split("Smaller fleets")
    assert [page.count(f'name="fleet" value="{key}"') for key in fleets] == [1] * len(fleets)
    assert f'value="{fleets[-1]}" checked' in shown
    assert folded.count('name="fleet"') == len(fleets) - 7


def test_the_page_keeps_the_question_and_charts_the_answer(game, alice, client_for):
    client, route = client_for(alice), f"/campaigns/{game.slug}/odds/"
    fleet = faction_view(alice, game.slug).fleets[0].ships[0].id
    assert "Write classes as" in client.post(route, {"fleet": fleet, "against": "2 3"}).text
    page = client.post(route, {"fleet": fleet, "against": "1 SC"}, follow=True).text
    assert 'value="1 SC"' in page
    assert "<progress" in page
    OddsRequest.objects.update(runs=1)
    work_out_the_odds()
    page = client.get(route).text
    assert '<b class="chance">100%</b>' in page
    assert "hx-trigger" not in page


def test_on_the_table_the_enemys_orders_and_tactics_do_not_reach_the_question(alice, bob):
    slug = to_turn_one(alice, bob)
    before, step = pending(alice, slug), Battle.objects.get().steps.last()
    step.state.sides["BLU"].tactics = {"BLU-1": Tactics("evade")}
    step.save()
    assert pending(alice, slug) == before


@pytest.mark.parametrize("race", ["human", "splaarg"])
def test_contacts_are_guessed_and_fought_from_the_middle_of_a_battle(race):
    forces = force_of("RED", [stock_design("Lancer")]), force_of("BLU", stock_task_force(race, 250))
    dice = KeyedDice.from_seed(1)
    state = start_battle(Engagement(forces, options=BattleOptions(sensors=True)), dice)[0]
    waiting = replace(state.waiting, stage="orders")
    state = replace(play_on(state, dice, last_turn=1).state, waiting=waiting)
    result = bout(Position(view(state, "RED"), {"BLU": race}), 0)
    assert len(result.enemy) == len(forces[1].ships)
    assert all(ship.points for ship in result.enemy)


def test_a_sighting_is_fought_by_its_classes(game, moderator, alice):
    fight(game, moderator)
    seen = next(system for system in faction_view(alice, game.slug).systems if system.forces)
    posed = imagined(alice, game.slug, ImaginedQuestion(at=seen.name))
    assert posed.title == f"4 DD against 2 DD at {seen.name}"


def test_two_questions_may_wait_and_twenty_be_asked_in_an_hour(alice, bob, api_for):
    api, route = api_for(alice), f"/api/v1/battles/{meet(alice, bob)}/odds/"
    assert [api.post(route, {}).status_code for _ in range(3)] == [202, 202, 429]
    for _ in range(18):
        OddsRequest.objects.update(state="done")
        assert api.post(route, {}).status_code == 202
    refused = api.post(route, {})
    assert "20 times an hour" in refused.json()["message"]
    assert 3500 < int(refused["Retry-After"]) <= 3601


def test_a_shutdown_puts_the_request_back_and_a_crash_fails_it(alice, bob):
    odds_requests.ask(alice, meet(alice, bob), PendingQuestion())
    stopping = threading.Event()
    stopping.set()
    worker.work_on_next(stopping, lambda *_: (each for each in ()))
    assert OddsRequest.objects.get().state == "waiting"
    OddsRequest.objects.update(state="running", started_at=timezone.now() - timedelta(minutes=5))
    worker.tidy_requests()
    assert OddsRequest.objects.get().state == "failed"


def test_the_work_is_done_at_the_lowest_priority_and_can_be_stopped():
    assert list(at_low_priority(os.nice, [0], lambda: False)) == [19]
    assert list(at_low_priority(os.nice, [0], lambda: True)) == []
