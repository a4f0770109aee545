"""C40: what the gazette and the standings tell, and when."""

import pytest

from backbone.errors import NotFound
from campaign.history.standings import standings_of
from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.battle.model.options import BattleOptions
from rulebook.history.figures import Figures, ranked
from rulebook.strategy.turn import BattlesFought, EndAgreed, Resignation, TruceChange
from tests.history.annals import Annals
from tests.rulebook.strategy.table import BATTLESHIP, CRUISER, DENEB, MIRA, SCOUT, VEGA, cost

pytestmark = pytest.mark.django_db


def after_the_fall_of_deneb(**options):
    """On turn 2 RED takes BLU's home and only system, and BLU has no ship left."""
    war = Annals(**options)
    war.place("RED", "Van", DENEB, BATTLESHIP, CRUISER).ships[0].name = "Hammerfall"
    war.place("BLU", "Guard", DENEB, CRUISER, CRUISER)
    war.play()
    war.fight("RED")
    return war


def test_everything_is_told_at_once_with_its_place():
    news = after_the_fall_of_deneb(publicity="everything").gazette()
    assert news.startswith("The end of Blue Water.")
    assert "The fall of Deneb. The flag of Red Star was raised over the home of Blue Water." in news
    assert (
        "Two ships of Red Star, led by the battleship Hammerfall, met three ships of Blue Water at"
        " Deneb."
    ) in news
    assert "It was the first pitched battle of the war." in news
    assert "Red Star took Deneb from Blue Water." in news


@pytest.mark.parametrize("delay", [1, 2, 3])
def test_a_rumour_is_printed_after_its_delay_and_names_no_place(delay):
    war = after_the_fall_of_deneb(rumour_delay=delay)
    for _ in range(delay):
        assert "Blue Water" not in war.gazette()
        war.play()
    news = war.gazette()
    assert news.startswith("The end of Blue Water.")
    assert "led by the battleship Hammerfall, met three ships of Blue Water." in news
    assert "Red Star took a system from Blue Water." in news
    assert not any(word in news for word in ("Deneb", DENEB, "home", "RED-"))


def test_by_default_there_are_rumours_two_turns_old():
    options = Annals().state.options
    assert (options.publicity, options.rumour_delay) == ("rumours", 2)


def test_c4_a_rumour_does_not_say_who_took_a_system_that_was_lost_unseen():
    war = Annals(rumour_delay=1)
    war.place("BLU", "Van", VEGA, SCOUT)
    war.play()
    war.place("RED", "Van", "0202", SCOUT)
    war.play("MOVE Van TO Vega", blu="MOVE Van TO 0206")
    war.play()
    assert "Red Star" in war.gazette()
    assert "Blue Water" not in war.gazette()


def test_under_the_sensor_rules_a_rumour_names_no_ship():
    war = after_the_fall_of_deneb(rumour_delay=1, battle=BattleOptions(sensors=True))
    war.play()
    assert "two ships of Red Star met three ships of Blue Water" in war.gazette()
    assert not any(word in war.gazette() for word in ("Hammerfall", "Nameless", "cruiser"))


def test_with_nothing_public_the_news_waits_for_the_fog_to_lift():
    war = after_the_fall_of_deneb(publicity="nothing")
    for _ in range(4):
        war.play()
    assert [war.gazette(turn) for turn in range(1, 7)] == [""] * 6
    war.close()
    assert "The fall of Deneb" in war.gazette(2)


def test_a_turn_has_no_gazette_until_its_battles_are_over():
    war = Annals(publicity="everything")
    war.place("RED", "Van", DENEB, CRUISER)
    war.play()
    with pytest.raises(NotFound):
        war.gazette(2)


def test_a_resignation_is_in_the_next_edition():
    war = Annals(publicity="everything")
    war.step(Resignation("GRN"))
    assert war.gazette() == ""
    war.play()
    assert war.gazette().startswith("Green Isle gave up the war.")


def table(war, tag=None):
    standings = standings_of(war.reader(tag))
    return [(r.rank, r.tag, r.systems, r.income, r.strength) for r in standings.rows]


def test_where_everything_is_public_the_standings_are_exact_and_new():
    red = cost(BATTLESHIP) + cost(CRUISER) + cost(SCOUT)
    war = after_the_fall_of_deneb(publicity="everything")
    assert table(war) == [
        (1, "RED", 2, 200, red),
        (2, "GRN", 1, 40, cost(SCOUT)),
        (3, "BLU", 0, 0, 0),
    ]


