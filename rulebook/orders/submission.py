"""What a submission does to the orders already saved. Campaigns and battles treat it alike.

The saved text has one order to a line and no commands. A line in the strict form stays as it was
typed, and one in plain words is saved in canonical form, so that it cannot come to mean anything
else. A line that is in question stays as it was typed, until it is mended.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from types import UnionType
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.orders import immediate
from rulebook.orders.bargains import Answering, BargainCommand
from rulebook.orders.chronicle import DeleteNote, Publish, WriteNote, is_chronicle_line
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.grammar import forms, order_if_any, verb_of
from rulebook.orders.immediate import Also, Clear, Help, Immediate, Ready, Status, Suggest, Unready
from rulebook.orders.lines import LINE_END, split_lines
from rulebook.orders.parser import Line, Parsed, Problem, canonical, parse_canonical
from rulebook.orders.plain.lexicon import Lexicon
from rulebook.orders.proposals import ProposalCommand
from rulebook.orders.reading import Entry, read, read_saved
from rulebook.orders.syntax import Order

Judge = Callable[[Parsed], list[Problem]]

# Commands act while the game is locked, and a change to designs logs the whole campaign.
MAX_COMMANDS, MAX_DESIGN_CHANGES = 40, 12
_DESIGN_CHANGE = immediate.DeclareDoctrine | immediate.RenameDesign | immediate.WithdrawDesign

# Sending one of these twice does no harm, and the writer would be puzzled if it did nothing.
_REPEATABLE = Ready | Unready | Clear | Also | Status | Help | Suggest | immediate.Dice | Enquiry
_ASSENT = re.compile(r"(?:yes|yep|yeah|correct)\b", re.IGNORECASE)


class SavedOrders(NamedTuple):
    text: str = ""
    commands: str = ""  # those that came with the text, in canonical form, one to a line


class Row(NamedTuple):
    """A line of the saved text, or a command in its place among them."""

    text: str
    entry: Entry | None = None
    origin: int = 0  # the line of what was sent that it comes from, if any


class Submission(Struct, frozen=True):
    rows: list[Row]
    text: str  # the whole set as it now stands
    before: SavedOrders
    replaces: bool  # it is a whole set, and does not add to the saved one
    faults: list[Problem] = []  # of lines that were sent, and are not in `text`
    skipped: list[str] = []
    dropped: list[str] = []  # lines that were saved, and are so no longer

    @property
    def parsed(self) -> Parsed:
        return _parsed(self.rows)

    @property
    def origins(self) -> list[int]:
        return [row.origin for row in _in_text(self.rows)]

    @property
    def sent_commands(self) -> list[Line]:
        entries = (row.entry for row in self.rows if row.entry and _is_command(row))
        return [Line(entry.number, entry.order) for entry in entries if entry.order]

    @property
    def apart(self) -> list[str]:
        """The lines that were sent and are no part of `text`: commands, good and bad."""
        commands = [row.text for row in self.rows if _is_command(row)]
        return commands + [fault.command for fault in self.faults]

    @property
    def commands(self) -> list[Line]:
        """Those to act on now."""
        return [line for line in self.sent_commands if not self._is_repeat(line.order)]

    @property
    def repeats(self) -> list[str]:
        """A note for each command that acted with the last set, and has come with this one too."""
        return [
            f"{line.order.verb()} was carried out when it first came, and is not repeated."
            " To repeat it, send it on its own."
            for line in self.sent_commands
            if self._is_repeat(line.order)
        ]

    def refused(self, command: Line, message: str) -> Problem:
        row = next(row for row in self.rows if row.entry and row.entry.order is command.order)
        return Problem(command.number, message, "refused", row.text)

    def misplaced(self, kinds: type | UnionType, home: str) -> list[Problem]:
        """The faulty commands, and those of these kinds, which belong in `home` and not here."""
        strays = [line for line in self.commands if isinstance(line.order, kinds)]
        return self.faults + [self.refused(ln, f"{ln.order.verb()} is for {home}") for ln in strays]

    def asks(self, kind: type) -> bool:
        return any(isinstance(line.order, kind) for line in self.commands)

    def wants_ready(self, asked: bool | None, was: bool = False) -> bool:
        """A new READY or UNREADY decides, then `asked`. Otherwise new orders unready."""
        answers = [line.order for line in self.commands if isinstance(line.order, Ready | Unready)]
        if answers and (asked is None or not self._came_before(answers[-1])):
            return isinstance(answers[-1], Ready)
        return was and self.text == self.before.text if asked is None else asked

    def in_order(self, problems: list[Problem]) -> list[Problem]:
        """By line, and each with the writer's own words if its line no longer has them."""
        rows = enumerate(_in_text(self.rows), 1)
        words = {n: e.written for n, (_, e, _) in rows if e and e.order and not e.verbatim}
        return [
            problem if problem.command else replace(problem, written=words.get(problem.line, ""))
            for problem in sorted(problems, key=lambda problem: problem.line)
        ]

    def understood(self, problems: list[Problem]) -> list[str]:
        """The orders and commands that have none of these problems, in canonical form."""
        orders = (row.entry.order for row in self._without(problems) if row.entry)
        return [str(order) for order in orders if order and not isinstance(order, Also)]

    def to_save(self, problems: list[Problem]) -> SavedOrders:
        rows = filter(_is_command, self._without(problems))
        sent = [row.entry.order for row in rows if row.entry and row.entry.order]
        overtaken = set(map(_matter, sent))
        earlier = [] if self.replaces else parse_canonical(self.before.commands).lines
        kept = [line.order for line in earlier if _matter(line.order) not in overtaken]
        # A command that came by itself is no part of the set, and may be sent with the next.
        with_orders = self.replaces or any(row.origin for row in _in_text(self.rows))
        return SavedOrders(self.text, canonical(kept + sent if with_orders else kept))

    def _without(self, problems: list[Problem]) -> Iterable[Row]:
        lines = _refused(problem for problem in problems if not problem.command)
        commands = {problem.command for problem in problems}
        number = 0
        for row in self.rows:
            number += not _is_command(row)
            if row.text not in commands if _is_command(row) else number not in lines:
                yield row

    def _came_before(self, command: Order) -> bool:
        return self.replaces and str(command) in self.before.commands.split("\n")

    def _is_repeat(self, command: Order) -> bool:
        return not isinstance(command, _REPEATABLE) and self._came_before(command)


