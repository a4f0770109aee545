"""Which order stands when several cover one piece, and taking an order back."""

from itertools import permutations

import pytest

from rulebook.battle.model.events import Fired
from rulebook.battle.orders.vetting import Vetting
from tests.rulebook.battle.table import FIRECON, TORPEDO, Table, beam, fit, orders, ship

GUNS = beam(1), FIRECON


def melee(**options):
    return Table(
        ship("RED-1", *GUNS, thrust=4, fighters=["fast", "fast"], extra={"fleet": "Van"}),
        ship("RED-2", *GUNS, thrust=4, extra={"fleet": "Van"}),
        ship("RED-3", *GUNS, thrust=4),
        ship("BLU-1", at=(0, 8)),
        ship("BLU-2", at=(1, 5)),
        **options,
    )


def in_force(table, text, subject):
    vetting = Vetting(table.view(), orders(text))
    assert not vetting.refusals
    return [str(order) for order in vetting.draft.book.given_to(subject)]


@pytest.mark.parametrize(
    ("narrow", "wide", "subject"),
    [
        ("FIRE RED-1 AT BLU-1", "FIRE ALL AT BLU-2", "RED-1"),
        ("FIRE RED-1 AT BLU-1", "FIRE RED-1, RED-2 AT BLU-2", "RED-1"),
        ("FIRE RED-1 AT BLU-1", "CEASE ALL", "RED-1"),
        ("FIRE RED-1 AT BLU-1", "FIRE ALL AT BLU-2 ONCE", "RED-1"),
        ("CEASE RED-1", "FIRE Van AT BLU-2", "RED-1"),
        ("PLOT RED-2 P1", "PLOT ALL +2", "RED-2"),
        ("PURSUE RED-2 TARGET BLU-1", "PLOT ALL +2", "RED-2"),
        ("RETURN RED-2", "FLEE ALL", "RED-2"),
        ("RECALL RED-1A", "ATTACK RED-1 TARGET BLU-1", "RED-1A"),
    ],
)
def test_the_narrower_order_wins_wherever_it_stands(narrow, wide, subject):
    for lines in permutations([narrow, wide]):
        assert in_force(melee(), ";".join(lines), subject) == [narrow]


def test_a_fleet_is_narrower_than_all_and_the_rest_obey_the_wider_order():
    text = "FIRE Van AT BLU-1; FIRE ALL AT BLU-2"
    assert in_force(melee(), text, "RED-2") == ["FIRE RED-2 AT BLU-1"]
    assert in_force(melee(), text, "RED-3") == ["FIRE RED-3 AT BLU-2"]


def test_the_ship_that_was_singled_out_fires_at_its_own_target():
    table = melee().turn(1, 1, 1, RED="FIRE ALL AT BLU-2; FIRE RED-1 AT BLU-1")
    shots = {event.source: event.target for event in table.told(Fired)}
    assert shots == {"RED-1": "BLU-1", "RED-2": "BLU-2", "RED-3": "BLU-2"}


def test_of_two_equally_narrow_orders_the_later_wins_and_targets_add_up():
    assert in_force(melee(), "PLOT RED-2 P1; PLOT RED-2 S1", "RED-2") == ["PLOT RED-2 S1"]
    both = ["FIRE RED-2 AT BLU-1", "FIRE RED-2 AT BLU-2"]
    assert in_force(melee(), ";".join(both), "RED-2") == both


def test_a_wider_order_that_comes_later_and_does_not_cover_a_ship_says_so():
    assert melee().check("FIRE RED-1 AT BLU-1; CEASE ALL").warnings == [
        "FIRE RED-1 AT BLU-1 is narrower than CEASE ALL, so it stands"
    ]
    assert melee().check("CEASE ALL; FIRE RED-1 AT BLU-1").warnings == []


def test_a_wider_order_replaces_a_narrower_one_of_an_earlier_turn():
    table = melee().turn(RED="CEASE RED-1, RED-2, RED-3")
    assert in_force(table, "FIRE ALL AT BLU-2", "RED-1") == ["FIRE RED-1 AT BLU-2"]


@pytest.mark.parametrize("wide", ["FIRE ALL AT BLU-2", "FIRE RED-1 AT BLU-2"])
def test_an_order_for_one_weapon_takes_it_from_a_wider_order_and_leaves_the_rest(wide):
    table = Table(
        ship("RED-1", *GUNS, TORPEDO, FIRECON), ship("BLU-1", at=(0, 8)), ship("BLU-2", at=(1, 5))
    )
    table.turn(1, 1, RED=f"{wide}; FIRE RED-1 AT BLU-1 WITH torpedo")
    shots = {event.weapon: event.target for event in table.told(Fired)}
    assert shots == {"pulse_torpedo": "BLU-1", "beam": "BLU-2"}


@pytest.mark.parametrize(
    ("wide", "narrow", "left"),
    [
        (
            "RESERVE ALL BEAMS FOR SHIPS",
            "RESERVE RED-1 BEAM1-A FOR DEFENCE",
            ["RESERVE RED-1 BEAM1-B FOR SHIPS"],
        ),
        ("RESERVE ALL BEAMS FOR SHIPS", "RESERVE RED-1 BEAMS FOR DEFENCE", []),
        (
            "FIRE ALL AT BLU-2 WITH BEAMS",
            "FIRE RED-1 AT BLU-1 WITH TORPEDO",
            ["FIRE RED-1 AT BLU-2 WITH BEAMS"],
        ),
        (
            "FIRE ALL AT BLU-2 WITH BEAMS",
            "FIRE RED-1 AT BLU-1 WITH BEAM1-B",
            ["FIRE RED-1 AT BLU-2 WITH BEAM1-A"],
        ),
    ],
)
def test_a_wider_order_for_some_weapons_keeps_those_that_no_narrower_one_names(wide, narrow, left):
    enemies = ship("BLU-1", at=(0, 8)), ship("BLU-2", at=(1, 5))
    table = Table(ship("RED-1", beam(1, 2), TORPEDO, FIRECON), ship("RED-2", *GUNS), *enemies)
    for lines in permutations([narrow, wide]):
        assert sorted(in_force(table, ";".join(lines), "RED-1")) == sorted([narrow, *left])


