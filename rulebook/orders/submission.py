"""What a submission does to the orders already saved. Campaigns and battles treat it alike."""

from types import UnionType
from typing import get_args

from msgspec import Struct

from rulebook.orders.immediate import Also, Clear, Immediate, Ready, Unready
from rulebook.orders.parser import Line, Parsed, Problem, parse, split_lines


class Submission(Struct, frozen=True):
    text: str  # the whole set as it now stands
    parsed: Parsed  # of that text
    commands: list[Line]  # the immediate ones, to be acted on now

    def misplaced(self, kinds: type | UnionType, home: str) -> list[Problem]:
        """A problem for each command of these kinds, which belong in `home` and not here."""
        strays = [line for line in self.commands if isinstance(line.order, kinds)]
        return [Problem(line.number, f"{line.order} is for {home}") for line in strays]

    def wants_ready(self, otherwise: bool) -> bool:
        """The last READY or UNREADY decides, if there is one."""
        answers = [line.order for line in self.commands if isinstance(line.order, Ready | Unready)]
        return isinstance(answers[-1], Ready) if answers else otherwise


def submit(saved: str, typed: str) -> Submission:
    """Replace the set, or add to it after ALSO, or leave it alone given only immediate commands."""
    parsed = parse(typed)
    if typed == saved:
        # Its commands acted when it first arrived.
        return Submission(typed, parsed, [])
    commands = [line for line in parsed.lines if _is_immediate(line)]
    kept = "" if any(isinstance(line.order, Clear) for line in commands) else saved
    if commands and len(commands) == len(parsed.lines) and not parsed.problems:
        text = kept
    elif commands and commands[0] is parsed.lines[0] and isinstance(commands[0].order, Also):
        text = "\n".join([*_turn_orders(kept), *_turn_orders(typed)])
    else:
        return Submission(typed, parsed, commands)
    return Submission(text, parse(text), commands)


def for_the_turn(parsed: Parsed) -> list[Line]:
    return [line for line in parsed.lines if not _is_immediate(line)]


def _is_immediate(line: Line) -> bool:
    return isinstance(line.order, get_args(Immediate))


def _turn_orders(text: str) -> list[str]:
    """The lines meant for the turn, good and bad, as they were typed."""
    parsed, lines = parse(text), split_lines(text)
    numbers = [line.number for line in for_the_turn(parsed)]
    numbers += [problem.line for problem in parsed.problems]
    return [lines[number - 1] for number in sorted(numbers)]
