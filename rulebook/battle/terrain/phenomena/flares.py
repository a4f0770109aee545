"""A solar flare (H9, X20)."""

from rulebook.battle.engine.damage import knock_out
from rulebook.battle.engine.gunnery import FIRE_CONTROL, own_screen
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, acted, announce, features, remove, terrain
from rulebook.battle.model.events import SystemLost
from rulebook.battle.model.features import Feature
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.sequence import StartPhase
from rulebook.battle.systems.fire_control import ADFC
from rulebook.battle.systems.sensors import SENSORS
from rulebook.battle.terrain.battlezone import FLARE, phenomenon
from rulebook.battle.terrain.hazards import DAZZLED
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.phenomena.weather import crews, lay_weather, sweep_the_sky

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


@during(StartPhase.SOLAR_FLARES_STRIKE)
def flare(step: Step) -> None:
    flares = [] if features(step.battle, HOLE) else features(step.battle, FLARE)
    if 6 not in [step.dice.d6() for _ in flares]:
        return
    announce(step, flares[0], "erupts")
    sweep_the_sky(step, flares[0])
    for ship in crews(step):
        ship.effects[DAZZLED] = 0
        _burn_out(step, flares[0], ship)
    for each in flares:
        remove(step, each)


def _is_delicate(fitting: Fitting) -> bool:
    return not fitting.hits and (fitting.acts_as or fitting.type) in (FIRE_CONTROL, ADFC, SENSORS)


def _burn_out(step: Step, feature: Feature, ship: Ship) -> None:
    screen = own_screen(step.battle, ship)
    lost = [each for each in ship.systems if _is_delicate(each) and step.roll() + screen < 4]
    acted(step, feature, ship, "is caught in {it}", "X20", Known.EVERYTHING)
    for fitting in lost:
        step.tell(SystemLost(ship.id, fitting.name), ship, needs=Known.EVERYTHING)
        knock_out(step, ship, fitting)
