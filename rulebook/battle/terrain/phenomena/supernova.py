"""A supernova, and the turn that ships spend braced against it (H31)."""

from rulebook.battle.blasts import SWEEP_ROLLED
from rulebook.battle.kinds import Harm
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.battlezone import phenomenon
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.hazards import BRACED, NERVE, SHIELDS_DOWN, batter
from rulebook.battle.terrain.kinds import Terrain, announce, features, terrain
from rulebook.battle.terrain.phenomena.weather import crews, lay_weather, sweep_the_sky
from rulebook.battle.turn import Phase, Turn, during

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


@during(Phase.START, 30)
def shock_wave(turn: Turn) -> None:
    for star in features(turn.battle, SUPERNOVA):
        if not star.strength and turn.dice.d6() == turn.dice.d6():
            star.strength = turn.battle.turn
            announce(turn, star, "sends its shock wave across the table")
            sweep_the_sky(turn, star)
            for ship in crews(turn):
                ship.effects |= {BRACED: 0, SHIELDS_DOWN: 0}
                batter(turn, star, ship, "braces against {it}", int(turn.roll() >= 4))


@NERVE.add(10)
def shaken_by_the_wave(scene: Scene, number: int) -> int:
    struck = any(star.strength == scene.turn for star in features(scene, SUPERNOVA))
    return number // 2 if struck else number


@VOLLEY_ROLLED.add(5)
def fire_while_braced(turn: Turn, ship: Ship, target: Ship, volley: Volley) -> Volley:
    if BRACED in ship.effects:
        _halve(turn, ship, [harm for _, harm in volley])
    return volley


@SWEEP_ROLLED.add()
def sweep_while_braced(turn: Turn, ship: Ship, harm: Harm) -> None:
    if BRACED in ship.effects:
        _halve(turn, ship, [harm])


def _halve(turn: Turn, ship: Ship, harms: list[Harm]) -> None:
    counted = 0

    def half(points: int) -> int:
        """The attack is halved as a whole, and rounded up once."""
        nonlocal counted
        counted += points
        return (counted + 1) // 2 - (counted - points + 1) // 2

    for harm in harms:
        harm.by_depth, harm.hull = [*map(half, harm.by_depth)], half(harm.hull)
        harm.piercing = [*map(half, harm.piercing)]
    turn.note(ship, "H1", f"is braced, so its fire does {(counted + 1) // 2} damage")
