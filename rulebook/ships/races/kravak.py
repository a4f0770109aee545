"""Kra'Vak technology (D4, D8) and doctrine (A35)."""

from collections.abc import Iterator

from rulebook.files.fields import Number
from rulebook.ships.design import Design, System
from rulebook.ships.looks import Look
from rulebook.ships.parts import (
    BillLine,
    Cost,
    Inborn,
    Part,
    Race,
    by_mass,
    catalogue,
    fixed,
    pct,
)
from rulebook.ships.races import common

MIN_THRUST = 3


def _structure(design: Design) -> Iterator[BillLine]:
    yield common.hull(design)
    yield common.armour(design)
    yield common.main_drive(design, 3, "advanced drive")
    yield common.ftl_drive(design)


def _gun_cost(gun: System, _ship_mass: int) -> Cost:
    size = gun.number("class")
    return by_mass({1: 2, 2: 2 + len(gun.arcs)}.get(size, 3 * size - 4), 4)


def _doctrine(design: Design) -> Iterator[str]:
    yield from common.at_least("hull boxes", design.hull, pct(design.mass, 25))
    yield from common.at_most("armour boxes", sum(design.armour), 0)
    yield from common.at_least("thrust", design.thrust, MIN_THRUST)
    yield from common.must_carry(design, _GUN)
    if any("F" not in gun.arcs for gun in design.fitted("kgun")):
        yield "every K-gun above class 1 must cover arc F"


_GUN = Part(
    "kgun",
    "K-gun",
    _gun_cost,
    {"class": Number(1, 9)},
    lambda gun: {1: (6,), 2: (1, 2)}.get(gun.number("class"), (1,)),
    title=lambda gun: f"class-{gun.number('class')} K-gun",
    family="k-guns",
    is_lightest_gun=lambda gun: gun.number("class") == 1,
)

KRAVAK = Race(
    id="kravak",
    name="Kra'Vak",
    customs="kravak",
    parts=catalogue(
        _GUN,
        Part("mkp", "MKP pack", fixed(1, 4), arc_counts=lambda _: (1,), family="penetrators"),
        Part("scattergun", "scattergun", fixed(1, 5), defence=True),
        common.FIRE_CONTROL,
        *common.BAYS,
    ),
    structure=_structure,
    keys={"armour": Number(default=0), "thrust": Number(default=0)},
    fighters=("standard", "heavy"),
    rules=(common.tugs_have_ftl,),
    doctrine=Inborn(
        "A35",
        f"hull boxes of at least 25 % of the mass; no armour; thrust {MIN_THRUST} or more; "
        "at least one K-gun, and all above class 1 covering arc F",
        _doctrine,
    ),
    drive="advanced_drive",
    navy="redhost",
    look=Look(
        0,
        "h14l5-5v5h5",
        hull="M-8-4-4-8H8V4L4 8H-8Z",
        accent="#ff9a6b",
        counter="M-3-20-2-5 2-5 3-20 7-8 6 1 14 9 12 16 5 10 0 14-5 10-12 16-14 9-6 1-7-8Z",
    ),
)
