"""How each routine note opens. The rules write them from here, and a recap leaves them out.

A note is routine if its die roll changed nothing, or its result shows in the ships and markers.
"""

KEEPS_COLOURS = "keeps its colours flying"
SURVIVES_CORE = "survives its damaged power core"
BREAKS_UP = "breaks up without exploding"
EXPLODES = "explodes into a cloud of debris"
PRESSES_HOME = "presses home its attack"
STRIKES = "strikes its colours"
KEEPS_THRUSTERS = "keeps all its thrusters"
TAKES_THE_ATTACK = "takes the attack on the docked pair"
FASTENS = "fastens on"
REGROWS = "regrows"
FAILS_TO_REGROW = "fails to regrow"

OPENINGS = (
    KEEPS_COLOURS,
    SURVIVES_CORE,
    BREAKS_UP,
    EXPLODES,
    PRESSES_HOME,
    STRIKES,
    KEEPS_THRUSTERS,
    TAKES_THE_ATTACK,
    FASTENS,
    REGROWS,
    FAILS_TO_REGROW,
)
