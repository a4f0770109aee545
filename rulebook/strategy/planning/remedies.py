"""The smallest change that mends a line which breaks a limit, tried before it is offered."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.dice import KeyedDice
from rulebook.orders.campaign import Build, Hold, Move, Transfer
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Line, Parsed, Problem
from rulebook.orders.syntax import Order
from rulebook.orders.terms import ALL
from rulebook.ships.pricing import npv
from rulebook.strategy.fleets import Ship, ship_points
from rulebook.strategy.planning.draft import Draft
from rulebook.strategy.planning.mistakes import Mistake, mistakes
from rulebook.strategy.planning.plan import plan
from rulebook.strategy.wording import listed

_PATIENCE = 8000  # lines, fleets and jumps, added up over all trials
_MOST_BUILT = 24  # no hex has room for more


class Remedy(NamedTuple):
    words: str
    orders: tuple[Order, ...]  # in place of the line


def explained(parsed: Parsed, draft: Draft, written: int | None) -> tuple[list[Problem], list[str]]:
    """The problems, and warnings of the lines that wait on them.

    Lines past `written` come from standing orders. The room that they make counts for a remedy, as
    it does in the problem's figures, and where they are in its way they give way.
    """
    trials = _Trials(parsed, draft, written)
    problems, warnings = [], []
    for mistake in mistakes(parsed, draft):
        problem, line = mistake.problem, mistake.problem.line
        remedy = trials.remedy(mistake)
        advice = [remedy.words] if remedy else []
        if mistake.alike:
            advice.append(f"drop {_lines(mistake.alike if remedy else [line, *mistake.alike])}")
        if advice:
            message = f"{problem.message}. To mend it, {', and '.join(advice)}"
            readings = ("; ".join(map(str, remedy.orders)),) if remedy else ()
            problem = replace(problem, message=message, readings=readings)
        problems.append(replace(problem, others=tuple(mistake.alike)))
        if mistake.dependent:
            warnings.append(f"Until line {line} is mended, {_lines(mistake.dependent)} cannot run.")
    return problems, warnings


def _lines(numbers: list[int]) -> str:
    return f"line{'s' if numbers[1:] else ''} {listed(map(str, sorted(numbers)))}"


class _Trials:
    def __init__(self, parsed: Parsed, draft: Draft, written: int | None) -> None:
        self._lines = parsed.lines
        self._standing = {ln.number for ln in parsed.lines if written and ln.number > written}
        self._draft, self._work = draft, 0

    def remedy(self, mistake: Mistake) -> Remedy | None:
        if not mistake.lack or mistake.lack.kind not in ("rp", "room", "drive"):
            return None
        number = mistake.problem.line
        order = next(line.order for line in self._lines if line.number == number)
        others = [line for line in self._lines if line.number not in (number, *mistake.alike)]
        excused = {problem.line for problem in self._draft.problems} - {number, *mistake.dependent}
        excused |= self._standing
        for remedy in _lesser(self._draft, order):
            if self._work > _PATIENCE:
                break
            lines = others + [Line(number, each) for each in remedy.orders]
            lines.sort(key=lambda line: line.number)
            trial = plan(self._draft.view, lines, KeyedDice.from_seed("forecast"))
            self._work += trial.effort + len(trial.fleets)
            if all(problem.line in excused for problem in trial.problems):
                return remedy
        return None


def _lesser(draft: Draft, order: Order) -> Iterator[Remedy]:
    """Orders that do a part of this one, the most of it first."""
    if isinstance(order, Build):
        cheapest = min(npv(design) for design in draft.view.designs.values())
        most = min(order.count - 1, draft.view.faction.treasury // cheapest, _MOST_BUILT)
        for count in range(most, 0, -1):
            yield Remedy(f"build {count}, and not {order.count}", (replace(order, count=count),))
    elif isinstance(order, Move | Transfer) and order.ships != ALL:
        try:
            ships = draft.ships_named(order.ships)
        except Refusal:
            return
        for left in _parts(draft, ships):
            going = draft.naming([ship for ship in ships if ship not in left])
            # A fleet keeps its name if it is those that stay which leave it.
            if isinstance(order, Move) and isinstance(order.ships, str):
                yield Remedy(_leaving(draft, left), (order, Hold(draft.naming(left))))
            else:
                yield Remedy(_leaving(draft, left), (replace(order, ships=going),))


def _parts(draft: Draft, ships: list[Ship]) -> Iterator[list[Ship]]:
    """Ships to leave out: as few as may be, and then as cheap."""
    designs = draft.view.designs
    by_points = sorted(ships, key=lambda ship: ship_points(ship, designs))
    by_bays = sorted(by_points, key=lambda ship: -len(designs[ship.design].fitted("hangar")))
    for count in range(1, len(ships)):
        runs = [by_points[at : at + count] for at in range(len(ships) - count + 1)]
        unlike = {
            tuple((ship.design, ship.condition.damage.ftl_out, ship.retreated) for ship in run): run
            for run in reversed([*runs, by_bays[:count]])
        }
        yield from sorted(
            unlike.values(), key=lambda run: sum(ship_points(s, designs) for s in run)
        )


def _leaving(draft: Draft, ships: list[Ship]) -> str:
    old = [f"{ship.id} ({ship.design})" for ship in ships if ship.id in draft.ships]
    new = Counter(ship.design for ship in ships if ship.id not in draft.ships)
    return f"leave {listed([*old, *(f'{n} new {design}' for design, n in new.items())])} behind"
