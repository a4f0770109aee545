"""Phalon technology (D4, D8) and doctrine (A36)."""

from collections.abc import Iterator

from rulebook.files.fields import Choice, Layers, Number
from rulebook.ships.design import Design
from rulebook.ships.looks import Look
from rulebook.ships.parts import BillLine, Inborn, Part, Race, by_mass, catalogue, pct
from rulebook.ships.races import common

MAX_LAYERS = 4


def _structure(design: Design) -> Iterator[BillLine]:
    yield common.hull(design)
    for layer, boxes in enumerate(design.armour, 1):
        yield BillLine(f"shell, layer {layer}", *by_mass(boxes, 2 * layer))
    yield common.main_drive(design)
    yield common.ftl_drive(design)


def _doctrine(design: Design) -> Iterator[str]:
    yield from common.at_most("hull boxes", design.hull, pct(design.mass, 25))
    yield from common.at_least("shell boxes", sum(design.armour), pct(design.mass, 5))
    yield from common.at_most("shell layers", len(design.armour), MAX_LAYERS)
    yield from common.must_carry(design, _SHROUD, _PULSER)


_PULSER = Part(
    "pulser",
    "pulser",
    lambda pulser, _: by_mass(2 + len(pulser.arcs) // 3, 5),
    {"mode": Choice(("L", "M", "C"), "M")},
    lambda _: (1, 3, 6),
    title=lambda pulser: f"mode-{pulser.fields['mode']} pulser",
    family="pulsers",
    is_lightest_gun=lambda _: True,
)
_SHROUD = Part("shroud", "vapour shroud", lambda _, mass: by_mass(pct(mass, 5), 3), defence=True)

PHALON = Race(
    id="phalon",
    name="Phalon",
    parts=catalogue(
        _PULSER,
        Part(
            "plasma_bolt",
            "plasma bolt launcher",
            lambda launcher, _: by_mass(5 * launcher.number("class"), 3),
            {"class": Number(1, 9)},
            lambda _: (3,),
            title=lambda launcher: f"class-{launcher.number('class')} plasma bolt launcher",
            family="plasma bolts",
        ),
        _SHROUD,
        common.FIRE_CONTROL,
        common.ADFC,
        *common.BAYS,
    ),
    structure=_structure,
    keys={"armour": Layers(), "thrust": Number(default=0)},
    fighters=tuple(common.FIGHTER_COSTS),
    rules=(common.tugs_have_ftl,),
    doctrine=Inborn(
        "A36",
        "hull boxes of at most 25 % of the mass; a shell of at least 5 %, "
        f"in up to {MAX_LAYERS} layers; a shroud and a pulser",
        _doctrine,
    ),
    words={"armour": "shell"},
    navy="concord",
    look=Look(
        14,
        "q6-7 12 0q6-7 12 0",
        armour="M0 8-7 1Q-9-8 0-8 9-8 7 1Z",
        hull="M-8-3Q-8-8 0-8 8-8 8-3V8H-8Z",
        accent="#7fe0d2",
        counter="M0-20 6-17 10-9 11 0 9 7 12 13 5 12 0 16-5 12-12 13-9 7-11 0-10-9-6-17Z",
    ),
)
