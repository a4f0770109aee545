"""How each kind of terrain looks. They differ in pattern as well as in colour."""

from collections.abc import Callable

from rulebook.battle.model.features import STILL
from rulebook.battle.model.geometry import CLOCK, along, direction_to, dot, rotated, starboard_of
from rulebook.battle.model.shapes import rectangle
from tactical.pictures.brush import Brush, path

_AIR_DEPTH = {"very thin": 0.15, "thin": 0.25, "standard": 0.4, "dense": 0.6}
_HULL = ((0, 1), (0.35, 0.2), (0.1, 0), (0.5, -0.3), (0.4, -1), (-0.4, -1), (-0.35, 0.2))
_HORNS = (
    (-1, 1),
    (-0.45, 0.2),
    (0.45, 0.2),
    (1, 1),
    (0.8, -0.1),
    (0.3, -1),
    (-0.3, -1),
    (-0.8, -0.1),
)
_SICKLE = ((0, 0.3), (0.6, 1), (1, 0), (0.4, -0.8), (0, -0.4), (-0.4, -0.8), (-1, 0), (-0.6, 1))


def world(brush: Brush) -> None:
    radius, air = brush.shape.radius, brush.feature.air
    if air in _AIR_DEPTH:
        brush.fill(brush.circle(radius + 0.5), _AIR_DEPTH[air], "#8fd8ff")
    brush.fill(brush.circle(radius), 1, "#2f6fb8" if air == "standard" else "")
    for spot in range(5):
        at = along(brush.at, rotated(CLOCK[12], spot / 5), radius * brush.chance.uniform(0.3, 0.6))
        size = radius * brush.chance.uniform(0.16, 0.34)
        if air == "vacuum":
            brush.stroke(brush.circle(size / 1.5, at), radius / 18, 0.7, "#3d4254")
        else:
            brush.fill(brush.rock(size, at), 0.8, "#62b56b" if air == "standard" else "#7d5438")
    brush.stroke(brush.circle(radius), 0.06, 0.8, "#e4ebf8")


def rock(brush: Brush) -> None:
    """It is drawn out to where a ship would be in danger."""
    reach = 1 if brush.shape.radius >= 0.5 else 0.5
    brush.fill(brush.rock(max(0.6, brush.shape.radius * 1.3)))
    brush.stroke(brush.circle(brush.shape.radius + reach), 0.08, 0.7, dash="0.25 0.25")


def _area(brush: Brush, opacity: float, dash: str = "") -> None:
    brush.fill(brush.outline(), opacity)
    brush.stroke(brush.outline(), 0.1, 0.8, dash=dash)


def field(brush: Brush) -> None:
    _area(brush, 0.12)
    brush.fill("".join(brush.rock(brush.chance.uniform(0.2, 0.42), at) for at in brush.scatter(1)))


def cloud(brush: Brush) -> None:
    _area(brush, 0.22, "0.5 0.35")
    brush.fill("".join(brush.circle(0.08, at) for at in brush.scatter(0.55)), 0.9)


def plasma(brush: Brush) -> None:
    _area(brush, 0.35)
    bolt = ((-0.4, 0.3), (0.1, 0.1), (-0.1, -0.1), (0.4, -0.3))
    bolts = (path(along(at, point, 1) for point in bolt) for at in brush.scatter(0.9))
    brush.stroke("".join(bolts), 0.09, colour="#ffe2b8")


def _shards(brush: Brush, spacing: float) -> str:
    ways = ((at, CLOCK[brush.chance.randint(1, 12)]) for at in brush.scatter(spacing))
    return "".join(path((along(at, way, -0.3), along(at, way, 0.3))) for at, way in ways)


def debris(brush: Brush) -> None:
    cloud(brush)
    brush.stroke(_shards(brush, 1.1), 0.2)


def wreckage(brush: Brush) -> None:
    _area(brush, 0.15)
    brush.stroke(_shards(brush, 0.75), 0.22)


