"""Where the Sa'Vasku depart from the common rules: drones, and power that pays for all."""

from string import ascii_uppercase

from rulebook.battle.engine.race_rules import RaceRules, race_rules
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.races.savasku.body import generators_past, rate_drive
from rulebook.battle.races.savasku.drones import DRONE, WOMB, reabsorb
from rulebook.battle.races.savasku.power import paid_for, split, within_means
from rulebook.battle.races.savasku.rationing import share_attack_pool
from rulebook.ships.races.savasku import SAVASKU


@race_rules(SAVASKU.id)
class SaVasku(RaceRules):
    def outfit(self, ship: Ship, groups: list[Group]) -> None:
        """Each womb gets a group of no drones, which keeps its id each time that it is grown."""
        ship.advanced_drive = True
        for generator in generators_past(ship):
            generator.hits = 1
        rate_drive(ship)
        wombs = (fitting for fitting in ship.systems if fitting.type == WOMB)
        groups += [
            Group(
                id=ship.id + letter,
                side=ship.side,
                kind=DRONE,
                strength=0,
                status="lost",
                carrier=ship.id,
                bay=womb.name,
                fearless=True,
            )
            for letter, womb in zip(ascii_uppercase, wombs, strict=False)
        ]

    allotted = staticmethod(split)
    vet_move = staticmethod(paid_for)
    has_means_for = staticmethod(within_means)
    rationed = staticmethod(share_attack_pool)
    takes_aboard = staticmethod(reabsorb)
