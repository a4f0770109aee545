"""What a printed sheet adds for play with dice and a pencil: ranges, tallies and an order grid."""

from textwrap import wrap

from backbone.svg import Pen
from rulebook.battle.views.display import ShipDisplay

TURNS = 10
_ROW = 21
_HEADS = 40
_MAX_TICKS = 40


def draw_tables(pen: Pen, ship: ShipDisplay, width: float) -> float:
    """Returns the height used."""
    pen.line(f"M0 2H{width}", pen.palette.rule, 1)
    y = 5.0
    for entry in (*_ranges(ship), *_tallies(ship)):
        for number, line in enumerate(wrap(entry, 68)):
            pen.write(line, 10 if number else 0, y + 9, 9, pen.palette.ink)
            y += 12
    return y + 4 + _order_grid(pen.at(0, y + 4), width) + 6


def _ranges(ship: ShipDisplay) -> list[str]:
    weapons = {system.label: system for system in ship.systems if system.bands}
    return [
        f"{label[0].upper()}{label[1:]}{', power a die' * (system.type == 'stinger')}: "
        + " · ".join(f"{band.reach}″\xa0{band.effect}" for band in system.bands)
        for label, system in weapons.items()
    ]


def _tallies(ship: ShipDisplay) -> list[str]:
    stores = [s for s in ship.systems if s.type in ("magazine", "minelayer") and s.ammunition]
    lines = [f"{s.name}: {'○' * min(s.ammunition or 0, _MAX_TICKS)}" for s in stores]
    lines += [s.label.capitalize() for s in ship.systems if s.type in ("hold", "tender_bay", "tug")]
    if groups := [group for group in ship.groups if group.strength]:
        lines.append("Endurance: " + "  ".join(f"{group.id[-1]}\xa0____" for group in groups))
    rows = ("6", "5+", "4+")[: len(ship.hull) - 1]
    return (
        [*lines, f"As each hull row ends, systems fail on {', then '.join(rows)}."]
        if rows
        else lines
    )


def _order_grid(pen: Pen, width: float) -> float:
    ink, cell = pen.palette.ink, (width - _HEADS) / TURNS
    tops = (0, 13, 13 + _ROW, 13 + 2 * _ROW)
    for top in tops:
        pen.line(f"M0 {top}H{width}", ink, 0.6)
    for x in (0, *(_HEADS + cell * turn for turn in range(TURNS + 1))):
        pen.line(f"M{x:.1f} 0V{tops[-1]}", ink, 0.6)
    for head, y in (("Turn", 10), ("Order", 27), ("Speed", 48)):
        pen.write(head, 4, y, 9, ink)
    for turn in range(TURNS):
        pen.write(str(turn + 1), _HEADS + cell * (turn + 0.5), 10, 9, ink, "middle")
    return tops[-1]
