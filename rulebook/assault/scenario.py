"""An assault written out in TOML or JSON."""

from typing import Any, Literal

from msgspec import Struct

from rulebook.assault.state import ROLES, Role, Setup
from rulebook.errors import BadInput, until_too_many
from rulebook.files.documents import read_document
from rulebook.files.tables import read_table
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.parser import parse


class Script(Struct, frozen=True):
    bot: Literal["none", "admiral"] = "admiral"
    orders: list[list[AssaultOrder]] = []  # a list for each turn


class AssaultScenario(Struct, frozen=True):
    setup: Setup = Setup()
    scripts: dict[Role, Script] = {}


class _Side(Struct):
    bot: Literal["none", "admiral"] = "admiral"
    orders: list[list[str] | str] = []


def read_assault(data: bytes) -> AssaultScenario:
    """Raises `BadInput` with every problem found, each naming its place in the file."""
    table, problems = read_document(data), list[str]()
    scripts = {role: _script(table.pop(role, {}), f"{role}: ", problems) for role in ROLES}
    setup = read_table(table, Setup, "", problems)
    if problems or setup is None:
        raise BadInput(problems)
    return AssaultScenario(setup, scripts)


def _script(table: Any, where: str, problems: list[str]) -> Script:
    side = read_table(table, _Side, where, problems) or _Side()
    turns = []
    for number, written in until_too_many(problems, enumerate(side.orders, 1)):
        place = f"{where}orders for turn {number}: "
        try:
            parsed = parse(written if isinstance(written, str) else "\n".join(written))
        except BadInput as error:
            problems += [place + problem for problem in error.problems]
            continue
        faults = [str(problem) for problem in parsed.problems]
        faults += [
            f"line {line.number}: {line.order.verb()} is not an order for a deck assault"
            for line in parsed.lines
            if not isinstance(line.order, AssaultOrder)
        ]
        problems += [place + fault for fault in faults]
        turns.append([line.order for line in parsed.lines if isinstance(line.order, AssaultOrder)])
    return Script(side.bot, turns)
