"""What a board is told of orders: the forms for special systems, what is in force, and where."""

from itertools import product

import pytest

from rulebook.battle.engine.forms import ITS_SYSTEM, POINT, Mark, circle
from rulebook.battle.machine import step
from rulebook.battle.views.in_force import in_force
from rulebook.battle.views.queries import fire_forecasts
from rulebook.battle.views.specials import specials
from rulebook.dice import KeyedDice
from tests.rulebook.battle.races.aliens import CORTEX, savasku
from tests.rulebook.battle.splaarg.saucers import saucer
from tests.rulebook.battle.table import FIRECON, Table, beam, fit, orders, ship

FORE = {"arcs": ("F",)}
OPTIONS = dict.fromkeys(("nova_cannon", "wave_gun", "mines", "heavy_missiles", "cloaks"), True)
BOLT = fit("plasma_bolt", arcs=("FP", "F", "FS"), **{"class": 2})
MUNITIONS = "electro_leeches electromagnomine infraball acid_cloud nova_disc nova_cannon"
NAVIES = {
    "human": lambda: ship(
        "RED-1",
        FIRECON,
        *map(fit, ("nova_cannon", "wave_gun", "minesweeper", "cloak")),
        fit("needle_beam", **FORE),
        fit("minelayer", mines=2),
        fit("mt_missile", warhead="needle"),
        thrust=2,
        speed=4,
    ),
    "phalon": lambda: ship("RED-1", FIRECON, BOLT, fit("shroud"), race="phalon"),
    "savasku": lambda: savasku(
        "RED-1", CORTEX, fit("stinger", **FORE), fit("pod_launcher", **FORE)
    ),
    "splaarg": lambda: saucer(
        "RED-1", FIRECON, *map(fit, MUNITIONS.split()), fit("retro_rocket", mass=2), speed=4
    ),
}


def table_of(navy, **options):
    return Table(NAVIES[navy](), ship("BLU-1", FIRECON, at=(0, 9)), **OPTIONS, **options)


def fillings(parts):
    """A form's words with its first and its last choices."""

    def of(part):
        if isinstance(part, str):
            return [part]
        if part.name in (POINT.name, ITS_SYSTEM.name):
            return ["AT 0, 9" if part.name == POINT.name else "firecon"]
        ends = part.choices[0], part.choices[-1]
        return [f"{choice.words} {rest}" for choice in ends for rest in fillings(choice.next)]

    return {" ".join(words) for words in product(*map(of, parts))}


def entries(table, text):
    return in_force(table.view(), list(enumerate(orders(text), 1)))


@pytest.mark.parametrize(
    ("navy", "form"), [*((navy, "amended") for navy in NAVIES), ("splaarg", "original")]
)
def test_whatever_a_form_offers_is_a_legal_order(navy, form):
    table = table_of(navy, splaarg_rules=form)
    found = specials(table.view(), "RED-1")
    assert len({special.label for special in found}) == len(found) > 1
    for special, name in ((each, each.word or each.systems[0]) for each in found):
        for words in fillings(special.parts):
            assert not table.check(f"USE RED-1 {name} {words}").problems


def test_a_form_says_which_targets_a_weapon_will_not_reach():
    needler = ship("RED-1", FIRECON, fit("needle_beam", **FORE), thrust=4)
    table = Table(needler, ship("BLU-1", at=(0, 14)))

    def doubtful(text):
        (special,) = specials(table.view(), "RED-1", orders(text))
        return special.parts[0].choices[0].doubtful

    assert (doubtful(""), doubtful("PLOT RED-1 +2")) == (True, False)


@pytest.mark.parametrize(
    ("navy", "order", "mark"),
    [
        ("human", "nova", Mark((0, 10), (0, 28), 1)),  # B72: arms at 6 MU, after a move of 4
        ("human", "minelayer 3", circle((0, 3), 3)),
        ("phalon", "bolt AT 2, 9", circle((2, 9), 6)),
        ("phalon", "bolt AT BLU-1", circle((0, 9), 6)),
        ("splaarg", "ball PORT 8", Mark((0, 0), (-8, 0), 0)),  # Z11: from where it starts
        ("splaarg", "acid 2", circle((0, 2), 3)),
        ("splaarg", "nova 3", Mark((6, 8), (24, 8), 1)),  # Z4: it fires after one more move
    ],
)
def test_an_order_is_drawn_where_it_will_take_effect(navy, order, mark):
    (entry,) = entries(table_of(navy), f"USE RED-1 {order}")
    (found,) = entry.marks
    assert (*found.start, *found.end, found.radius) == pytest.approx(
        (*mark.start, *mark.end, mark.radius)
    )


