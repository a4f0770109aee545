"""Fire control (B24), and the systems that shoot down fighters and missiles (B43, B45)."""

from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import SIXES, Defence, Kind, system
from rulebook.battle.engine.looks import BOX, Symbol, ring
from rulebook.battle.model.pieces import Fitting

ADFC = "adfc"
PDS_DIE = Defence((0, 0, 0, 1, 1, 2), covers_others=True, against_blast=SIXES)


@system(FIRE_CONTROL)
class FireControl(Kind):
    title = "fire control"
    short = "firecon"
    urgency = 60
    symbol = Symbol(f"{BOX}{ring(4.5)}M0-9V9M-9 0H9")
    reminder = "Fire control: each lets the ship fire at one target."


@system(ADFC)
class AreaDefenceFireControl(Kind):
    title = "area defence fire control"
    short = "adfc"
    urgency = 20
    symbol = Symbol(f"{BOX}M-6-1Q0-9 6-1", "M0-1 4 6H-4Z")
    reminder = "ADFC: point defence may cover a friend within 6″."


@system("pds")
class PointDefenceSystem(Kind):
    title = "point defence"
    short = "pds"
    urgency = 30
    symbol = Symbol(f"{ring(7)}M-9-9-5-5M9-9 5-5M9 9 5 5M-9 9-5 5", ring(2.5))
    reminder = (
        "PDS: one die at fighters or missiles. 4 or 5 kills one; 6 kills two and rolls again."
    )

    def defence(self, fitting: Fitting) -> Defence:
        return PDS_DIE
