"""C46: gifts, exchanges, truces for a term, maps and alliances."""

import pytest

from rulebook.orders.names import Refusal
from rulebook.strategy.diplomacy import TruceChange
from tests.rulebook.strategy.table import (
    ALTAIR,
    BASE,
    CRUISER,
    DENEB,
    DESTROYER,
    INDI,
    MOTHERSHIP,
    RIGEL,
    SOL,
    VEGA,
    Table,
    cost,
)


@pytest.fixture
def table():
    """RED holds Vega and BLU Rigel, and they are in truce."""
    table = Table(3, bargains=True, alliances=True)
    table.hold("RED", VEGA)
    table.hold("BLU", RIGEL)
    table.place("RED", "Line", SOL, CRUISER, DESTROYER)
    table.make_peace("RED", "BLU")
    return table


def test_an_exchange_happens_whole_when_it_is_accepted(table):
    table.say("RED", "OFFER 300 RP, RED-1 TO BLU FOR Rigel")
    assert (table.treasury(), table.owner(RIGEL)) == (5000, "BLU")
    assert (
        f"RED-1 Nameless (Cuirassier, CH, {cost(CRUISER)} points, at Sol)" in table.report("BLU")[0]
    )
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    assert (table.treasury(), table.treasury("BLU"), table.owner(RIGEL)) == (4700, 5300, "RED")
    assert table.ship("RED-1") is None
    assert [ship.design for ship in table.fleet("From RED", "BLU").ships] == ["Cuirassier ex-RED"]
    assert table.report("GRN") == []


def test_a_ceded_system_comes_with_a_garrison_and_so_stays_ceded(table):
    table.place("RED", "Heavies", VEGA, CRUISER)
    table.say("RED", "OFFER Vega TO BLU")
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    table.play()
    assert (table.owner(VEGA), table.where("RED-3")) == ("BLU", VEGA)


def test_its_bases_go_with_a_system(table):
    table.place("RED", "Fort", VEGA, BASE)
    table.say("RED", "OFFER Vega TO BLU")
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    assert [ship.orbiting for ship in table.fleet("From RED", "BLU").ships] == ["world"]


@pytest.mark.parametrize("since", ["BUILD YARD AT Vega", "MOVE RED-1 TO Vega"])
def test_nothing_changes_hands_if_the_maker_can_no_longer_give_it_all(table, since):
    table.state.factions["RED"].treasury = 300
    table.say("RED", "OFFER 300 RP, RED-1 TO BLU FOR 50 RP")
    table.play(since)
    before = table.treasury(), table.treasury("BLU")
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    assert (table.treasury(), table.treasury("BLU")) == before
    assert table.ship("RED-1")
    assert table.report("BLU") == ["RED can no longer keep offer 1, so nothing has changed hands."]


def test_one_who_cannot_pay_is_refused_and_the_offer_stands(table):
    table.say("RED", "OFFER RED-1 TO BLU FOR 9000 RP")
    with pytest.raises(Refusal, match="takes 9000 RP, and you have 5000"):
        table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    assert len(table.view("BLU").faction.offers) == 1


def test_asking_for_what_a_rival_lacks_tells_nothing(table):
    table.say("RED", "OFFER NOTHING TO BLU FOR BLU-77, Mira, 99999 RP")
    assert table.report()[0].startswith("You made offer 1 to BLU.")


def test_a_withdrawn_offer_s_number_is_not_used_again(table):
    table.say("RED", "OFFER RED-1 TO BLU FOR 10 RP")
    table.say("RED", "WITHDRAW OFFER 1 TO BLU")
    table.say("RED", "OFFER RED-2 TO BLU FOR 900 RP")
    with pytest.raises(Refusal, match="Those open are numbered 2"):
        table.say("BLU", "ACCEPT OFFER 1 FROM RED")


