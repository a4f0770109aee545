import pytest

from rulebook.battle.aftermath import condition
from rulebook.battle.engine.damage import crew_left
from rulebook.battle.model.events import RepairTried, ThresholdChecked
from tests.rulebook.battle.table import FIRECON, PDS, TORPEDO, Table, beam, fit, screen, ship


def shot_at(*systems, dice=1, **design):
    """RED-1 rolls that many beam dice a turn at BLU-1, which holds its own fire."""
    gunner = ship("RED-1", FIRECON, beam(1, dice))
    return Table(gunner, ship("BLU-1", *systems, at=(0, 6), **design))


def test_b38_worked_example():
    gunner = ship("RED-1", fit("fire_control", 2), beam(3), TORPEDO)
    table = Table(gunner, ship("BLU-1", screen(1), PDS, at=(0, 6), armour=(4,), hull=12))
    order = "FIRE RED-1 AT BLU-1 WITH BEAMS"
    table.turn(4, 5, 6, 6, 4, *(2, 5), *(3, 4), 1, RED=order)
    assert table.lost("BLU-1") == (4, 7)
    assert [check.needed for check in table.told(ThresholdChecked)] == [4]
    assert table.out("BLU-1") == ["pds"]


@pytest.mark.parametrize(
    ("before", "damage", "needed"),
    [(0, 2, 6), (2, 2, 5), (4, 2, 4), (0, 4, 4), (2, 4, 3), (0, 6, 2)],
)
def test_b35_threshold_numbers(before, damage, needed):
    table = shot_at(fit("pds", 2), dice=damage, hull=8)
    table["BLU-1"].hull -= before
    assert table.turn(*[4] * damage, needed - 1, needed, 1).out("BLU-1") == ["pds-b"]


def test_b32_armour_and_part_rows_cause_no_check():
    table = shot_at(PDS, dice=4, hull=8, armour=(3,)).turn(4, 4, 4, 4)
    assert (table.lost("BLU-1"), table.told(ThresholdChecked)) == ((3, 1), [])


def test_b33_a_two_box_hull_checks_once_and_then_dies():
    table = shot_at(PDS, hull=2).turn(4, 5)
    assert table.told(ThresholdChecked)[0].needed == 6
    assert table.turn(4)["BLU-1"].status == "destroyed"


def test_b34_crew_die_with_their_boxes():
    target = shot_at(mass=100, hull=27)["BLU-1"]
    crews = []
    for target.hull in (27, 22, 21, 4, 3, 1):
        crews.append(crew_left(target))
    assert crews == [5, 5, 4, 2, 1, 1]


def test_b36_every_working_system_rolls_but_not_holds_or_spent_packs():
    systems = screen(2), fit("submunition", 2, ["F"]), fit("hold", mass=10, kind="cargo")
    table = shot_at(*systems, hull=4, thrust=2, ftl=True)
    table["BLU-1"].spent["submunition-a"] = 1
    table.turn(5, 1, 1, 1, 1, 1)
    rolled = ("drive", "ftl", "screen-a", "screen-b", "submunition-b")
    assert table.told(ThresholdChecked)[0].systems == rolled
    assert [table["BLU-1"].fitting(name).number("mass") for name in table.out("BLU-1")] == [3]


def test_b36_a_lost_bay_kills_its_fighters_and_a_lost_magazine_its_loads():
    table = shot_at(fit("magazine", salvos=3), hull=4, fighters=["standard"]).turn(4, 6, 6, 1)
    assert (table["BLU-1A"].strength, table["BLU-1"].spent) == (0, {"magazine": 3})


def test_b37_the_first_drive_hit_halves_thrust_and_the_second_ends_it():
    table = shot_at(hull=4, thrust=5)
    assert table.turn(4, 6, 1)["BLU-1"].thrust == 2
    assert table.turn(4, 5, 1)["BLU-1"].thrust == 0
    assert table.turn(1, 6)["BLU-1"].thrust == 2


