"""C41: ships' records, honours and systems' histories."""

from pathlib import Path

import pytest

from backbone.errors import NotFound
from campaign.history import writing
from rulebook.battle.model.events import Destroyed, Fired
from rulebook.battle.model.options import BattleOptions
from rulebook.history.honours import HONOURS
from rulebook.ships.condition import Condition, Damage
from rulebook.ships.stock import stock_design
from rulebook.strategy.rulings import Removal
from tests.history.annals import Annals
from tests.rulebook.strategy.table import (
    BATTLESHIP,
    CRUISER,
    DESTROYER,
    RIGEL,
    SCOUT,
    SOL,
    VEGA,
)

pytestmark = pytest.mark.django_db


def meeting(red=(CRUISER,), blu=(DESTROYER,), **options):
    """RED and BLU are about to fight at Vega."""
    war = Annals(**options)
    war.place("RED", "Van", VEGA, *red)
    war.place("BLU", "Foe", VEGA, *blu)
    war.play()
    return war


def with_fire(monkeypatch, war, *shots):
    """Each shot is a source, a target, its damage, and whether it destroys the target."""
    both, events = {"audience": ("RED", "BLU")}, []
    for source, target, damage, destroys in shots:
        events.append(Fired(source, target, "beam", "beam", (0, 0), 1, damage, "beam1", **both))
        events += [Destroyed(target, source, (0, 0), **both)] if destroys else []
    [battle] = war.state.battles
    monkeypatch.setattr(writing, "_battle_events", lambda *_: {battle.key: events})


def test_a_ship_is_built_renamed_and_scrapped():
    war = Annals()
    war.play(f"BUILD {DESTROYER} AT Sol")
    [number] = next(event.ships for event in war.events if type(event).__name__ == "Built")
    first_name = war.ship(number).name
    war.play(f'NAME {number} "Second Thoughts"')
    war.play(f"SCRAP {number}")
    ship = war.record_of(number, "RED")
    assert [(line.turn, line.kind) for line in ship.record] == [
        (2, "built"),
        (3, "renamed"),
        (4, "scrapped"),
    ]
    assert war.lines_of(number, "RED") == [
        f"Built at Sol, as {number} {first_name}.",
        f"Renamed from {first_name} to Second Thoughts.",
        "Scrapped at Sol.",
    ]
    assert (ship.name, ship.design, ship.status) == ("Second Thoughts", DESTROYER, "scrapped")
    assert [each.id for each in war.roll("scrapped", "RED")] == [number]
    assert war.roll("lost", "RED") == []
    with pytest.raises(NotFound):
        war.record_of(number, "BLU")


def test_a_ship_that_is_built_and_lost_in_one_turn_has_a_record():
    war = Annals(lost_chance=1.0)
    war.play(f"BUILD {DESTROYER} AT Sol INTO Doomed\nMOVE Doomed TO 0203")
    [ship] = war.roll("lost", "RED")
    assert war.lines_of(ship.id, "RED") == [
        f"Built at Sol, as {ship.id} {ship.name}.",
        "Lost at hex 0203, never to be heard from again.",
    ]


def test_a_ship_that_the_moderator_removes_is_on_the_roll():
    war = Annals()
    war.step(Removal("RED", ("RED-900",)))
    assert war.lines_of("RED-900", "RED")[-1] == "Lost, removed by the moderator."


