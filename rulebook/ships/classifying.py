"""The class of a ship that comes from elsewhere: by its file's words, its bays and its points."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rulebook.ships.classes import CLASS_NAMES, WARSHIP_CLASSES, class_for_points, class_of
from rulebook.ships.design import Design, Role
from rulebook.ships.pricing import npv

_CARRIERS = ("CVE", "CVL", "CVA")
_DREADNOUGHTS = ("BDN", "SDN")
# The first that matches wins. Where words leave a choice, the ship's points make it.
_WORDS: dict[str, tuple[str, ...]] = {
    r"escort (\w+ )?carrier": ("CVE",),
    r"light (\w+ )?carrier": ("CVL",),
    r"(attack|assault|heavy|fleet|super) ?carrier": ("CVA",),
    r"carrier": _CARRIERS,
    r"super ?dreadn[oa]ught": ("SDN",),
    r"battle ?dreadn[oa]ught": ("BDN",),
    r"dreadn[oa]ught": _DREADNOUGHTS,
    r"battle ?ship": ("BB",),
    r"battle ?cruiser": ("BC",),
    r"heavy (\w+ )?cruiser": ("CH",),
    r"escort (\w+ )?cruiser": ("CE",),
    r"light (\w+ )?cruiser": ("CL",),
    r"cruiser": ("CL", "CE", "CH"),
    r"(heavy|super) ?(\w+ )?destroyer": ("DDH",),
    r"destroyer": ("DD",),
    r"frigate": ("FF",),
    r"corvette": ("CT",),
    r"scout ?(ship)?|courier": ("SC",),
    r"(fleet )?auxiliary|fleet (tender|oiler|tanker)": ("AOE",),
    r"mother ?ship": ("MS",),
    r"(star ?)?base|station": ("BASE",),
    r"merchant|freighter|trader|(star)?liner|transport|tanker|civilian": ("MER",),
}
_ROLES: dict[str, Role] = {"AOE": "merchant", "MER": "merchant", "BASE": "base", "MS": "mothership"}


def classes_in_words(words: str) -> tuple[str, ...]:
    """The keys of CLASS_NAMES that a code, or words such as "Light Carrier", may mean."""
    if (code := words.strip().upper()) in CLASS_NAMES:
        return (code,)
    plain = " ".join(re.findall(r"[a-z]+", words.lower()))
    return next((codes for each, codes in _WORDS.items() if re.search(rf"\b({each})\b", plain)), ())


def reclassed(design: Design, code: str) -> Design:
    """With the class and role of that key of CLASS_NAMES. Its construction is not checked."""
    declared = code if code in WARSHIP_CLASSES or code == "AOE" else None
    return replace(design, ship_class=declared, role=_ROLES.get(code, "warship"))


def classified(design: Design, *words: str) -> Design:
    """For one with no class: by the first `words` that suit it, or else its bays and points."""
    if design.ship_class or design.role not in ("warship", "merchant"):
        return design
    for codes in map(classes_in_words, words):
        if suitable := [code for code in codes if _suits(design, code)]:
            return reclassed(design, _nearest(suitable, npv(design)))
    if design.role == "merchant":
        return design
    if _suits(design, "BASE"):
        return reclassed(design, "BASE")
    code = _by_bays(design)
    return design if code == class_of(design) else reclassed(design, code)


def misclassed(design: Design) -> str:
    """Why its class would fool the task-force limits and a rival's sensors, if it would (C38)."""
    code, points = class_of(design), npv(design)
    if code not in WARSHIP_CLASSES or code == class_for_points(points) or _is_near(code, points):
        return ""
    return (
        f"{design.name}: {points} points is too far from class {code}, which costs"
        f" {WARSHIP_CLASSES[code].least} to {WARSHIP_CLASSES[code].most}:"
        f" make it {_by_bays(design)} (C38)"
    )


def _is_near(code: str, points: int) -> bool:
    """Published alien ships cost up to half as much again as their class."""
    return WARSHIP_CLASSES[code].least <= 2 * points <= 3 * WARSHIP_CLASSES[code].most


def _suits(design: Design, code: str) -> bool:
    if code == "BASE":
        return not (design.thrust or design.power or design.ftl)
    if code in WARSHIP_CLASSES:
        return design.role == "warship" and _is_near(code, npv(design))
    # Words alone make no merchant of a ship that its file calls a warship, save an auxiliary.
    return design.role == "merchant" if code == "MER" else design.ftl


def _by_bays(design: Design) -> str:
    """A ship with more bays than a dreadnought of its points may have is a carrier."""
    points = npv(design)
    bays = len(design.fitted("hangar")) + len(design.fitted("drone_womb"))
    plain = class_for_points(points)
    if not bays:
        return plain
    dreadnought = _nearest(_DREADNOUGHTS, points)
    if bays <= WARSHIP_CLASSES[dreadnought].bays:
        return dreadnought if points >= WARSHIP_CLASSES[dreadnought].least else plain
    # Published superdreadnoughts have up to three bays, and carriers of their size four or more.
    if dreadnought == "SDN" and bays <= WARSHIP_CLASSES["CVE"].bays:
        return "SDN"
    roomy = [code for code in _CARRIERS if bays <= WARSHIP_CLASSES[code].bays] or ["CVA"]
    near = [code for code in _CARRIERS if _is_near(code, points)]
    return _nearest([code for code in near if code in roomy] or near or [plain], points)


def _nearest(codes: Iterable[str], points: int) -> str:
    def miss(code: str) -> int:
        known = WARSHIP_CLASSES.get(code)
        return max(0, known.least - points, points - known.most) if known else 0

    return min(codes, key=miss)
