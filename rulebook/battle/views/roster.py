"""Each ship's weapons and state in words, as far as the viewer knows them."""

from collections.abc import Iterable, Iterator

from rulebook.battle.boarding.factors import losses
from rulebook.battle.engine.effects import EFFECTS, described
from rulebook.battle.engine.field import CANNOT_FIRE
from rulebook.battle.engine.kinds import ammunition
from rulebook.battle.engine.notes import notes
from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.pieces import DRIVE, Known, Ship
from rulebook.battle.model.state import View
from rulebook.battle.views.display import state_of
from rulebook.battle.views.summary import call_sign, class_seen
from rulebook.ships.summary import armament


def harm(ship: Ship) -> Iterator[str]:
    """Systems go by the names that REPAIR uses."""
    out = []
    for fitting in (each for each in ship.systems if each.hits):
        if state_of(ship, fitting) == "damaged":
            yield f"{fitting.name} {'at half thrust' if fitting.type == DRIVE else 'damaged'}"
        else:
            out.append(fitting.name)
    if out:
        yield f"{', '.join(out)} out"


def states(view: View, ship: Ship, brief: bool = False) -> list[str]:
    """All but its damage, in phrases that follow its name.

    In brief, it leaves out details, and that a ship cannot fire, which its reach shows.
    """
    if not ship.active:
        return [whereabouts(view, ship)]
    effects = {name: n for name, n in ship.effects.items() if not (brief and EFFECTS[name].detail)}
    said = [*described(effects), *losses(ship), *notes(ship, brief)]
    uncounted = view.field.uncounted.get(ship.id, "") if view.field else ""
    is_plain = uncounted in ("", *said) or (brief and uncounted == CANNOT_FIRE)
    return said if is_plain else [*said, uncounted]


def weapons(ships: Iterable[Ship]) -> list[str]:
    """Ships of one design share a line, which gives any names of their own."""
    by_design: dict[str, list[str]] = {}
    for ship in (each for each in ships if each.known >= Known.SYSTEMS):
        name = ship.id if ship.name in (ship.id, ship.design.name) else f"{ship.id} {ship.name}"
        design = f"({class_seen(ship)} {ship.design.name}): {armament(ship.design)}"
        by_design.setdefault(design, []).append(name)
    return [f"{', '.join(names)} {design}." for design, names in by_design.items()]


def _shots_left(ship: Ship) -> Iterator[str]:
    for fitting in ship.systems if ship.known == Known.EVERYTHING else ():
        if (shots := ammunition(ship, fitting)) is not None:
            yield f"{fitting.name} has {shots} left"


def roster(view: View) -> list[str]:
    """All that a letter tells only once, or only of the reader's own ships."""
    afloat = [ship for ship in view.ships if ship.status != "destroyed"]
    remarks = (
        (ship, "; ".join([*harm(ship), *_shots_left(ship), *states(view, ship)])) for ship in afloat
    )
    return [*weapons(afloat), *(f"{call_sign(ship)}: {words}." for ship, words in remarks if words)]
