"""The answers to REPORT, MAP, DESIGNS, FLEET, SHIP, SYSTEM and STANDING."""

from collections.abc import Iterable, Sequence
from inspect import getdoc

from rulebook.orders import standing as chores
from rulebook.orders.enquiries import (
    AskDesigns,
    AskFleet,
    AskMap,
    AskReport,
    AskShip,
    AskStanding,
    AskSystem,
    ReportEnquiry,
)
from rulebook.orders.names import Refusal, find_name, matches
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL, plain_dashes
from rulebook.ships.pricing import npv
from rulebook.ships.races import thrust_rating
from rulebook.ships.selection import serviceable
from rulebook.ships.summary import armament, defences
from rulebook.strategy.chart import BODY_NAMES
from rulebook.strategy.events import Event
from rulebook.strategy.fleets import Fleet, Ship, ships_of
from rulebook.strategy.hexes import Hex, is_hex, on_chart
from rulebook.strategy.lexicon import tactics_of
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report import details
from rulebook.strategy.report.headline import headline
from rulebook.strategy.report.news import ReportLine, Section, sections
from rulebook.strategy.resource_free.picks import on_offer
from rulebook.strategy.standing import OrderInForce
from rulebook.strategy.view import SystemView, View
from rulebook.strategy.wording import listed


def answer(
    view: View, events: Sequence[Event], standing: Sequence[OrderInForce], enquiry: ReportEnquiry
) -> list[Section]:
    """`standing` has any that this turn's orders give. Raises `Refusal` for an unknown name."""
    match enquiry:
        case AskReport():
            found = _whole_report(view, events, standing)
        case AskMap():
            found = _systems(view)
        case AskDesigns():
            found = _designs(view)
        case AskStanding():
            found = [_standing(standing), Section.of("Some that you could give", _examples(view))]
        case AskFleet(fleet=name):
            fleets = {fleet.name: fleet for fleet in view.fleets}
            found = _fleet(view, standing, fleets[find_name(name, fleets, "fleet")])
        case AskShip(ship=name):
            found = [_ship(view, fleet, ship) for fleet, ship in _ships_called(view, name)]
        case AskSystem(place=name):
            found = _system(view, place_called(view, name))
    return [section for section in found if section.lines]


def _listing(title: str, view: View, systems: Iterable[SystemView]) -> Section:
    return Section(title, [ReportLine(details.system_line(view, s), s.hex, None) for s in systems])


def _whole_report(
    view: View, events: Sequence[Event], standing: Sequence[OrderInForce]
) -> list[Section]:
    return [
        Section.of(f"Turn {view.turn}", [headline(view, events)]),
        *sections(view, events),
        *(
            Section.of(
                details.fleet_line(view, fleet).rstrip("."),
                (details.ship_line(view, ship) for ship in fleet.ships),
                fleet.hex,
            )
            for fleet in view.fleets
        ),
        _standing(standing),
        Section.of("Rivals", [details.rivals_line(view)]),
    ]


def _standing(standing: Sequence[OrderInForce]) -> Section:
    lines = [f"{each.order}. To end it: {each.cancel}" for each in standing]
    return Section.of("Your standing orders", lines or ["You have none."])


def _examples(view: View) -> list[str]:
    """With the faction's own names, so that they can be sent as they are."""
    fleets = sorted(view.fleets, key=lambda fleet: -len(fleet.ships))
    examples: list[Order] = [chores.DelegateScouting()]
    examples += [chores.Delegate(fleet.name) for fleet in fleets[:1]]
    examples += [chores.Unite(fleet.name, fleets[0].name) for fleet in fleets[1:2]]
    examples += [chores.AlwaysPicket(ALL)] if view.options.garrisons else []
    for yard in map(view.place_name, view.workshops[:1]):
        warships = sorted(serviceable(on_offer(view)), key=npv)
        examples += [chores.AlwaysBuild(design=each.name, place=yard) for each in warships[:1]]
        examples += [chores.RallyOn(yard, fleet.name) for fleet in fleets[:1]]
        examples.append(chores.AlwaysRearm(ALL))
    meanings = (" ".join((getdoc(each) or "").split()).partition(": ")[2] for each in examples)
    return [f"{order}: {meaning}" for order, meaning in zip(examples, meanings, strict=True)]


def _systems(view: View) -> list[Section]:
    unvisited = [
        f"{s.name} ({s.hex}, {details.worth(view, s)})" for s in view.systems if s.seen is None
    ]
    return [
        _listing("Systems that you know", view, (s for s in view.systems if s.seen is not None)),
        Section.of("Systems not yet visited", [", ".join(unvisited)] if unvisited else []),
    ]


def _designs(view: View) -> list[Section]:
    mode = mode_of(view.options)
    lines = (details.design_line(view, design) for design in mode.designs_on_offer(view))
    return [
        Section.of(mode.words.catalogue, lines),
        Section.of("Fleet caps", details.cap_lines(view)),
    ]


def _fleet(view: View, standing: Sequence[OrderInForce], fleet: Fleet) -> list[Section]:
    lines = [
        details.fleet_line(view, fleet),
        *(details.ship_line(view, ship) for ship in fleet.ships),
        f"Its tactics: {tactics_of(view, fleet)}",
        *(f"Standing order: {each.order}" for each in standing if each.fleet == fleet.name),
        details.room_line(view, fleet.hex),
    ]
    return [Section.of(fleet.name, lines, fleet.hex), _neighbours(view, fleet.hex)]


def _ships_called(view: View, typed: str) -> list[tuple[Fleet, Ship]]:
    """Sister ships may have been given one name."""
    names = [name for ship in ships_of(view.fleets) for name in (ship.id, ship.name)]
    called = matches(plain_dashes(typed), names) or [find_name(typed, dict.fromkeys(names), "ship")]
    return [(f, s) for f in view.fleets for s in f.ships if s.id in called or s.name in called]


def _ship(view: View, fleet: Fleet, ship: Ship) -> Section:
    design = view.designs[ship.design]
    lines = [
        details.ship_line(view, ship),
        f"In {fleet.name}, at {view.place_name(fleet.hex)}.",
        f"Thrust {thrust_rating(design)}, {defences(design)}.",
        f"Weapons: {armament(design)}.",
    ]
    return Section.of(ship.name, lines, fleet.hex)


def place_called(view: View, typed: str) -> Hex:
    if not is_hex(typed):
        return view.hex_called[find_name(typed, view.hex_called, "system")]
    if not on_chart(typed, view.width, view.height):
        raise Refusal(f"{typed} is off the map")
    return typed


def _system(view: View, hex: Hex) -> list[Section]:
    lines = [f"There is no system in {hex}."]
    if system := view.system_at.get(hex):
        bodies = listed(BODY_NAMES[body] for body in system.bodies or ()) or "not yet surveyed"
        lines = [details.system_line(view, system), f"Bodies: {bodies}."]
    lines += [details.fleet_line(view, fleet) for fleet in view.fleets if fleet.hex == hex]
    lines.append(details.room_line(view, hex))
    return [Section.of(view.place_name(hex), lines, hex), _neighbours(view, hex)]


def _neighbours(view: View, hex: Hex) -> Section:
    return _listing(f"A jump from {view.place_name(hex)}", view, details.within_a_jump(view, hex))
