"""What a submission does to the orders already saved. Campaigns and battles treat it alike."""

from types import UnionType
from typing import get_args

from msgspec import Struct

from rulebook.orders.grammar import forms, verb_of
from rulebook.orders.immediate import Also, Clear, Immediate, Ready, Unready
from rulebook.orders.parser import Line, Parsed, Problem, order_lines, parse


class Submission(Struct, frozen=True):
    text: str  # the whole set as it now stands
    parsed: Parsed  # of that text
    commands: list[Line]  # the immediate ones, to be acted on now
    faults: list[Problem]  # in commands that were sent on their own, and so are not in `text`
    resent: bool  # it is the saved text, word for word
    changed: bool
    apart: dict[int, str] = {}  # the lines that were sent, if `text` is not made of just those

    def refused(self, command: Line, message: str) -> Problem:
        return Problem(command.number, message, self.apart.get(command.number, ""))

    def misplaced(self, kinds: type | UnionType, home: str) -> list[Problem]:
        """The faulty commands, and those of these kinds, which belong in `home` and not here."""
        strays = [line for line in self.commands if isinstance(line.order, kinds)]
        return self.faults + [self.refused(ln, f"{ln.order.verb()} is for {home}") for ln in strays]

    def asks(self, kind: type) -> bool:
        """Whether such a command is to be acted on now."""
        return not self.resent and any(isinstance(line.order, kind) for line in self.commands)

    def wants_ready(self, asked: bool | None, was: bool = False) -> bool:
        """READY or UNREADY in new text decides, then `asked`. Otherwise new orders unready."""
        answers = [line.order for line in self.commands if isinstance(line.order, Ready | Unready)]
        if answers and not (self.resent and asked is not None):
            return isinstance(answers[-1], Ready)
        return was and not self.changed if asked is None else asked


def submit(saved: str, typed: str) -> Submission:
    """Replace the set, or add to it after ALSO, or leave it alone given only immediate commands."""
    parsed, lines = parse(typed), order_lines(typed)
    commands = [line for line in parsed.lines if _is_immediate(line)]
    kept = "" if any(isinstance(line.order, Clear) for line in commands) else saved
    if lines and typed != saved and all(_is_command(line) for _, line in lines):
        text = kept
    elif commands and commands[0].number == lines[0][0] and isinstance(commands[0].order, Also):
        text = "\n".join([*_turn_orders(kept), *_turn_orders(typed)])
    else:
        # A command left in the text acted when it first came, and an edit must not send it again.
        done = [ln.order for ln in parse(saved).lines if not isinstance(ln.order, Ready | Unready)]
        fresh = [line for line in commands if line.order not in done]
        return Submission(typed, parsed, fresh, [], resent=typed == saved, changed=typed != saved)
    sent = dict(lines)
    faults = [
        Problem(problem.line, problem.message, sent[problem.line])
        for problem in parsed.problems
        if _is_command(sent[problem.line])
    ]
    return Submission(
        text, parse(text), commands, faults, resent=False, changed=text != saved, apart=sent
    )


def for_the_turn(parsed: Parsed) -> list[Line]:
    return [line for line in parsed.lines if not _is_immediate(line)]


def dropped(before: str, after: str) -> list[str]:
    """The orders that were saved and are so no longer, in canonical form."""
    kept = {str(line.order) for line in parse(after).lines}
    return [str(ln.order) for ln in for_the_turn(parse(before)) if str(ln.order) not in kept]


def _is_immediate(line: Line) -> bool:
    return isinstance(line.order, get_args(Immediate))


def _is_command(line: str) -> bool:
    """By its verb alone, so that a mistyped message does not replace a turn's orders."""
    return any(form in get_args(Immediate) for form in forms().get(verb_of(line).upper(), ()))


def _turn_orders(text: str) -> list[str]:
    """The lines meant for the turn, good and bad."""
    return [line for _, line in order_lines(text) if not _is_command(line)]
