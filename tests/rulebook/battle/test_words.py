"""The log and the report say what really happened."""

from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.events import Fired, Moved
from rulebook.battle.model.shapes import disc
from rulebook.battle.views.report import as_text, report, sentence
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, RACK, TORPEDO, Table, fit, ship
from tests.rulebook.battle.terrain.ground import Field, box, cruiser


def said(table, event_type):
    return [sentence(event, table.view()) for event in table.told(event_type)]


def test_p7_p8_a_ship_in_orbit_is_never_said_to_coast():
    table = Field(ship("RED-1", at=(0, 5), thrust=2)).put("world", disc((0, 0), 4), air="vacuum")
    for order, words in [
        ("ORBIT RED-1 SLOW", "enters orbit at (0, 5)"),
        ("", "stays in orbit at (0, 5)"),
        ("LAND RED-1 AT 12", "lands at (0, 2)"),
        ("", "stays at (0, 2)"),
        ("LIFT RED-1 TO 0, 4 FAST", "lifts off to (0, 4)"),
        ("", "orbits to"),
    ]:
        assert said(table.turn(RED=order), Moved)[0].startswith(f"RED-1 {words}")


def test_h7_a_ship_that_is_lost_in_the_warp_has_not_jumped():
    table = Field(cruiser(speed=9), ship("RED-2", at=(90, 0))).put("warp-rift", box(0, 4))
    table.turn(3, 3, 3)
    assert whereabouts(table.view(), table["RED-1"]) == "lost in the warp"
    assert "RED-1: lost in the warp" in as_text(report(table.view(), table.events))
    assert "RED-1 is lost in the warp" in table.refusal("PLOT RED-1 +1")


def test_a_die_that_is_rolled_to_hit_or_to_lock_on_is_not_among_the_damage_dice():
    table = Table(ship("RED-1", FIRECON, RACK, TORPEDO), ship("BLU-1", at=(0, 10)))
    table.turn(2, 5, 6, 4, 3, RED="SALVO RED-1 AT BLU-1; FIRE RED-1 AT BLU-1")
    text = as_text(report(table.view(), table.events))
    assert "11 damage. [lock-on 2, damage 5 6]" in text
    assert "3 damage. [to hit 4, damage 3]" in text


def test_z6_a_ship_does_not_attack_itself_or_its_friend_with_a_cloud():
    layer = saucer("RED-1", fit("acid_cloud"), speed=2)
    table = Table(layer, saucer("RED-2", at=(1, 2))).turn(RED="USE RED-1 ACID 2")
    assert said(table.turn(1, 2), Fired) == [
        "RED-1 is caught by its own acid cloud 1: 1 damage.",
        "RED-2 is caught by acid cloud 1 from RED-1: 2 damage.",
    ]
    assert report(table.view(), table.events).sides[0].damage_rolled == 0
