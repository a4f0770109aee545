import pytest

from rulebook.assault.breaching import armour_after
from rulebook.assault.deck import armour_at
from rulebook.assault.events import Casualty, Cut, Heard, Shrapnel, Volley
from rulebook.assault.fire import effect_of
from rulebook.assault.machine import needs_input, step
from rulebook.assault.state import Result
from rulebook.assault.view import events_for, view
from rulebook.dice import KeyedDice
from rulebook.orders.names import Refusal
from tests.rulebook.assault.deck import Fight, square

NO_DIE = 100  # on the chance of a kill die


def test_k1_the_stock_ship_is_50_long_with_all_but_one_defending_group_on_the_bridge():
    state = Fight().state
    assert {hull.x for hull in state.deck.landings} >= {0, 50}
    assert [len(command.groups) for command in state.commands.values()] == [7, 7]
    off_bridge = {s.group for s in state.squads_of("defender") if not state.deck.on_bridge(s.at)}
    assert off_bridge == {7}


def test_k4_armour_is_300_at_the_bow_and_150_at_the_stern():
    assert (armour_at(square("H0")), armour_at(square("H50"))) == (300, 150)


@pytest.mark.parametrize(
    ("total", "left"), [(33, 300), (34, 200), (66, 200), (67, 150), (100, 150), (101, 0)]
)
def test_k5_the_breaching_table(total, left):
    assert armour_after(300, total, zeno=False) == left


def test_k5_a_section_gives_way_at_25_points():
    assert (armour_after(50, 85, zeno=False), armour_after(52, 85, zeno=False)) == (0, 26)


def test_k5_with_zeno_there_is_no_breach_without_a_roll_over_100():
    fight = Fight(zeno=True).turn(cuts=[100], attacker="BREACH 1 AT H50 EXPLOSIVES 0")
    for _ in range(12):
        fight.turn(cuts=[100])
    assert (fight.told(Cut)[0].armour, fight.state.breaches[0].open) == (1, False)
    fight.turn(cuts=[100], attacker="BREACH 1 AT H50 EXPLOSIVES 1; GOAL ALL HOLD")
    assert fight.state.breaches[0].open


def test_k5_explosives_add_to_each_roll_until_the_sixty_are_gone():
    fight, totals = Fight(), []
    for order in ("BREACH 1 AT A20 EXPLOSIVES 25", "", "", ""):
        totals += [cut.total for cut in fight.turn(cuts=[1], attacker=order).told(Cut)]
    assert totals == [26, 26, 11, 1]


def test_k3_defenders_hear_where_a_breach_is_cut_and_nothing_more():
    fight = Fight().turn(cuts=[50], attacker="BREACH 2 AT A20")
    assert events_for(fight.events, "defender") == [
        Heard(2, square("A20"), False, audience=("defender",))
    ]
    assert fight.seen_by("defender") == fight.seen_by("attacker") == []


def test_k2_unlisted_groups_are_shared_among_the_parties():
    text = "BREACH 1 AT A20 WITH 1, 7; BREACH 2 AT A30; BREACH 3 AT O30"
    groups = Fight().turn(cuts=[1, 1, 1], attacker=text).state.commands["attacker"].groups
    assert [group.party for group in groups] == [1, 2, 3, 2, 3, 2, 1]


@pytest.mark.parametrize(
    ("start", "goal", "end"),
    [
        ("B11", "F15", 4),  # no diagonals
        ("B11", "F15 PACE 2", 2),
        ("B14", "B22", 3),  # through a door
        ("E19", "C30 CATWALK", 3),  # up a ramp
    ],
)
def test_k3_a_square_costs_one_point_and_a_door_or_ramp_one_more(start, goal, end):
    fight = Fight([start]).turn(attacker=f"GOAL 1 {goal}")
    assert fight["A1a"].at.steps_to(square(start)) == end


def test_k2_a_scattered_group_closes_up_before_it_goes_on():
    fight = Fight(["B11 B12 G15"]).turn(attacker="GOAL 1 BRIDGE")
    assert fight["A1c"].at == square("G15") or fight["A1a"].at == square("B11")
    assert fight["A1c"].at.steps_to(fight["A1b"].at) < square("G15").steps_to(square("B12"))


def test_k8_the_catwalk_passes_over_walls_and_is_seen_only_along_it_and_from_ramps():
    fight = Fight(["C14^"], ["C13", "C30^", "D19"])
    assert fight.seen_by("attacker") == ["D2a", "D3a"]
    fight = Fight(["C14^"], ["B14"]).turn(attacker="GOAL 1 C22 CATWALK")
    assert fight["A1a"].at == square("C18^")
    assert fight.seen_by("defender") == []


def test_k6_three_idle_squads_have_150_points_so_one_die_and_an_even_chance_of_another():
    def volley(*faces):
        return Fight(["C3 D3 E3"], ["J3"]).turn(*faces).told(Volley)[0]

    two_dice, one_die = volley(50, 5, 6, NO_DIE, 1), volley(51, 6, NO_DIE)
    assert (two_dice.points, two_dice.dice, two_dice.hits) == (150, (50, 5, 6), 1)
    assert (one_die.dice, one_die.hits) == ((51, 6), 0)


def test_k6_action_points_spent_moving_are_lost_to_fire():
    fight = Fight(["C3"], ["M3"]).turn(NO_DIE, NO_DIE, attacker="GOAL 1 F3")
    assert [volley.points for volley in fight.told(Volley)] == [35, 50]


