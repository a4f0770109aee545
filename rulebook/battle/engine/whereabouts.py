"""Where a ship is, in words, when it is not fighting on the table."""

from rulebook.battle.engine.effects import effect
from rulebook.battle.model.pieces import Ship, Status
from rulebook.battle.model.state import Scene

LOST_IN_WARP = effect("lost in the warp", "is lost in the warp")  # its status is "jumped" (H7)

_WORDS: dict[Status, str] = {
    "undeployed": "to be deployed",
    "inbound": "yet to arrive",
    "stowed": "in a tender's bay",
    "returning": "off the table",
    "vanished": "only a dummy",
}


def whereabouts(scene: Scene, ship: Ship) -> str:
    if LOST_IN_WARP in ship.effects:
        return "back from the warp" if scene.result else "lost in the warp"
    return _WORDS.get(ship.status, ship.status)
