"""Radiation bursts, and the neutron star that sends one every turn (H10, H20)."""

from rulebook.battle.engine.effects import effect
from rulebook.battle.engine.step import Step, during
from rulebook.battle.engine.terrain import Terrain, acted, announce, features, terrain
from rulebook.battle.model.state import Scene
from rulebook.battle.sequence import StartPhase
from rulebook.battle.terrain.battlezone import BURST, phenomenon
from rulebook.battle.terrain.hazards import NERVE, Nerve, crew_test
from rulebook.battle.terrain.phenomena.weather import crews, lay_weather

NEUTRON_STAR = "neutron-star"
IRRADIATED = effect(
    "irradiated",
    "is reeling from radiation",
    *("launch fighters", "scramble", "launch ordnance", "split fire"),
    one_turn=True,
)

phenomenon(BURST)(lay_weather)
phenomenon(NEUTRON_STAR)(lay_weather)


@terrain(BURST)
class RadiationBurst(Terrain):
    """`strength` is what it takes off this turn's crew tests."""

    title = "radiation burst"
    code = "RAD"
    rule = "H10"
    about = (
        "On a 5 or 6 at the start of a turn, crew tests are d6 harder. A ship that fails one then"
        " launches nothing that turn, and uses only one fire control."
    )
    tangible = False


@terrain(NEUTRON_STAR)
class NeutronStar(RadiationBurst):
    title = "neutron star"
    code = "STAR"
    rule = "H20"
    about = RadiationBurst.about.replace("On a 5 or 6 at the start of a turn", "Every turn")


@during(StartPhase.RADIATION_FADES)
def fade(step: Step) -> None:
    """Before anything drifts into a ship, and has it take a crew test."""
    for source in features(step.battle, NEUTRON_STAR, BURST):
        source.strength = 0


@during(StartPhase.RADIATION_STRIKES)
def radiation(step: Step) -> None:
    stars, bursts = features(step.battle, NEUTRON_STAR), features(step.battle, BURST)
    if not (stars or any(face >= 5 for face in [step.dice.d6() for _ in bursts])):
        return
    source = (stars or bursts)[0]
    source.strength = step.roll()
    announce(step, source, f"makes crew tests {source.strength} harder this turn")
    for ship in crews(step):
        if crew_test(step):
            acted(step, source, ship, "weathers {it}")
        else:
            ship.effects[IRRADIATED] = 0
            acted(step, source, ship, "reels from {it}: no launches, and one fire control")


@NERVE.add(Nerve.RADIATION)
def sickened(scene: Scene, number: int) -> int:
    return number - sum(source.strength for source in features(scene, NEUTRON_STAR, BURST))
