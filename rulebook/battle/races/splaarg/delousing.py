"""Getting leeches off a ship (Z7): damage control parties, and a friend's needle beam."""

from rulebook.battle.engine.damage import crew_left, strike
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.gunnery import FIRE_CONTROL, open_arc, weapon_of
from rulebook.battle.engine.kinds import Harm, ordered_uses
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Intercepted, counted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Fitting, Known, Marker, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.repair import CHORES
from rulebook.battle.races.splaarg.fastenings import fastened_on
from rulebook.battle.races.splaarg.leeches import SWARMS, strength
from rulebook.battle.sequence import FirePhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.battle.weapons.needle_beam import FRIENDLY_SHOTS
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

LEECHES = "LEECHES"
NEEDLE = "needle_beam"


def infestation(scene: Scene, ship: Ship) -> Marker | None:
    return next((swarm for swarm in fastened_on(scene, ship, *SWARMS) if strength(swarm)), None)


def send_parties(step: Step, ship: Ship, parties: int) -> int:
    """Only by order, since most die. They go one after another, while there is a leech left."""
    sent = kills = 0
    while sent < parties and (swarm := infestation(step.battle, ship)):
        sent += 1
        if step.roll() == 6:
            swarm.kills, kills = swarm.kills + 1, kills + 1
        else:
            max(step.battle.with_partner(ship), key=crew_left).parties_lost += 1
    if sent:
        dead, lost = counted(kills, "leech", "leeches"), counted(sent - kills, "party", "parties")
        note = (
            f"sends {counted(sent, 'party', 'parties')} against the leeches:"
            f" {dead} killed, {lost} lost"
        )
        step.note(ship, "Z7", note, Known.EVERYTHING)
    return sent


CHORES[LEECHES] = send_parties


@FRIENDLY_SHOTS.add()
def vet_needling(draft: Draft, order: Use) -> bool:
    if order.options != LEECHES or not order.target:
        return False
    host = draft.view.ship_by_id.get(order.target)
    if host is None or draft.view.hostile(draft.view.tag, host.side):
        return False
    if host.id == order.ship:
        raise Refusal("a needle beam cannot bear on its own ship")
    if not infestation(draft.view, host):
        raise Refusal(f"{host.name} has no leeches on it")
    return True


@during(FirePhase.NEEDLE_BEAMS_FIRE_AT_LEECHES)
def needle_leeches(step: Step) -> None:
    for ship in step.battle.active_ships() if step.battle.markers else ():
        for needle, order in ordered_uses(ship, step.book, NEEDLE):
            host = step.battle.ship_by_id[order.target or ship.id]
            if order.options != LEECHES or step.battle.hostile(ship.side, host.side):
                continue
            if (swarm := infestation(step.battle, host)) and _bears(step, ship, needle, host):
                reveal_to_all(step, ship)
                needle.used, hit = True, int(step.roll() >= 5)
                swarm.kills += hit
                step.tell(Intercepted(ship.id, swarm.id, "needle beam", hit), ship)
                strike(step, host, Harm(hull=hit), ship.id)


def _bears(step: Step, ship: Ship, needle: Fitting, host: Ship) -> bool:
    return (
        bool(ship.active and can(ship, "fire") and ship.working(FIRE_CONTROL))
        and can(host, "be attacked")
        and not obstruction(step.battle, ship.at, host.at)
        and within(distance(ship.at, host.at), weapon_of(needle).reach(needle))
        and open_arc(ship, host.at, can(ship, "fire aft")) in needle.arcs
    )