@pytest.mark.parametrize(
    ("total", "effect"),
    [(40, "unharmed"), (41, "forced back"), (70, "forced back"), (71, "disrupted")],
)
def test_k6_the_injury_table(total, effect):
    assert effect_of(total) == effect
    assert (effect_of(100), effect_of(101)) == ("disrupted", "destroyed")


def test_k6_a_turns_hits_add_20_each_to_one_roll_and_the_dead_still_fire():
    fight = Fight(["C3", "D3"], ["J3"]).turn(1, 1, 1, 1, 1, 1, 1, 61)
    assert [(c.squad, c.total) for c in fight.told(Casualty)] == [("A2a", 21), ("D1a", 101)]
    assert (fight["D1a"], fight.state.dead["defender"]) == (None, 1)


def test_k6_a_squad_is_forced_back_four_squares():
    fight = Fight(["C3"], ["G3"]).turn(1, 1, NO_DIE, 21)
    assert fight["D1a"].at.steps_to(square("C3")) == 8


def test_k6_a_disrupted_squad_neither_moves_nor_fires_for_one_turn():
    fight = Fight(["E12"], ["E15"]).turn(1, 1, NO_DIE, 51)
    fight.turn(NO_DIE, defender="GOAL 1 B15")
    assert (fight["D1a"].at, len(fight.told(Volley))) == (square("E15"), 1)
    assert fight.turn(NO_DIE, NO_DIE)["D1a"].at == square("B15")


def test_k7_shrapnel_hits_at_60_percent_beside_the_wall_and_30_a_square_off_friends_too():
    fight = Fight(["E11", "B14"], ["B15 C15 D15 C14"])
    fight.state.squads[1].disrupted = True
    fight.turn(1, 1, 30, 60, 61, 1, 31, 10, 10, 1, 1, 1, attacker="GOAL 1 HOLD WALLS")
    assert fight.told(Volley)[0].at == square("C16")
    assert [(s.squad, s.chance, s.hits) for s in fight.told(Shrapnel)] == [
        ("A2a", 30, 1),
        ("D1a", 60, 1),
        ("D1b", 60, 0),
        ("D1c", 60, 1),
        ("D1d", 30, 0),
    ]


def test_k9_the_bridge_falls_after_two_turns_with_twice_the_undisrupted_defenders():
    fight = Fight(["C3 D3"], ["J3"]).turn(6, NO_DIE)
    assert (fight.state.held, fight.state.result) == (1, None)
    assert fight.turn(6, NO_DIE).state.result == Result("attacker", "bridge")
    assert Fight(["C3 D3 E3"], ["J3 K3"]).turn(NO_DIE, 6, 6).state.held == 0


def test_k9_a_side_breaks_when_half_of_its_squads_are_dead():
    fight = Fight(["E12"], ["E15"])
    fight.state.dead["defender"] = 10
    assert fight.turn(1, 1, NO_DIE, 100).state.result == Result("attacker", "broken")


def test_k9_the_defender_wins_after_40_turns():
    fight = Fight(["B20"])
    fight.state.turn = 38
    assert fight.turn().state.result is None
    assert fight.turn().state.result == Result("defender", "time")


def test_k9_attackers_withdraw_through_their_breach():
    fight = Fight().turn(cuts=[100], attacker="BREACH 1 AT A45; GOAL ALL D44")
    assert fight.state.places_of("attacker")
    while not fight.turn(attacker="GOAL ALL WITHDRAW").state.result:
        pass
    assert fight.state.result == Result("defender", "withdrawn")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("GOAL 1 Z9", "Z9 is off the deck"),
        ("GOAL 1 C51", "C51 is off the deck"),
        ("GOAL 1 E7", "E7 is inside a wall; the nearest open square is E6"),
        ("GOAL 1 A20", "A20 is inside the hull"),
        ("GOAL 8 BRIDGE", "you have no group 8"),
        ("GOAL 1 BRIDGE PACE 5", "a pace is 2 to 4"),
        ("BREACH 1 AT A20 EXPLOSIVES 61", "party 1 has 60 explosive points left, not 61"),
        ("BREACH 4 AT A20", "parties are numbered from 1 to 3"),
        ("BREACH 1 AT C12", "C12 is not a hull square"),
        ("BREACH 1 AT A10", "A10 has no room behind it"),
    ],
)
def test_k10_an_impossible_order_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        Fight().vet(text)


def test_k10_orders_are_judged_by_what_has_happened():
    fight = Fight().turn(cuts=[1], attacker="BREACH 1 AT A20 EXPLOSIVES 45")
    with pytest.raises(Refusal, match="has 15 explosive points left, not 20"):
        fight.vet("BREACH 1 AT A20 EXPLOSIVES 20")
    with pytest.raises(Refusal, match="formed on the first turn"):
        fight.vet("BREACH 2 AT A30")
    with pytest.raises(Refusal, match="only the attackers"):
        fight.vet("BREACH 1 AT A30", "defender")


def test_k10_goals_that_run_until_contact_stop_when_an_enemy_comes_in_sight():
    fight = Fight(["E12 F12 G12"], ["N49 M49 L49"]).turn(attacker="CONSULT CONTACT")
    assert fight.seen_by("attacker") == []
    assert not needs_input(view(fight.state, "attacker"))
    fight["D1a"].at = square("E15")
    fight.state, _ = step(fight.state, {}, KeyedDice.from_seed(0))
    assert needs_input(view(fight.state, "attacker"))
    assert not needs_input(view(fight.state, "defender"))