def test_an_offer_lapses_when_the_next_turn_is_played(table):
    table.say("RED", "OFFER RED-1 TO BLU")
    table.play()
    assert table.state.offers
    table.play()
    assert "RED's offer 1 has lapsed." in table.report("BLU")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("OFFER RED-1 TO GRN", "no truce with GRN"),
        ("OFFER RED-1 TO RED", "your own faction"),
        ("OFFER NOTHING TO BLU", "nothing in it"),
        ("OFFER Rigel TO BLU", "you do not hold Rigel"),
        ("OFFER 0205 TO BLU", 'write "205 RP"'),
        ("OFFER RED-3 TO BLU", "must be in a system of yours or of BLU's"),
        ("OFFER RED-4 TO BLU", "mothership"),
        ("OFFER RED-5 TO BLU", "only with its system"),
        ("OFFER MAPS TO BLU FOR GRN-900", "not a ship of BLU's"),
        ("TRUCE WITH GRN FOR 21 TURNS", "20 turns at the most"),
    ],
)
def test_what_cannot_be_offered(table, line, why):
    table.place("RED", "Guests", INDI, DESTROYER)
    table.place("RED", "Home", SOL, MOTHERSHIP, BASE)
    with pytest.raises(Refusal, match=why):
        table.say("RED", line)


def test_a_faction_makes_ten_offers_a_turn(table):
    for price in range(1, 11):
        table.say("RED", f"OFFER RED-1 TO BLU FOR {price} RP")
    with pytest.raises(Refusal, match="10 offers a turn"):
        table.say("RED", "OFFER RED-1 TO BLU")
    table.play()
    table.say("RED", "OFFER RED-1 TO BLU")


def test_the_rules_as_written_have_no_bargains():
    table = Table(3)
    table.make_peace("RED", "BLU")
    for line, why in [
        ("SHARE MAPS WITH BLU", "without bargains"),
        ("ALLY WITH BLU", "no alliance"),
    ]:
        with pytest.raises(Refusal, match=why):
            table.say("RED", line)
    assert "only to an ally on your team" in table.problems("GIVE 5 TO BLU")[0]


def test_rp_can_be_given_to_any_partner(table):
    assert "no truce with GRN" in table.problems("GIVE 5 TO GRN")[0]
    table.play("GIVE 5 TO BLU")
    assert table.treasury("BLU") == 5000 + 5 + 130


def test_a_truce_for_a_term_binds_both_and_then_ends(table):
    table.say("RED", "OFFER 100 RP, 2 TURNS OF TRUCE TO GRN")
    table.say("GRN", "ACCEPT OFFER 1 FROM RED")
    for by, to in [("RED", "GRN"), ("GRN", "RED")]:
        with pytest.raises(Refusal, match="binds you both until turn 2"):
            table.step(TruceChange(by, to, False))
    table.play()
    assert table.view().faction.truces_ending == ("GRN",)
    table.play()
    assert table.view().faction.partners == ("BLU",)
    assert table.view("GRN").faction.dealings["RED"].betrayed == ()


def test_maps_are_shared_one_way_until_the_truce_ends(table):
    table.say("RED", "SHARE MAPS WITH BLU")
    assert table.view("BLU").system_at[SOL].forces == {"RED": {"SC": 1, "CH": 1, "DD": 1}}
    assert table.view().system_at[DENEB].seen is None
    table.play("MOVE Line TO Altair")
    assert table.view("BLU").system_at[ALTAIR].owner == "RED"
    table.step(TruceChange("BLU", "RED", False))
    table.play()
    table.play()
    assert table.view("BLU").system_at[ALTAIR].seen == 3


def test_allies_made_in_play_are_known_to_all_and_win_together(table):
    table.say("RED", "ALLY WITH BLU")
    table.say("BLU", "ACCEPT OFFER 1 FROM RED")
    assert table.report("GRN") == ["RED and BLU are now allies, and will win or lose together."]
    with pytest.raises(Refusal, match="RED is on a team already"):
        table.say("GRN", "ALLY WITH RED")
    table.state.factions["GRN"].fleets.clear()
    table.play()
    assert {table.state.result.winner, *table.state.result.allies} == {"RED", "BLU"}


def test_no_alliance_is_made_in_the_last_five_turns_or_of_everyone():
    with pytest.raises(Refusal, match="last 5 turns"):
        Table(3, turn=36, alliances=True).say("RED", "ALLY WITH BLU")
    with pytest.raises(Refusal, match="nobody to fight"):
        Table(2, alliances=True).say("RED", "ALLY WITH BLU")