def reopen(saved: SavedOrders, lexicon: Lexicon) -> Submission:
    """The saved set as it stands. Any command that is still in its text has acted already."""
    entries = read_saved(saved.text, lexicon)
    rows = _rows(saved.text, entries)
    acted = [str(row.entry.order) for row in rows if row.entry and _is_command(row)]
    text = _text(rows, saved.text)
    before = SavedOrders(text, "\n".join(filter(None, [saved.commands, *acted])))
    return Submission(_in_text(rows), text, before, replaces=False, skipped=_skipped(entries))


def submit(
    saved: SavedOrders, typed: str, lexicon: Lexicon, judge: Judge, *, mailed: bool = False
) -> Submission:
    """Replace the set, or add to it after ALSO, or leave it alone given only commands."""
    old = reopen(saved, lexicon)
    entries = read(typed, lexicon, mailed=mailed, saved=[line.order for line in old.parsed.lines])
    meant = [entry for entry in entries if not entry.is_chat and not entry.aside]
    if mailed:
        unconfirmed = immediate.needing_confirmation([e.order for e in meant if e.order])
        meant = [entry for entry in meant if entry.order not in unconfirmed]
    sent = [_row(entry) for entry in meant]
    kept = [] if any(isinstance(entry.order, Clear) for entry in meant) else old.rows
    kept = [row._replace(origin=0) for row in kept]
    apart = [entry for entry in entries if entry.question and (entry.aside or _is_for_now(entry))]
    added = [row for row in sent if row.entry not in apart]
    replaces = False
    if meant and meant[0].order == Also():
        rows = _mended(kept, added, judge) if _corrects(meant[1:]) else _sound(kept) + added
    elif (meant or mailed) and all(map(_is_for_now, meant)):
        rows = kept + added
    elif mailed and not _has_good_order(sent, judge):
        # A mail of nothing but questions must not cost the writer the orders that they have.
        rows = _mended(kept, added, judge)
    else:
        rows, replaces = sent if mailed else _rows(typed, entries), True
        # The moderator can read saved orders, so a slip at a piece or a note is kept out of them.
        private = [entry for entry in apart if is_chronicle_line(entry.written)]
        rows = [row for row in rows if row.entry not in private]
        apart = [entry for entry in apart if (mailed and entry.aside) or entry in private]
    text = _text(rows, typed if replaces else old.text)
    # For its limits, which a mail's commands count towards and its chat does not.
    split_lines("\n".join(row.text for row in rows) if mailed else text)
    check_command_count(entry.order for entry in meant)
    faults = [Problem.asking(e.number, e.question, e.written) for e in apart if e.question]
    faults += _bare_assents(entries, old.parsed.problems)
    lost = _dropped(old.rows, rows)
    return Submission(rows, text, old.before, replaces, faults, _skipped(entries), lost)


