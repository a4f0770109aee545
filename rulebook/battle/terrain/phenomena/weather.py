"""What flares, radiation and a supernova share: each falls on the whole table."""

from rulebook.battle.engine.step import Step
from rulebook.battle.model.features import Feature
from rulebook.battle.model.pieces import Ship
from rulebook.battle.terrain.battlezone import Site
from rulebook.battle.terrain.phenomena.strays import catch_strays
from rulebook.battle.terrain.small_craft import catch_small_craft


def lay_weather(site: Site) -> None:
    site.add(site.origin)


def sweep_the_sky(step: Step, feature: Feature) -> None:
    catch_small_craft(step, feature, lambda piece: True)
    catch_strays(step, feature)


def crews(step: Step) -> list[Ship]:
    return [ship for ship in step.battle.ships_on_table() if not ship.neutral]
