"""The computer's decisions on the stock deck, whose ramps are at D9, D19, D32 and D46."""

import pytest

from computer.assault import deck_orders
from computer.assault.breaches import FEINT_TURNS
from computer.assault.trials import play
from rulebook.assault.machine import start
from rulebook.assault.orders import commanded, vet
from rulebook.assault.state import Breach, Party, Setup
from rulebook.assault.view import view
from rulebook.dice import KeyedDice
from tests.rulebook.assault.deck import Fight, orders, square

GUARDS = ["G1 H1 I1", "G2 H2 I2", "G3 H3 I3"]
PICKET = "C19^ C18^ C17^"


def decided(fight, role):
    known = view(fight.state, role)
    chosen = deck_orders(known)
    for order in chosen:
        vet(known, order)
    return commanded(known, chosen)


def breached(attackers, defenders, hull, through=True):
    """One party. The crew is outnumbered, and its last group is the picket."""
    fight = Fight(attackers, defenders)
    fight.state.strength = {"attacker": 36, "defender": 3 * len(defenders)}
    boarders = fight.state.commands["attacker"]
    boarders.parties, boarders.armour = [Party(1, square(hull), 30)], {hull: 0 if through else 99}
    fight.state.breaches = [Breach(1, square(hull), through)]
    for group in boarders.groups:
        group.party = 1
    picket = fight.state.commands["defender"].groups[-1]
    picket.aim, picket.square = "square", square("C19^")
    return fight


@pytest.mark.parametrize(
    ("hull", "through", "aim", "post"),
    [
        ("A32", False, "square", "C32^"),
        ("A19", False, "square", "C19^"),
        ("A32", True, "bridge", None),  # the boarders are first at the ramp
        ("O12", False, "bridge", None),  # they do not need the catwalk
    ],
)
def test_the_picket_shuts_a_ramp_that_the_boarders_need_if_it_can_be_first(
    hull, through, aim, post
):
    fight = breached(["N49"], [*GUARDS, "C22^ C23^ C24^"], hull, through)
    *guards, picket = decided(fight, "defender").groups
    assert (picket.aim, picket.square) == (aim, post and square(post))
    assert {group.aim for group in guards} == {"hold"}


def test_the_picket_goes_home_by_the_catwalk_only_ahead_of_the_boarders():
    for hull, aloft in (("A46", True), ("A19", False)):
        fight = breached(["N49"], [*GUARDS, "D31 D30 C31"], hull)
        assert decided(fight, "defender").groups[-1].catwalk is aloft


def test_no_picket_is_kept_by_a_small_crew_an_even_one_or_one_with_a_nearer_breach():
    small = breached(["N49"], [GUARDS[0], PICKET], "A19", through=False)
    even, flanked = (breached(["N49"], [*GUARDS, PICKET], "A19", through=False) for _ in "ab")
    even.state.strength["attacker"] = 12
    flanked.state.breaches.append(Breach(2, square("O12"), False))
    for fight in (small, even, flanked):
        assert decided(fight, "defender").groups[-1].aim == "bridge"


def test_half_of_the_crew_joins_a_picket_that_is_engaged():
    fight = breached(["D19 D20 E19"], [*GUARDS, PICKET], "A19")
    groups = decided(fight, "defender").groups
    assert [bool(g.square and g.square.aloft) for g in groups] == [True, True, False, True]


def test_the_catwalk_is_given_up_when_the_bridge_is_entered():
    fight = breached(["D19 D20 E19", "L5 L6 K6"], [*GUARDS, PICKET], "A19")
    assert [g.aim for g in decided(fight, "defender").groups] == ["hold", "hold", "hold", "bridge"]


def test_boarders_who_find_the_catwalk_shut_go_on_foot_and_keep_to_it():
    fight = breached(["D19 D20 E19"], [*GUARDS, PICKET], "A19")
    fight.state.commands["attacker"] = decided(fight, "attacker")
    fight["A1a"].at = square("E20")
    assert not fight.seen_by("attacker")
    (group,) = decided(fight, "attacker").groups
    assert (group.aim, group.catwalk) == ("bridge", False)


@pytest.mark.parametrize(("away", "rushes"), [(True, True), (False, False)])
def test_boarders_rush_the_bridge_when_they_see_its_crew_on_the_catwalk(away, rushes):
    others = [PICKET, "C16^ C15^ C14^"] if away else GUARDS[1:]
    fight = breached(["M8 M9 N8", "L8 L9 K8", "D46 D47 E46"], [GUARDS[0], *others], "O12")
    first = decided(fight, "attacker").groups[0]
    assert (first.aim == "square" and fight.state.deck.on_bridge(first.square)) is rushes
    assert (first.aim == "hold") is not rushes


def test_strong_boarders_feint_at_the_stern_and_then_blow_in_the_bridge():
    fight = Fight()
    fight.state = start(Setup(length=20, attackers=6, defenders=4), KeyedDice.from_seed(0))
    feint = fight.state.commands["attacker"] = decided(fight, "attacker")
    assert [(party.at.x, party.charge) for party in feint.parties] == [(20, 0)] * 3
    fight.state.turn, deck = FEINT_TURNS, fight.state.deck
    blow = decided(fight, "attacker").parties
    assert [deck.on_bridge(deck.landings[party.at]) for party in blow] == [True, True, False]
    assert {party.charge for party in blow} == {60}


def test_even_boarders_cut_in_clear_of_the_bridge_and_its_lobby():
    assert all(party.at.x > 10 for party in decided(Fight(), "attacker").parties)


def test_a_party_still_outside_follows_one_that_is_through_to_the_bridge():
    fight = breached(["B5 B6 C6"], GUARDS, "A6")
    fight.state.commands["attacker"].parties.append(Party(2, square("O6"), 60, 0))
    assert {party.at for party in decided(fight, "attacker").parties} == {square("A6")}


def test_boarders_in_the_lobby_do_not_wait_for_those_whose_breach_they_block():
    fight = breached(["N8 M8 M9", "N49"], GUARDS, "O8")
    fight["A2a"].at = None
    first = decided(fight, "attacker").groups[0]
    assert first.aim == "square"
    assert fight.state.deck.on_bridge(first.square)


def test_boarders_on_the_bridge_step_out_of_a_crowded_corner():
    fight = breached(["B4 B5 B6", "C4 C5 C6", "D5 D6 E6"], ["L2 L3 M3"], "A6")
    posts = [group.square for group in decided(fight, "attacker").groups if group.square]
    assert len([post for post in posts if post.y > 3]) >= 2


def test_a_players_own_breach_stands_even_beside_one_that_is_refused():
    known = view(Fight().state, "attacker")
    given = orders("BREACH 1 AT A20; BREACH 2 AT H20")
    assert [str(o) for o in deck_orders(known, given) if "BREACH" in str(o)] == list(
        map(str, given)
    )


def test_a_small_ship_is_taken_by_its_bridge():
    setup = Setup(length=12, attackers=4, defenders=2)
    assert "bridge" in {play(setup, seed)[0].result.ending for seed in range(4)}