def for_the_turn(parsed: Parsed) -> list[Line]:
    return [line for line in parsed.lines if not isinstance(line.order, Immediate)]


def is_of_enquiry(problem: Problem) -> bool:
    """It is with a question, such as a misspelt FLEET, and so has no bearing on the orders."""
    line = next(iter(problem.readings), problem.command)
    return bool(problem.command) and isinstance(order_if_any(line), Enquiry)


def holds_up(problem: Problem) -> bool:
    """Whether it keeps a player from being ready, as a slip in an enquiry or in press does not.

    Nor does an answer to an offer that lacks its number.
    """
    is_answer = isinstance(order_if_any(next(iter(problem.readings), "")), Answering)
    return not (is_answer or is_of_enquiry(problem) or is_chronicle_line(problem.command))


def check_command_count(orders: Iterable[Order | None]) -> None:
    """Raises `BadInput`, before any of them has acted."""
    commands = [order for order in orders if isinstance(order, Immediate)]
    if (sent := len(commands)) > MAX_COMMANDS:
        raise BadInput(
            f"{MAX_COMMANDS} commands may be sent at once, and these are {sent:,}."
            " Commands are the lines that act at once, such as TELL and TRUCE"
        )
    if (sent := sum(isinstance(each, _DESIGN_CHANGE) for each in commands)) > MAX_DESIGN_CHANGES:
        raise BadInput(
            f"{MAX_DESIGN_CHANGES} changes to designs and doctrine may be sent at once,"
            f" and these are {sent}"
        )


def _rows(typed: str, entries: list[Entry]) -> list[Row]:
    """The typed lines, with their comments and spacing, but for those that must be rewritten."""
    lines = LINE_END.split(typed.rstrip()) if typed.strip() else []
    by_number = {number: [Row(line, None, number)] for number, line in enumerate(lines, 1)}
    for number, group in groupby(entries, key=lambda entry: entry.number):
        first, *others = found = list(group)
        if first.aside or not (others or _must_be_rewritten(first)):
            asked = next((entry for entry in found if not entry.is_chat), first)
            by_number[number] = [Row(lines[number - 1], asked, number)]
            continue
        by_number |= {wrapped: [] for wrapped in range(number, first.last + 1)}
        by_number[number] = [_row(entry) for entry in found if not entry.is_chat]
    return [row for rows in by_number.values() for row in rows]


def _must_be_rewritten(entry: Entry) -> bool:
    if entry.order:
        return isinstance(entry.order, Immediate) or not entry.verbatim
    return entry.question is not None and entry.last > entry.number


def _row(entry: Entry) -> Row:
    return Row(entry.line, entry, entry.number)


