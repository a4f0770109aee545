import pytest

from computer.battle import fight
from computer.campaign.admiral import campaign_orders
from rulebook.dice import KeyedDice
from rulebook.orders.names import Refusal
from rulebook.strategy.control import sight
from rulebook.strategy.state import Dealings
from rulebook.strategy.turn import (
    BattlesFought,
    EndAgreed,
    OrdersClosed,
    Resignation,
    Succession,
    TruceChange,
)
from tests.rulebook.strategy.table import ALTAIR, DENEB, DESTROYER, INDI, RIGEL, VEGA, Table


def truce(table, one, other):
    table.step(TruceChange(one, other, True))
    table.step(TruceChange(other, one, True))


def team(table, *tags):
    for tag in tags:
        table.state.factions[tag].team = "Entente"


def gather(table, *tags):
    for tag in tags:
        table.place(tag, "Fleet", VEGA, DESTROYER)
    table.play()


def test_c25_an_offer_alone_is_no_truce():
    table = Table()
    table.step(TruceChange("RED", "BLU", True))
    assert table.report("BLU") == ["RED offered you a truce."]
    gather(table, "RED", "BLU")
    assert table.fighting() == {"RED-1", "BLU-1"}


def test_c25_partners_do_not_fight_and_a_shared_system_stays_neutral():
    table = Table()
    truce(table, "RED", "BLU")
    gather(table, "RED", "BLU")
    assert (table.state.phase, table.owner(VEGA)) == ("orders", None)


def test_c25_a_shared_system_stays_with_its_owner():
    table = Table()
    table.hold("RED", VEGA)
    truce(table, "RED", "BLU")
    gather(table, "BLU")
    assert table.owner(VEGA) == "RED"


def test_c25_nobody_else_learns_of_a_truce():
    table = Table(3)
    before = table.view("GRN")
    truce(table, "RED", "BLU")
    assert (table.view("GRN"), table.report("GRN")) == (before, [])


def test_c25_a_broken_truce_holds_until_the_next_turn():
    table = Table()
    truce(table, "RED", "BLU")
    table.step(TruceChange("RED", "BLU", False))
    gather(table, "RED", "BLU")
    assert "Your truce with RED is over." in table.report("BLU")
    assert table.state.phase == "orders"
    table.play()
    assert table.fighting() == {"RED-1", "BLU-1"}


def test_c25_a_faction_at_peace_with_both_sides_stays_out():
    table = Table(3)
    truce(table, "GRN", "RED")
    truce(table, "GRN", "BLU")
    gather(table, "RED", "BLU", "GRN")
    assert table.fighting() == {"RED-1", "BLU-1"}


@pytest.mark.parametrize("seed", range(3))
def test_c25_partners_fight_a_third_side_by_side(seed):
    table = Table(3)
    truce(table, "RED", "GRN")
    gather(table, "RED", "BLU", "GRN")
    [battle] = table.state.battles
    outcome = fight(battle.engagement, KeyedDice.from_seed(seed)).outcome
    assert set(outcome.holders) <= {"RED", "GRN"} or outcome.holders == ("BLU",)
    table.step(BattlesFought({battle.key: outcome}))
    assert table.state.phase == "orders"


def test_enemies_that_are_both_left_in_a_system_fight_a_battle_with_a_key_of_its_own():
    table = Table(3)
    gather(table, "RED", "BLU")
    keys = {table.state.battles[0].key}
    for _ in range(2):
        table.fight("RED", fates={"BLU-1": "holding"})
        keys.add(table.state.battles[0].key)
    assert len(keys) == 3


@pytest.mark.parametrize(
    ("to", "peace", "cause"),
    [("RED", True, "your own"), ("BLUE", True, 'Did you mean "BLU"'), ("BLU", False, "no truce")],
)
def test_a_senseless_truce_change_is_refused(to, peace, cause):
    with pytest.raises(Refusal, match=cause):
        Table().step(TruceChange("RED", to, peace))


