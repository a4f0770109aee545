"""Getting leeches off a ship (Z7): damage control parties, and a friend's needle beam."""

from rulebook.battle.damage import crew_left, strike
from rulebook.battle.desk import Desk
from rulebook.battle.effects import can
from rulebook.battle.events import Intercepted, counted
from rulebook.battle.geometry import distance, within
from rulebook.battle.gunnery import FIRE_CONTROL, open_arc, weapon_of
from rulebook.battle.kinds import Harm, ordered_uses
from rulebook.battle.phases.fire import open_fire
from rulebook.battle.phases.repair import CHORES, DUTIES
from rulebook.battle.pieces import Fitting, Known, Marker, Ship
from rulebook.battle.races.splaarg.fastenings import fastened_on
from rulebook.battle.races.splaarg.leeches import SWARMS, strength
from rulebook.battle.state import Scene
from rulebook.battle.terrain.sight import obstruction
from rulebook.battle.turn import Phase, Turn, during
from rulebook.battle.weapons.needle_beam import FRIENDLY_SHOTS
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

LEECHES = "LEECHES"
NEEDLE = "needle_beam"


def infestation(scene: Scene, ship: Ship) -> Marker | None:
    return next((swarm for swarm in fastened_on(scene, ship, *SWARMS) if strength(swarm)), None)


@DUTIES.add()
def send_parties(turn: Turn, ship: Ship, parties: int) -> int:
    """One after another, while there is a leech left."""
    sent = kills = 0
    while sent < parties and (swarm := infestation(turn.battle, ship)):
        sent += 1
        if turn.roll() == 6:
            swarm.kills, kills = swarm.kills + 1, kills + 1
        else:
            max(turn.battle.with_partner(ship), key=crew_left).parties_lost += 1
    if sent:
        dead, lost = counted(kills, "leech", "leeches"), counted(sent - kills, "party", "parties")
        note = (
            f"sends {counted(sent, 'party', 'parties')} against the leeches:"
            f" {dead} killed, {lost} lost"
        )
        turn.note(ship, "Z7", note, Known.EVERYTHING)
    return sent


CHORES[LEECHES] = send_parties


@FRIENDLY_SHOTS.add()
def vet_needling(desk: Desk, order: Use) -> bool:
    if order.options != LEECHES or not order.target:
        return False
    host = desk.view.ship_by_id.get(order.target)
    if host is None or desk.view.hostile(desk.view.tag, host.side):
        return False
    if host.id == order.ship:
        raise Refusal("a needle beam cannot bear on its own ship")
    if not infestation(desk.view, host):
        raise Refusal(f"{host.name} has no leeches on it")
    return True


@during(Phase.FIRE, 40)
def needle_leeches(turn: Turn) -> None:
    for ship in turn.battle.active_ships() if turn.battle.markers else ():
        for needle, order in ordered_uses(ship, turn.book, NEEDLE):
            host = turn.battle.ship_by_id[order.target or ship.id]
            if order.options != LEECHES or turn.battle.hostile(ship.side, host.side):
                continue
            if (swarm := infestation(turn.battle, host)) and _bears(turn, ship, needle, host):
                open_fire(turn, ship)
                needle.used, hit = True, int(turn.roll() >= 5)
                swarm.kills += hit
                turn.tell(Intercepted(ship.id, swarm.id, "needle beam", hit), ship)
                strike(turn, host, Harm(hull=hit), ship.id)


def _bears(turn: Turn, ship: Ship, needle: Fitting, host: Ship) -> bool:
    return (
        bool(ship.active and can(ship, "fire") and ship.working(FIRE_CONTROL))
        and can(host, "be attacked")
        and not obstruction(turn.battle, ship.at, host.at)
        and within(distance(ship.at, host.at), weapon_of(needle).reach(needle))
        and open_arc(ship, host.at, can(ship, "fire aft")) in needle.arcs
    )