@pytest.mark.parametrize("order", ["RESERVE RED-1 {} FOR SHIPS", "FIRE RED-1 AT BLU-1 WITH {}"])
def test_cancel_with_a_weapons_name_leaves_the_orders_for_others(order):
    table = Table(ship("RED-1", beam(1, 2), FIRECON), ship("BLU-1", at=(0, 80)))
    first, second = order.format("BEAM1-A"), order.format("BEAM1-B")
    table.turn(RED=f"{first}; {second}")
    assert in_force(table, f"CANCEL {order.split()[0]} RED-1 beam1-a", "RED-1") == [second]


def test_a14_one_pulser_keeps_its_own_mode_under_an_order_for_all():
    pulsers = fit("pulser", 2, "all", mode="M")
    table = Table(ship("RED-1", pulsers, race="phalon"))
    first, second = (each.name for each in table["RED-1"].systems if each.type == "pulser")
    table.turn(RED=f"TUNE RED-1 TO L ONLY {first}; TUNE ALL TO C")
    assert [table["RED-1"].fitting(name).fields["mode"] for name in (first, second)] == ["L", "C"]


def test_cancel_takes_back_a_standing_order():
    table = melee().turn(RED="CEASE ALL; QUARTER RED-2 REFUSE; RECALL RED-1")
    assert in_force(table, "CANCEL CEASE RED-2", "RED-2") == ["QUARTER RED-2 REFUSE"]
    assert in_force(table, "CANCEL CEASE RED-2", "RED-3") == ["CEASE RED-3"]
    assert in_force(table, "CANCEL RECALL RED-1B", "RED-1B") == []
    table.turn(1, 1, 1, RED="CANCEL CEASE ALL")
    assert len(table.told(Fired)) == 3


def test_cancel_takes_one_ship_out_of_an_order_for_all_wherever_it_stands():
    for lines in permutations(["FLEE ALL", "CANCEL FLEE RED-2"]):
        assert in_force(melee(), ";".join(lines), "RED-2") == []
        assert in_force(melee(), ";".join(lines), "RED-3") == ["FLEE RED-3"]


def test_cancel_takes_back_any_line_before_it_and_no_narrower_line_after_it():
    assert in_force(melee(), "FLEE RED-2; CANCEL FLEE ALL", "RED-2") == []
    assert in_force(melee(), "CANCEL FLEE ALL; FLEE RED-2", "RED-2") == ["FLEE RED-2"]


def test_a_cancel_that_finds_nothing_says_so():
    assert melee().check("CANCEL FLEE RED-2").warnings == [
        "CANCEL FLEE RED-2 finds no such order to cancel"
    ]


def needlers():
    needles = fit("needle_beam", 2, ["F"])
    ships = (
        ship("RED-1", needles, fit("nova_cannon"), FIRECON, FIRECON),
        ship("BLU-1", FIRECON, at=(0, 8)),
    )
    return Table(*ships, pace="two-step", nova_cannon=True)


def test_after_movement_one_systems_shot_can_be_cancelled():
    table = needlers().turn(RED="USE RED-1 needle-a AT BLU-1; USE RED-1 needle-b AT BLU-1")
    assert in_force(table, "CANCEL USE RED-1 needle-a", "RED-1") == ["USE RED-1 NEEDLE-B AT BLU-1"]


@pytest.mark.parametrize(
    ("mount", "target"), [("needle-a", "BLU-1 FIRECON"), ("needle-b", "BLU-1")]
)
def test_cancel_takes_back_only_the_order_that_the_named_mount_would_obey(mount, target):
    text = f"USE RED-1 needle AT BLU-1; USE RED-1 needle AT BLU-1 firecon; CANCEL USE RED-1 {mount}"
    assert in_force(needlers(), text, "RED-1") == [f"USE RED-1 NEEDLE AT {target}"]


def test_a_cancel_that_wins_over_a_later_order_says_so():
    assert melee().check("CANCEL RECALL RED-1A; RECALL RED-1").warnings == [
        "CANCEL RECALL RED-1A is narrower than RECALL RED-1, so it stands"
    ]


def test_what_is_under_way_cannot_be_cancelled():
    table = needlers().turn(RED="USE RED-1 nova")
    assert in_force(table, "CANCEL USE RED-1", "RED-1") == ["USE RED-1 NOVA"]
    assert table.refusal("CANCEL PLOT RED-1") == "PLOT cannot be cancelled after ships have moved"


def test_a_ship_with_its_own_order_need_not_be_able_to_obey_the_wider_one():
    armed = ship("RED-1", fit("nova_cannon"), thrust=2)
    table = Table(armed, ship("RED-2", thrust=2), ship("BLU-1", at=(0, 40)), nova_cannon=True)
    text = "PLOT RED-1, RED-2 +1; AUTO RED-1; USE RED-1 NOVA"
    assert in_force(table, text, "RED-2") == ["PLOT RED-2 +1"]
