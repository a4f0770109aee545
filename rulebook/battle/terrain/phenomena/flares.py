"""A solar flare (H9, X20)."""

from rulebook.battle.damage import knock_out
from rulebook.battle.events import SystemLost
from rulebook.battle.gunnery import FIRE_CONTROL, own_screen
from rulebook.battle.pieces import Fitting, Known, Ship
from rulebook.battle.systems.fire_control import ADFC
from rulebook.battle.systems.sensors import SENSORS
from rulebook.battle.terrain.battlezone import FLARE, phenomenon
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.hazards import DAZZLED
from rulebook.battle.terrain.kinds import Terrain, acted, announce, features, remove, terrain
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.phenomena.weather import crews, lay_weather, sweep_the_sky
from rulebook.battle.turn import Phase, Turn, during

phenomenon(FLARE)(lay_weather)


@terrain(FLARE)
class SolarFlare(Terrain):
    title = "solar flare"
    code = "SUN"
    rule = "H9"
    about = (
        "It comes once, on a 6 at the start of a turn. Each fire control and sensor then fails on a"
        " roll under 4, screens helping, and each fighter or missile is lost on 4+."
    )
    tangible = False
    lost_on = (4,)


@during(Phase.START, 40)
def flare(turn: Turn) -> None:
    flares = [] if features(turn.battle, HOLE) else features(turn.battle, FLARE)
    if 6 not in [turn.dice.d6() for _ in flares]:
        return
    announce(turn, flares[0], "erupts")
    sweep_the_sky(turn, flares[0])
    for ship in crews(turn):
        ship.effects[DAZZLED] = 0
        _burn_out(turn, flares[0], ship)
    for each in flares:
        remove(turn, each)


def _is_delicate(fitting: Fitting) -> bool:
    return not fitting.hits and (fitting.acts_as or fitting.type) in (FIRE_CONTROL, ADFC, SENSORS)


def _burn_out(turn: Turn, feature: Feature, ship: Ship) -> None:
    screen = own_screen(turn.battle, ship)
    lost = [each for each in ship.systems if _is_delicate(each) and turn.roll() + screen < 4]
    acted(turn, feature, ship, "is caught in {it}", "X20", Known.EVERYTHING)
    for fitting in lost:
        turn.tell(SystemLost(ship.id, fitting.name), ship, needs=Known.EVERYTHING)
        knock_out(turn, ship, fitting)
