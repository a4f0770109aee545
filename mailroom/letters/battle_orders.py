"""The buttons and the template that end a battle's letter. Each order in them would be accepted."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from mailroom.letters import layout
from mailroom.letters.layout import Block
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.order_rules import ORDER_RULES, PROMPTS
from rulebook.battle.engine.terrain import features
from rulebook.battle.model.book import OrderBook, addressees, subject_of
from rulebook.battle.model.events import counted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Group, Ship
from rulebook.battle.model.state import View
from rulebook.battle.orders.check import check
from rulebook.battle.orders.vetting import Vetting, takes_orders
from rulebook.battle.phases.defence_orders import has_two_uses
from rulebook.battle.phases.deployment import deployment
from rulebook.battle.phases.standing_orders import CONTACT_RANGE
from rulebook.battle.terrain.lookout import hazards_ahead
from rulebook.battle.terrain.places.belt import BELT
from rulebook.battle.views.queries import weapon_reach
from rulebook.battle.weapons.salvo import ready_loads
from rulebook.orders import battle as orders
from rulebook.orders.battle import BattleOrder
from rulebook.orders.terms import ALL
from rulebook.orders.terrain import PlaceAsteroid
from tactical.services.status import BattleStatus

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


_FIRST_ADVICE = "Adapt these examples without their #, or reply SUGGEST, HELP or STATUS."
_ADVICE = "SUGGEST proposes orders. HELP explains every order."
_SALVOS = "Once in reach, missiles need: SALVO ship AT target"
_PLACE_FIRST = "Send this before your answer or with it, since the battle may then start."
_PLACES = {
    "space": "In open space",
    "world": "At the world",
    "giant": "At the gas giant",
    "belt": "In the belt",
}
_GROUND = {
    "world": "Add CLOSE after WORLD to start beside it.",
    "giant": "Add BAND 1 to BAND 6 after GIANT to set its pull.",
}

Example = tuple[BattleOrder, str]  # with what it does


def before_battle(status: BattleStatus) -> list[Block]:
    choices = {"Take command": ["FIGHT COMMAND"], "Leave it to the computer": ["FIGHT AUTO"]}
    if status.must_use_tabletop:
        choices = {"Tabletop": ["FIGHT TABLETOP"]}
    elif status.may_use_tabletop:
        choices["Tabletop, if all agree"] = ["FIGHT TABLETOP"]
    answer = [layout.heading("Your answer"), layout.buttons(choices | {"My odds": ["ODDS"]})]
    if not set(status.places) - {"space"}:
        return answer
    places = {}
    for place, bases in status.places.items():
        label = _PLACES[place] + (f", with {counted(bases, 'base')}" if bases else "")
        places[label] = [f"DEFEND AT {place.upper()}"]
    remarks = [_PLACE_FIRST, *(_GROUND[place] for place in status.places if place in _GROUND)]
    where = [layout.buttons(places), layout.note(" ".join(remarks))]
    return [layout.heading("Where to defend"), *where, *answer]


def in_battle(view: View, before: View | None, suggested: str, has_dice: bool) -> list[Block]:
    """`before` is the table when the reader last plotted. What was explained then is not again."""
    assert view.waiting
    stage = view.waiting.stage
    choices = _prizes(view) if stage == "prizes" else {"Ready": ["READY"]}
    if stage in ("deploy", "orders") and not _is_in_contact(view):
        choices["Fly the approach"] = ["AUTO ALL UNTIL CONTACT", "READY"]
    choices["Hand over"] = ["FIGHT AUTO"]
    if has_dice:
        choices["The dice"] = ["DICE"]
    blocks = [layout.heading("Your orders")]
    if standing := _standing(view):
        blocks.append(layout.paragraph(f"Standing: {'; '.join(standing)}."))
    if hazards := list(hazards_ahead(Vetting(view, ()).draft)):
        blocks.append(layout.paragraph(f"With no orders, {'; '.join(hazards)}."))
    blocks += [*_suggestion(view, suggested), layout.buttons(choices)]
    advice = _ADVICE if before else " ".join([_FIRST_ADVICE, *_how_to_plot(view, stage)])
    template = ["ORDERS", *_template(view, before, stage), "READY", "END"]
    return [*blocks, layout.note(advice), layout.verbatim(template)]


def merged(given: Iterable[BattleOrder]) -> list[str]:
    """Orders that differ only in whom they are for become one.

    Not for a piece with two of a kind, since the narrower of those would then win.
    """
    given = list(given)
    counts = Counter((order.verb(), piece) for order in given for piece in addressees(order))
    alike: dict[object, BattleOrder] = {}
    for number, order in enumerate(given):
        field = order.__struct_fields__[0] if order.__struct_fields__ else ""
        pieces = getattr(order, field) if field in ("ships", "groups") else None
        if not isinstance(pieces, tuple) or any(counts[order.verb(), each] > 1 for each in pieces):
            alike[number] = order
            continue
        kind = replace(order, **{field: ()})
        alike[kind] = replace(order, **{field: getattr(alike.get(kind, kind), field) + pieces})
    return [str(order) for order in alike.values()]


def _standing(view: View) -> list[str]:
    """Without this turn's moves, or the orders of pieces that have left the battle."""
    pieces: list[Ship | Group] = [*view.ships, *view.groups]
    gone = {piece.id for piece in pieces if not takes_orders(view, piece)}
    standing = (order for order in view.own.orders if ORDER_RULES[type(order)].standing)
    return merged(order for order in standing if subject_of(order) not in gone)


