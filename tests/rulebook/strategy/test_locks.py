"""C42: a battle holds up only its own system."""

import pytest

from rulebook.orders.names import Refusal
from rulebook.ships.condition import Condition, Damage
from rulebook.strategy.rulings import Removal, SystemChange
from rulebook.strategy.turn import BattlesFought, EndAgreed
from tests.rulebook.strategy.table import ALTAIR, CRUISER, DESTROYER, RIGEL, SOL, VEGA, Table


def at_war(factions=2, **options):
    """BLU has attacked RED's yard at Vega, and turn 2 has opened with that battle going on."""
    table = Table(factions, battles_hold="system", **options)
    table.hold("RED", VEGA, yard=True)
    table.place("RED", "Defenders", VEGA, DESTROYER)
    table.place("RED", "Relief", SOL, CRUISER)
    table.place("BLU", "Raiders", RIGEL, DESTROYER, DESTROYER)
    table.play(blu="MOVE Raiders TO Vega")
    table.step(BattlesFought({}))
    return table


def test_by_default_no_turn_opens_before_every_result_is_in():
    table = Table()
    table.place("BLU", "Raiders", VEGA, DESTROYER)
    table.play(blu="MOVE Raiders TO Sol")
    with pytest.raises(ValueError, match="not the results"):
        table.step(BattlesFought({}))


def test_the_turn_opens_and_the_system_yields_nothing():
    table = at_war()
    assert (table.state.turn, table.state.phase) == (2, "orders")
    assert table.treasury() == 5000 + 100
    assert table.view().faction.income == 100
    assert table.owner(VEGA) == "RED"
    assert any("by the close of turn 4, the computer finishes it" in s for s in table.report("BLU"))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("BUILD Lancer AT Vega", "until its battle is over"),
        ("MOVE Defenders TO Sol", "is in the battle at Vega"),
        ("SCRAP RED-1", "is in the battle at Vega"),
        ("TRANSFER RED-1 TO Escapers", "is in the battle at Vega"),
    ],
)
def test_nothing_is_built_there_and_its_ships_take_no_orders(order, why):
    [problem] = at_war().problems(order)
    assert why in problem


def test_ships_in_the_battle_still_take_up_room():
    assert at_war().check("").forecast.room[VEGA].ships == 12 - 2


def test_an_order_for_all_leaves_the_ships_in_battle_where_they_are():
    table = at_war()
    table.play("MOVE ALL TO Altair")
    assert (table.where("RED-1"), table.where("RED-2")) == (VEGA, ALTAIR)


def test_a_standing_build_outlasts_the_battle():
    table = Table(battles_hold="system")
    table.place("BLU", "Raiders", VEGA, DESTROYER)
    table.play("ALWAYS BUILD Lancer AT Sol", blu="MOVE Raiders TO Sol")
    table.step(BattlesFought({}))
    assert len(table.view().faction.standing) == 1


def test_the_result_comes_in_at_the_next_turn_and_the_winner_draws_the_income():
    table = at_war()
    table.play()
    table.fight("BLU")
    assert (table.state.turn, table.owner(VEGA), table.state.battles) == (3, "BLU", [])
    assert table.treasury("BLU") == 5000 + 100 + 150
    assert table.problems("MOVE Raiders TO Rigel", "BLU") == []


def test_ships_that_are_sent_there_wait_and_do_not_share_their_side_s_defeat():
    table = at_war()
    assert "Relief must wait at Vega" in " ".join(table.check("MOVE Relief TO Vega").warnings)
    table.play("MOVE Relief TO Vega")
    table.step(BattlesFought({}))
    assert any("waits for the battle there to end" in line for line in table.report())
    assert table.problems("MOVE Relief TO Sol") == []
    table.play()
    table.fight("BLU", conditions={"BLU-1": Condition(Damage(hull=3))})
    assert table.fighting() == {"RED-2", "BLU-1", "BLU-2"}
    assert table.ship("BLU-1").condition.damage == Damage()


def test_lasting_damage_is_not_mended_for_those_who_waited():
    table = at_war(lasting_damage=True)
    table.play("MOVE Relief TO Vega")
    table.fight("BLU", conditions={"BLU-1": Condition(Damage(hull=3))})
    assert table.ship("BLU-1").condition.damage.hull == 3


def test_an_outsider_learns_of_the_battle_only_by_going_there():
    table = at_war(3)
    table.place("GRN", "Scouts", RIGEL, DESTROYER)
    assert table.view("GRN").locked == set()
    assert not any("must wait" in w for w in table.check("MOVE Scouts TO Vega", "GRN").warnings)
    table.play(grn="MOVE Scouts TO Vega")
    table.step(BattlesFought({}))
    assert table.view("GRN").locked == {VEGA}
    assert table.view("GRN").battles == ()


def test_nobody_retreats_into_a_locked_system_even_if_only_partners_are_there():
    table = at_war(3)
    table.make_peace("RED", "BLU")
    table.place("GRN", "Rovers", SOL, DESTROYER)
    table.play("TACTICS Relief BALANCED RETREAT TO Vega")
    table.fight("GRN", {"RED-2": "retreating"}, leaving=[table.state.battles[0].key])
    assert table.where("RED-2") not in (VEGA, SOL, None)


def test_a_truce_does_not_stop_it():
    table = at_war()
    table.make_peace("RED", "BLU")
    table.play()
    table.fight("BLU")
    assert table.ship("RED-1") is None


def test_a_faction_whose_last_ships_are_in_it_is_not_out_until_the_result():
    table = at_war()
    table.state.factions["BLU"].fleets.remove(table.fleet("Home Guard", "BLU"))
    table.play()
    table.step(BattlesFought({}))
    assert not table.state.factions["BLU"].out
    table.play()
    table.fight("RED")
    assert table.state.result.winner == "RED"


def test_after_the_last_turn_every_battle_is_fought_out():
    table = at_war(max_turns=2)
    table.play()
    with pytest.raises(ValueError, match="not the results"):
        table.step(BattlesFought({}))
    table.fight("BLU")
    assert table.state.result.winner == "BLU"


def test_when_the_war_is_ended_it_counts_for_nothing():
    table = at_war()
    table.step(EndAgreed())
    assert (table.state.result.winner, table.state.battles) == ("RED", [])
    assert not table.ship("RED-1").engaged


@pytest.mark.parametrize(
    "ruling", [Removal("RED", ("RED-1",)), SystemChange(VEGA, ("belt",), False, "BLU")]
)
def test_the_moderator_cannot_change_what_is_being_fought_over(ruling):
    with pytest.raises(Refusal, match="result must come in first"):
        at_war().step(ruling)


def test_the_check_warns_on_the_last_turn_that_the_battle_has():
    warning = "the computer finishes it"
    assert warning in " ".join(at_war(hold_turns=1).check("").warnings)
    assert warning not in " ".join(at_war(hold_turns=2).check("").warnings)
