"""Fire control (B24), and the systems that shoot down fighters and missiles (B43, B45)."""

from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import SIXES, Defence, Kind, system
from rulebook.battle.model.pieces import Fitting

ADFC = "adfc"
PDS_DIE = Defence((0, 0, 0, 1, 1, 2), covers_others=True, against_blast=SIXES)


@system(FIRE_CONTROL)
class FireControl(Kind):
    title = "fire control"
    short = "firecon"
    urgency = 60


@system(ADFC)
class AreaDefenceFireControl(Kind):
    title = "area defence fire control"
    short = "adfc"
    urgency = 20


@system("pds")
class PointDefenceSystem(Kind):
    title = "point defence"
    short = "pds"
    urgency = 30

    def defence(self, fitting: Fitting) -> Defence:
        return PDS_DIE
