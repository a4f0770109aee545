import pytest

from rulebook.battle.model.events import Fired, GroupMoved, Intercepted
from tests.rulebook.battle.table import FIRECON, PDS, RACK, Table, beam, screen, ship

ATTACK = "ATTACK RED-1A TARGET BLU-1"
DOGFIGHT = "ATTACK RED-1A TARGET BLU-1A"
STAY = "FLY BLU-1A TO 0, 10"


def strike(group, *systems, design=None, **options):
    carrier = ship("RED-1", fighters=[group], at=(0, -100))
    target = ship("BLU-1", *systems, at=(0, 20), **(design or {}))
    return Table(carrier, target, **options).fly("RED-1A", (0, 0))


def meeting(red, blue, **options):
    """Two groups 10 MU apart, far from any ship. BLU loses the initiative, so moves first."""
    ships = ship("RED-1", fighters=[red], at=(0, -100)), ship("BLU-1", fighters=[blue], at=(0, 100))
    return Table(*ships, **options).fly("RED-1A", (0, 0)).fly("BLU-1A", (0, 10))


def strengths(table):
    return table["RED-1A"].strength, table["BLU-1A"].strength


def test_b62_survivors_of_point_defence_roll_beam_dice_and_b59_spend_endurance():
    table = strike(("standard", 4), PDS, screen(1)).turn(4, 4, 5, 6, 4, RED=ATTACK)
    assert (table["RED-1A"].strength, table["RED-1A"].endurance) == (3, 5)
    assert table.lost("BLU-1") == (0, 4)


def test_b61_a_secondary_move_catches_a_ship_that_dodged_and_costs_endurance():
    table = strike(("standard", 1), design={"thrust": 8}).turn(4, RED=ATTACK, BLU="PLOT BLU-1 +8")
    assert (len(table.told(GroupMoved)), table["RED-1A"].endurance) == (2, 4)


def test_b59_an_exhausted_group_goes_home_without_attacking():
    table = strike("standard")
    table["RED-1A"].endurance = 0
    assert table.turn(RED=ATTACK)["RED-1A"].at == (0, -24)


def test_b67_long_range_groups_have_nine_endurance():
    assert strike("long_range")["RED-1A"].endurance == 9


def test_b67_attack_fighters_add_1_but_only_a_natural_6_rerolls():
    assert strike(("attack", 3)).turn(3, 5, 6, 3, RED=ATTACK).lost("BLU-1") == (0, 5)


def test_b67_torpedo_fighters_hit_once_on_4_or_more_past_screens():
    table = strike(("torpedo", 3), screen(2), design={"armour": (20,)}).turn(3, 5, 6, RED=ATTACK)
    assert table.turn().lost("BLU-1") == (6, 5)


def test_b67_a_4_does_not_kill_a_heavy_fighter_except_on_a_reroll():
    table = strike(("heavy", 4), PDS, PDS).turn(4, 6, 4, 1, RED=ATTACK)
    assert table["RED-1A"].strength == 1


def test_b67_interceptors_cannot_attack_ships():
    assert "cannot attack ships" in strike("interceptor").refusal(ATTACK)


def test_b64_a_dogfight_is_simultaneous_and_goes_on():
    table = meeting(("interceptor", 3), ("attack", 3))
    table.turn(3, 3, 2, 5, 6, 1, RED=DOGFIGHT, BLU=STAY)
    assert strengths(table) == (2, 1)
    assert strengths(table.turn(3, 1, 6)) == (1, 0)


def test_b59_an_exhausted_group_kills_only_on_a_6_with_no_reroll():
    table = meeting(("standard", 3), ("standard", 2))
    table["BLU-1A"].endurance, table["BLU-1A"].at = 0, (0, -10)
    assert strengths(table.turn(1, 1, 1, 5, 6, RED=DOGFIGHT)) == (2, 2)


def test_b64_a_group_that_leaves_takes_an_unanswered_round():
    table = meeting(("standard", 1), ("standard", 2)).turn(1, 1, 1, RED=DOGFIGHT, BLU=STAY)
    table.turn(4, BLU="FLY BLU-1A TO 0, 60", RED="FLY RED-1A TO 0, 10")
    assert (strengths(table), table["BLU-1A"].at) == ((1, 1), (0, 34))