def test_rumoured_standings_are_old_and_round_but_a_faction_has_its_own_figures():
    war = after_the_fall_of_deneb(rumour_delay=1)
    assert table(war, "RED") == [
        (1, "RED", 1, 100, 500),
        (1, "BLU", 1, 100, 500),
        (3, "GRN", 1, 50, 500),
    ]
    standings = standings_of(war.reader("RED"))
    assert (standings.as_of, standings.exact, standings.own.income) == (1, False, 200)
    assert [(c.tag, c.exact, c.income) for c in standings.courses] == [
        ("RED", True, [100, 100, 200]),
        ("BLU", False, [100, 100]),
        ("GRN", False, [50, 50]),
    ]


def test_with_nothing_public_the_standings_have_names_and_one_s_own_course():
    war = after_the_fall_of_deneb(publicity="nothing")
    standings = standings_of(war.reader("GRN"))
    assert table(war, "GRN") == [(None, tag, None, None, None) for tag in ("RED", "BLU", "GRN")]
    assert [row.name for row in standings.rows] == ["Red Star", "Blue Water", "Green Isle"]
    assert [course.tag for course in standings.courses] == ["GRN"]


@pytest.mark.parametrize(
    ("income", "strength", "told"),
    [(0, 0, (0, 0)), (20, 30, (50, 500)), (124, 2749, (100, 2500)), (125, 2750, (150, 3000))],
)
def test_a_rumour_rounds_to_the_nearest_step_and_never_to_nothing(income, strength, told):
    figures = Figures("RED", 1, income, strength, out=False).rumoured()
    assert (figures.income, figures.strength) == told


def test_a_faction_that_is_out_ranks_below_one_that_has_nothing_else():
    fallen, adrift = Figures("RED", 0, 0, 0, out=True), Figures("BLU", 0, 0, 0, out=False)
    assert ranked([fallen, adrift]) == [(1, adrift), (2, fallen)]


def three_at_vega(*truces, **options):
    war = Annals(**options)
    for one, other in truces:
        war.step(TruceChange(one, other, True))
        war.step(TruceChange(other, one, True))
    for tag, ships in (
        ("RED", [BATTLESHIP] * 2),
        ("BLU", [BATTLESHIP] * 2),
        ("GRN", [BATTLESHIP, CRUISER]),
    ):
        war.place(tag, "Van", VEGA, *ships)
    war.play()
    return war


def test_c25_a_rumour_does_not_show_who_had_a_truce():
    news = []
    for truces in ([("RED", "GRN")], [("BLU", "GRN")], []):
        war = three_at_vega(*truces, rumour_delay=1)
        war.fight("RED")
        war.play()
        news.append(war.gazette())
        war.campaign.delete()
    assert news[0] == news[1] == news[2]
    assert "Ships of Green Isle were in the fight too." in news[0]


def test_enemies_that_fight_each_other_are_not_added_up_as_odds():
    war = three_at_vega(publicity="everything")
    war.fight("RED")
    assert "odds" not in war.gazette().lower()
    war.campaign.delete()
    war = three_at_vega(("BLU", "GRN"))
    war.fight("RED")
    assert war.record_of("RED-1", "RED").honours == ("Against the Odds",)


def test_a_side_at_peace_with_only_one_of_the_holders_has_lost():
    war = three_at_vega(("RED", "BLU"), ("RED", "GRN"), publicity="everything")
    [battle] = war.state.battles
    ships = [
        ShipOutcome(ship.id, "destroyed" if force.tag == "GRN" else "holding", ship.condition)
        for force in battle.engagement.forces
        for ship in force.ships
    ]
    war.step(BattlesFought({battle.key: Outcome(("RED", "BLU"), 4, tuple(ships))}))
    assert war.lines_of("GRN-1", "GRN")[1] == "Lost a battle at Vega against BLU."


def test_c29_ships_that_find_no_refuge_are_not_said_to_have_got_away():
    war = Annals(publicity="everything", deep_space=False)
    for tag in ("RED", "BLU"):
        war.place(tag, "Van", MIRA, BATTLESHIP, BATTLESHIP)
    war.play()
    war.fight("RED", {"BLU-1": "retreating", "BLU-2": "retreating"})
    assert "Two ships of Blue Water never reached a refuge." in war.gazette()


def test_the_resignation_that_ends_a_war_is_in_its_last_edition():
    war = Annals(2)
    war.step(Resignation("BLU"))
    assert war.gazette() == (
        "The war is over. Red Star wins as the last faction standing. Blue Water had resigned."
    )


def test_a_spectator_waits_for_a_draw_to_stand_before_seeing_its_table():
    war = Annals(2, publicity="nothing")
    war.step(EndAgreed())
    assert standings_of(war.reader("RED")).result.reason == "draw"
    assert (standings_of(war.reader()).result, table(war)[0][2]) == (None, None)
    war.close()
    assert standings_of(war.reader()).result.reason == "draw"