def meteors(brush: Brush) -> None:
    _area(brush, 0.12, "" if brush.shape.corners else "0.2 0.4")
    drift = brush.feature.drift
    way, heads = direction_to(STILL, (1, -1) if drift == STILL else drift), [*brush.scatter(1.2)]
    brush.stroke("".join(path((at, along(at, way, -0.8))) for at in heads), 0.08, 0.7)
    brush.fill("".join(brush.circle(0.17, at) for at in heads))


def minefield(brush: Brush) -> None:
    _area(brush, 0.12)
    brush.fill("".join(brush.star(6, 0.17, 0.4, at) for at in brush.scatter(1.1)))


def mine(brush: Brush) -> None:
    brush.fill(brush.star(6, 0.3, 0.75))
    brush.stroke(brush.circle(3), 0.06, 0.5, dash="0.3 0.4")


def torpedoes(brush: Brush) -> None:
    way = direction_to(STILL, brush.feature.drift)
    for place in (-0.7, 0, 0.7):
        at = along(brush.at, starboard_of(way), place)
        brush.stroke(path((along(at, way, -0.6), along(at, way, 0.6))), 0.32)
    if brush.feature.drift == STILL:
        brush.stroke(brush.circle(12), 0.08, 0.5, dash="0.3 0.6")


def hulk(brush: Brush) -> None:
    tilt, size = brush.chance.random(), 0.9 if brush.feature.worth > 25 else 0.6
    brush.fill(brush.glyph((rotated(point, tilt) for point in _HULL), size))


def comet(brush: Brush) -> None:
    brush.fill(brush.circle(1), 0.45)
    brush.fill(brush.rock(0.65), 1, "#ffffff")


def tail(brush: Brush) -> None:
    brush.fill(brush.outline(), 0.3)
    tip, left, right = brush.shape.corners
    ends = (along(left, (right[0] - left[0], right[1] - left[1]), n / 4) for n in range(5))
    brush.stroke("".join(path((tip, end)) for end in ends), 0.05, 0.8)


def rift(brush: Brush) -> None:
    _area(brush, 0.45)
    eye = ((-0.5, 0), (0, 0.16), (0.5, 0), (0, -0.16))
    brush.fill("".join(brush.glyph(eye, 1, at) for at in brush.scatter(1)), 0.9, "#f3dcff")


def vortex(brush: Brush) -> None:
    _area(brush, 0.2)
    for arm in range(3):
        ways = ((n, rotated(CLOCK[12], arm / 3 + n / 24)) for n in range(25))
        spiral = (along(brush.at, way, brush.shape.radius * n / 24) for n, way in ways)
        brush.stroke(path(spiral), 0.14)


def _bands(brush: Brush, bands: list[tuple[float, float, float, str]]) -> None:
    """Stripes along an edge: each one's depth beyond it, width, opacity and colour."""
    down = brush.feature.pointing
    room = brush.reach - dot(brush.at, down)
    for depth, full_width, opacity, colour in bands:
        if (width := min(full_width, room - depth)) > 0:
            band = rectangle(along(brush.at, down, depth + width / 2), down, width, 2 * brush.reach)
            brush.fill(path(band.corners, closed=True), opacity, colour)
    for place in range(-brush.reach, brush.reach + 1, 12):
        tip = along(along(brush.at, starboard_of(down), place), down, -1.5)
        wings = [along(along(tip, down, -1.2), starboard_of(down), side) for side in (-1.2, 1.2)]
        brush.stroke(path((wings[0], tip, wings[1])), 0.2, 0.6)


def giant(brush: Brush) -> None:
    shades = ("#e8c591", "#b9743f", "#dca66b", "#8f5233")
    widths = [brush.chance.uniform(0.8, 2.5) + n / 3 for n in range(22)]
    stripes = [
        (sum(widths[:n]), width, 0.8 * (1 - n / 22), shades[n % 4])
        for n, width in enumerate(widths)
    ]
    _bands(brush, [(-1.0, 1.0, 0.25, shades[0]), *stripes])


