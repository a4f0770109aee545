"""Electromagnomines (Z10)."""

from rulebook.battle.damage import strike, struck
from rulebook.battle.desk import Desk
from rulebook.battle.effects import can
from rulebook.battle.events import Fired, counted
from rulebook.battle.geometry import distance, first_within, point_on_path, within
from rulebook.battle.kinds import Band, Harm, system
from rulebook.battle.knowledge import targets_for
from rulebook.battle.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.phases.fire import TAKING_TURN, open_fire
from rulebook.battle.pieces import Fitting, Marker, Ship
from rulebook.battle.races.splaarg.fastenings import fasten
from rulebook.battle.races.splaarg.munitions import (
    PASS,
    Munition,
    length_in,
    shots,
    shots_of_all,
    use_up,
)
from rulebook.battle.races.splaarg.saucers import original
from rulebook.battle.races.splaarg.shutdown import is_shut_down
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during
from rulebook.orders.battle import Cease, Use
from rulebook.orders.names import Refusal

TYPE = "electromagnomine"
LAY, LAID_RANGE = "LAY", 5
LONGEST_WAIT, USUAL_WAIT, ORIGINAL_WAIT, ORIGINAL_BONUS = 6, 2, 5, 6
MINE = marker_kind(TYPE, MarkerKind())


def reach(fitting: Fitting) -> int:
    return 8 if original(fitting) else 6


def _laying(order: Use) -> bool:
    return (order.options or "").startswith(LAY)


@system(TYPE)
class Electromagnomine(Munition):
    title, short = TYPE, "mine"
    use_stages = ("orders", "fire")

    def bands(self, fitting: Fitting) -> list[Band]:
        blast = "1d6 + 6 after 5 turns" if original(fitting) else "1d6 + the turns waited"
        return [Band(reach(fitting), blast)]

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent

    def forms(self, fitting: Fitting | None) -> tuple[str, ...]:
        return ("AT target", LAY if fitting and original(fitting) else "turns")

    def is_shot(self, order: Use) -> bool:
        return not _laying(order) and order.options != PASS

    def vet_shot(self, desk: Desk, ship: Ship, fitting: Fitting, order: Use) -> None:
        desk.require(ship, "fire")
        if order.target:
            desk.enemy(order.target)
        if not original(fitting):
            if order.options not in (None, *map(str, range(LONGEST_WAIT + 1))):
                raise Refusal(f"the timer is 0 to {LONGEST_WAIT} turns, not {order.options}")
        elif order.options:
            place = order.options.removeprefix(LAY).strip() or "0"
            if not _laying(order) or order.target or length_in(place) is None:
                raise Refusal(
                    "by the original rules it always waits 5 turns: fire it AT a ship, or LAY it"
                    f" some MU along the path, as USE {ship.id} {order.system} LAY 4"
                )
            if desk.stage != "orders":
                raise Refusal("a mine must be laid before ships move")


def _set(mine: Marker, fitting: Fitting, order: Use) -> Marker:
    wait = ORIGINAL_WAIT if original(fitting) else int(order.options or USUAL_WAIT)
    bonus = ORIGINAL_BONUS if original(fitting) else wait
    mine.secrets = {"wait": str(wait), "bonus": str(bonus), "drawn": "0", "starved": "0"}
    return mine


def _attach(turn: Turn, mine: Marker, target: Ship) -> None:
    mine.placed = turn.battle.turn
    fasten(turn, mine, struck(turn, target), "Z10")


@TAKING_TURN.add()
def fire(turn: Turn, ship: Ship) -> bool:
    """At the ship named, or else the nearest. A mine with nothing in range is kept."""
    if not (ship.faceless and can(ship, "fire")) or turn.book.find(ship.id, Cease):
        return False
    fired = False
    for fitting, order in shots(ship, turn.book, TYPE):
        targets = [
            target
            for target in targets_for(turn.battle, ship.side)
            if order.target in (None, target.id)
            and within(distance(ship.at, target.at), reach(fitting))
            and not obstruction(turn.battle, ship.at, target.at)
        ]
        if not _laying(order) and (target := turn.nearest(ship.at, targets)):
            open_fire(turn, ship)
            use_up(turn, ship, fitting, order)
            mine = _set(place_marker(turn, MINE, ship, target.at), fitting, order)
            _attach(turn, mine, turn.battle.ship_by_id[target.id])
            fired = True
    return fired


@during(Phase.MOVEMENT, 23)
def lay_and_lurk(turn: Turn) -> None:
    for mine in (each for each in markers_of(turn, MINE) if not each.host):
        passing = [
            (share, ship)
            for ship in turn.battle.enemies_of(mine.side)
            if can(ship, "draw missiles")
            and (share := first_within(turn.paths.get(ship.id, ()), mine.at, LAID_RANGE))
            is not None
        ]
        if passing:
            _attach(turn, mine, min(passing, key=lambda entry: entry[0])[1])
    for ship, fitting, order in shots_of_all(turn, TYPE):
        if _laying(order) and can(ship, "launch ordnance") and (path := turn.paths.get(ship.id)):
            open_fire(turn, ship)
            use_up(turn, ship, fitting, order)
            at = point_on_path(path, float((order.options or "").removeprefix(LAY) or 0))
            _set(place_marker(turn, MINE, ship, at), fitting, order)


@during(Phase.END, 16)
def tick(turn: Turn) -> None:
    for mine in markers_of(turn, MINE):
        host = turn.battle.ship_by_id.get(mine.host or "")
        if host and host.active:
            _tick(turn, mine, host)


def _tick(turn: Turn, mine: Marker, host: Ship) -> None:
    drawn, starved = int(mine.secrets["drawn"]), int(mine.secrets["starved"])
    starving = is_shut_down(host)
    if mine.placed < turn.battle.turn:
        drawn, starved = drawn + (not starving), starved + starving
    mine.secrets |= {"drawn": str(drawn), "starved": str(starved)}
    mine.note = f"has drawn power for {counted(drawn, 'turn')}"
    turn.battle.eventful = True
    if starving and starved >= max(1, drawn):
        remove_marker(turn, mine, "runs down, and drops off")
    elif not starving and drawn >= int(mine.secrets["wait"]):
        damage = turn.roll() + int(mine.secrets["bonus"])
        turn.tell(Fired(mine.source, host.id, TYPE, mine.id, host.at, 0, damage), host)
        remove_marker(turn, mine, "is spent")
        strike(turn, host, Harm([damage]), mine.source)
