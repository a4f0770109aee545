"""What flares, radiation and a supernova share: each falls on the whole table."""

from rulebook.battle.pieces import Ship
from rulebook.battle.terrain.battlezone import Site
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.phenomena.strays import catch_strays
from rulebook.battle.terrain.small_craft import catch_small_craft
from rulebook.battle.turn import Turn


def lay_weather(site: Site) -> None:
    site.add(site.origin)


def sweep_the_sky(turn: Turn, feature: Feature) -> None:
    catch_small_craft(turn, feature, lambda piece: True)
    catch_strays(turn, feature)


def crews(turn: Turn) -> list[Ship]:
    return [ship for ship in turn.battle.ships_on_table() if not ship.neutral]