def _is_command(row: Row) -> bool:
    return row.entry is not None and isinstance(row.entry.order, Immediate)


def _is_for_now(entry: Entry) -> bool:
    """A command, or a bad line with a command's verb, which must not replace a turn's orders."""
    if entry.order or not entry.question:
        return isinstance(entry.order, Immediate)
    verb = verb_of(next(iter(entry.question.readings), entry.written))
    # "Fleet Hounds wanders off" was meant for the turn, though FLEET is a command.
    return any(
        issubclass(form, Immediate) and (verb.isupper() or not issubclass(form, Enquiry))
        for form in forms().get(verb.upper(), ())
    )


def _matter(command: Order) -> object:
    """What a command settles, so that a later one about the same takes its place."""
    if isinstance(command, immediate.Truce | immediate.BreakTruce):
        return command.faction
    if isinstance(command, immediate.Back):
        return immediate.Away
    if isinstance(command, WriteNote | DeleteNote):
        return WriteNote, command.subject
    return (
        command
        if isinstance(command, immediate.Tell | Publish | BargainCommand | ProposalCommand)
        else type(command)
    )


def _in_text(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not _is_command(row)]


def _text(rows: list[Row], source: str) -> str:
    """Text in which no line has changed keeps its own line ends."""
    lines = [row.text for row in _in_text(rows)]
    return source if lines == LINE_END.split(source.rstrip()) else "\n".join(lines)


def _parsed(rows: list[Row]) -> Parsed:
    parsed = Parsed([], [])
    for number, (_, entry, _) in enumerate(_in_text(rows), 1):
        if entry and entry.order:
            parsed.lines.append(Line(number, entry.order))
        elif entry and entry.question:
            parsed.problems.append(Problem.asking(number, entry.question))
    return parsed


def _corrects(added: list[Entry]) -> bool:
    """Whether an ALSO answers the problems. One that only sends a message leaves them open."""
    return not added or any(entry.order == Ready() or not _is_for_now(entry) for entry in added)


def _bare_assents(entries: list[Entry], asked: list[Problem]) -> list[Problem]:
    """A "yes" to "Did you mean…?" is no order, and the writer must not be left thinking so."""
    readings = tuple(reading for problem in asked for reading in problem.readings)[:4]
    why = f"a yes is not enough. Send the order itself, such as {' or '.join(readings)}"
    return [
        Problem(entry.number, why, "unclear", entry.written, readings)
        for entry in entries
        if readings and entry.is_chat and _ASSENT.match(entry.written)
    ]


def _sound(saved: list[Row]) -> list[Row]:
    """Without any mistyped command, which a new one takes the place of."""
    return [row for row in saved if not (row.entry and _is_for_now(row.entry))]


def _mended(saved: list[Row], added: list[Row], judge: Judge) -> list[Row]:
    """The saved orders that are good, and then the added ones."""
    kept = [_row(row.entry)._replace(origin=0) for row in saved if row.entry and row.entry.order]
    bad = _refused(judge(_parsed(kept)))
    return [row for number, row in enumerate(kept, 1) if number not in bad] + added


def _has_good_order(rows: list[Row], judge: Judge) -> bool:
    parsed = _parsed(rows)
    bad = _refused(judge(parsed)) if parsed.lines else set()
    return any(line.number not in bad for line in parsed.lines)


def _refused(problems: Iterable[Problem]) -> set[int]:
    return {line for problem in problems for line in (problem.line, *problem.others)}


def _skipped(entries: list[Entry]) -> list[str]:
    return [entry.written for entry in entries if entry.is_chat]


def _dropped(before: list[Row], after: list[Row]) -> list[str]:
    def shown(rows: list[Row]) -> list[str]:
        entries = (row.entry for row in rows if row.entry and not row.entry.is_chat)
        return [str(entry.order or entry.written) for entry in entries]

    kept = set(shown(after))
    return [line for line in shown(before) if line not in kept]
