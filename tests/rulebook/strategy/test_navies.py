"""C38: navies that are offered or brought."""

import pytest
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.navyfile import read_navy
from rulebook.ships.roll import navies
from rulebook.strategy.drawing_office import DoctrineChoice, Issue, Submission, doctrine_of
from rulebook.strategy.fitness import navy_objections
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.register import issued_to_one, register
from tests.rulebook.ships.yard import beam, part, published_ships, ship
from tests.rulebook.strategy.table import Table
from tests.support.navies import MARCHES, OUTRIDER_POINTS, marches

LENT = ["Vedette", "Sutler", "Barbican"]
DART = ship(
    beam(1), part("fire_control"), name="Dart", mass=20, hull=6, thrust=6, **{"class": "CT"}
)


def table(navy=None, **options):
    return Table(3, turn=0, red_navy=replace(navy or marches(), id="own"), **options)


def built(at, tag="RED"):
    return list(ships_of(at.state.factions[tag].fleets))


def with_design(design):
    return replace(marches(), designs=(design,), quantities={})


def test_c38_a_navy_takes_the_place_of_the_stock_list():
    at = table()
    assert at.view().faction.catalogue == ("Outrider", "Warden", *LENT)
    assert "Lancer" in at.problems("BUILD 1 Lancer AT Sol")[0]
    at.play("BUILD 3 Outrider AT Sol")
    assert at.treasury() == 2500 - 3 * OUTRIDER_POINTS + 100


def test_c38_new_ships_take_the_navys_names_and_then_ours():
    at = table()
    at.play("BUILD 3 Outrider AT Sol")
    names = [each.name for each in built(at)]
    assert sorted(names[:2]) == ["Lively", "Sprightly"]
    assert names[2] not in names[:2]


@pytest.mark.parametrize("mode", ["resource", "resource-free"])
def test_c6_the_fleet_of_a_seat_that_sends_nothing_is_of_its_navy(mode):
    at = table(mode=mode)
    at.play()
    designs = {each.design for each in built(at)}
    assert designs <= {"Outrider", "Warden", *LENT}
    assert designs & {"Outrider", "Warden"}


def test_c38_a_name_of_the_navys_means_its_own_design_and_a_rival_keeps_the_stock_one():
    at = table(read_navy(MARCHES.replace("Outrider", "Lancer").encode()))
    assert at.view("RED").designs["Lancer"].mass == 20
    assert at.view("GRN").designs["Lancer"] in navies()["aldermark"].designs


def test_c4_a_rival_sees_the_same_whatever_designs_were_brought():
    other = read_navy(MARCHES.replace("Warden", "Secret").replace("Lively", "Hush").encode())
    one, two = table(), table(other)
    for at in (one, two):
        at.play("BUILD 1 Outrider AT Sol")
    assert one.view("GRN") == two.view("GRN")
    assert one.report("GRN") == two.report("GRN")
    assert register(one.state, "GRN") == register(two.state, "GRN")


def test_c38_the_mothership_is_the_navys_own_or_else_a_lent_one():
    assert built(table(starting_mothership=True))[0].design == "Great Armoury"
    own = with_design(ship(name="Hearth", role="mothership", thrust=2))
    assert built(table(own, starting_mothership=True))[0].design == "Hearth"


def test_c38_the_limits_apply_only_if_the_option_says_so():
    assert navy_objections(marches(), CampaignOptions()) == []
    with pytest.raises(BadInput, match="Outrider, Warden: class FF may have one design"):
        table(navy_limits=True)
    for navy in navies().values():
        assert (
            navy_objections(replace(navy, doctrine=None), CampaignOptions(navy_limits=True)) == []
        )


def test_c38_every_published_ship_may_be_brought():
    for design, _ in published_ships():
        navy = replace(with_design(design), race=design.race)
        assert navy_objections(navy, CampaignOptions()) == []


