"""The Kra'Vak keep the enemy at arm's length, and dead ahead of their guns."""

from computer.battle import engaging, formation
from computer.battle.appraisal import Appraisal
from computer.battle.courses import Score
from computer.battle.playbook import Playbook, playbook
from rulebook.battle.model.pieces import Ship
from rulebook.ships.races.kravak import KRAVAK
from rulebook.terms import Stance

# Outside the best range of beams, and far enough to keep a target in the bow arc.
STRIKING_RANGE = 14


@playbook(KRAVAK.id)
class Kravak(Playbook):
    def fighting(self, appraisal: Appraisal, ship: Ship, stance: Stance) -> Score:
        quarry = formation.pick_quarry(appraisal, ship)
        if appraisal.fighters[ship.id] > 6 or stance == "cautious":
            return engaging.fighting(appraisal, ship, stance, quarry)
        return engaging.fighting(appraisal, ship, stance, quarry, STRIKING_RANGE, insistence=1)
