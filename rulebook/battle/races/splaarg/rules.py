"""Where the Splaarg depart from the common rules: saucers, and docked pairs."""

from rulebook.battle.engine.race_rules import RaceRules, race_rules
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.races.splaarg.docking import may_pair
from rulebook.battle.races.splaarg.pairs import either_hull
from rulebook.battle.races.splaarg.saucers import (
    ORIGINAL,
    RACE,
    SPINNING_NOVA,
    use_original_figures,
)
from rulebook.battle.weapons import nova_cannon


@race_rules(RACE)
class Splaarg(RaceRules):
    def outfit(self, ship: Ship, groups: list[Group]) -> None:
        ship.faceless = ship.advanced_drive = True
        if ship.movement == "cinematic":
            ship.movement = "saucer"
        for fitting in ship.systems:
            if fitting.type == nova_cannon.TYPE:
                fitting.type = SPINNING_NOVA
        if ship.design.edition == ORIGINAL:
            use_original_figures(ship)

    struck = staticmethod(either_hull)
    pairs_with = staticmethod(may_pair)
