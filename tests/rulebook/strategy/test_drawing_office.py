import pytest

from rulebook.errors import BadInput
from rulebook.orders.names import Refusal
from rulebook.ships.doctrine import Doctrine
from rulebook.strategy.drawing_office import (
    DoctrineChoice,
    Issue,
    Renaming,
    Submission,
    Verdict,
    Withdrawal,
)
from rulebook.strategy.register import register
from rulebook.strategy.turn import Resignation, step
from rulebook.strategy.view import view
from tests.rulebook.ships.yard import beam, part, ship
from tests.rulebook.strategy.table import SOL, VEGA, Table

LIGHT = Doctrine("weak", screens=True, armour=False, primary=("beams",))


def cruiser(*systems, name="Trial", **keys):
    """An average-hulled CL of 50 + 30 + 20 + 10 + 4 + 21 = 135 points."""
    figures = {"mass": 50, "hull": 15, "thrust": 4, "class": "CL"} | keys
    return ship(
        beam(3, ["FP", "F", "FS"]), beam(1), part("fire_control"), *systems, name=name, **figures
    )


@pytest.fixture
def table():
    return Table(designs="player")


def file(table, papers):
    table.state, events = step(table.state, papers, table.dice)
    return events


def refusal(table, papers):
    with pytest.raises((BadInput, Refusal)) as raised:
        file(table, papers)
    return str(raised.value)


def catalogue(table, tag="RED"):
    return view(table.state, tag).faction.catalogue


def test_c22_a_stock_campaign_takes_no_designs_or_doctrine():
    assert "stock designs" in refusal(Table(), Submission("RED", (cruiser(),)))
    assert "stock designs" in refusal(Table(), DoctrineChoice("RED", LIGHT))


def test_c22_a_stock_design_gives_way_and_comes_back(table):
    stock = catalogue(table)
    [event] = file(table, Submission("RED", (cruiser(),)))
    assert (event.audience, event.displaced) == ("RED", ("Carabinier",))
    assert set(catalogue(table)) ^ set(stock) == {"Trial", "Carabinier"}
    file(table, Withdrawal("RED", "trial"))
    assert catalogue(table) == stock


def test_c22_a_design_can_be_changed_until_it_is_built(table):
    file(table, Submission("RED", (cruiser(),)))
    file(table, Submission("RED", (cruiser(part("pds")),)))
    table.play(RED=f"BUILD 1 Trial AT {SOL}")
    assert [e.cost for e in table.events if type(e).__name__ == "Built"] == [138]
    assert "frozen" in refusal(table, Submission("RED", (cruiser(name="TRIAL"),)))
    assert "frozen" in refusal(table, Withdrawal("RED", "Trial"))


def test_c23_a_stock_design_that_is_built_keeps_its_class_and_its_rung(table):
    table.play(RED=f"BUILD 1 Carabinier AT {SOL}\nBUILD 1 Pavise AT {SOL}")
    problems = refusal(table, Submission("RED", (cruiser(part("pds", count=2), thrust=3),)))
    assert "class CL may have one design" in problems
    assert "raise it to 4" in problems


def test_c24_a_design_keeps_to_the_doctrine_and_the_doctrine_to_the_designs(table):
    screened = cruiser(part("screen", level=1), hull=12)
    problems = refusal(table, Submission("RED", (screened,)))
    assert "add 1 (C24)" in problems
    assert "remove the screen" in problems
    file(table, DoctrineChoice("RED", LIGHT))
    file(table, Submission("RED", (screened,)))
    assert "Castellan" not in catalogue(table)
    bare = Doctrine("weak", screens=False, armour=False, primary=("beams",))
    assert "Trial: the doctrine uses no screens" in refusal(table, DoctrineChoice("RED", bare))


def test_c24_calling_a_warship_a_merchant_does_not_free_it(table):
    disguised = cruiser(part("screen", level=1), role="merchant")
    assert "remove the screen" in refusal(table, Submission("RED", (disguised,)))


def test_d9_an_optional_system_needs_its_battle_option(table):
    cloaked = Submission("RED", (cruiser(part("cloak")),))
    assert "does not use the cloak" in refusal(table, cloaked)
    assert "does not use the cloak" in refusal(table, Issue(("RED",), cloaked.designs))
    table = Table(designs="player", battle=type(table.state.options.battle)(cloaks=True))
    file(table, cloaked)
    assert "Trial" in catalogue(table)


def test_d17_an_alien_design_is_refused(table):
    alien = (ship(race="phalon"),)
    assert "Phalon ship, not a Human one" in refusal(table, Submission("RED", alien))
    assert "Phalon ship, not a Human one" in refusal(table, Issue(("RED",), alien))