@pytest.mark.parametrize(
    ("design", "objection"),
    [
        (ship(**{"class": "DD"}, thrust=2), "200 points is too far from class DD"),
        (ship(**{"class": "SDN"}, thrust=2), "200 points is too far from class SDN"),
        (ship(role="mothership", mass=600, hull=200), "a mothership may cost 1000 points"),
        (ship(part("ortillery")), "does not use the ortillery"),
    ],
)
def test_c38_some_designs_are_barred_even_without_the_limits(design, objection):
    [found] = navy_objections(with_design(design), CampaignOptions())
    assert objection in found


def test_c38_a_navy_free_of_the_limits_gives_way_to_no_design_of_the_players():
    at = table(designs="player")
    at.play("BUILD 1 Outrider AT Sol\nBUILD 1 Warden AT Sol")
    at.step(Submission("RED", (DART,)))
    assert at.view().faction.catalogue == ("Outrider", "Warden", *LENT, "Dart")


def test_c38_a_navy_under_the_limits_gives_way_as_a_stock_one_does_but_what_is_lent_stays():
    at = table(with_design(replace(DART, name="Arrow")), designs="player", navy_limits=True)
    at.step(Submission("RED", (replace(DART, thrust=4),)))
    assert at.view().faction.catalogue == (*LENT, "Dart")


def test_c24_a_navy_that_declares_no_doctrine_has_the_nearest():
    doctrine = doctrine_of(table().state.factions["RED"])
    assert str(doctrine) == "average hulls; no screens or armour; beams"


def test_c32_an_armed_auxiliary_is_no_free_warship():
    hold = part("hold", mass=50)
    armed = ship(hold, beam(2), name="Q-ship", role="merchant", thrust=1, **{"class": "AOE"})
    at = table(with_design(armed), mode="resource-free")
    at.play("BUILD 1 Vedette AT Sol")
    assert [each.design for each in built(at)] == ["Vedette", "Sutler"]


def test_c22_a_list_for_one_faction_reaches_no_other():
    at, untouched = table(), table()
    at.step(Issue(("RED",), (DART, ship(name="Hearth", role="mothership")), alone=True))
    assert at.view().faction.catalogue[-1] == "Dart"
    assert {event.audience for event in at.events} == {"RED"}
    assert at.state.factions["GRN"] == untouched.state.factions["GRN"]
    assert at.state.issued == {}
    assert {(e.faction, e.design.name) for e in issued_to_one(at.state)} == {
        ("RED", "Dart"),
        ("RED", "Hearth"),
    }


def test_c22_no_added_design_replaces_one_of_a_navy():
    at, namesake = table(), replace(DART, name="Warden")
    with pytest.raises(BadInput, match="Warden: RED has a design of that name"):
        at.step(Issue(("RED",), (namesake,), alone=True))
    at.step(Issue(("RED", "GRN"), (namesake,)))
    assert at.view("RED").designs["Warden"] == marches().designs[1]
    assert at.view("GRN").designs["Warden"] == namesake


def test_c38_an_auxiliary_that_would_be_free_may_not_be_a_fortress():
    guns = beam(1, count=50), part("fire_control", count=10), part("hold", mass=50)
    keys = {"role": "merchant", "class": "AOE", "mass": 1000, "hull": 400, "thrust": 4}
    navy = with_design(ship(*guns, **keys))
    assert navy_objections(navy, CampaignOptions()) == []
    for limits in (False, True):
        [found] = navy_objections(navy, CampaignOptions(mode="resource-free", navy_limits=limits))
        assert "an auxiliary may cost 250 points" in found


def test_c24_a_navys_own_scout_suits_every_doctrine():
    scout = ship(beam(1), part("fire_control"), name="Pip", mass=8, hull=2, thrust=4)
    at = table(with_design(scout), designs="player", navy_limits=True)
    at.step(DoctrineChoice("RED", Doctrine("average", False, False, ("missiles",))))
    assert "Pip" in at.view().faction.catalogue


@pytest.mark.parametrize("unseen", ["\N{SOFT HYPHEN}", "\N{ZERO WIDTH SPACE}", "\u202e"])
def test_a_design_whose_name_was_pasted_with_an_unseen_character_can_be_built(unseen):
    at = table(read_navy(MARCHES.replace("Outrider", f"Out{unseen}rider").encode()))
    at.play("BUILD 1 Outrider AT Sol")
    assert [each.design for each in built(at)] == ["Outrider"]