def black_hole(brush: Brush) -> None:
    glow = [(-3.0, 3.0, 0.2, "#9b6bff"), (0.0, 0.5, 1.0, "#ffe9c9"), (0.5, 1.0, 0.8, "#ff8a3c")]
    _bands(brush, [(1.5, 60.0, 1.0, "#000000"), *glow])


def sun(brush: Brush) -> None:
    brush.fill(brush.star(12, 2, 3), 0.6)
    brush.fill(brush.circle(1.8))


def twin_suns(brush: Brush) -> None:
    for side, size in ((-1.3, 1.7), (1.6, 1.2)):
        brush.fill(brush.star(12, size * 0.75, size, along(brush.at, CLOCK[3], side)))


def dwarf(brush: Brush) -> None:
    brush.fill(brush.circle(1.8), 0.2)
    brush.fill(brush.circle(0.7))


def pulsar(brush: Brush) -> None:
    brush.fill(brush.glyph(((-0.9, -0.6), (0.9, 0.6), (0.6, 0.9), (-0.6, -0.9)), 3), 0.6)
    brush.fill(brush.circle(0.6), 1, "#ffffff")


def flare(brush: Brush) -> None:
    brush.fill(brush.circle(1.5, along(brush.at, CLOCK[6], 1.2)))
    for size in (0.8, 1.4):
        brush.stroke(brush.circle(size, along(brush.at, CLOCK[12], size - 0.2)), 0.22)


def radiation(brush: Brush) -> None:
    for blade in range(3):
        ways = (rotated(CLOCK[12], blade / 3 + n / 24) for n in range(-2, 3))
        brush.fill(path((brush.at, *(along(brush.at, way, 2.6) for way in ways)), closed=True))


def supernova(brush: Brush) -> None:
    brush.fill(brush.star(8, 0.7, 3))
    brush.stroke(brush.circle(2.2), 0.18)


def belt(brush: Brush) -> None:
    brush.fill("".join(brush.rock(0.9, along(brush.at, CLOCK[hour], 1.6)) for hour in (2, 6, 10)))


MOTIFS: dict[str, tuple[str, Callable[[Brush], None]]] = {
    "world": ("#b08d68", world),
    "moon": ("#a9adba", world),
    "giant": ("#e8c591", giant),
    "belt": ("#c2ab8c", belt),
    "asteroid": ("#c2ab8c", rock),
    "rogue-asteroid": ("#ff9b6b", rock),
    "asteroid-field": ("#c2ab8c", field),
    "asteroid-belt": ("#c2ab8c", field),
    "dust-cloud": ("#7fb2e8", cloud),
    "gas-and-dust-belt": ("#7fb2e8", cloud),
    "plasma-cloud": ("#ff6b4a", plasma),
    "debris-field": ("#aab4c8", debris),
    "battle-debris": ("#d99a6c", debris),
    "wreckage": ("#f2c261", wreckage),
    "hulk": ("#f2c261", hulk),
    "meteor-swarm": ("#d8cfa8", meteors),
    "meteor-shower": ("#ffb454", meteors),
    "derelict-minefield": ("#ff8585", minefield),
    "derelict-mine": ("#ff8585", mine),
    "deadfall-torpedoes": ("#ff8585", torpedoes),
    "comet": ("#b8f5ff", comet),
    "comet-tail": ("#b8f5ff", tail),
    "warp-rift": ("#b657ff", rift),
    "temporal-vortex": ("#4ff0c8", vortex),
    "black-hole": ("#b99bff", black_hole),
    "battlezone": ("#ffe14d", sun),
    "binary-star": ("#ff9a3c", twin_suns),
    "white-dwarf": ("#ffffff", dwarf),
    "neutron-star": ("#8fd8ff", pulsar),
    "solar-flare": ("#ff7b3c", flare),
    "radiation-burst": ("#b6f23c", radiation),
    "supernova": ("#ffd0f0", supernova),
    "alien-raider": ("#c6cfdf", lambda brush: brush.fill(brush.glyph(_SICKLE, 2.4))),
    "warp-beast": ("#e25fd0", lambda brush: brush.fill(brush.glyph(_HORNS, 2.4))),
}
