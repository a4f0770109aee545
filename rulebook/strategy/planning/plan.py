"""Running a set of orders in the turn's own sequence, and keeping those that are legal."""

from collections.abc import Iterable
from typing import get_args

from rulebook.dice import Dice
from rulebook.orders import campaign as orders
from rulebook.orders.immediate import Immediate
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Line, Problem
from rulebook.orders.syntax import Order
from rulebook.strategy.modes import mode_of
from rulebook.strategy.modes.base import Handlers
from rulebook.strategy.planning import movement, standing_orders
from rulebook.strategy.planning.crowding import Blame
from rulebook.strategy.planning.draft import Draft, Lacking
from rulebook.strategy.view import View

# Ships moved or held by id leave their fleet before it is given its own course.
_DETACHING = 5
# A refusal may let in an order that overfills a hex in its turn, so the set is run again.
# After this many lines and jumps in all, each new run drops the later half unjudged.
_PATIENCE = 3000
_READ_IN_A_LINE = 10  # Looking through this many standing orders takes about as long as one line.
_UNJUDGED = "so many orders would overfill a hex that this one was not judged. Mend those first"


def plan(view: View, lines: Iterable[Line], dice: Dice, numbers_used: Iterable[int] = ()) -> Draft:
    """The faction's holdings once the orders are carried out, with the jumps still to be made."""
    lines = [line for line in lines if not isinstance(line.order, Immediate)]
    mode = mode_of(view.options)
    lines.sort(key=lambda line: _stage(line, mode.handlers))
    refused: dict[Blame, Refusal] = {}
    halted: dict[Blame, Refusal] = {}
    work = 0
    while True:
        draft = Draft(view, dice.fork("plan"), numbers_used)
        _carry_out(draft, lines, mode.handlers, refused | halted)
        culprits = mode.judge_plan(draft)
        work += len(lines) + draft.jumps_plotted + draft.standing_read // _READ_IN_A_LINE
        # A fleet that is over the limit while it stands still cannot be halted any further.
        if culprits.keys() <= halted.keys():
            mode.finish_plan(draft)
            draft.effort, draft.overfilling = work, [blame.line for blame in refused]
            return draft
        if not (written := {blame: why for blame, why in culprits.items() if blame.line}):
            halted |= culprits
            continue
        # Old routes are judged afresh, so that the accepted orders alone give the same turn.
        refused, halted = refused | written, {}
        if work > _PATIENCE:
            left = sorted({Blame(line.number) for line in lines} - set(refused))
            refused |= dict.fromkeys(left[len(left) // 2 :], Refusal(_UNJUDGED))


def orders_in_use(view: View) -> list[type[Order]]:
    unused = mode_of(view.options).unused_orders
    return [kind for kind in get_args(orders.CampaignOrder) if kind not in unused]


def _stage(line: Line, known: Handlers) -> int:
    match line.order:
        case orders.Move(ships=tuple()) | orders.Hold(fleet=tuple()):
            return _DETACHING
    return known[type(line.order)][0] if type(line.order) in known else 0


def _carry_out(
    draft: Draft, lines: list[Line], known: Handlers, refused: dict[Blame, Refusal]
) -> None:
    for line in lines:
        draft.line = line.number
        try:
            if reason := refused.get(Blame(line.number)):
                raise reason.with_traceback(None)
            if type(line.order) not in known:
                raise Refusal(f"{line.order.verb()} is a battle order, and these are for the map")
            known[type(line.order)][1](draft, line.order)
        except Refusal as refusal:
            draft.problems.append(Problem(line.number, str(refusal), "refused"))
            if isinstance(refusal, Lacking):
                draft.lacks[line.number] = refusal.lack
        else:
            draft.accepted.append(line)
    draft.problems.sort(key=lambda problem: problem.line)
    draft.accepted.sort(key=lambda line: line.number)
    standing_orders.absorb(draft, draft.roster.successors())
    draft.roster.disband_empty()
    movement.check_standing_routes(draft)
    for fleet in draft.fleets:
        if (reason := refused.get(Blame(0, fleet.name))) and fleet.name not in draft.waiting:
            movement.wait(draft, fleet, str(reason))
