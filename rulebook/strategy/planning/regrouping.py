"""Transfers, names and standing tactics (C5, step 7)."""

from rulebook.battle.model.engagement import Tactics
from rulebook.orders.campaign import NameFleet, NameShip, SetTactics, Transfer
from rulebook.orders.names import Refusal, check_new_name
from rulebook.strategy.planning import standing_orders
from rulebook.strategy.planning.draft import Draft


def transfer(draft: Draft, order: Transfer) -> None:
    ships = draft.ships_named(order.ships)
    hex = draft.hex_of(ships)
    target = draft.fleet_if_any(order.fleet)
    sources = list({f.name: f for f in (draft.roster.fleet_with(s.id) for s in ships)}.values())
    if target is None:
        draft.check_fleet_name(order.fleet)
        draft.roster.split_off(ships, order.fleet)
    elif target.hex == hex:
        draft.roster.regroup(ships, target)
    else:
        there, here = draft.view.place_name(target.hex), draft.view.place_name(hex)
        raise Refusal(f"{target.name} is at {there}, and those ships are at {here}")
    draft.transferred_on.update(dict.fromkeys((ship.id for ship in ships), draft.line))
    # A whole fleet that moves to a new name is the same fleet.
    if target is None and len(sources) == 1 and not sources[0].ships:
        standing_orders.rename(draft, sources[0].name, order.fleet)


def name_ship(draft: Draft, order: NameShip) -> None:
    ship = draft.ship(order.ship)
    check_new_name(order.new_name)
    draft.roster.rename_ship(ship, order.new_name)


def name_fleet(draft: Draft, order: NameFleet) -> None:
    fleet = draft.fleet(order.fleet)
    draft.check_fleet_name(order.new_name)
    if taken := [f.name for f in draft.roster.called(order.new_name) if f is not fleet]:
        raise Refusal(f'you have a fleet called "{taken[0]}" already. TRANSFER would merge them')
    draft.former_names[fleet.name] = fleet
    standing_orders.rename(draft, fleet.name, order.new_name)
    draft.roster.rename(fleet, order.new_name)


def set_tactics(draft: Draft, order: SetTactics) -> None:
    fleets = draft.fleets_named(order.fleet)
    if order.hull_lost is not None and not 0 <= order.hull_lost <= 100:
        raise Refusal(f"FLEE AT takes 0% to 100% of hull lost, not {order.hull_lost}%")
    refuge = draft.place(order.place) if order.place else None
    for fleet in fleets:
        fleet.tactics = Tactics(order.stance, order.hull_lost)
        fleet.retreat_to = refuge
        fleet.fight, fleet.defend_at = order.fight, order.defend_at
