"""RP, ships, systems and maps passing from one faction to another (C46)."""

from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.orders.names import Refusal, did_you_mean
from rulebook.ships.classes import class_of, size_group
from rulebook.ships.condition import Damage
from rulebook.ships.races import RACES
from rulebook.strategy.control import share_sightings, sight
from rulebook.strategy.events import Event, Received
from rulebook.strategy.fleets import Fleet, Ship, can_jump, holds_systems, ship_points, ships_of
from rulebook.strategy.hexes import Hex
from rulebook.strategy.offers import Goods, Lot
from rulebook.strategy.prizes import reflagged
from rulebook.strategy.state import State
from rulebook.strategy.view import View
from rulebook.terms import Tag

MAX_SHIPS = 24


def lots_in(known: View, goods: Goods, taker: Tag) -> tuple[Lot, ...]:
    """Every ship that would go, from the giver's own view. Raises `Refusal` if it cannot give."""
    own = known.faction
    if goods.rp > own.treasury:
        raise Refusal(f"that takes {goods.rp} RP, and you have {own.treasury}")
    if goods.maps and taker in (*own.maps_shown_to, *known.allies):
        raise Refusal(f"{taker} has your maps already")
    berths = {ship.id: (ship, fleet.hex) for fleet in known.fleets for ship in fleet.ships}
    for id in (id for id in goods.ships if id not in berths):
        raise Refusal(f"you have no ship {id}{did_you_mean(id, berths, quote='')}")
    going = {id: berths[id] for id in goods.ships}
    for hex in goods.systems:
        named = [ship for ship, there in going.values() if there == hex]
        going |= {ship.id: (ship, hex) for ship in _garrison(known, hex, named, taker)}
    for ship, hex in going.values():
        _check_ship(known, ship, hex, goods, taker)
    return tuple(_lot(known, ship, hex) for ship, hex in going.values())


def _garrison(known: View, hex: Hex, named: list[Ship], taker: Tag) -> list[Ship]:
    """Its bases go with a system. So does an escort, if it would otherwise be lost at once."""
    place, designs = known.place_name(hex), known.designs
    if not known.holds(hex):
        raise Refusal(f"you do not hold {place}")
    if hex in known.locked:
        raise Refusal(f"a battle is being fought at {place}, so it cannot change hands")
    there = list(ships_of(known.fleets, hex))
    bases = [ship for ship in there if ship.orbiting]
    is_held = any(holds_systems(designs[ship.design]) for ship in (*bases, *named))
    takers = set(known.system_at[hex].forces.get(taker, ())) - {"MER"}
    if is_held or takers or not known.options.garrisons:
        return bases
    escorts = [ship for ship in there if size_group(designs[ship.design]) == "escort"]
    if not escorts:
        raise Refusal(
            f"{place} would have no garrison: {taker} has no warship there, and you have no escort"
            " there to go with it. An offer can name one of your ships"
        )
    return [min(escorts, key=lambda ship: ship_points(ship, designs))]


def _check_ship(known: View, ship: Ship, hex: Hex, goods: Goods, taker: Tag) -> None:
    design, place = known.designs[ship.design], known.place_name(hex)
    race = next(banner.race for banner in known.factions if banner.tag == taker)
    if design.role == "mothership":
        raise Refusal(f"{ship.id} is a mothership, which cannot be given away")
    if ship.orbiting and hex not in goods.systems:
        raise Refusal(f"{ship.id} is a base, and goes only with its system")
    if hex in known.locked:
        raise Refusal(f"a battle is being fought at {place}, so {ship.id} cannot change hands")
    # Or a fleet that a truce had let into a third faction's home could turn enemy there unwarned.
    if hex not in known.system_at or known.system_at[hex].owner not in (known.faction.tag, taker):
        raise Refusal(f"{ship.id} is at {place}, and must be in a system of yours or of {taker}'s")
    if design.race != race and not (RACES[design.race].crewed and RACES[race].crewed):
        raise Refusal(f"{taker} could not crew {ship.id}, which is of another race")


def _lot(known: View, ship: Ship, hex: Hex) -> Lot:
    design, is_sound = known.designs[ship.design], ship.condition.damage == Damage()
    points, jumps = ship_points(ship, known.designs), can_jump(ship, known.designs)
    return Lot(ship.id, ship.name, design.name, class_of(design), points, hex, is_sound, jumps)


def hand_over(state: State, giver: Tag, taker: Tag, goods: Goods, dice: Dice) -> list[Event]:
    """The goods have been checked, and name every ship that goes."""
    one, other = state.factions[giver], state.factions[taker]
    worth = state.income_from(state.systems[hex] for hex in goods.systems)
    one.treasury, other.treasury = one.treasury - goods.rp, other.treasury + goods.rp
    one.ceded, other.ceded = one.ceded + worth, other.ceded - worth
    other.acquired = sorted({*other.acquired, *goods.systems})
    for hex in goods.systems:
        state.systems[hex].owner = taker
        sight(state, giver, state.systems[hex], taker, {})
    if goods.maps:
        one.shows_maps_to.append(taker)
        share_sightings(state, giver, taker)
    return _transfer_ships(state, giver, taker, goods, dice.fork(("handover", taker, goods)))


def _transfer_ships(state: State, giver: Tag, taker: Tag, goods: Goods, dice: Dice) -> list[Event]:
    old, new = state.roster_of(giver), state.roster_of(taker)
    fleets: dict[tuple[Hex, bool], Fleet] = {}
    events: list[Event] = []
    for given in [ship for ship in ships_of(old.fleets) if ship.id in goods.ships]:
        hex = old.fleet_with(given.id).hex
        ship = reflagged(state, new, giver, given, dice)
        ship = replace(
            ship, condition=given.condition, retreated=given.retreated, prize=given.prize
        )
        old.remove([given])
        berth = hex, ship.orbiting is None  # A base cannot sail with the rest.
        if berth not in fleets:
            fleets[berth] = Fleet(new.free_name(f"From {giver}"), hex, [])
            new.add(fleets[berth])
        new.enrol(ship, fleets[berth])
        facts = ship.id, ship.name, ship.design, giver, given.id, fleets[berth].name
        events.append(Received(taker, hex, *facts))
    old.disband_empty()
    state.factions[taker].numbers_used = sorted(new.numbers_used)
    return events
