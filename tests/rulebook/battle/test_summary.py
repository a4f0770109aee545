"""The five lines that say how a battle stands, and the totals of its fire."""

from copy import deepcopy

import pytest
from msgspec.structs import replace

from rulebook.battle.machine import start
from rulebook.battle.model.events import Destroyed, Fired, Noted
from rulebook.battle.scenario import read_scenario
from rulebook.battle.views import recap
from rulebook.battle.views.queries import weapon_reach
from rulebook.battle.views.summary import summary
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice
from rulebook.ships.pricing import npv
from rulebook.ships.stock import stock_design
from tests.rulebook.battle.table import Table, fit, ship

LANCER = npv(stock_design("Lancer"))


def three_a_side(options=""):
    def side(tag, y):
        ships = (f'{{ design = "Lancer", x = {x}, y = {y}, course = 12 }}' for x in (0, 3, 6))
        return f'[[sides]]\ntag = "{tag}"\nships = [{", ".join(ships)}]\n'

    scenario = read_scenario(f"{options}\n{side('RED', 0)}{side('BLU', 58)}".encode())
    return start(scenario.engagement, KeyedDice.from_seed(1))[0]


def mauled():
    state = three_a_side()
    ships = state.ship_by_id
    ships["RED-1"].status = "destroyed"
    ships["BLU-1"].status = "struck"
    ships["BLU-2"].owner, ships["BLU-2"].side = "BLU", "RED"
    ships["RED-2"].fitting("drive").hits = 2
    ships["RED-2"].fitting("ftl").hits = 1
    return state


def test_a_side_of_which_nothing_is_seen_is_not_said_to_have_no_ships():
    seen = view(three_a_side(), "RED")
    alone = replace(seen, ships=[each for each in seen.ships if each.side == "RED"])
    assert summary(alone).lines[3].endswith("; BLU none in sight.")


def test_the_lines_name_the_lost_the_taken_and_the_crippled_and_count_the_rest():
    assert summary(view(mauled(), "RED")).lines[:4] == [
        "Lost: RED-1 DD.",
        "Taken: BLU-1 DD (struck), BLU-2 DD (by RED).",
        "Crippled: RED-2 DD (no drive or FTL).",
        f"Points left: RED {2 * LANCER} of {3 * LANCER} (2 ships);"
        f" BLU {LANCER} of {3 * LANCER} (1 ship).",
    ]


def test_what_an_earlier_view_showed_is_not_named_again():
    before = mauled()
    now = deepcopy(before)
    now.ship_by_id["BLU-3"].status = "destroyed"
    told = summary(view(now, "RED"), view(before, "RED"))
    assert (told.lost, told.taken, told.crippled) == (["BLU-3"], [], {})


def test_c30_a_ship_that_cannot_fire_is_crippled_and_does_not_count_for_the_field():
    state = three_a_side()
    disarmed = state.ship_by_id["RED-3"]
    for control in disarmed.working("fire_control"):
        control.hits = 1
    told = summary(view(state, "BLU"))
    assert told.crippled == {"RED-3": "no weapons"}
    assert told.lines[4] == f"BLU would hold the field now (RED counts only {2 * LANCER})."
    assert weapon_reach(disarmed) == 0


@pytest.mark.parametrize(("extended", "reach"), [(0, 24), (1, 36)])
def test_a_launcher_reaches_as_far_as_the_salvos_that_it_has(extended, reach):
    armed = ship(
        "RED-1",
        fit("salvo_launcher", arcs=["F"]),
        fit("magazine", salvos=1, er_salvos=extended),
        fit("fire_control"),
    )
    assert weapon_reach(Table(armed)["RED-1"]) == reach


def test_x30_the_worth_and_the_damage_of_a_contact_are_not_told():
    state = three_a_side("options = { sensors = true }")
    state.ship_by_id["BLU-1"].fitting("ftl").hits = 1
    told = summary(view(state, "RED"))
    assert told.crippled == {}
    assert told.lines[3] == f"Points left: RED {3 * LANCER} (3 ships); BLU unknown (3 ships)."


def test_each_attacker_and_target_have_one_total_and_the_viewers_come_first():
    def shot(source, target, damage):
        return Fired(source, target, "beam", "beam", (0, 0), 9, damage, "beam1")

    events = [shot("RED-1", "BLU-1", 2), shot("BLU-2", "RED-1", 0), shot("RED-1", "BLU-1", 3)]
    events += [Destroyed("BLU-1", "RED-1", (0, 0)), shot("RED-1", "BLU-2", 1)]
    assert recap.attacks(view(three_a_side(), "BLU"), events) == [
        recap.Attack("BLU-2", "RED-1", 0),
        recap.Attack("RED-1", "BLU-1", 5, destroyed=True),
        recap.Attack("RED-1", "BLU-2", 1),
    ]


def test_news_is_shared_and_leaves_out_rolls_that_changed_nothing():
    events = [Noted(ship, "X2", "powers up its FTL drive") for ship in ("BLU-1", "BLU-2")]
    events += [Noted("BLU-3", "X18", "keeps its colours flying")]
    events += [Noted("BLU", "C30", "offers a ceasefire")]
    assert recap.news(events) == [
        "Each of BLU-1 and BLU-2 powers up its FTL drive.",
        "BLU offers a ceasefire.",
    ]