def _suggestion(view: View, text: str) -> list[Block]:
    if not (given := merged(check(view, text).orders)):
        return []
    lines = [*given, "READY"]
    reply = lines if layout.fits_a_link(lines) else ["SUGGEST"]
    return [layout.shortcuts({"Review suggested orders": reply})]


def _prizes(view: View) -> dict[str, list[str]]:
    return {
        label: [*(f"PRIZE {each.ship} {fate}" for each in view.cripples), "READY"]
        for label, fate in (("Board them", "BOARD"), ("Destroy them", "DESTROY"))
    }


def _is_in_contact(view: View) -> bool:
    """An enemy is near or in reach of a weapon, or will be when this turn's fire comes."""
    return any(
        within(
            min(distance(ship.at, enemy.at), distance(ship.coasted(), enemy.coasted())),
            max(CONTACT_RANGE, weapon_reach(ship), weapon_reach(enemy)),
        )
        for ship in view.ships_of(view.tag)
        for enemy in view.enemies_of(view.tag)
    )


def _how_to_plot(view: View, stage: str) -> Iterator[str]:
    movements = {ship.movement for ship in view.ships_of(view.tag)}
    for movement in sorted(movements) if stage == "orders" else ():
        yield _PLOTS[movement]
        if movement == "vector" and view.options.vector_thrust == "fleet-book-1":
            yield _THRUSTERS


def _template(view: View, before: View | None, stage: str) -> list[str]:
    if stage == "prizes":
        advice = "You hold the field. A cripple that is boarded fires one last shot."
        prizes = [f"PRIZE {each.ship} BOARD   # or DESTROY" for each in view.cripples]
        return [*layout.comment(advice), *prizes]
    if stage == "deploy":
        return _deploying(view)
    explained = _legal(before, _examples(before)) if before else {}
    examples = [(order, "" if _kind(order) in explained else why) for order, why in _examples(view)]
    lines = _one_of_each(view, examples if before else [*examples, *_fleet_wide(view)])
    if stage == "orders" and _salvos_wait(view) and not (before and _salvos_wait(before)):
        lines += layout.comment(_SALVOS)
    return lines


