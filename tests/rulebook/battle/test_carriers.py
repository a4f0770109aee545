import pytest

from rulebook.battle.aftermath import outcome
from rulebook.battle.model.events import Fired, GroupLanded
from rulebook.ships.condition import FighterGroup
from tests.rulebook.battle.table import Table, ship


def carrier(*fighters, **options):
    return Table(ship("RED-1", fighters=fighters, speed=4, thrust=4), **options)


def test_b57_every_bay_launches_with_a_full_move_if_the_carrier_holds_steady():
    table = carrier("standard", "fast", "heavy")
    assert "changing course or speed" in table.refusal("LAUNCH RED-1A; PLOT RED-1 +1")
    table.turn(RED="LAUNCH ALL; FLY ALL TO 0, 100")
    assert [group.at for group in table.state.groups] == [(0, 24), (0, 36), (0, 24)]


def test_c27_fighters_may_start_launched():
    table = Table(ship("RED-1", fighters=["standard"], at=None), setup_dice=[1])
    assert table.step(RED="LAUNCH RED-1")["RED-1A"].at == (0, -25)


def test_b58_half_the_bays_land_a_group_each_turn_and_only_on_a_steady_carrier():
    table = carrier("standard", "standard", "standard")
    for group in table.state.groups:
        table.fly(group.id, (0, 15))
    assert not table.turn(RED="RECALL ALL; PLOT RED-1 +1").told(GroupLanded)
    assert len(table.turn(2, 2).told(GroupLanded)) == 2
    assert len(table.turn(2).told(GroupLanded)) == 1


def test_b58_any_friendly_bay_will_do_but_not_one_that_launched_this_turn():
    other = ship("RED-2", fighters=["standard"], at=(5, 0))
    table = Table(ship("RED-1", fighters=["fast"]), other).fly("RED-1A", (5, 0))
    table["RED-1"].fitting("hangar").hits = table["RED-1"].fitting("hangar").lasting_hits = 1
    assert table.turn(RED="RECALL RED-1A; LAUNCH RED-2A")["RED-1A"].flying
    assert table.turn(2)["RED-1A"].carrier == "RED-2"


@pytest.mark.parametrize(("face", "ready_on"), [(1, None), (2, 3), (5, 3), (6, 2)])
def test_b68_rearming_restores_endurance_and_torpedoes_but_not_losses(face, ready_on):
    table = carrier(("torpedo", 4)).fly("RED-1A", (0, 9))
    table["RED-1A"].armed, table["RED-1A"].endurance = False, 0
    group = table.turn(face)["RED-1A"]
    assert (group.ready_on, group.endurance, group.armed, group.strength) == (ready_on, 6, True, 4)
    assert bool(table.check("LAUNCH RED-1A").problems) == (face != 6)


def test_a_recalled_group_that_relaunches_does_not_turn_straight_back():
    table = carrier("standard").fly("RED-1A", (0, 9)).turn(6, RED="RECALL RED-1A")
    assert table.turn(RED="LAUNCH RED-1A").turn()["RED-1A"].at == (0, 52)


def test_b60_a_spent_group_is_lost_unless_it_lands_within_three_turns():
    table = Table(
        ship("RED-1", fighters=[("standard", 1)], at=(0, -200)),
        ship("BLU-1"),
        fighter_endurance="more-thrust",
    ).fly("RED-1A", (0, 0))
    assert table.turn(4).turn(4).turn(4).turn().turn()["RED-1A"].flying
    assert table.turn()["RED-1A"].status == "lost"


def raid(*faces):
    """BLU-1A, one fighter, attacks a carrier with two single fighters aboard."""
    lone = ("standard", 1)
    table = Table(ship("RED-1", fighters=[lone, lone]), ship("BLU-1", fighters=[lone], at=(0, 90)))
    return table.fly("BLU-1A", (0, 10)).turn(*faces)


def test_b69_a_1_puts_a_bay_out_of_action_and_kills_nobody():
    table = raid(1, 1, 1)
    assert (table.out("RED-1"), table["RED-1A"].strength) == (["hangar-a"], 1)
    assert "out of action" in table.refusal("LAUNCH RED-1A")


def test_b69_a_2_or_3_launches_nothing():
    assert raid(3, 4)["RED-1A"].status == "aboard"


def test_b69_on_a_4_the_dogfight_follows_the_attack():
    table = raid(4, 5, 4, 1)
    assert (table.lost("RED-1"), table["BLU-1A"].status) == ((0, 1), "lost")


@pytest.mark.parametrize(("face", "launched"), [(5, 1), (6, 2)])
def test_b69_a_5_or_6_stops_the_attack(face, launched):
    table = raid(face, *[1] * (launched + 1))
    assert (len(table["BLU-1A"].dogfight), table.told(Fired)) == (launched, [])


def test_groups_in_flight_come_home_after_the_battle_if_there_is_a_bay():
    table = Table(
        ship("RED-1", fighters=[("heavy", 4), ("fast", 0)]), battle_turns=1, defender="RED"
    )
    table.fly("RED-1A", (50, 50)).turn()
    fighters = outcome(table.state).ships[0].condition.fighters
    assert fighters == (FighterGroup("heavy", 4), FighterGroup("fast", 0))


def test_groups_in_flight_are_lost_if_their_carrier_has_gone():
    table = Table(ship("RED-1", fighters=["heavy"], ftl=True)).fly("RED-1A", (50, 50))
    table["RED-1"].effects["jumping"] = 0
    assert outcome(table.turn().state).ships[0].condition.fighters == (FighterGroup("heavy", 0),)
