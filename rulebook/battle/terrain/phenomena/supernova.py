"""A supernova, and the turn that ships spend braced against it (H31)."""

from rulebook.battle.engine.blasts import SWEEP_ROLLED
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, announce, features, terrain
from rulebook.battle.model.features import Feature
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.sequence import StartPhase, VolleyRolled
from rulebook.battle.terrain.battlezone import phenomenon
from rulebook.battle.terrain.hazards import BRACED, NERVE, SHIELDS_DOWN, Nerve, batter
from rulebook.battle.terrain.phenomena.weather import crews, lay_weather, sweep_the_sky

SUPERNOVA = "supernova"

phenomenon(SUPERNOVA)(lay_weather)


@terrain(SUPERNOVA)
class Supernova(Terrain):
    """`strength` is the turn on which its shock wave came."""

    title = SUPERNOVA
    code = "STAR"
    rule = "H31"
    about = (
        "Its shock wave comes once, on a double at the start of a turn. It destroys all fighters"
        " and missiles in flight and may hit each ship. For that turn screens are down and fire is"
        " halved."
    )
    tangible = False
    lost_on = (1,)
    stops_missiles = True

    def label(self, feature: Feature) -> str:
        return (
            f"supernova, which struck on turn {feature.strength}" if feature.strength else SUPERNOVA
        )


@during(StartPhase.SUPERNOVA_STRIKES)
def shock_wave(step: Step) -> None:
    for star in features(step.battle, SUPERNOVA):
        if not star.strength and step.dice.d6() == step.dice.d6():
            star.strength = step.battle.turn
            announce(step, star, "sends its shock wave across the table")
            sweep_the_sky(step, star)
            for ship in crews(step):
                ship.effects |= {BRACED: 0, SHIELDS_DOWN: 0}
                batter(step, star, ship, "braces against {it}", int(step.roll() >= 4))


@NERVE.add(Nerve.SHOCK_WAVE)
def shaken_by_the_wave(scene: Scene, number: int) -> int:
    struck = any(star.strength == scene.turn for star in features(scene, SUPERNOVA))
    return number // 2 if struck else number


@VOLLEY_ROLLED.add(VolleyRolled.BRACED_SHIPS_DO_HALF)
def fire_while_braced(step: Step, ship: Ship, target: Ship, volley: Volley) -> Volley:
    if BRACED in ship.effects:
        _halve(step, ship, [harm for _, harm in volley])
    return volley


@SWEEP_ROLLED.add()
def sweep_while_braced(step: Step, ship: Ship, harm: Harm) -> None:
    if BRACED in ship.effects:
        _halve(step, ship, [harm])


def _halve(step: Step, ship: Ship, harms: list[Harm]) -> None:
    counted = 0

    def half(points: int) -> int:
        """The attack is halved as a whole, and rounded up once."""
        nonlocal counted
        counted += points
        return (counted + 1) // 2 - (counted - points + 1) // 2

    for harm in harms:
        harm.by_depth, harm.hull = [*map(half, harm.by_depth)], half(harm.hull)
        harm.piercing = [*map(half, harm.piercing)]
    step.note(ship, "H1", f"is braced, so its fire does {(counted + 1) // 2} damage")
