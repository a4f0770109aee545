"""The campaign's limits on the designs that players submit (C23).

They are apart from construction (D18): a ship that breaks them still has a price.
"""

from collections.abc import Iterator, Sequence

from rulebook.ships.classes import WARSHIP_CLASSES, class_of
from rulebook.ships.design import Design
from rulebook.ships.pricing import npv
from rulebook.ships.races import RACES, fitted_parts, thrust_rating

MAX_DESIGNS = 12
FIRE_CONTROLS = {"escort": 1, "cruiser": 2}
WOMBS = {"BDN": 1, "SDN": 1, "CVE": 2, "CVL": 3, "CVA": 4}
POINT_DEFENCE = {"escort": 2, "cruiser": 4, "capital": 6}


def navy_breaches(designs: Sequence[Design]) -> list[str]:
    """Every rule that a faction's designs break, singly or together, and what would mend it."""
    warships = [design for design in designs if class_of(design) in WARSHIP_CLASSES]
    singly = [breach for design in warships for breach in design_breaches(design)]
    together = (*_one_a_class(warships), *_thrust_ladder(warships))
    return singly + [f"{breach} (C23)" for breach in together]


def breaches_added(navy: Sequence[Design], designs: Sequence[Design]) -> list[str]:
    """Those that come of adding the designs. A ruling or a prize may have left the navy others."""
    before = set(navy_breaches(navy))
    return [breach for breach in navy_breaches([*navy, *designs]) if breach not in before]


def design_breaches(design: Design) -> list[str]:
    """The rules that one design breaks alone. Civilians, bases and motherships have none."""
    if class_of(design) not in WARSHIP_CLASSES:
        return []
    return [f"{design.name}: {breach} (C23)" for breach in (*_points(design), *_counts(design))]


def _points(design: Design) -> Iterator[str]:
    code, points = class_of(design), npv(design)
    least, most = WARSHIP_CLASSES[code].least, WARSHIP_CLASSES[code].most
    if not least <= points <= most:
        mend = f"add {least - points}" if points < least else f"save {points - most}"
        yield f"class {code} costs {least} to {most} points, and it costs {points}: {mend}"


def _counts(design: Design) -> Iterator[str]:
    code = class_of(design)
    group = WARSHIP_CLASSES[code].group
    point_defence = sum(system.count for system, part in fitted_parts(design) if part.point_defence)
    fire_controls = sum(system.count for system, part in fitted_parts(design) if part.fire_control)
    limits = [
        ("fighter bays", len(design.fitted("hangar")), WARSHIP_CLASSES[code].bays),
        ("drone wombs", len(design.fitted("drone_womb")), WOMBS.get(code, 0)),
        ("fire controls", fire_controls, FIRE_CONTROLS.get(group)),
        ("point-defence systems", point_defence, POINT_DEFENCE[group]),
    ]
    beams = [beam.number("class") for beam in design.fitted("beam")]
    for beam_class, most in RACES[design.race].battery_limits.items():
        limits.append((f"class-{beam_class} beams", beams.count(beam_class), most))
    for what, fitted, limit in limits:
        if limit is not None and fitted > limit:
            yield (
                f"the limit on {what} for class {code} is {limit}, and it has {fitted}: "
                f"remove {fitted - limit}{_as_a_carrier(design) if what == 'fighter bays' else ''}"
            )


def _as_a_carrier(design: Design) -> str:
    """Points alone never make a ship a carrier (C12), so its designer has to say so."""
    bays, points = len(design.fitted("hangar")), npv(design)
    for code, other in WARSHIP_CLASSES.items():
        if design.role == "warship" and bays <= other.bays and other.least <= points <= other.most:
            return f", or make its class {code}"
    return ""


def _one_a_class(warships: Sequence[Design]) -> Iterator[str]:
    if (excess := len(warships) - MAX_DESIGNS) > 0:
        yield f"{len(warships)} warship designs, and the limit is {MAX_DESIGNS}: drop {excess}"
    for code in WARSHIP_CLASSES:
        names = [design.name for design in warships if class_of(design) == code]
        if len(names) > 1:
            yield f"{', '.join(names)}: class {code} may have one design: drop {len(names) - 1}"


def _thrust_ladder(warships: Sequence[Design]) -> Iterator[str]:
    for design in warships:
        heavier = [other for other in warships if other.mass > design.mass]
        fastest = max(heavier, key=thrust_rating, default=design)
        if (wanted := thrust_rating(fastest)) > (thrust := thrust_rating(design)):
            yield (
                f"{design.name}: thrust {thrust} is less than that of the heavier "
                f"{fastest.name}: raise it to {wanted}"
            )
