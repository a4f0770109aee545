"""Scrapping, building and rearming (C13 to C17, C20)."""

from msgspec.structs import replace

from rulebook.orders.campaign import Build, BuildYard, Rearm, Scrap
from rulebook.orders.names import Refusal, find_name
from rulebook.orders.terms import ALL
from rulebook.ships.condition import FighterGroup
from rulebook.ships.design import Design
from rulebook.ships.pricing import fighter_types, npv
from rulebook.ships.selection import with_air_wing
from rulebook.strategy.chart import BODY_NAMES, Body
from rulebook.strategy.events import Built, Rearmed, Scrapped, YardBuilt
from rulebook.strategy.fleets import (
    Fleet,
    Ship,
    group_points,
    ship_points,
    ships_of,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.planning.draft import Draft, Lack, Lacking
from rulebook.strategy.view import View
from rulebook.strategy.wording import listed

_EITHER_PLANET = {"world": ("world", "habitable"), "planet": ("habitable", "world")}


def scrap(draft: Draft, order: Scrap) -> None:
    _not_on_turn_zero(draft, "nothing can be scrapped")
    for hex, ships in _by_workshop(draft, draft.ships_named(order.ships)).items():
        ids = tuple(ship.id for ship in ships)
        points = sum(_scrap_value(draft.view, ship) for ship in ships)
        draft.roster.remove(ships)
        for id in ids:
            del draft.ships[id]
        draft.salvage += points
        draft.events.append(Scrapped(draft.tag, hex, ids, points))


def _scrap_value(view: View, ship: Ship) -> int:
    share = view.options.prizes_pay if ship.prize else view.options.scrap_pays
    return ship_points(ship, view.designs) * share // 100


def build_yard(draft: Draft, order: BuildYard) -> None:
    view = draft.view
    _not_on_turn_zero(draft, "a yard cannot be built")
    hex = draft.place(order.place)
    if not view.holds(hex):
        raise Refusal(f"you do not hold {view.place_name(hex)}")
    draft.check_unlocked(hex)
    if view.system_at[hex].yard or hex in draft.new_yards:
        raise Refusal(f"{view.place_name(hex)} has a yard already")
    if view.options.yards_need_mothership and hex not in view.motherships:
        raise Refusal(f"only a mothership builds yards, and none is at {view.place_name(hex)}")
    draft.pay(view.options.yard_cost, "a yard")
    draft.new_yards.append(hex)
    draft.events.append(YardBuilt(draft.tag, hex, view.options.yard_cost))


def buildable(draft: Draft, typed: str, count: int) -> Design:
    design = draft.view.designs[find_name(typed, draft.view.designs, "design")]
    if design.name not in draft.view.faction.catalogue:
        raise Refusal(f"your yards cannot build a {design.name}")
    if count < 1:
        raise Refusal("the number to build must be 1 or more")
    return design


def price(design: Design, fighters: tuple[FighterGroup, ...]) -> int:
    return npv(design) + sum(map(group_points, fighters))


def order_for(design: Design, hex: Hex, count: int = 1, fleet: str | None = None) -> Build:
    """For ships that are picked on a player's behalf, whose bays are not to be left empty."""
    fighters = () if design.fighters else with_air_wing(design).fighters[:1]
    return Build(count=count, design=design.name, place=hex, fleet=fleet, fighters=fighters)


def build(draft: Draft, order: Build) -> None:
    design = buildable(draft, order.design, order.count)
    hex = draft.place(order.place)
    check_workshop(draft, hex)
    fighters = air_wing(design, order.fighters)
    cost = order.count * price(design, fighters)
    orbiting = _orbit(draft, design, hex, order.body, cost)
    fleet = _receiving_fleet(draft, design, hex, order.fleet)
    draft.pay(cost, f"{order.count}× {design.name}")
    if not (order.fighters or fighters) and (usual := with_air_wing(design).fighters):
        draft.warnings.append(
            f"{design.name} lists no fighters, so its bays will be empty."
            f" To fill them, add WITH {usual[0]}."
        )

    roster = draft.roster
    if not roster.has(fleet):
        roster.add(fleet)
    for _ in range(order.count):
        roster.enrol(roster.commission(design, fighters, draft.dice, orbiting), fleet)
    ids = tuple(ship.id for ship in fleet.ships[-order.count :])
    draft.launched += fleet.ships[-order.count :]
    draft.starts.update(dict.fromkeys(ids, hex))
    draft.built_on.update(dict.fromkeys(ids, draft.line))
    draft.events.append(Built(draft.tag, hex, design.name, ids, fleet.name, cost))


def rearm(draft: Draft, order: Rearm) -> None:
    ships = draft.ships_named(order.ships)
    if order.ships == ALL:
        ships = [ship for ship in ships if draft.starts[ship.id] in draft.view.workshops]
    carriers = [ship for ship in ships if draft.view.designs[ship.design].fitted("hangar")]
    wings = {ship.id: _rearmed(draft, ship, order.fighters) for ship in carriers}
    short = [ship for ship in carriers if wings[ship.id] != ship.condition.fighters]
    if not short:
        which = "no ship at a yard or mothership" if order.ships == ALL else "none of those ships"
        raise Refusal(f"{which} is short of fighters")
    places = _by_workshop(draft, short)
    costs = {
        ship.id: sum(map(group_points, wings[ship.id]))
        - sum(map(group_points, ship.condition.fighters))
        for ship in short
    }
    for hex, ships in places.items():
        _check_base_cap(draft, hex, sum(costs[ship.id] for ship in ships if ship.orbiting))
    draft.pay(sum(costs.values()), "those fighters")
    for hex, ships in places.items():
        for ship in ships:
            ship.condition = replace(ship.condition, fighters=wings[ship.id])
            draft.built_on[ship.id] = draft.line
        ids = tuple(ship.id for ship in ships)
        draft.events.append(Rearmed(draft.tag, hex, ids, sum(costs[id] for id in ids)))


def _not_on_turn_zero(draft: Draft, what: str) -> None:
    if draft.view.turn == 0:
        raise Refusal(f"turn 0 is for buying ships and fighters, so {what} until turn 1")


def check_workshop(draft: Draft, hex: Hex) -> None:
    view = draft.view
    if hex in (places := draft.view.workshops):
        return
    draft.check_unlocked(hex)
    if hex in draft.new_yards:
        raise Refusal(f"the new yard at {view.place_name(hex)} starts work next turn")
    others = f"Yours are at {listed(map(view.place_name, places))}" if places else "You have none"
    why = f"you have no yard or mothership at {view.place_name(hex)}. {others}"
    raise Lacking(why, Lack("yard", hex))


def _by_workshop(draft: Draft, ships: list[Ship]) -> dict[Hex, list[Ship]]:
    places: dict[Hex, list[Ship]] = {}
    for ship in ships:
        places.setdefault(draft.starts[ship.id], []).append(ship)
    for hex in places:
        check_workshop(draft, hex)
    return places


def _fighter_kind(design: Design, typed: str) -> str:
    kinds = {kind.replace("_", "-"): kind for kind in fighter_types(design)}
    return kinds[find_name(typed.replace("_", "-").replace(" ", "-"), kinds, "fighter type")]


def air_wing(design: Design, typed: tuple[str, ...]) -> tuple[FighterGroup, ...]:
    """The design's usual load, or one type for every bay, or a type for each bay in turn."""
    bays = len(design.fitted("hangar"))
    if not typed:
        return tuple(map(FighterGroup, design.fighters))
    if [kind.lower() for kind in typed] == ["none"]:
        return ()
    if len(typed) > bays:
        raise Refusal(f"a {design.name} has {bays or 'no'} fighter bay{'s' * (bays != 1)}")
    kinds = typed * bays if len(typed) == 1 else typed
    return tuple(FighterGroup(_fighter_kind(design, kind)) for kind in kinds)


def _rearmed(draft: Draft, ship: Ship, typed: str | None) -> tuple[FighterGroup, ...]:
    design = draft.view.designs[ship.design]
    chosen = _fighter_kind(design, typed) if typed else None
    return full_wing(design, ship.condition.fighters, chosen)


def full_wing(
    design: Design, carried: tuple[FighterGroup, ...], chosen: str | None = None
) -> tuple[FighterGroup, ...]:
    """What rearming leaves in its bays."""
    kinds = [group.kind if group.strength else chosen or group.kind for group in carried]
    for bay in range(len(carried), len(design.fitted("hangar"))):
        usual = design.fighters[bay] if bay < len(design.fighters) else fighter_types(design)[0]
        kinds.append(chosen or usual)
    return tuple(map(FighterGroup, kinds))


def _orbit(draft: Draft, design: Design, hex: Hex, typed: str | None, cost: int) -> Body | None:
    view = draft.view
    if design.role != "base":
        if typed:
            raise Refusal(f"only a base is built ORBITING a body, and a {design.name} is not one")
        return None
    _not_on_turn_zero(draft, "a base cannot be built")
    bodies = view.system_at[hex].bodies if view.holds(hex) else None
    if not bodies:
        raise Refusal(f"a base needs a system that you hold, and {view.place_name(hex)} is not one")
    _check_base_cap(draft, hex, cost)
    wanted = (typed or bodies[0]).lower()
    for body in _EITHER_PLANET.get(wanted, (wanted,)):
        if body in bodies:
            return bodies[bodies.index(body)]
    choices = listed(f"{body.upper()} (its {BODY_NAMES[body]})" for body in bodies)
    raise Refusal(f"there is no {typed} to orbit at {view.place_name(hex)}. It has {choices}")


def _check_base_cap(draft: Draft, hex: Hex, added: int) -> None:
    view = draft.view
    bases = [ship for ship in ships_of(draft.roster.at(hex)) if ship.orbiting]
    total = added + sum(ship_points(base, view.designs) for base in bases)
    if added and total > (cap := view.options.base_cap):
        excess = f"{total - cap} over the limit of {cap}"
        why = f"{view.place_name(hex)} would have {total} points of bases, {excess}"
        raise Lacking(why, Lack("room", f"{hex} bases"))


def usual_fleet(view: View, hex: Hex, for_bases: bool) -> str:
    """The fleet that new ships join if the order names none."""
    kind = "Defences" if for_bases else "Squadron"
    return f"{view.place_name(hex)} {kind}" if view.turn else "First Fleet"


def _receiving_fleet(draft: Draft, design: Design, hex: Hex, typed: str | None) -> Fleet:
    """The fleet that new ships join. A new one is not yet in the draft."""
    view = draft.view
    if typed is None:
        usual = usual_fleet(view, hex, design.role == "base")
        name = draft.roster.free_name(usual, sharing_at=hex)
        return draft.fleet_if_any(name) or Fleet(name, hex, [])
    fleet = draft.fleet_if_any(typed)
    if fleet is None:
        draft.check_fleet_name(typed)
        return Fleet(typed, hex, [])
    if fleet.hex != hex:
        raise Refusal(
            f"{fleet.name} is at {view.place_name(fleet.hex)}, not {view.place_name(hex)}"
        )
    return fleet
