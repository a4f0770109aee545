"""A Splaarg crew rams readily, or mutinies (Z5)."""

from rulebook.battle.effects import ATTACKING, effect
from rulebook.battle.events import Left
from rulebook.battle.flight import MODES
from rulebook.battle.geometry import along, distance, within
from rulebook.battle.manoeuvres.leaving import CLEAR_RANGE, GONE
from rulebook.battle.manoeuvres.ramming import NERVES, Nerve
from rulebook.battle.pieces import Ship
from rulebook.battle.races.splaarg.docking import part
from rulebook.battle.races.splaarg.saucers import RACE
from rulebook.battle.state import Battle
from rulebook.battle.turn import Phase, Turn, during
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


def mutiny(turn: Turn, ship: Ship) -> None:
    part(turn, ship)
    ship.effects |= {MUTINOUS: 0, GONE: 0}
    turn.note(ship, "Z5", "mutinies, and runs from the battle")


NERVES[RACE] = Nerve(obeys_on=4, on_refusal=mutiny)


@during(Phase.START, 60)
def plot_escapes(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        if MUTINOUS in ship.effects:
            order = PlotOnce((ship.id,), _way_out(turn.battle, ship))
            turn.battle.sides[ship.side].orders.append(order)


def _way_out(battle: Battle, ship: Ship) -> str:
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


@during(Phase.END, 56)
def get_away(turn: Turn) -> None:
    ships = turn.battle.active_ships() if turn.battle.table is None else []
    for ship in (each for each in ships if MUTINOUS in each.effects):
        if not any(within(distance(ship.at, s.at), CLEAR_RANGE) for s in ships if s is not ship):
            turn.tell(Left(ship.id, "is gone, to seek another clan"), ship)
            ship.status = "disengaged"
