"""The template of orders that ends a battle's letter. Each example in it would be accepted."""

from mailroom.letters import layout
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.geometry import distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import View
from rulebook.battle.orders.prompts import prompts
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.phases.deployment import deployment
from rulebook.battle.terrain.places.belt import BELT
from rulebook.orders.battle import Attack, BattleOrder, Deploy, Launch, SalvoAtShip
from rulebook.orders.terrain import PlaceAsteroid

_PLOTS = {
    "cinematic": "In a PLOT, +2 or -2 changes speed, and P1 or S1 turns a clock hour to port or"
    " starboard: S1+2 does both, for 3 thrust. With no orders a ship coasts, and fires at will.",
    "vector": "In a vector PLOT, MD2 burns 2 thrust, and TP1 or TS1 rotates a clock hour to port"
    " or starboard: TS1 MD2 does both. With no orders a ship drifts, and fires at will.",
    "saucer": "In a saucer's PLOT, write a turn for the start of the move, any turn for its middle,"
    " and a change of speed: P2 S1+1 does all three, for 3 thrust, since 1 thrust turns it up to"
    " two clock hours. With no orders a saucer coasts, and fires at will.",
}
_THRUSTERS = (
    "MD may use all of a ship's thrust. Its thrusters add half as much again, for one rotation,"
    " which costs 1, and one push, such as PS2 for 2 MU to starboard."
)
_SPEEDING_UP = {"cinematic": "+1", "vector": "MD1", "saucer": "+1"}


def template(view: View, stage: str) -> list[str]:
    if stage == "prizes":
        advice = "You hold the field. A cripple that is boarded fires one last shot."
        orders = [f"PRIZE {each.ship} BOARD   # or DESTROY" for each in view.cripples]
        return [*layout.comment(advice), *orders]
    if stage == "deploy":
        return _deploying(view)
    ships = view.ships_of(view.tag)
    lines = layout.comment(f"Standing: {'; '.join(map(str, view.own.orders)) or 'none'}.")
    for movement in sorted({ship.movement for ship in ships}) if stage == "orders" else ():
        lines += layout.comment(_PLOTS[movement])
        if movement == "vector" and view.options.vector_thrust == "fleet-book-1":
            lines += layout.comment(_THRUSTERS)
    for ship in ships:
        lines += _fighting(view, ship, stage)
    shortcuts = [
        "# AUTO ALL UNTIL CONTACT   # the computer flies the approach",
        f"# OFFER CEASEFIRE   # {_after_a_ceasefire(view)}",
        "# FIGHT AUTO   # the computer fights the rest",
    ]
    return lines + shortcuts * (stage == "orders")


def _after_a_ceasefire(view: View) -> str:
    holders = view.field.holders if view.field else None
    if not holders:
        return "the field is in doubt"
    return f"{'you' if view.tag in holders else ' and '.join(holders)} would hold the field"


def _deploying(view: View) -> list[str]:
    starts = [each for each in deployment(view, view.tag, OrderBook()) if not each[0].orbit]
    zone = view.zones[view.tag]
    lines = layout.comment(
        f"Your zone is within {zone.radius:g} MU of {zone.centre[0]:.1f}, {zone.centre[1]:.1f}"
        + ", and no nearer the enemy" * (not zone.all_round)
        + ". Any ship that you do not place is deployed sensibly for you."
    )
    lines += [f"# {Deploy(ship.id, at, speed)}" for ship, at, speed in starts[:1]]
    for belt in features(view, BELT):
        lines += _if_legal(view, PlaceAsteroid(belt.shape.centre), "place one of the belt's rocks")
    for ship in view.ships:
        lines += _hints(view, ship) if ship.side == view.tag else []
    return lines


def _fighting(view: View, ship: Ship, stage: str) -> list[str]:
    lines = []
    if stage == "orders" and ship.thrust and can(ship, "thrust") and can(ship, "take a new plot"):
        state = f"thrust {ship.thrust}, speed {ship.speed}, course {ship.facing}"
        lines.append(f"# PLOT {ship.id} {_SPEEDING_UP[ship.movement]}   # {state}")
    enemies = view.enemies_of(view.tag) if can(ship, "fire") else []
    if nearest := min(enemies, key=lambda enemy: distance(ship.at, enemy.at), default=None):
        away = distance(ship.at, nearest.at)
        lines.append(f"# FIRE {ship.id} AT {nearest.id}   # the nearest, {away:.0f} MU off")
        # Missiles and fighters never go at will, so a player who is not told will not use them.
        lines += _if_legal(view, SalvoAtShip(ship.id, nearest.id), "a line for each salvo")
        lines += _if_legal(view, Launch((ship.id,)), "its fighters, in place of a PLOT")
        lines += _if_legal(view, Attack((ship.id,), nearest.id), "its fighters' mission")
    return lines + _hints(view, ship)


def _if_legal(view: View, order: BattleOrder, words: str) -> list[str]:
    return [f"# {order}   # {words}"] * Vetting(view, ()).offer(order)


def _hints(view: View, ship: Ship) -> list[str]:
    return [f"# {each.order}   # {each.help}" for each in prompts(view, ship)]