def test_c22_a_design_for_approval_cannot_be_built_until_it_has_it(table):
    file(table, Submission("RED", (cruiser(),), for_approval=True))
    assert "Trial" not in catalogue(table)
    [event] = file(table, Verdict("RED", "Trial", approved=False, reason="Too dull."))
    assert "Too dull." in event.text("", str)
    assert "no waiting design" in refusal(table, Verdict("RED", "Trial", approved=True))
    file(table, Submission("RED", (cruiser(),), for_approval=True))
    file(table, Verdict("RED", "Trial", approved=True))
    assert "Trial" in catalogue(table)


def test_c22_the_moderators_list_is_free_of_the_limits_and_takes_no_name_in_use(table):
    own, listed = cruiser(), cruiser(part("fire_control", count=5), hull=5)
    file(table, Submission("RED", (own,)))
    file(table, Issue(("RED", "BLU"), (listed,)))
    assert [view(table.state, tag).designs["Trial"] for tag in ("RED", "BLU")] == [own, listed]


def test_c22_namesakes_fight_as_themselves_and_only_then_are_known(table):
    red, blue = cruiser(notes="Ram them."), cruiser(part("pds", count=3), hull=11)
    before = view(table.state, "BLU"), register(table.state, "BLU")
    file(
        table,
        Submission(
            "RED",
            (
                red,
                cruiser(part("pds", count=4), name="Unbuilt", mass=70, hull=21, **{"class": "CE"}),
            ),
        ),
    )
    assert (view(table.state, "BLU"), register(table.state, "BLU")) == before
    file(table, Submission("BLU", (blue,)))
    table.play(
        RED=f"BUILD 1 Trial AT {SOL} INTO Van\nMOVE Van TO {VEGA}",
        BLU="BUILD 1 Trial AT Deneb INTO Van\nMOVE Van TO Rigel",
    )
    table.play(BLU=f"MOVE Van TO {VEGA}")

    def met(tag):
        return [e.design for e in register(table.state, tag).entries if e.source == "rival"]

    [battle] = table.state.battles
    assert [force.ships[0].design for force in battle.engagement.forces] == [cruiser(), blue]
    assert met("BLU") == []
    table.fight("RED")
    assert (met("RED"), met("BLU")) == ([blue], [cruiser()])


def test_c6_the_stock_fleet_is_bought_from_what_is_left_on_the_list():
    table = Table(turn=0, designs="player")
    file(table, DoctrineChoice("RED", Doctrine("super", False, False, ("beams",))))
    file(table, Submission("RED", (cruiser(hull=25),)))
    table.play()
    assert {s.design for fleet in table.state.factions["RED"].fleets for s in fleet.ships} == {
        "Trial",
        "Vedette",
    }


def test_c24_a_faction_that_declares_a_doctrine_and_draws_nothing_still_holds_its_home():
    table = Table(turn=0, designs="player")
    [event] = file(table, DoctrineChoice("RED", Doctrine("super", False, False, ("needles",))))
    assert len(event.displaced) == 11
    table.play()
    assert table.owner(SOL) == "RED"


def test_the_computer_takes_over_a_seat_with_its_stock_navy(table):
    stock = catalogue(table)
    file(table, DoctrineChoice("RED", LIGHT))
    file(table, Resignation("RED"))
    assert catalogue(table) == stock


def test_c22_building_a_design_rules_out_its_next_version_which_can_take_another_name(table):
    file(table, Submission("RED", (cruiser(),)))
    file(table, Submission("RED", (cruiser(part("pds")),), for_approval=True))
    table.play(RED=f"BUILD 1 Trial AT {SOL}")
    office = table.state.factions["RED"].office
    assert "frozen" in office.set_aside["Trial"].reason
    file(table, Renaming("RED", "Trial", "Second Trial"))
    office = table.state.factions["RED"].office
    assert list(office.set_aside) == ["Second Trial"]
    assert list(office.own) == ["Trial"]


def test_c22_a_design_that_waits_or_is_set_aside_is_no_rivals_business(table):
    before = view(table.state, "BLU"), register(table.state, "BLU")
    for papers in (
        Submission("RED", (cruiser(),), for_approval=True),
        Renaming("RED", "Trial", "Error"),
        Verdict("RED", "Error", approved=False, reason="No."),
    ):
        assert {event.audience for event in file(table, papers)} == {"RED"}
        assert (view(table.state, "BLU"), register(table.state, "BLU")) == before


def test_c37_a_standing_build_follows_its_design_to_a_new_name(table):
    file(table, Submission("RED", (cruiser(),)))
    table.play(RED="ALWAYS BUILD 2 Trial AT Sol")
    file(table, Renaming("RED", "Trial", "Error"))
    table.play()
    assert list(map(str, table.state.factions["RED"].standing)) == [
        f'ALWAYS BUILD 2 "Error" AT {SOL}'
    ]
