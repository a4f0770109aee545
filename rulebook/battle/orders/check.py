"""Checking a side's orders as they are typed: what is accepted, what is not, and what will come."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.assault import machine as deck
from rulebook.battle.engine.flight import Flight
from rulebook.battle.engine.gunnery import possible_shots
from rulebook.battle.engine.obstacles import stopped_short
from rulebook.battle.engine.order_rules import WARNINGS, Draft, allotted
from rulebook.battle.engine.standing import in_play
from rulebook.battle.model.book import OrderBook, subject_of
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.state import View
from rulebook.battle.movement.projection import after_moving, computer_steers, next_flight
from rulebook.battle.orders.lexicon import lexicon_of
from rulebook.battle.orders.vetting import Vetting
from rulebook.battle.phases.deployment import deployment
from rulebook.battle.phases.fire import why_no_shot
from rulebook.battle.terrain.lookout import grave_danger, settles_at
from rulebook.orders.battle import Auto, BattleOrder, Fire
from rulebook.orders.immediate import Immediate
from rulebook.orders.parser import Parsed, Problem, parse
from rulebook.orders.plain.questions import hint
from rulebook.terms import ShipId

_MOST_TRIED = 10  # lines in question whose readings are vetted, which bounds the work of a check


class Forecast(Struct, frozen=True):
    """Where a ship will be after this step's move, or where it will deploy."""

    ship: ShipId
    end: Point
    facing: int
    speed: int
    flight: Flight | None = None
    computer_steers: bool = False  # so this is only where it would coast to
    drawn_to: Point | None = None  # where gravity will then leave it
    allotted: dict[str, int] = {}  # what it starts the turn with, such as each pool of power
    peril: str = ""  # what it will meet that may well destroy it, as words after "will"


class Checked(Struct, frozen=True):
    orders: list[BattleOrder]  # those accepted, as written
    commands: list[Immediate]  # READY and the like, for the caller to act on
    problems: list[Problem]
    warnings: list[str]
    forecast: list[Forecast]


def check(view: View, text: str) -> Checked:
    """Raises `BadInput` only for text past the size limits."""
    return check_parsed(view, parse(text, lexicon_of(view)))


def check_parsed(view: View, parsed: Parsed) -> Checked:
    problems = [_without_dead_ends(view, problem) for problem in parsed.problems[:_MOST_TRIED]]
    problems += parsed.problems[_MOST_TRIED:]
    commands = []
    lines: list[tuple[int, BattleOrder]] = []
    for line in parsed.lines:
        if isinstance(line.order, BattleOrder):
            lines.append((line.number, line.order))
        elif isinstance(line.order, Immediate):
            commands.append(line.order)
        else:
            message = f"{line.order.verb()} is not a battle order"
            problems.append(Problem(line.number, message, "refused"))
    vetting = Vetting(view, [order for _, order in lines])
    problems += [Problem(lines[at][0], why, "refused") for at, why in vetting.refusals.items()]
    warnings = [*vetting.filing.warnings, *vetting.filing.idle_cancels()]
    warnings += [warning for warn in WARNINGS for warning in warn(vetting.draft)]
    return Checked(
        orders=[order for index, (_, order) in enumerate(lines) if index not in vetting.refusals],
        commands=commands,
        problems=sorted(problems, key=lambda problem: problem.line),
        warnings=list(dict.fromkeys(warnings)),
        forecast=forecast(view, vetting.draft.book),
    )


def _without_dead_ends(view: View, problem: Problem) -> Problem:
    """A guess at a line is offered only if it would be accepted. If none would, it says why not."""
    asked = hint(problem.readings)
    if not asked or not problem.message.endswith(asked):
        return problem
    refusals = {reading: _refusal(view, reading) for reading in problem.readings}
    good = tuple(reading for reading, why in refusals.items() if not why)
    likeliest = problem.readings[0]
    advice = hint(good) or f". {likeliest} would be refused: {refusals[likeliest]}"
    return replace(problem, message=problem.message.removesuffix(asked) + advice, readings=good)


def _refusal(view: View, text: str) -> str:
    given = (line.order for line in parse(text, lexicon_of(view)).lines)
    vetting = Vetting(view, [order for order in given if isinstance(order, BattleOrder)])
    return next(iter(vetting.refusals.values()), "")


def forecast(view: View, book: OrderBook) -> list[Forecast]:
    stage = view.waiting.stage if view.waiting else None
    if stage == "deploy":
        starts = deployment(view, view.tag, book)
        return [Forecast(ship.id, at, ship.facing, speed) for ship, at, speed in starts]
    forecasts = []
    for ship in view.ships_of(view.tag) if stage == "orders" else ():
        steered = computer_steers(book, ship.id)
        flight = stopped_short(
            view, ship, next_flight(view, ship, OrderBook() if steered else book)
        )
        rest = settles_at(view, ship, flight)
        drawn_to = None if rest == flight.end else rest
        end = flight.end, flight.facing, flight.speed
        pools = allotted(view, ship, book)
        peril = "" if steered else grave_danger(view, ship, flight)
        forecasts.append(Forecast(ship.id, *end, flight, steered, drawn_to, pools, peril))
    return forecasts


def needs_input(view: View) -> bool:
    """Whether the battle should wait for this side, or can go on with its standing orders.

    It need not wait for a side that is all on AUTO, unless it said ASK ME, nor pause for fire with
    nothing to aim.
    """
    if view.waiting is None or view.tag not in view.waiting.sides:
        return False
    autos = [order for order in view.own.orders if isinstance(order, Auto)]
    automatic = {subject_of(order) for order in autos}
    ships = [s for s in view.ships if s.side == view.tag and in_play(s) and s.id not in automatic]
    groups = [g for g in view.flying_groups() if g.side == view.tag]
    groups = [g for g in groups if g.carrier not in automatic and not _orphaned(view, g.carrier)]
    watching = any(order.ask for order in autos)
    if view.fight:
        asked = view.fight.view.turn or ships or watching or not automatic
        return bool(asked) and deck.needs_input(view.fight.view)
    if view.waiting.stage != "fire":
        return bool(ships) or watching
    targets = view.targets()
    return bool(groups) or any(s.active and possible_shots(view, s, targets) for s in ships)


def _orphaned(view: View, carrier: ShipId) -> bool:
    """A group whose carrier is gone is the computer's while any ship of its side is."""
    present = carrier in view.ship_by_id and view.ship_by_id[carrier].active
    return not present and any(isinstance(order, Auto) for order in view.own.orders)


@WARNINGS.add()
def targets_out_of_reach(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        named = [target for order in book.every(ship.id, Fire) for target in order.targets]
        known = [view.ship_by_id[target] for target in named if target in view.ship_by_id]
        targets = [after_moving(view, target, book) for target in known if target.active]
        if not targets or computer_steers(book, ship.id):
            continue
        firer = after_moving(view, ship, book)
        if reason := draft.hindrance(ship, "fire"):
            yield f"{reason}, so it will not fire this turn"
        elif not possible_shots(view, firer, targets):
            yield f"On present courses {why_no_shot(view, firer, targets[0])}"
