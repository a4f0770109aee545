"""One of the builder's systems, weapons or pieces of ordnance, as an entry of ours (D24, D26)."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from rulebook.files.fields import BadValue, Choice, Number, shown
from rulebook.ships.design import ARCS, Arc

Item = Mapping[str, Any]
Entry = dict[str, Any]

_LATER = "belongs to a later edition"
_HOLD_RATIOS = {"cargo": Fraction(1), "passenger": Fraction(1, 4), "troop": Fraction(1, 3)}
_FIGHTER_MODS = {"heavy": "heavy", "fast": "fast", "longRange": "long_range"}


def number(item: Item, key: str, default: int | None = None, most: int = 10_000) -> int:
    try:
        return Number(0, most).read(item.get(key, default))
    except BadValue as error:
        raise BadValue(f"{key} {error}") from None


def choice(item: Item, key: str, options: tuple[str, ...], default: str | None = None) -> str:
    try:
        return Choice(options).read(item.get(key, default))
    except BadValue as error:
        raise BadValue(f"{key} {error}") from None


def arcs(item: Item, left: str | None = None, span: int | None = None) -> tuple[Arc, ...]:
    start = ARCS.index(choice(item, "leftArc", ARCS, left))
    return (ARCS + ARCS)[start : start + number(item, "numArcs", span, len(ARCS))]


def _mount(item: Item) -> Entry:
    return {"arcs": list(arcs(item))}


def _battery(item: Item) -> Entry:
    return {"class": item.get("class"), **_mount(item)}


def _cut_to_one_arc(item: Item) -> Entry:
    covered = arcs(item)
    if not 1 <= len(covered) <= 3:
        raise BadValue(f"covers 1 to 3 arcs, not {len(covered)}")
    forward = "F" if "F" in covered else covered[0]
    return {"arcs": [covered[1] if len(covered) == 3 else forward]}


def _needle(item: Item) -> Entry:
    if number(item, "class", 1) > 1:
        raise BadValue(f"above class 1 it {_LATER}")
    return _cut_to_one_arc(item)


def _pulser(item: Item) -> Entry:
    return {"mode": {"long": "L", "short": "C"}.get(str(item.get("range")), "M"), **_mount(item)}


def _screen(item: Item) -> Entry:
    if not (level := number(item, "level", 1)):
        raise BadValue("level must be 1 or more, not 0")
    return {"level": level}


def _magazine(item: Item) -> Entry:
    load = "er_salvos" if item.get("modifier") == "er" else "salvos"
    return {load: item.get("capacity", 2), **_kept(item, "id")}


def _kept(item: Item, key: str) -> Entry:
    return {key: item[key]} if item.get(key) else {}


def _bay(item: Item) -> Entry:
    kind = choice(item, "type", (*_HOLD_RATIOS, "boat", "tender"))
    capacity = number(item, "capacity")
    if kind not in _HOLD_RATIOS:
        return {"type": "tender_bay", "capacity": capacity}
    ratio = item.get("ratio", _HOLD_RATIOS[kind])
    if isinstance(ratio, bool) or not isinstance(ratio, int | float | Fraction) or ratio <= 0:
        raise BadValue(f"ratio must be a number above 0, not {shown(ratio)}")
    # The builder writes a third as 0.3333333333333333.
    return {"kind": kind, "mass": ceil(capacity * Fraction(ratio).limit_denominator(1000))}


class Counterpart(NamedTuple):
    type: str
    fields: Callable[[Item], Entry] = lambda _: {}


COUNTERPARTS = {
    **{name: Counterpart(name) for name in ("pds", "adfc", "hangar", "shroud", "ortillery")},
    "beam": Counterpart("beam", _battery),
    "kgun": Counterpart("kgun", _battery),
    "pbl": Counterpart("plasma_bolt", _battery),
    "pulser": Counterpart("pulser", _pulser),
    "torpedoPulse": Counterpart("pulse_torpedo", _mount),
    "submunition": Counterpart("submunition", _cut_to_one_arc),
    "needle": Counterpart("needle_beam", _needle),
    "mkp": Counterpart("mkp", lambda item: {"arcs": [item.get("arc")]}),
    "salvoLauncher": Counterpart(
        "salvo_launcher", lambda item: {**_mount(item), **_kept(item, "magazine")}
    ),
    "salvo": Counterpart(
        "salvo_rack",
        lambda item: {"arcs": list(arcs(item, "FP", 3)), "er": item.get("modifier") == "er"},
    ),
    "magazine": Counterpart("magazine", _magazine),
    "screen": Counterpart("screen", _screen),
    "bay": Counterpart("hold", _bay),
    "fireControl": Counterpart("fire_control"),
    "scatterGun": Counterpart("scattergun"),
    "spinalNova": Counterpart("nova_cannon"),
    "spinalWave": Counterpart("wave_gun"),
    "reflex": Counterpart("reflex_field"),
    "cloakField": Counterpart("cloak"),
    "mineSweeper": Counterpart("minesweeper"),
    "mineLayer": Counterpart("minelayer", lambda item: {"mines": item.get("capacity", 2)}),
    "sensors": Counterpart(
        "sensors", lambda item: {"grade": "superior" if item.get("advanced") else "enhanced"}
    ),
    "ecm": Counterpart("ecm", lambda item: {"area": item.get("area", False)}),
    "decoy": Counterpart("weasel", lambda item: {"mimics": item.get("type")}),
}


def later_variants(item: Item) -> list[str]:
    """The ways in which a part that we know has been given a later edition's form (D26)."""
    name = item["name"]
    variants = {
        "advanced": name in ("ftl", "fireControl", "adfc", "screen") and item.get("advanced"),
        "area": name == "screen" and item.get("area"),
        "isRack": item.get("isRack"),
        shown(item.get("modifier")): item.get("modifier") not in (None, "", "none", "er"),
    }
    return [f"the {variant} {name} {_LATER}" for variant, used in variants.items() if used]


def fighter_type(group: Item) -> str:
    kind, mods = group.get("type"), group.get("mods") or []
    if not isinstance(mods, list):
        raise BadValue(f"mods must be a list, not {shown(mods)}")
    if not mods and kind in ("standard", "interceptor", "attack", "torpedo"):
        return str(kind)
    if kind == "standard" and len(mods) == 1 and str(mods[0]) in _FIGHTER_MODS:
        return _FIGHTER_MODS[mods[0]]
    modified = f" with {', '.join(map(shown, mods[:9]))}" if mods else ""
    raise BadValue(f"type {shown(kind)}{modified} {_LATER}")