def test_one_cruiser_serves_three_navies_and_each_knows_its_own_part():
    war = meeting(red=[CRUISER], blu=[BATTLESHIP])
    war.take("BLU", "RED-1")
    second = war.fleet("Prizes", "BLU").ships[0].id
    war.place("GRN", "Late", RIGEL, BATTLESHIP)
    war.play(blu="MOVE Prizes TO Rigel")
    war.take("GRN", second)
    third = war.fleet("Prizes", "GRN").ships[0].id

    def kinds(number, tag):
        return [line.kind for line in war.record_of(number, tag).record]

    assert kinds("RED-1", "RED") == ["built", "battle", "taken"]
    assert kinds(second, "BLU") == ["battle", "taken", "enlisted", "battle", "taken"]
    assert kinds(third, "GRN") == ["battle", "taken", "enlisted"]
    assert war.record_of("RED-1", "RED").numbers == ["RED-1"]
    assert war.record_of(third, "GRN").numbers == [second, third]
    for number, tag in ((second, "RED"), (third, "BLU"), ("RED-1", "GRN")):
        with pytest.raises(NotFound):
            war.record_of(number, tag)
    assert [(each.id, each.status) for each in war.roll("lost", "RED")] == [("RED-1", "taken")]

    war.close()
    assert war.record_of("RED-1", "RED").numbers == ["RED-1", second, third]
    assert war.lines_of("RED-1", "RED") == [
        "Joined the navy at Vega, as RED-1 Nameless.",
        "Lost a battle at Vega against BLU.",
        "Taken by BLU at Vega.",
        f"Joined BLU as {second}, a prize from RED.",
        "Lost a battle at Rigel against GRN.",
        "Taken by GRN at Rigel.",
        f"Joined GRN as {third}, a prize from BLU.",
    ]


def test_a_prize_is_not_taken_for_a_namesake_that_was_destroyed():
    war = meeting(red=[SCOUT, CRUISER, DESTROYER])
    war.take("BLU", "RED-2")
    prize = war.fleet("Prizes", "BLU").ships[0].id
    assert war.record_of(prize, "BLU").numbers == ["RED-2", prize]


def test_damage_and_kills_are_for_the_owner_and_a_carrier_has_its_fighters(monkeypatch):
    war = meeting(blu=[DESTROYER, SCOUT])
    shots = [
        ("RED-1", "BLU-1", 7, False),
        ("RED-1A", "BLU-1", 5, True),
        ("BLU-2", "RED-1", 2, False),
    ]
    with_fire(monkeypatch, war, *shots)
    war.fight("RED", {"BLU-2": "retreating"}, {"RED-1": Condition(Damage(hull=2))})
    own = war.record_of("RED-1", "RED")
    assert (own.battles, own.damage, own.kills) == (1, 12, 1)
    assert own.record[-1].text == (
        "Won a battle at Vega against BLU. Dealt 12 damage."
        " Destroyed the destroyer Nameless (BLU-1). Took 2 damage to the hull."
    )
    assert (
        war.lines_of("BLU-1", "BLU")[-1]
        == "Destroyed at Vega by the heavy cruiser Nameless (RED-1)."
    )
    theirs = war.record_of("RED-1", "BLU")
    assert (theirs.status, theirs.damage, theirs.fleet) == ("unknown", None, None)
    assert war.lines_of("RED-1", "BLU") == ["Won a battle at Vega against BLU."]
    assert [(each.id, each.status) for each in war.roll("met", "RED")] == [
        ("BLU-1", "lost"),
        ("BLU-2", "unknown"),
    ]
    assert war.roll("met", "GRN") == []


def test_a_rival_knows_a_ship_by_the_name_that_it_had_when_they_met():
    war = meeting()
    war.fight("RED", {"BLU-1": "retreating"})
    war.play('NAME RED-1 "Alias"')
    assert [war.record_of("RED-1", tag).name for tag in ("RED", "BLU")] == ["Alias", "Nameless"]


def test_c30_only_those_who_hold_the_field_see_a_ship_left_stranded():
    war = Annals()
    for tag in ("RED", "BLU", "GRN"):
        war.place(tag, "Van", VEGA, CRUISER)
    war.play()
    war.fight("BLU", {"RED-1": "stranded", "GRN-1": "retreating"})
    assert [war.record_of("RED-1", tag).status for tag in ("BLU", "GRN")] == ["lost", "unknown"]


def test_under_the_sensor_rules_no_rival_ship_is_identified(monkeypatch):
    war = meeting(battle=BattleOptions(sensors=True))
    with_fire(monkeypatch, war, ("RED-1", "BLU-1", 9, True))
    war.fight("RED")
    assert war.roll("met", "RED") == war.roll("met", "BLU") == []
    assert war.lines_of("RED-1", "RED")[-1].endswith("Dealt 9 damage. Destroyed 1 ship.")
    assert war.lines_of("BLU-1", "BLU")[-1] == "Lost at Vega, destroyed in battle."


