"""What a star throws at the whole table: flares, radiation and a supernova (H9, H10, H20, H31)."""

from rulebook.battle.damage import knock_out
from rulebook.battle.effects import effect
from rulebook.battle.events import SystemLost
from rulebook.battle.gunnery import FIRE_CONTROL, own_screen
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.pieces import Fitting, Known, Ship
from rulebook.battle.state import Scene
from rulebook.battle.systems.fire_control import ADFC
from rulebook.battle.systems.sensors import SENSORS
from rulebook.battle.terrain.battlezone import BURST, FLARE, Site, phenomenon
from rulebook.battle.terrain.features import Feature
from rulebook.battle.terrain.hazards import BRACED, DAZZLED, NERVE, SHIELDS_DOWN, batter, crew_test
from rulebook.battle.terrain.kinds import Terrain, acted, announce, features, remove, terrain
from rulebook.battle.terrain.phenomena.strays import catch_strays
from rulebook.battle.terrain.phenomena.suns import HOLE
from rulebook.battle.terrain.small_craft import catch_small_craft
from rulebook.battle.turn import Phase, Turn, during

NEUTRON_STAR, SUPERNOVA = "neutron-star", "supernova"
IRRADIATED = effect(
    "irradiated",
    "is reeling from radiation",
    *("launch fighters", "scramble", "launch ordnance", "split fire"),
    one_turn=True,
)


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


@phenomenon(FLARE)
@phenomenon(BURST)
@phenomenon(NEUTRON_STAR)
@phenomenon(SUPERNOVA)
def lay_weather(site: Site) -> None:
    site.add(site.origin)


def _sweep_the_sky(turn: Turn, feature: Feature) -> None:
    catch_small_craft(turn, feature, lambda piece: True)
    catch_strays(turn, feature)


def _crews(turn: Turn) -> list[Ship]:
    return [ship for ship in turn.battle.active_ships() if not ship.neutral]


@during(Phase.START, 30)
def shock_wave(turn: Turn) -> None:
    for star in features(turn.battle, SUPERNOVA):
        if not star.strength and turn.dice.d6() == turn.dice.d6():
            star.strength = turn.battle.turn
            announce(turn, star, "sends its shock wave across the table")
            _sweep_the_sky(turn, star)
            for ship in _crews(turn):
                ship.effects |= {BRACED: 0, SHIELDS_DOWN: 0}
                batter(turn, star, ship, "braces against {it}", int(turn.roll() >= 4))


@NERVE.add(10)
def shaken_by_the_wave(scene: Scene, number: int) -> int:
    struck = any(star.strength == scene.turn for star in features(scene, SUPERNOVA))
    return number // 2 if struck else number


@VOLLEY_ROLLED.add(5)
def fire_while_braced(turn: Turn, ship: Ship, target: Ship, volley: Volley) -> Volley:
    if BRACED not in ship.effects:
        return volley
    counted = 0

    def half(points: int) -> int:
        """The volley is halved as a whole, and rounded up once."""
        nonlocal counted
        counted += points
        return (counted + 1) // 2 - (counted - points + 1) // 2

    for _, harm in volley:
        harm.by_depth, harm.hull = [*map(half, harm.by_depth)], half(harm.hull)
        harm.piercing = [*map(half, harm.piercing)]
    turn.note(ship, "H1", f"is braced, so its fire does {(counted + 1) // 2} damage")
    return volley


@during(Phase.START, 40)
def flare(turn: Turn) -> None:
    flares = [] if features(turn.battle, HOLE) else features(turn.battle, FLARE)
    if 6 not in [turn.dice.d6() for _ in flares]:
        return
    announce(turn, flares[0], "erupts")
    _sweep_the_sky(turn, flares[0])
    for ship in _crews(turn):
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


@during(Phase.START, 50)
def radiation(turn: Turn) -> None:
    stars, bursts = features(turn.battle, NEUTRON_STAR), features(turn.battle, BURST)
    for each in (*stars, *bursts):
        each.strength = 0
    if not (stars or any(face >= 5 for face in [turn.dice.d6() for _ in bursts])):
        return
    source = (stars or bursts)[0]
    source.strength = turn.roll()
    announce(turn, source, f"makes crew tests {source.strength} harder this turn")
    for ship in _crews(turn):
        if crew_test(turn):
            acted(turn, source, ship, "weathers {it}")
        else:
            ship.effects[IRRADIATED] = 0
            acted(turn, source, ship, "reels from {it}: no launches, and one fire control")


@NERVE.add(20)
def sickened(scene: Scene, number: int) -> int:
    return number - sum(source.strength for source in features(scene, NEUTRON_STAR, BURST))