def test_c25_allies_share_sightings_and_give_each_other_rp():
    table = Table(3)
    team(table, "RED", "GRN")
    assert "only to an ally" in table.problems("GIVE 200 TO BLU")[0]
    table.play("GIVE 200 TO GRN")
    assert table.view("RED").system_at[INDI].owner == "GRN"
    assert table.view("BLU").system_at[INDI].owner is None
    assert (table.treasury("RED"), table.treasury("GRN")) == (4800 + 100, 5200 + 40)


def test_c25_allies_win_together_on_their_joint_income():
    table = Table(3, max_turns=1)
    team(table, "RED", "GRN")
    table.hold("BLU", RIGEL)
    table.play()
    # BLU has 130 a turn, against RED's 100 and GRN's 40.
    assert (table.state.result.winner, table.state.result.allies) == ("RED", ("GRN",))


def test_c11_a_faction_that_resigned_cannot_win_and_is_no_rival():
    table = Table()
    table.hold("BLU", RIGEL)
    table.step(Resignation("BLU"))
    assert (table.state.result.winner, table.state.result.reason) == ("RED", "last standing")


def test_c11_a_resignation_ends_nothing_while_two_rivals_are_left():
    table = Table(3)
    table.step(Resignation("BLU"))
    assert table.state.result is None


def test_c11_a_team_wins_when_its_last_rival_resigns():
    table = Table(3)
    team(table, "RED", "GRN")
    table.step(Resignation("BLU"))
    assert (table.state.result.winner, table.state.result.allies) == ("RED", ("GRN",))


def test_c11_a_successor_can_win():
    table = Table(3)
    table.hold("BLU", RIGEL)
    table.step(Resignation("BLU"))
    table.step(Succession("BLU"))
    table.step(EndAgreed())
    assert table.state.result.winner == "BLU"


def test_c11_an_agreed_end_is_judged_on_income():
    table = Table()
    table.hold("BLU", RIGEL)
    table.step(EndAgreed())
    assert (table.state.result.winner, table.state.result.reason) == ("BLU", "income")


def test_c25_both_remember_a_truce_and_only_the_injured_one_its_breaking():
    table = Table(3, turn=4)
    truce(table, "RED", "BLU")
    table.play()
    table.step(TruceChange("RED", "BLU", False))
    table.play()
    assert table.view("BLU").faction.dealings == {"RED": Dealings(4, 6, betrayed=(5,))}
    assert table.view("RED").faction.dealings == {"BLU": Dealings(4, 6)}
    assert table.view("GRN").faction.dealings == {}


def test_c39_notice_that_is_given_as_orders_close_covers_the_whole_of_the_next_turn():
    table = Table(3)
    truce(table, "RED", "BLU")
    table.step(OrdersClosed({}, (TruceChange("BLU", "RED", False, "leader"),)))
    told = "BLU broke the truce with you. It holds until this turn is over."
    assert f"{told} It thinks that you are winning." in table.report("RED")
    assert table.view("RED").faction.truces_ending == ("BLU",)
    table.place("BLU", "Raid", VEGA, DESTROYER)
    table.play(blu="MOVE Raid TO Sol")
    assert table.state.battles == []
    assert table.view("RED").faction.partners == ()


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("accepted", [True, False])
def test_c39_an_offer_that_is_taken_back_as_it_is_answered_makes_no_truce(order, accepted):
    table = Table(3)
    table.step(TruceChange("RED", "BLU", True))
    said = (TruceChange("RED", "BLU", False), TruceChange("BLU", "RED", accepted))
    table.step(OrdersClosed({}, said[::order]))
    assert [faction.peace_with for faction in table.state.factions.values()] == [[], [], []]


@pytest.mark.parametrize("bond", [team, truce])
def test_the_computer_leaves_a_partner_s_systems_alone(bond):
    table = Table(3)
    for hex in (VEGA, RIGEL):
        table.hold("RED", hex)
    sight(table.state, "BLU", table.state.systems[RIGEL], "RED", table.state.presence()[RIGEL])
    table.place("BLU", "Fleet", DENEB, *[DESTROYER] * 6)
    assert f"TO {RIGEL}" in campaign_orders(table.view("BLU"))
    bond(table, "RED", "BLU")
    table.hold("RED", ALTAIR)
    assert f"TO {RIGEL}" not in campaign_orders(table.view("BLU"))