@pytest.mark.parametrize(("kills", "titles"), [(4, ()), (5, ("Ace",)), (10, ("Ace", "Double Ace"))])
def test_an_ace_has_five_kills(monkeypatch, kills, titles):
    war = meeting(red=[BATTLESHIP], blu=[SCOUT] * 10)
    with_fire(monkeypatch, war, *(("RED-1", f"BLU-{n + 1}", 1, True) for n in range(kills)))
    war.fight("RED")
    assert war.record_of("RED-1", "RED").honours == titles


@pytest.mark.parametrize(("damage", "titles"), [(79, ()), (80, ("Hammer",))])
def test_a_hammer_deals_eighty_points(monkeypatch, damage, titles):
    war = meeting()
    with_fire(monkeypatch, war, ("RED-1", "BLU-1", damage, False))
    war.fight("RED")
    assert war.record_of("RED-1", "RED").honours == titles


def test_a_scout_that_destroys_a_battleship_and_holds_on_has_three_honours(monkeypatch):
    war = meeting(red=[SCOUT], blu=[BATTLESHIP])
    with_fire(monkeypatch, war, ("RED-1", "BLU-1", 1, True))
    war.fight("RED", conditions={"RED-1": Condition(Damage(hull=stock_design(SCOUT).hull))})
    assert war.record_of("RED-1", "RED").honours == ("Giant-killer", "Unbowed", "Against the Odds")
    assert "honour" not in [line.kind for line in war.record_of("RED-1", "BLU").record]


def test_a_sole_survivor_needs_no_kills_and_so_can_come_from_the_tabletop():
    war = meeting(red=[SCOUT] * 5, blu=[BATTLESHIP])
    war.fight("BLU", {"RED-3": "retreating"})
    assert war.record_of("RED-3", "RED").honours == ("Sole Survivor",)
    assert war.record_of("RED-2", "RED").honours == ()


def test_a_veteran_has_come_through_six_battles_and_is_honoured_once():
    war, earned = Annals(), []
    war.place("RED", "Van", VEGA, CRUISER)
    for raid in range(7):
        war.place("BLU", f"Raid {raid}", VEGA, SCOUT)
        war.play()
        war.fight("RED")
        earned.append(war.record_of("RED-1", "RED").honours)
    assert earned == [()] * 5 + [("Veteran",)] * 2


def test_c4_a_system_s_history_is_what_each_faction_saw_until_the_fog_lifts():
    war = Annals()
    war.place("RED", "Van", SOL, DESTROYER)
    war.play("MOVE Van TO Vega")
    war.place("BLU", "Foe", RIGEL, DESTROYER)
    war.play("MOVE Van TO Sol", blu="MOVE Foe TO Vega")
    assert war.history_of(VEGA, "RED") == [
        "Became yours.",
        "Lost, with no ship there to see to whom.",
    ]
    assert war.history_of(VEGA, "BLU") == ["Became yours."]
    assert war.history_of(VEGA, "GRN") == []
    war.close()
    assert war.history_of(VEGA, "GRN") == ["Claimed by RED.", "Taken from RED by BLU."]


def test_c40_where_everything_is_public_all_hear_of_a_battle_once_its_turn_opens():
    war = meeting(publicity="everything")
    assert war.history_of(VEGA, "GRN") == []
    war.fight("RED")
    assert war.history_of(VEGA, "GRN") == [
        "A battle: RED (1 ship, none lost) beat BLU (1 ship, 1 lost).",
        "Claimed by RED.",
    ]
    assert war.lines_of("RED-1", "GRN") == ["Won a battle at Vega against BLU."]


def test_the_manual_lists_every_honour_with_its_deed():
    manual = (Path(__file__).parents[2] / "docs" / "story.md").read_text(encoding="utf-8")
    assert [t for t, it in HONOURS.items() if f"| {t} | {it.deed} |" not in manual] == []
