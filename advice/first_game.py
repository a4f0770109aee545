"""Starting the guided battle and the guided campaign. Both are ordinary games."""

from django.db import transaction
from django.db.models import QuerySet

from advice.models import FirstGame
from campaign.models import Campaign
from campaign.services import lobby
from players.models import User
from rulebook.battle.scenario import read_scenario
from rulebook.strategy.options import CampaignOptions
from rulebook.terms import Tag
from tactical.models import Battle
from tactical.services.skirmishes import gather
from tactical.terms import Terms

# Beams alone, and close enough to use them at once. The enemy is stout, to outlast the lessons.
SCENARIO = b"""
options = { pace = "two-step", battle_turns = 12, striking = false }
[[sides]]
tag = "RED"
ships = [{ design = "Carabinier", x = 0, y = -14, course = 12, speed = 4 }]
[[sides]]
tag = "BLU"
[[sides.ships]]
x = 10
y = 14
course = 6
speed = 3
[sides.ships.design]
name = "Hulk"
race = "human"
mass = 48
hull = 22
armour = 8
thrust = 3
systems = [
  { type = "beam", class = 2, arcs = ["FP", "F", "FS"] },
  { type = "beam", class = 1 },
  { type = "pds" },
  { type = "fire_control" },
]
"""
_WEEK = 7 * 24
_CAMPAIGN = CampaignOptions(max_turns=12, order_time=_WEEK, systems_per_player=6, starting_rp=800)


@transaction.atomic
def start_battle(player: User) -> FirstGame:
    """Or go back to the one that is under way."""
    if game := _among(player, "battle", Battle.objects.exclude(phase=Battle.Phase.ENDED)):
        return game
    engagement, terms = read_scenario(SCENARIO).engagement, Terms(turn_minutes=60 * _WEEK)
    battle = gather(player, engagement, {Tag("BLU"): "cadet"}, terms, "Your first battle")
    return player.first_games.create(kind="battle", game=battle.slug)


@transaction.atomic
def start_campaign(player: User) -> FirstGame:
    """Or go back to the one whose lessons are not over."""
    early = Campaign.objects.filter(turn__lt=2, factions__seat__user=player)
    if game := _among(player, "campaign", early.exclude(phase=Campaign.Phase.ENDED)):
        return game
    slug = lobby.create_campaign(player, "Your first campaign", _CAMPAIGN).slug
    lobby.add_seat(player, slug, computer="cadet")
    lobby.start_campaign(player, slug)
    return player.first_games.create(kind="campaign", game=slug)


def _among(
    player: User, kind: str, games: QuerySet[Battle] | QuerySet[Campaign]
) -> FirstGame | None:
    return player.first_games.filter(kind=kind, game__in=games.values("slug")).last()
