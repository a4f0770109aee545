"""Splaarg technology (Z1): the amended figures, and the original ones as an edition."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec.structs import replace as altered

from rulebook.files.fields import Choice, Number
from rulebook.ships.design import ARCS, Design
from rulebook.ships.looks import Look
from rulebook.ships.parts import BillLine, Part, Race, by_mass, catalogue, fixed
from rulebook.ships.races import common
from rulebook.ships.races.human import HUMAN, one_screen, streamlining

MAX_THRUST = 8
_AS_HUMAN = ("pds", "screen", "fire_control", "adfc", "hold", "ecm", "cloak", "reflex_field")

# The name, then the amended mass and points, then the original.
_WEAPONS = {
    "acid_cloud": ("acid cloud", (1, 3), (2, 6)),
    "alkaline_cloud": ("alkaline cloud", (1, 4), (2, 8)),
    "electro_leeches": ("electro-leech swarm", (6, 18), (7, 17)),
    "nova_disc": ("nova disc", (15, 60), (12, 50)),
    "electromagnomine": ("electromagnomine", (4, 10), (4, 10)),
    "infraball": ("infraball", (6, 18), (5, 20)),
}
_ROCKET = Part(
    "retro_rocket",
    "retro rocket",
    lambda rocket, _: by_mass(rocket.number("mass"), 2),
    {"mass": Number(1)},
    title=lambda rocket: f"mass-{rocket.number('mass')} retro rocket",
    family="exotics",
)


def _structure(design: Design) -> Iterator[BillLine]:
    yield common.hull(design)
    yield common.armour(design)
    drive = common.main_drive(design, 4, "spin drive")
    if design.edition == "original":
        halves = 1 if design.mass < 50 else 2 if design.mass < 100 else 4
        drive = drive._replace(points=(design.thrust * design.mass * halves + 1) // 2)
    yield drive
    yield common.ftl_drive(design)
    yield from streamlining(design)


def _parts(*, original: bool) -> dict[str, Part]:
    beam, paid_arcs = HUMAN.parts["beam"], ARCS[: 2 if original else 3]
    return catalogue(
        replace(
            beam,
            cost=lambda system, mass: beam.cost(altered(system, arcs=paid_arcs), mass),
            arc_counts=lambda _: (6,),
        ),
        replace(HUMAN.parts["nova_cannon"], optional=False),
        *(
            Part(key, name, fixed(*(first if original else amended)), family="exotics")
            for key, (name, amended, first) in _WEAPONS.items()
        ),
        replace(_ROCKET, cost=fixed(3, 6), fields={}, title=None) if original else _ROCKET,
        *(HUMAN.parts[key] for key in _AS_HUMAN),
    )


_AMENDED = Race(
    id="splaarg",
    name="Splaarg",
    parts=_parts(original=False),
    structure=_structure,
    keys={
        **HUMAN.keys,
        "thrust": Number(0, MAX_THRUST, 0),
        "splaarg_rules": Choice(("amended", "original"), "amended"),
    },
    fighters=(),
    rules=(one_screen,),
    drive="spin_drive",
    navy="splaarg",
    look=Look(
        18,
        "h6q6-8 12 0q-6 5-12 0m12 0h6",
        armour="M-8 0Q0-9 8 0 0 9-8 0Z",
        hull="M0-8a8 8 0 1 1 0 16a8 8 0 1 1 0-16Z",
        accent="#b6f23c",
    ),
)
SPLAARG = replace(_AMENDED, editions={"original": replace(_AMENDED, parts=_parts(original=True))})
