"""Human technology (D4, D8, D9, D12)."""

from collections.abc import Iterator

from rulebook.files.fields import Choice, Flag, Name, Number
from rulebook.ships.design import Design, System
from rulebook.ships.parts import (
    BillLine,
    Cost,
    Part,
    Race,
    by_mass,
    catalogue,
    fixed,
    pct,
)
from rulebook.ships.races import common

STREAMLINING_PERCENT = {"partial": 10, "full": 20}


def _structure(design: Design) -> Iterator[BillLine]:
    yield common.hull(design)
    yield common.armour(design)
    yield common.main_drive(design)
    yield common.ftl_drive(design)
    yield from streamlining(design)


def streamlining(design: Design) -> Iterator[BillLine]:
    if percent := STREAMLINING_PERCENT.get(design.streamlining):
        cost = by_mass(pct(design.mass, percent), 2)
        yield BillLine(f"{design.streamlining} streamlining", *cost)


def _beam_arcs(beam: System) -> tuple[int, ...]:
    return {1: (6,), 2: (3, 6)}.get(beam.number("class"), (1, 2, 3, 4, 5, 6))


def _beam_cost(beam: System, _ship_mass: int) -> Cost:
    beam_class, arcs = beam.number("class"), len(beam.arcs)
    if beam_class == 1:
        return by_mass(1, 3)
    if beam_class == 2:
        return by_mass(3 if arcs == 6 else 2, 3)
    one_arc = 1 << (beam_class - 1)
    return by_mass(one_arc + one_arc // 4 * (arcs - 1), 3)


def _screen_cost(screen: System, ship_mass: int) -> Cost:
    generator = max(3, pct(ship_mass, 5))
    working = generator if screen.number("level") == 1 else max(6, pct(ship_mass, 10))
    return by_mass(working + generator * screen.number("backups"), 3)


def _screen_title(screen: System) -> str:
    backups = screen.number("backups")
    spare = f" with {backups} backup{'s' if backups > 1 else ''}" if backups else ""
    return f"level-{screen.number('level')} screen{spare}"


def _magazine_title(magazine: System) -> str:
    loads = {"standard": magazine.number("salvos"), "ER": magazine.number("er_salvos")}
    return f"magazine ({', '.join(f'{count} {kind}' for kind, count in loads.items() if count)})"


def _missile_title(missile: System) -> str:
    kinds = {"emp": "heavy EMP missile", "needle": "heavy needle missile"}
    return kinds.get(str(missile.fields.get("warhead")), "heavy missile")


def one_screen(design: Design) -> Iterator[str]:
    screens = design.fitted("screen")
    if len(screens) > 1:
        yield "a ship has one screen entry, of count 1; for more, use level and backups (D12)"
    if any(screen.number("backups") and screen.number("level") < 2 for screen in screens):
        yield "screen backups need level = 2 (D12)"


_WEAPONS = (
    Part(
        "beam",
        "beam",
        _beam_cost,
        {"class": Number(1, 9)},
        _beam_arcs,
        title=lambda beam: f"class-{beam.number('class')} beam",
        family="beams",
        is_lightest_gun=lambda beam: beam.number("class") == 1,
    ),
    Part(
        "pulse_torpedo",
        "pulse torpedo",
        lambda tube, _: by_mass(3 + len(tube.arcs), 3),
        arc_counts=lambda _: (1, 2, 3),
        family="torpedoes",
    ),
    Part("needle_beam", "needle beam", fixed(2, 6), arc_counts=lambda _: (1,), family="needles"),
    Part(
        "submunition",
        "submunition pack",
        fixed(1, 3),
        arc_counts=lambda _: (1,),
        family="submunitions",
    ),
    Part(
        "salvo_launcher",
        "salvo launcher",
        fixed(3, 9),
        {"magazine": Name("", numbers=True)},
        lambda _: (3,),
        family="missiles",
    ),
    Part(
        "magazine",
        "magazine",
        lambda loads, _: by_mass(2 * loads.number("salvos") + 3 * loads.number("er_salvos"), 3),
        {"salvos": Number(default=0), "er_salvos": Number(default=0), "id": Name("", numbers=True)},
        title=_magazine_title,
        family="missiles",
    ),
    Part(
        "salvo_rack",
        "salvo rack",
        lambda rack, _: by_mass(5 if rack.fields.get("er") else 4, 3),
        {"er": Flag()},
        lambda _: (3,),
        title=lambda rack: "ER salvo rack" if rack.fields.get("er") else "salvo rack",
        family="missiles",
    ),
)

_DEFENCES = (
    Part("pds", "PDS", fixed(1, 3), point_defence=True),
    Part(
        "screen",
        "screen",
        _screen_cost,
        {"level": Number(1, 2), "backups": Number(default=0)},
        title=_screen_title,
        defence=True,
    ),
)

_OPTIONAL = (
    Part("nova_cannon", "nova cannon", fixed(20, 60), family="spinal", optional=True),
    Part("wave_gun", "wave gun", fixed(12, 36), family="spinal", optional=True),
    Part(
        "mt_missile",
        "heavy missile",
        fixed(2, 6),
        {"warhead": Choice(("normal", "emp", "needle"), "normal")},
        title=_missile_title,
        family="missiles",
        optional=True,
    ),
    Part(
        "minelayer",
        "minelayer",
        lambda layer, _: Cost(2 + layer.number("mines"), 6 + 2 * layer.number("mines")),
        {"mines": Number()},
        family="mines",
        optional=True,
    ),
    Part("minesweeper", "minesweeper", fixed(5, 15), optional=True),
    Part("ortillery", "ortillery", fixed(3, 9), optional=True),
    Part("cloak", "cloak", lambda _, mass: by_mass(max(2, pct(mass, 10)), 10), optional=True),
    Part(
        "reflex_field",
        "reflex field",
        lambda _, mass: by_mass(max(10, pct(mass, 10)), 6),
        optional=True,
    ),
    Part(
        "sensors",
        "sensors",
        lambda sensors, _: by_mass(4 if sensors.fields["grade"] == "superior" else 2, 4),
        {"grade": Choice(("enhanced", "superior"))},
        title=lambda sensors: f"{sensors.fields['grade']} sensors",
        optional=True,
    ),
    Part(
        "ecm",
        "ECM",
        lambda ecm, _: by_mass(6 if ecm.fields.get("area") else 4, 4),
        {"area": Flag()},
        title=lambda ecm: "area ECM" if ecm.fields.get("area") else "ECM",
        optional=True,
    ),
    Part(
        "weasel",
        "weasel emitter",
        lambda weasel, _: by_mass(4 if weasel.fields["mimics"] == "capital" else 2, 4),
        {"mimics": Choice(("cruiser", "capital"))},
        title=lambda weasel: f"{weasel.fields['mimics']} weasel emitter",
        optional=True,
    ),
)

HUMAN = Race(
    id="human",
    name="Human",
    parts=catalogue(
        *_WEAPONS,
        *_DEFENCES,
        common.FIRE_CONTROL,
        common.ADFC,
        *common.BAYS,
        *_OPTIONAL,
    ),
    structure=_structure,
    keys={
        "armour": Number(default=0),
        "thrust": Number(default=0),
        "streamlining": Choice(("none", *STREAMLINING_PERCENT), "none"),
    },
    fighters=tuple(common.FIGHTER_COSTS),
    rules=(one_screen, common.tugs_have_ftl),
    battery_limits={2: 5, 1: 4},
    navy="aldermark",
)
