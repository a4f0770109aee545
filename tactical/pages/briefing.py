"""How to lay a tabletop battle out: in words, and as the first page of its pack."""

from textwrap import wrap

from msgspec.structs import asdict

from backbone.links import absolute_url
from rulebook.battle.options import BattleOptions
from rulebook.battle.tabletop import SetUp, set_up
from shipyard.sheets.pen import PRINT, Pen, canvas
from tactical.models import Battle
from tactical.services.results import Papers

_WIDTH, _LINE, _RADIUS = 720, 17, 105
_PLACES = {"world": "the world", "giant": "the gas giant", "belt": "the asteroid belt"}


def set_up_in_words(battle: Battle) -> list[str]:
    engagement = battle.engagement
    laid, options = set_up(engagement, battle.dice), engagement.options
    near = f", near {_PLACES[battle.place]}" if battle.place in _PLACES else ""
    distance = f"The fleets start {laid.separation} MU apart"
    if len(laid.zones) > 2:
        distance = f"The fleets start {laid.separation // 2} MU from the centre, evenly spaced"
    table = f"is a square of {laid.table} MU" if laid.table else "floats: it has no edges"
    tie = f"; {engagement.defender} defends, and wins a tie" if engagement.defender else ""
    usual = asdict(BattleOptions())
    extras = [
        name.replace("_", " ") + ("" if value is True else f" {value or 'off'}")
        for name, value in asdict(options).items()
        if value != usual[name] and name not in ("battle_turns", "pace", "table", "movement")
    ]
    return [
        f"Open space{near}, with no terrain. The table {table}.",
        f"{distance}, facing the centre. An MU is an inch, or whatever suits your table.",
        "Each ship starts on or behind its side's line, within 20 MU of the starting point and of"
        " every ship of its side, at any speed up to its thrust. Fighters may start launched.",
        f"Movement is {options.movement}. Optional rules: {', '.join(extras) or 'none'}.",
        f"Fight until one side alone can, until all agree to stop, or for {options.battle_turns}"
        f" turns. Then the side with most points able to fire holds the field{tie}.",
    ]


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
