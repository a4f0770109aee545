"""A temporal vortex: a rift that mends the ships that it does not swallow (H19)."""

from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import KINDS, called
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import acted, terrain
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import Leg, path_length
from rulebook.battle.model.pieces import DRIVE, FTL, Fitting, Known, Ship
from rulebook.battle.model.shapes import disc
from rulebook.battle.terrain.battlezone import Site, phenomenon
from rulebook.battle.terrain.hazards import HIT
from rulebook.battle.terrain.phenomena.rifts import VORTEX, WarpRift
from rulebook.orders.battle import Repair
from rulebook.orders.terrain import Emerge

_FIRST_TO_MEND = (DRIVE, FIRE_CONTROL, "hull", FTL)


@terrain(VORTEX)
class TemporalVortex(WarpRift):
    title = "temporal vortex"
    code = "VORT"
    rule = "H19"
    about = (
        "It blocks fire and swallows fighters and missiles. A ship that touches it stops and takes"
        " a crew test on 3d6: it makes d3 repairs, or is lost in the warp."
    )
    usual_size = 4

    def touched(self, feature: Feature, legs: tuple[Leg, ...], ship: Ship) -> float | None:
        """A ship that starts inside may fly out, and is tested only if it ends there."""
        if not feature.shape.holds(legs[0].start):
            return feature.shape.entry_on(legs)
        return path_length(legs) if feature.shape.holds(legs[-1].end) else None

    def release(self, step: Step, feature: Feature, party: list[Ship], order: Emerge) -> None:
        for ship in party:
            mended = [name for _ in range(step.roll(3)) if (name := _turn_back(step, ship))]
            note = f"is made younger by {{it}}: {', '.join(mended) or 'no repairs'}"
            acted(step, feature, ship, note, needs=Known.EVERYTHING)


def _turn_back(step: Step, ship: Ship) -> str | None:
    """One repair: a system, or three boxes of hull."""
    order = step.book.find(ship.id, Repair)
    named = [each.name for word in (order.systems if order else ()) for each in called(ship, word)]

    def priority(fitting: Fitting | None) -> tuple[int, int, float]:
        name, kind = (fitting.name, fitting.type) if fitting else ("hull", "hull")
        job = fitting.acts_as or kind if fitting else kind
        usual = next((n for n, each in enumerate(_FIRST_TO_MEND) if each in (name, job)), 9)
        mass = KINDS[kind].mass(ship, fitting) if fitting else 0
        return named.index(name) if name in named else len(named), usual, -mass

    jobs: list[Fitting | None] = [
        each for each in ship.systems if each.hits and KINDS[each.type].worth_repairing(ship, each)
    ]
    if damaged := ship.design.hull - ship.hull - ship.consumed:
        jobs.append(None)
    if not jobs:
        return None
    if fitting := min(jobs, key=priority):
        fitting.hits -= 1
        fitting.lasting_hits = min(fitting.lasting_hits, fitting.hits)
        KINDS[fitting.type].on_repair(step, ship, fitting)
        return fitting.name
    boxes = min(HIT, damaged)
    ship.hull += boxes
    return f"{boxes} hull"


@phenomenon(VORTEX)
def lay_vortex(site: Site) -> None:
    across = 2 * site.step.roll(3)
    site.put(VORTEX, lambda at: disc(at, across))