@pytest.mark.parametrize(("kind", "parting"), [("fast", []), ("standard", [4])])
def test_b64_a_faster_group_that_has_not_moved_refuses_a_dogfight_unharmed(kind, parting):
    table = meeting(("standard", 1), (kind, 2))
    table.step(1, 6, *parting, RED=DOGFIGHT, BLU="FLY BLU-1A TO 0, 70")
    assert table["BLU-1A"].strength == 2 - len(parting)


def test_b63_fire_at_range_is_one_way_winner_first():
    table = meeting(("standard", 2), ("standard", 2))
    table.turn(4, 1, 4, RED="FLY RED-1A TO 0, 4", BLU=STAY)
    assert strengths(table) == (1, 1)


def test_b65_a_screen_flies_with_its_ship_at_any_speed():
    table = Table(ship("RED-1", fighters=["standard"], speed=40))
    assert table.turn(RED="LAUNCH ALL; ESCORT ALL TARGET RED-1").turn()["RED-1A"].at == (0, 80)


def test_b65_only_attackers_left_over_by_the_screens_reach_the_ship():
    lone = ("standard", 1)
    ships = (
        ship("RED-1", fighters=[("attack", 1), lone], at=(0, -99)),
        ship("BLU-1", fighters=[lone]),
    )
    table = Table(*ships).fly("RED-1A", (0, -9)).fly("RED-1B", (0, -9)).fly("BLU-1A", (0, 0))
    table.turn(1, 1, 1, 4, RED="ATTACK ALL TARGET BLU-1", BLU="ESCORT ALL TARGET BLU-1")
    assert table["BLU-1A"].dogfight == ["RED-1B"]
    assert [event.source for event in table.told(Fired)] == ["RED-1A"]


def test_b66_fighters_shoot_down_missiles_at_some_risk():
    table = Table(
        ship("RED-1", FIRECON, RACK), ship("BLU-1", fighters=[("interceptor", 3)], at=(0, 20))
    )
    table.fly("BLU-1A", (0, 20))
    table.turn(4, 5, 6, 1, *(6, 2), 3, 5, RED="SALVO RED-1 AT 0, 20", BLU="ESCORT ALL TARGET BLU-1")
    assert (table.told(Intercepted)[0].kills, table["BLU-1A"].strength) == (2, 2)
    assert table.lost("BLU-1") == (0, 5)


def test_b70_a_weakened_group_aborts_on_a_roll_above_its_strength_and_breaks_at_three():
    table = strike(("standard", 2), fighter_morale=True).turn(2, 4, 4, RED=ATTACK)
    group = table.turn(3).turn(3)["RED-1A"]
    assert (table.lost("BLU-1"), group.endurance, group.broken) == ((0, 2), 5, False)
    assert "broken" in table.turn(3).refusal(ATTACK)


def test_b71_an_ace_adds_a_die_or_fires_alone_as_a_needle():
    table = strike(("standard", 2), FIRECON, aces=True, setup_dice=[6])
    assert table.turn(4, 4, 4, RED=ATTACK).lost("BLU-1") == (0, 3)
    assert table.turn(6, 1, RED=f"{ATTACK} ACE firecon").out("BLU-1") == ["firecon"]


def test_b71_an_ace_may_single_out_another():
    table = meeting(("standard", 2), ("standard", 2), aces=True, setup_dice=[6, 6])
    table.turn(4, 1, 1, 1, 1, RED=f"{DOGFIGHT} ACE ACE", BLU=STAY)
    assert (table["BLU-1A"].pilots, table["BLU-1A"].strength) == ("regular", 1)


def test_b71_turkeys_roll_morale_at_full_strength_and_break_at_two():
    table = strike("standard", aces=True, fighter_morale=True, setup_dice=[1])
    assert table.turn(6, RED=ATTACK).turn(6)["RED-1A"].broken


def test_b71_turkeys_take_1_off_against_fighters():
    table = meeting(("standard", 2), ("standard", 2), aces=True, setup_dice=[1, 3])
    assert strengths(table.turn(4, 5, 1, 1, RED=DOGFIGHT, BLU=STAY)) == (2, 1)


def test_b8_in_more_thrusts_sequence_a_ship_fires_before_fighters_hit_it():
    table = strike(("standard", 1), FIRECON, beam(2), fighter_sequence="more-thrust")
    table["RED-1"].at = (0, 40)
    table.turn(1, 4, RED=ATTACK)
    assert [event.source for event in table.told(Fired)] == ["BLU-1", "RED-1A"]


def test_b25_ships_cannot_fire_at_fighters():
    assert "only point defence" in meeting("fast", "fast").refusal("FIRE RED-1 AT BLU-1A")
