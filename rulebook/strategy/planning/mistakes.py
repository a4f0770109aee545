"""One problem for each mistake, however many lines it brings down."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rulebook.orders.campaign import Build, BuildYard, Move, NameFleet, Scrap, Transfer
from rulebook.orders.grammar import order_if_any
from rulebook.orders.names import Refusal, fold
from rulebook.orders.parser import Parsed, Problem
from rulebook.orders.syntax import Order
from rulebook.strategy.planning.draft import Draft, Lack, Lacking
from rulebook.strategy.planning.yards import usual_fleet

# Each refused line is compared with each other, and a set with more is past such help.
_MOST_SIFTED = 100


class Mistake(NamedTuple):
    problem: Problem
    lack: Lack | None
    alike: list[int]  # later lines that are refused for want of the same RP or room
    dependent: list[int]  # lines that are refused only because this one is


def mistakes(parsed: Parsed, draft: Draft) -> list[Mistake]:
    problems = sorted(parsed.problems + draft.problems, key=lambda problem: problem.line)
    orders = {line.number: [line.order] for line in parsed.lines}
    found = [Mistake(p, _lack(draft, p.line, orders.get(p.line, [])), [], []) for p in problems]
    if not 1 < len(found) <= _MOST_SIFTED:
        return found
    for problem in parsed.problems:
        orders.setdefault(problem.line, []).extend(
            filter(None, map(order_if_any, problem.readings))
        )
    # A hex that is found overfull later may be so only because of a move that was refused before.
    rank = {line: at for at, line in enumerate(draft.overfilling, 1)}
    standing = sorted(found, key=lambda mistake: rank.get(mistake.problem.line, 0))
    supplied = {
        mistake.problem.line: {
            lack
            for order in orders.get(mistake.problem.line, ())
            for lack in _supplies(draft, order)
        }
        for mistake in found
    }
    for mistake in reversed(standing.copy()):
        line = mistake.problem.line
        others = (other for other in standing if other is not mistake)
        if cause := next((o for o in others if mistake.lack in supplied[o.problem.line]), None):
            cause.dependent.extend([line, *mistake.dependent])
            supplied[cause.problem.line] |= supplied[line]
            standing.remove(mistake)
    first: dict[Lack, Mistake] = {}
    kept = []
    for mistake in sorted(standing, key=lambda mistake: mistake.problem.line):
        lack = mistake.lack
        if lack and lack.kind in ("rp", "room") and first.setdefault(lack, mistake) is not mistake:
            first[lack].alike.append(mistake.problem.line)
            first[lack].dependent.extend(mistake.dependent)
        else:
            kept.append(mistake)
    return kept


def _lack(draft: Draft, line: int, orders: list[Order]) -> Lack | None:
    """A move that found no room lacks its very ships, if their build has been refused since."""
    for order in orders if line in draft.overfilling else ():
        try:
            if isinstance(order, Move):
                draft.fleets_named(order.ships)
        except Lacking as refusal:
            return refusal.lack
        except Refusal:
            break
    return draft.lacks.get(line)


def _supplies(draft: Draft, order: Order) -> Iterator[Lack]:
    """What other lines would have had, if this order had been carried out."""
    if isinstance(order, Build):
        yield Lack("ships", fold(order.design))
    if isinstance(order, Build | Transfer) and order.fleet:
        yield Lack("fleet", fold(order.fleet))
    if isinstance(order, NameFleet):
        yield Lack("fleet", fold(order.new_name))
    with suppress(Refusal):  # The order's own mistake may be in the very name.
        if isinstance(order, Build) and not order.fleet:
            yield Lack("fleet", fold(usual_fleet(draft.view, draft.place(order.place), False)))
        if isinstance(order, BuildYard):
            yield Lack("yard", draft.place(order.place))
        if isinstance(order, Move | Scrap):
            yield from (Lack("room", fleet.hex) for fleet in draft.fleets_named(order.ships))
