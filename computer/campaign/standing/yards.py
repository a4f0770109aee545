"""ALWAYS REARM, ALWAYS BUILD and RALLY, from the RP and the room that written orders leave."""

from msgspec.structs import replace

from computer.campaign.standing import joining
from computer.campaign.standing.chores import Chores
from rulebook.orders.campaign import Build, Move, Rearm, Transfer
from rulebook.orders.names import MAX_NAME
from rulebook.orders.standing import AlwaysBuild, AlwaysRearm, Rally, RallyOn, Unite, UniteAt
from rulebook.ships.condition import GROUP_SIZE
from rulebook.strategy.fleets import Ship, holds_systems, ship_points
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.yards import air_wing, price


def rearm(chores: Chores) -> None:
    view = chores.view
    for fleet in chores.fleets_under(AlwaysRearm):
        for ship in fleet.ships if fleet.hex in view.workshops else ():
            # A bay that was built empty was meant to be.
            short = any(group.strength < GROUP_SIZE for group in ship.condition.fighters)
            if short and not chores.attempt(Rearm((ship.id,))):
                chores.notes.append(f"{ship.id} is not rearmed this turn: {chores.obstacle}.")


def rally_written_builds(chores: Chores) -> None:
    """Ships that are built INTO a fleet, or are given an order, are the player's to place."""
    for hex in chores.view.workshops:
        if not (order := _rally_order(chores, hex)) or not (ships := _unplaced(chores, hex)):
            continue
        fleet = chores.draft.roster.fleet_with(ships[0].id)
        ships = [ship for ship in ships if ship in fleet.ships]
        holders = chores.holders(fleet)
        is_unheld = chores.needs_garrison(hex) and not chores.is_garrisoned(hex, without=fleet)
        if is_unheld and holders and all(ship in ships for ship in holders):
            ships.remove(min(holders, key=lambda ship: ship_points(ship, chores.view.designs)))
        named, host = chores.draft.naming(ships), _host_at(chores, order, hex)
        if not ships or (host and chores.attempt(Transfer(named, host))):
            continue
        if chores.attempt(Transfer(named, str(order.ships)), order):
            joining.set_out(chores, order)


def build(chores: Chores) -> None:
    for order in chores.standing(AlwaysBuild):
        if order.place not in chores.view.workshops:
            continue  # The yard starts work next turn.
        built, obstacle = _build(chores, order)
        if built < order.count:
            place = chores.view.place_name(Hex(order.place))
            some = f"only {built} of {order.count}" if built else "no"
            chores.notes.append(f"{place} builds {some} {order.design} this turn: {obstacle}.")


def _build(chores: Chores, order: AlwaysBuild) -> tuple[int, str]:
    """How many it builds, and what keeps it from more."""
    hex, design = Hex(order.place), chores.view.designs[order.design]
    each = price(design, air_wing(design, order.fighters))
    treasury, built = chores.draft.treasury, 0
    most = min(order.count, treasury // each)
    obstacle = f"one costs {each} RP, and {treasury} are left"

    def lot(count: int, fleet: str | None = None) -> Build:
        return Build(
            count=count, design=design.name, place=hex, fleet=fleet, fighters=order.fighters
        )

    rally = _rally_order(chores, hex) if design.ftl else None
    is_unheld = chores.needs_garrison(hex) and not chores.is_garrisoned(hex)
    if most and rally and is_unheld and holds_systems(design):
        # The yard's usual fleet may be the one that is leaving.
        guard = chores.draft.roster.free_name(f"{chores.view.place_name(hex)} Guard")
        built += chores.attempt(lot(1, guard))
    # No hex has room for more warships than this, so a larger count needs no trial.
    for count in range(min(most - built, 2 * chores.view.options.task_force.ships), 0, -1):
        if (
            _launch(chores, lot(count, str(rally.ships)), rally)
            if rally
            else chores.attempt(lot(count))
        ):
            return built + count, obstacle
        obstacle = chores.obstacle
    return built, obstacle


def _launch(chores: Chores, lot: Build, rally: joining.Joining) -> bool:
    """Ships that leave at once need no room at the yard, so they are tried with their move."""
    if host := _host_at(chores, rally, Hex(lot.place)):
        return chores.attempt(replace(lot, fleet=host))
    if chores.fleet(str(rally.ships)):
        return chores.attempt(lot)
    stops = joining.next_stops(chores, rally, Hex(lot.place))
    if any(chores.attempt(lot, rally, Move(rally.ships, stop)) for stop in stops):
        return True
    if not chores.attempt(lot, rally):
        return False
    joining.set_out(chores, rally)  # It cannot, and says why.
    return True


def _host_at(chores: Chores, rally: joining.Joining, hex: Hex) -> str | None:
    """The fleet to be joined, if it is at the yard, so that new ships can join it at once."""
    host = chores.fleet(rally.fleet) if isinstance(rally, Unite) else None
    return host.name if host and host.hex == hex else None


def _rally_order(chores: Chores, hex: Hex) -> joining.Joining | None:
    """The order for the fleet that this turn's new ships leave the yard in."""
    view = chores.view
    name = f"{view.place_name(hex)[: MAX_NAME - 12].rstrip()} Draft {view.turn}"
    if any(fleet.name == name for fleet in view.fleets):
        name = f"{name}B"
    for order in chores.draft.standing:
        if isinstance(order, Rally) and order.place == hex:
            return UniteAt(name, order.goal)
        if isinstance(order, RallyOn) and order.place == hex:
            return Unite(name, order.fleet)
    return None


def _unplaced(chores: Chores, hex: Hex) -> list[Ship]:
    draft = chores.draft
    plain = {ln.number for ln in chores.lines if isinstance(ln.order, Build) and not ln.order.fleet}
    return [
        ship
        for ship in draft.launched
        if draft.starts[ship.id] == hex
        and draft.built_on[ship.id] in plain
        and ship.id not in draft.transferred_on
        and chores.view.designs[ship.design].ftl
        and chores.is_free(draft.roster.fleet_with(ship.id))
    ]
