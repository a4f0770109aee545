"""The faction that the plain orders are read for, in a campaign and in a battle.

AUR has one yard, at Sol. Its First Fleet is there, with the scout AUR-419 Wyvern (a Vedette) and
the destroyers AUR-63 and AUR-77 (Lancers). Its rival is BOR, the Boreal Union.
"""

from dataclasses import replace

from rulebook.dice import KeyedDice
from rulebook.orders.grammar import IN_ASSAULTS, IN_BATTLES
from rulebook.orders.plain.lexicon import KnownShip, Lexicon
from rulebook.orders.reading import read
from rulebook.ships.stock import stock_design
from rulebook.strategy.chart import HOME_BODIES, Chart, Star
from rulebook.strategy.fleets import Fleet, Ship
from rulebook.strategy.founding import Founder, found
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.view import view

SOL, VEGA, RIGEL, TAU_CETI, DENEB = "0312", "0315", "0615", "0612", "1203"
STARS = (
    Star(SOL, "Sol", HOME_BODIES),
    Star(VEGA, "Vega", ("world",)),
    Star(RIGEL, "Rigel", ("giant",)),
    Star(TAU_CETI, "Tau Ceti", ("belt",)),
    Star(DENEB, "Deneb", HOME_BODIES),
)
FOUNDERS = (Founder("AUR", "Aurora", "aldermark"), Founder("BOR", "Boreal Union", "windward"))


def campaign_view(*, second_yard=False, second_fleet=False):
    chart = Chart(15, 16, STARS, (SOL, DENEB))
    state, _ = found(chart, FOUNDERS, CampaignOptions(), KeyedDice.from_seed("cast"))
    state.turn = 3
    own = state.factions["AUR"]
    own.treasury = 2000
    ships = [("AUR-419", "Wyvern", "Vedette"), ("AUR-63", "Alert", "Lancer")]
    ships.append(("AUR-77", "Iron Duke", "Lancer"))
    own.fleets.append(Fleet("First Fleet", SOL, [Ship(*ship) for ship in ships]))
    if second_fleet:
        own.fleets.append(Fleet("Rim Patrol", RIGEL, [Ship("AUR-5", "Gale", "Lancer")]))
    for name in ("Vedette", "Lancer"):
        state.designs[name] = stock_design(name)
    if second_yard:
        sighting = own.sightings[SOL]
        own.sightings[RIGEL] = sighting
    return view(state, "AUR")


CAMPAIGN = lexicon_of(campaign_view())
TWO_YARDS = lexicon_of(campaign_view(second_yard=True))
TWO_FLEETS = lexicon_of(campaign_view(second_fleet=True))
BATTLE = Lexicon(
    IN_BATTLES,
    "AUR",
    turn=2,
    ships=tuple(ship._replace(hex="", worn=True, speed=8) for ship in CAMPAIGN.ships),
    enemies=(KnownShip("BOR-12", "Nightjar", "", "CH"), KnownShip("BOR-7", "Petrel", "", "DD")),
    fleets={"First Fleet": ""},
)
ASSAULT = Lexicon(IN_ASSAULTS, "AUR")
VECTOR = replace(BATTLE, ships=tuple(ship._replace(vector=True) for ship in BATTLE.ships))


def taken(text, lexicon=CAMPAIGN):
    """Each order in canonical form, and each question by its code."""
    entries = read(text, lexicon, mailed=True)
    return [str(e.order) if e.order else e.question.code for e in entries if not e.is_chat]


def asked(text, lexicon=CAMPAIGN):
    """The one question that the text gets, with no order taken."""
    [entry] = [entry for entry in read(text, lexicon, mailed=True) if not entry.is_chat]
    assert entry.order is None
    return entry.question
