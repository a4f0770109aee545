from tactical.services.board import as_reader, frames
from tactical.services.status import battle_status
from tactical.terms import Answer, Terms
from tests.tactical.arena import CHOICE, meet, say, to_turn_one


def test_c25_before_the_battle_a_side_learns_classes_and_no_more(alice, bob, api_for):
    slug = meet(alice, bob)
    seen = api_for(alice).get(f"/api/v1/battles/{slug}/")
    assert [side["classes"] for side in seen.json()["sides"]] == [{"DD": 2}, {"DD": 1}]
    assert b"Lancer" not in seen.content
    assert api_for(alice).get(f"/api/v1/battles/{slug}/view/").status_code == 409


def test_c26_silence_means_auto(alice, bob, later):
    slug = meet(alice, bob)
    later(hours=47)
    assert battle_status(alice, slug).waiting_for == ["RED", "BLU"]
    later(hours=2)
    assert battle_status(alice, slug).phase == "ended"


def test_c26_standing_answers_start_the_battle_at_once(alice, bob):
    answers = {"RED": Answer("command"), "BLU": Answer("auto", "space")}
    standing = battle_status(alice, meet(alice, bob, answers=answers))
    assert (standing.stage, standing.place, standing.waiting_for) == ("deploy", "space", ["RED"])


def test_c26_a_campaign_can_force_auto(alice, bob):
    slug = meet(alice, bob, Terms(mode="auto", choice_minutes=60), {"RED": Answer("command")})
    assert battle_status(alice, slug).phase == "ended"


def test_c27_the_defender_picks_the_place_and_its_bases_fight_there(alice, bob):
    slug = meet(alice, bob)
    assert battle_status(bob, slug).places == {"space": 0, "giant": 1}
    assert battle_status(alice, slug).places == {}
    assert "only the system's owner" in say(alice, slug, "DEFEND AT GIANT").problems[0].message
    assert "Choose SPACE or GIANT" in say(bob, slug, "DEFEND AT BELT").problems[0].message
    say(alice, slug, "FIGHT COMMAND", ready=False)
    say(bob, slug, "FIGHT AUTO\nDEFEND AT GIANT", ready=False)
    assert battle_status(alice, slug).sides[1].classes == {"BASE": 1, "DD": 1}


def test_c26_a_side_can_hand_over_midway_and_take_command_back(alice, bob):
    slug = to_turn_one(alice, bob)
    say(alice, slug, "FIGHT AUTO", ready=False)
    say(bob, slug)
    assert (battle_status(bob, slug).turn, battle_status(bob, slug).waiting_for) == (2, ["BLU"])
    say(alice, slug, "FIGHT COMMAND", ready=False)
    assert battle_status(bob, slug).waiting_for == ["RED", "BLU"]
    say(alice, slug, "FIGHT AUTO", ready=False)
    say(bob, slug, "FIGHT AUTO", ready=False)
    assert battle_status(bob, slug).phase == "ended"


def test_c26_a_proxy_fights_the_battle_and_sees_nothing_of_the_campaign(alice, bob, stranger):
    slug = to_turn_one(alice, bob)
    assert "in this battle already" in say(alice, slug, "PROXY bob").problems[0].message
    say(alice, slug, "PROXY Stranger", ready=False)
    seen = battle_status(stranger, slug)
    assert (seen.you, seen.origin_name, seen.origin_url) == ("RED", None, None)
    assert "cannot name another" in say(stranger, slug, "PROXY bob").problems[0].message
    say(stranger, slug, "PLOT RED-1 +1")
    say(bob, slug)
    assert frames(as_reader(stranger, slug))[-1].view.turn == 2


def test_c26_the_computer_finishes_after_28_days(alice, bob, later):
    slug = meet(alice, bob, Terms(turn_minutes=10**6, limit_days=CHOICE.limit_days))
    later(days=27)
    assert battle_status(alice, slug).phase == "fighting"
    later(days=1, minutes=1)
    assert battle_status(alice, slug).phase == "ended"


def test_c26_a_proxy_has_seven_days_more(alice, bob, stranger, later):
    slug = meet(alice, bob, Terms(turn_minutes=10**6, limit_days=CHOICE.limit_days))
    say(alice, slug, "PROXY stranger", ready=False)
    later(days=34)
    assert battle_status(alice, slug).phase == "fighting"
    later(days=1, minutes=1)
    assert battle_status(alice, slug).phase == "ended"
