"""A Splaarg crew rams readily, or mutinies (Z5)."""

from rulebook.battle.engine.effects import ATTACKING, effect
from rulebook.battle.engine.flight import MODES
from rulebook.battle.engine.step import Step, during
from rulebook.battle.manoeuvres.leaving import CLEAR_RANGE, GONE
from rulebook.battle.manoeuvres.ramming import NERVES, Nerve
from rulebook.battle.model.events import Left
from rulebook.battle.model.geometry import along, distance, within
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.races.splaarg.docking import part
from rulebook.battle.races.splaarg.saucers import RACE
from rulebook.battle.sequence import EndPhase, StartPhase
from rulebook.orders.battle import PlotOnce

MUTINOUS = effect(
    "mutinous",
    "has mutinied",
    "stay loyal",
    "fight on",
    "strike",
    "be boarded",
    "take a new plot",
    "use systems",
    "area defence",
    "jump",
    *ATTACKING,
)


def mutiny(step: Step, ship: Ship) -> None:
    part(step, ship)
    ship.effects |= {MUTINOUS: 0, GONE: 0}
    step.note(ship, "Z5", "mutinies, and runs from the battle")


NERVES[RACE] = Nerve(obeys_on=4, on_refusal=mutiny)


@during(StartPhase.MUTINEERS_PLOT_THEIR_ESCAPE)
def plot_escapes(step: Step) -> None:
    for ship in step.battle.active_ships():
        if MUTINOUS in ship.effects:
            order = PlotOnce((ship.id,), _way_out(step.battle, ship))
            step.battle.sides[ship.side].orders.append(order)


def _way_out(battle: BattleState, ship: Ship) -> str:
    """For the nearest edge, or on a floating table away from every other ship."""
    mode = MODES[ship.movement]
    others = [other.at for other in battle.active_ships() if other is not ship]

    def escape(plot: str) -> float:
        flight = mode.fly(ship, plot)
        later = along(flight.end, flight.course, 3 * flight.speed)
        if battle.table:
            return -battle.table.margin(later)
        return min((distance(later, other) for other in others), default=flight.speed)

    return max(mode.shortlist(ship), key=escape)


@during(EndPhase.MUTINEERS_GET_AWAY)
def get_away(step: Step) -> None:
    ships = step.battle.active_ships() if step.battle.table is None else []
    for ship in (each for each in ships if MUTINOUS in each.effects):
        if not any(within(distance(ship.at, s.at), CLEAR_RANGE) for s in ships if s is not ship):
            step.tell(Left(ship.id, "is gone, to seek another clan"), ship)
            ship.status = "disengaged"