@pytest.mark.parametrize(("mass", "needed"), [(20, 6), (40, 5), (60, 4), (80, 4)])
def test_b38_up_to_three_parties_ease_a_repair(mass, needed):
    table = Table(ship("RED-1", PDS, mass=mass))
    table["RED-1"].fitting("pds").hits = 1
    assert table.turn(needed - 1).out("RED-1") == ["pds"]
    assert table.turn(needed).out("RED-1") == []


def test_b38_parties_go_where_ordered_and_otherwise_where_most_needed():
    table = Table(ship("RED-1", PDS, FIRECON, mass=80))
    for fitting in table["RED-1"].systems:
        fitting.hits = 1

    def jobs():
        return [(event.system, event.parties) for event in table.told(RepairTried)]

    table.turn(1, 1)
    assert jobs() == [("firecon", 3), ("pds", 1)]
    table.turn(1, 1, RED="REPAIR RED-1 pds")
    assert jobs() == [("pds", 3), ("firecon", 1)]
    assert "cannot repair hull" in table.refusal("REPAIR RED-1 hull")


def core_hit(*faces, **texts):
    """BLU-1 loses its second row, and rolls for its bridge, life support and power core."""
    gunner = ship("RED-1", FIRECON, beam(1))
    table = Table(
        gunner, ship("BLU-1", at=(0, 6), hull=4), ship("BLU-2", at=(0, 99)), core_systems=True
    )
    table["BLU-1"].hull = 3
    table.turn(4, *faces, **texts)
    table["RED-1"].fitting("firecon").hits = table["RED-1"].fitting("firecon").lasting_hits = 1
    return table


def test_b39_core_systems_are_safe_at_the_first_row_and_need_a_6_at_the_second():
    gunner = ship("RED-1", FIRECON, beam(1))
    first = Table(gunner, ship("BLU-1", at=(0, 6), hull=4), core_systems=True).turn(4)
    assert first.told(ThresholdChecked)[0].systems == ()
    assert core_hit(5, 5, 5).out("BLU-1") == []


def test_b40_a_bridge_hit_takes_control_away_for_the_turns_rolled():
    table = core_hit(6, 1, 1, 2, 1)
    assert "out of control" in table.refusal("PLOT BLU-1 P1", "BLU")
    assert not table.turn(1).check("PLOT BLU-1 P1", "BLU").problems


def test_b40_a_6_cannot_be_repaired():
    assert "for good" in core_hit(6, 1, 1, 6).turn().refusal("PLOT BLU-1 P1", "BLU")


def test_b41_life_support_fails_after_the_turns_rolled_unless_repaired():
    assert "hulk" in core_hit(1, 6, 1, 1, 1).turn(1)["BLU-1"].effects
    assert core_hit(1, 6, 1, 1, 1).turn(6)["BLU-1"].effects == {}


def test_b42_a_damaged_core_explodes_on_5_or_6():
    table = core_hit(1, 1, 6, 1, 4)
    assert table["BLU-1"].active
    assert table.turn(1, 5)["BLU-1"].status == "destroyed"


def test_b42_a_dumped_core_leaves_a_safe_hulk():
    table = core_hit(1, 1, 6, 1, BLU="USE BLU-1 core DUMP").turn()
    assert table["BLU-1"].active
    assert "hulk" in table["BLU-1"].effects


def test_b42_a_dumped_core_does_not_blow_up_in_the_next_battle():
    table = core_hit(1, 1, 6, 1, BLU="USE BLU-1 core DUMP")
    assert table.out("BLU-1") == ["core"]
    assert condition(table.state, table["BLU-1"]).damage.knocked_out == ()


def test_b42_an_abandoned_ship_grows_likelier_to_explode():
    table = core_hit(1, 1, 6, 1, 4, BLU="USE BLU-1 core ABANDON").turn(3)
    assert table["BLU-1"].active
    assert table.turn(3)["BLU-1"].status == "destroyed"
