"""What a board shows: the table after each step, a ship's choices, and the report."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec import Struct

from backbone.errors import Conflict, NotFound
from players.models import User
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.whereabouts import whereabouts
from rulebook.battle.model.events import Event
from rulebook.battle.model.state import BattleState, View
from rulebook.battle.orders.check import check
from rulebook.battle.orders.prompts import Prompt, prompts
from rulebook.battle.tabletop.report import table_report
from rulebook.battle.terrain.legend import LegendEntry, legend
from rulebook.battle.views import queries, report
from rulebook.battle.views.citations import rule_of
from rulebook.battle.views.display import ShipDisplay, display
from rulebook.battle.views.specials import Special, specials
from rulebook.battle.views.view import events_for, spectator_events, spectator_view, view
from rulebook.terms import ShipId
from tactical.models import Battle, Side
from tactical.services.access import latest_state, overseen_by, shared_battle, side_for, view_for
from tactical.stand_ins import in_runs


class Viewer(NamedTuple):
    """A battle, and the gates through which one caller may see it."""

    battle: Battle
    view: Callable[[BattleState], View]
    events: Callable[[Iterable[Event]], list[Event]]


class Frame(Struct):
    """One step: what happened, each event in words, and the table afterwards."""

    step: int
    events: list[Event]
    sentences: list[str]
    view: View
    legend: list[LegendEntry]
    rules: list[str]  # for each event, the id of the rule to read about it, or nothing
    computer_move: str | None = None  # in words, if the computer moved for the viewer's side
    whereabouts: dict[ShipId, str] = {}  # in words, of each ship that is not active


class ShipChoices(Struct):
    step: int
    moves: list[Flight]
    targets: list[queries.FireForecast]
    salvos: list[queries.SalvoReach]
    perils: dict[str, str]  # what each move that is dangerous would do, by its plot
    prompts: list[Prompt]
    specials: list[Special]


def as_reader(user: User, slug: str) -> Viewer:
    """As the user's side, or as a spectator if they oversee the battle."""
    if battle := overseen_by(user, slug):
        return whole_table(battle)
    return as_side(side_for(user, slug))


def as_side(side: Side) -> Viewer:
    return Viewer(
        side.battle, lambda state: view(state, side.tag), lambda seen: events_for(seen, side.tag)
    )


def as_spectator(token: str) -> Viewer:
    return whole_table(shared_battle(token))


def whole_table(battle: Battle) -> Viewer:
    """The caller has checked who is asking."""
    return Viewer(battle, spectator_view, spectator_events)


def frames(viewer: Viewer, after: int = 0) -> list[Frame]:
    """Every step after the one numbered, which is how a client that was away catches up."""
    found = []
    for step in viewer.battle.steps.filter(number__gt=min(after, viewer.battle.step)):
        table, events = viewer.view(step.state), viewer.events(step.events)
        sentences = [report.sentence(event, table) for event in events]
        cited = [rule_of(event) for event in events]
        frame = Frame(step.number, events, sentences, table, legend(table.terrain), cited)
        frame.whereabouts = {s.id: whereabouts(table, s) for s in table.ships if not s.active}
        if stand_in := step.stand_ins.get(table.tag):
            frame.computer_move = in_runs([stand_in])[0].text
        found.append(frame)
    return found


def events_since(viewer: Viewer, after: int = 0) -> list[Event]:
    steps = viewer.battle.steps.filter(number__gt=after, number__lte=viewer.battle.step)
    return viewer.events(e for events in steps.values_list("events", flat=True) for e in events)


def table_after(viewer: Viewer, step: int) -> View:
    if not 1 <= step <= viewer.battle.step:
        raise NotFound(f"There is no step {step}: the battle has had {viewer.battle.step}.")
    return viewer.view(viewer.battle.steps.only("state").get(number=step).state)


def latest_table(viewer: Viewer) -> View:
    return viewer.view(latest_state(viewer.battle))


def displays(viewer: Viewer, step: int) -> list[ShipDisplay]:
    """Each ship's status display, as it stood after a step."""
    table = table_after(viewer, step)
    return [display(table, ship.id) for ship in table.ships]


def battle_report(viewer: Viewer) -> report.BattleReport:
    if viewer.battle.settled:
        return table_report(viewer.battle.engagement, viewer.battle.claim.result)
    if viewer.battle.is_by_hand:
        raise Conflict("This battle is on the tabletop, and has a report once its result stands.")
    if not viewer.battle.step:
        raise Conflict("The battle has not started yet.")
    return report.report(latest_table(viewer), events_since(viewer))


def ship_choices(user: User, slug: str, ship: ShipId, text: str) -> ShipChoices:
    """What one of the caller's ships can do this step, given the orders typed so far."""
    side = side_for(user, slug)
    known = view_for(side)
    piece = known.ship_by_id.get(ship)
    on_hand = ("active", "undeployed", "stowed")
    if not (piece and piece.side == known.tag and piece.status in on_hand):
        raise NotFound("You have no such ship on the table.")
    if not piece.active:
        return ShipChoices(side.battle.step, [], [], [], {}, prompts(known, piece), [])
    orders = check(known, text).orders
    moves = queries.legal_moves(known, ship, orders)
    return ShipChoices(
        step=side.battle.step,
        moves=moves,
        perils=queries.perils(known, ship, moves),
        targets=queries.fire_forecasts(known, ship, orders),
        salvos=queries.salvo_reach(known, ship, orders),
        prompts=prompts(known, piece),
        specials=specials(known, ship, orders),
    )