def test_each_order_in_force_has_its_line_and_an_order_that_takes_it_back():
    table = Table(
        *(ship(f"RED-{n}", FIRECON, beam(1), thrust=2) for n in (1, 2)), ship("BLU-1", at=(0, 50))
    )
    table.turn(RED="QUARTER RED-1 REFUSE")
    text = "CEASE ALL; FLEE RED-2"
    found = entries(table, text)
    assert sorted((each.text, each.line, each.shared, each.standing) for each in found) == [
        ("CEASE RED-1", 1, True, False),
        ("CEASE RED-2", 1, True, False),
        ("FLEE RED-2", 2, False, False),
        ("QUARTER RED-1 REFUSE", 0, False, True),
    ]
    for entry in found:
        left = [each.text for each in entries(table, f"{text}; {entry.cancel}")]
        assert left == [each.text for each in found if each is not entry]


def test_after_the_move_what_is_still_to_act_is_in_force_and_the_plot_is_not():
    gunner = ship("RED-2", FIRECON, fit("needle_beam", **FORE), thrust=2)
    table = Table(NAVIES["human"](), gunner, ship("BLU-1", at=(0, 9)), pace="two-step", **OPTIONS)
    table.turn(
        RED="USE RED-1 NOVA; PLOT RED-2 +1; USE RED-2 NEEDLE AT BLU-1; BOARD RED-2 TARGET BLU-1"
    )
    assert {each.text: each.cancel for each in entries(table, "")} == {
        "USE RED-1 NOVA": "",
        "USE RED-2 NEEDLE AT BLU-1": "CANCEL USE RED-2 needle",
        "BOARD RED-2 TARGET BLU-1": "CANCEL BOARD RED-2",
    }


def test_a_ship_that_has_left_has_no_orders_in_force_and_a_late_cancel_does_no_harm():
    runner = ship("RED-1", thrust=4, ftl=True, at=(0, -100), course=6, speed=9)
    table = Table(runner, ship("RED-2", ftl=True), ship("BLU-1", at=(0, 10)))
    table.turn(1, 1, RED="FLEE ALL")
    table["RED-1"].status = "disengaged"
    assert [each.text for each in entries(table, "")] == ["FLEE RED-2"]
    assert table.check("CANCEL FLEE RED-1").problems == []


def test_z4_the_order_of_a_saucer_that_dies_before_its_nova_fires_is_not_in_force():
    gunner = saucer("RED-1", FIRECON, fit("nova_cannon"), hull=1)
    rammer = saucer("BLU-1", fit("nova_disc"), at=(0, 20), course=6, speed=10)
    table = Table(gunner, ship("RED-2", FIRECON, beam(1), at=(60, 0)), rammer, pace="two-step")
    plans = (
        {"RED": orders("USE RED-1 nova 3")},
        {},
        {"RED": orders("USE RED-1 nova FIRE"), "BLU": orders("USE BLU-1 disc")},
    )
    for plan in plans:
        table.state, _ = step(table.state, plan, KeyedDice.from_seed(1))
    assert (table.state.waiting.stage, table["RED-1"].status) == ("fire", "destroyed")
    assert entries(table, "") == []


def test_b44_the_damage_to_expect_leaves_out_weapons_that_are_kept_for_defence():
    view = Table(ship("RED-1", FIRECON, beam(1), beam(2)), ship("BLU-1", at=(0, 9))).view()
    (forecast,) = fire_forecasts(view, "RED-1", orders("RESERVE RED-1 BEAMS FOR DEFENCE"))
    assert [shot.system for shot in forecast.shots] == ["beam2"]


def test_c29_a_player_is_told_what_flee_leaves_to_them():
    table = Table(ship("RED-1", thrust=2, ftl=True), ship("BLU-1", at=(0, 10)))
    assert table.check("FLEE ALL").warnings == [
        "FLEE neither steers nor jumps. Add AUTO if the computer is to do both"
    ]
    assert table.check("FLEE ALL; AUTO ALL ASK ME").warnings == []
    assert table.turn(6, RED="FLEE ALL").check("").warnings == [
        "RED-1 has its FTL drive charged, and will not leave until you order JUMP"
    ]
