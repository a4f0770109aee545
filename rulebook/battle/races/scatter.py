"""The scatter die (A8), which Kra'Vak scatterguns and Sa'Vasku interceptor pods both roll."""

from rulebook.battle.engine.kinds import Defence, Scores

LIGHT_HITS: Scores = (0, 0, 0, 1, 1, 2)  # on a ship or a plasma bolt

SCATTER_DIE = Defence(
    (1, 2, 3, 4, 5, 6),
    rerolls=False,
    against_heavy=(1, 1, 2, 2, 3, 3),
    against_missile=(0, 0, 0, 1, 1, 1),
    against_blast=LIGHT_HITS,
)