def _salvos_wait(view: View) -> bool:
    """The fight is near, and there are salvos, but no example of their order would be accepted."""
    armed = [ship for ship in view.ships_of(view.tag) if ready_loads(ship)]
    examples = (each for ship in armed for each in _salvos(view, ship))
    return bool(armed) and _is_in_contact(view) and not _legal(view, examples)


def _examples(view: View) -> Iterator[Example]:
    ships = view.ships_of(view.tag)
    yield from (each for ship in ships for each in _usual(view, ship))
    yield from _special(view, ships)


def _deploying(view: View) -> list[str]:
    starts = [each for each in deployment(view, view.tag, OrderBook()) if not each[0].orbit]
    zone = view.zones[view.tag]
    lines = layout.comment(
        f"Your zone is within {zone.radius:g} MU of {zone.centre[0]:.1f}, {zone.centre[1]:.1f}"
        + ", and no nearer the enemy" * (not zone.all_round)
        + ". Any ship that you do not place is deployed sensibly for you."
    )
    lines += [f"# {orders.Deploy(ship.id, at, speed)}" for ship, at, speed in starts[:1]]
    rocks = [
        (PlaceAsteroid(belt.shape.centre), "place one of the belt's rocks")
        for belt in features(view, BELT)
    ]
    own = [ship for ship in view.ships if ship.side == view.tag]
    return lines + _one_of_each(view, [*rocks, *_special(view, own)])


def _usual(view: View, ship: Ship) -> Iterator[Example]:
    if ship.thrust and can(ship, "thrust") and can(ship, "take a new plot"):
        yield orders.Plot((ship.id,), _SPEEDING_UP[ship.movement]), ""
    enemies = view.enemies_of(view.tag) if can(ship, "fire") else []
    if nearest := min(enemies, key=lambda enemy: distance(ship.at, enemy.at), default=None):
        yield orders.Fire((ship.id,), (nearest.id,)), ""
        # Missiles and fighters never go at will, so a player who is not told will not use them.
        yield from _salvos(view, ship)
        yield orders.Launch((ship.id,)), "its fighters, in place of a PLOT"
        yield orders.Attack((ship.id,), nearest.id), "its fighters' mission"


def _salvos(view: View, ship: Ship) -> Iterator[Example]:
    """The nearest enemy may be out of the launchers' arcs while another is not."""
    enemies = view.enemies_of(view.tag) if ready_loads(ship) else []
    for enemy in sorted(enemies, key=lambda enemy: distance(ship.at, enemy.at)):
        yield orders.SalvoAtShip(ship.id, enemy.id), "a line for each salvo"


def _fleet_wide(view: View) -> Iterator[Example]:
    yield orders.Guard(ALL, ("MISSILES",)), "what point defence takes first"
    for fitting in (each for ship in view.ships_of(view.tag) for each in ship.systems):
        if has_two_uses(fitting):
            word = fitting.name.split("-")[0].upper()
            yield orders.Reserve(ALL, (word,), "defence"), "or FOR SHIPS"
    yield orders.OfferCeasefire(), "ends the battle if all offer"


def _special(view: View, ships: list[Ship]) -> Iterator[Example]:
    """A race's own orders, and those that the terrain or a near enemy allows."""
    return (each for ship in ships for suggest in PROMPTS for each in suggest(view, ship))


def _kind(order: BattleOrder) -> object:
    """Each system that USE can work, and each mode that TUNE can set, is a kind of its own."""
    return type(order), getattr(order, "system", None), getattr(order, "mode", None)


def _one_of_each(view: View, examples: Iterable[Example]) -> list[str]:
    legal = _legal(view, examples).values()
    return [f"# {order}   # {words}" if words else f"# {order}" for order, words in legal]


def _legal(view: View, examples: Iterable[Example]) -> dict[object, Example]:
    """The first legal example of each kind."""
    found: dict[object, Example] = {}
    for order, words in examples:
        if _kind(order) not in found and Vetting(view, ()).offer(order):
            found[_kind(order)] = order, words
    return found
