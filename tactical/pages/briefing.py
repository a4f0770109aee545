"""How to lay a tabletop battle out: in words, and as the first page of its pack."""

from math import ceil
from textwrap import wrap

from msgspec.structs import asdict

from backbone.links import absolute_url
from backbone.svg import PRINT, Pen, canvas
from rulebook.battle.model.geometry import shown
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.tabletop.set_up import SetUp, set_up
from rulebook.battle.terrain.legend import legend_lines
from tactical.models import Battle
from tactical.pictures.terrain import draw_terrain
from tactical.services.results import Papers

_WIDTH, _LINE, _RADIUS = 720, 17, 105
_LINES_A_PAGE = 14
_PLACES = {
    "space": "in open space",
    "world": "at a world",
    "giant": "at a gas giant",
    "belt": "in an asteroid belt",
}


def set_up_in_words(battle: Battle) -> list[str]:
    engagement = battle.engagement
    laid, options = set_up(engagement, battle.dice), engagement.options
    distance = f"The fleets start {laid.separation} MU apart"
    if len(laid.zones) > 2:
        distance = f"The fleets start {laid.separation // 2} MU from the centre, evenly spaced"
    table = f"is a square of {laid.table} MU" if laid.table else "floats: it has no edges"
    if engagement.place == "giant":
        table = f"is a strip {laid.table} MU wide, with no ends"
    tie = f"; {engagement.defender} defends, and wins a tie" if engagement.defender else ""
    usual = asdict(BattleOptions())
    extras = [
        name.replace("_", " ") + ("" if value is True else f" {value or 'off'}")
        for name, value in asdict(options).items()
        if value != usual[name] and name not in ("battle_turns", "pace", "table", "movement")
    ]
    return [
        f"The battle is {_PLACES[engagement.place]}. The table {table}.",
        f"{distance}, facing the centre. An MU is an inch, or whatever suits your table.",
        "Each ship starts on or behind its side's line, within 20 MU of the starting point and of"
        " every ship of its side, at any speed up to its thrust. Fighters may start launched."
        + f" {engagement.defender} starts within 10 MU of the world instead."
        * engagement.ground.close,
        f"Movement is {options.movement}. Optional rules: {', '.join(extras) or 'none'}.",
        f"Fight until one side alone can, until all agree to stop, or for {options.battle_turns}"
        f" turns. Then the side with most points able to fire holds the field{tie}.",
    ]


def terrain_in_words(laid: SetUp) -> list[str]:
    if not laid.terrain:
        return []
    return [
        "Points are x, y in MU from the table's centre. Course 12 is towards greater y.",
        *legend_lines(laid.terrain, with_rules=True),
        *(f"{ship} starts at {shown(at)}." for ship, at in laid.stations.items()),
    ]


def terrain_pages(laid: SetUp) -> list[Pen]:
    """A plan to scale with a 12 MU grid, and then each feature's place and rule."""
    if not laid.terrain:
        return []
    plan = canvas("The terrain", PRINT)
    plan.write("The terrain", 0, 28, 26, PRINT.ink)
    plan.write("Squares are 12 MU", _WIDTH, 28, 13, PRINT.ink, "end")
    reach = 12 * ceil((max(laid.table or 0, laid.separation + 40) / 2 + 10) / 12)
    table = plan.at(_WIDTH / 2, 50 + _WIDTH / 2, _WIDTH / 2 / reach)
    for line in range(-reach, reach + 1, 12):
        table.line(
            f"M{line} {-reach}V{reach}M{-reach} {line}H{reach}", PRINT.rule, 0.1 if line else 0.3
        )
    draw_terrain(table, laid.terrain, reach / 36, reach)
    places = {tag: zone.centre for tag, zone in laid.zones.items()} | laid.stations
    for name, (x, y) in places.items():
        table.line(f"M{x - 1} {-y - 1}l2 2m0 -2l-2 2", PRINT.ink, 0.3)
        table.write(name, x + 1.5, -y + 0.7, reach / 28, PRINT.ink)
    pages, lines = [plan.sized(_WIDTH, _WIDTH + 50)], terrain_in_words(laid)
    for first in range(0, len(lines), _LINES_A_PAGE):
        page = canvas("The terrain in words", PRINT)
        pages.append(
            page.sized(_WIDTH, _paragraphs(page, lines[first : first + _LINES_A_PAGE], 20))
        )
    return pages


def cover(battle: Battle, papers: Papers) -> Pen:
    pen = canvas(battle.title, PRINT)
    pen.write(battle.title, 0, 28, 26, PRINT.ink)
    y = _paragraphs(pen, set_up_in_words(battle), 60)
    _plan(pen.at(_WIDTH / 2, y + _RADIUS + 25), papers.set_up)
    y += 2 * _RADIUS + 80
    rosters = [
        f"{force.tag}: "
        + f"(at peace with {', '.join(force.allies)}) " * bool(force.allies)
        + ", ".join(f"{ship.id} {ship.name}" for ship in force.ships)
        for force in battle.engagement.forces
    ]
    afterwards = [
        "Afterwards one side enters the result: who holds the field, and each ship's fate, damage,"
        " fighters and ammunition. Keep the marked sheets until the others have confirmed it.",
        absolute_url(battle.get_absolute_url()),
    ]
    return pen.sized(_WIDTH, _paragraphs(pen, [*rosters, *afterwards], y))


def _paragraphs(pen: Pen, paragraphs: list[str], y: float) -> float:
    for paragraph in paragraphs:
        for line in wrap(paragraph, 96, break_on_hyphens=False):
            pen.write(line, 0, y, 13, PRINT.ink)
            y += _LINE
        y += _LINE / 2
    return y


def _plan(pen: Pen, laid: SetUp) -> None:
    """Each side's line and its way in, around the centre. The page's y runs downwards."""
    pen.add("circle", r=3, fill=PRINT.ink)
    for tag, zone in laid.zones.items():
        dx, dy = zone.inward[0], -zone.inward[1]
        x, y = -dx * _RADIUS, -dy * _RADIUS
        pen.line(f"M{x:.1f} {y:.1f}L0 0", PRINT.rule, 1)
        pen.line(f"M{x - dy * 55:.1f} {y + dx * 55:.1f}l{dy * 110:.1f} {-dx * 110:.1f}", PRINT.ink)
        nose = f"L{x + dx * 18:.1f} {y + dy * 18:.1f}L{x + dy * 7:.1f} {y - dx * 7:.1f}Z"
        pen.line(f"M{x - dy * 7:.1f} {y + dx * 7:.1f}{nose}", PRINT.ink, fill=PRINT.ink)
        words = f"{tag}, course {zone.facing}"
        pen.write(words, x - dx * 70, y - dy * 16 + 4, 13, PRINT.ink, "middle")
        pen.write(f"{laid.separation // 2} MU", x / 2 + 6, y / 2 + 4, 12, PRINT.ink)
