"""A ship's move in battle: the rulebook's notation ("8P2+4: 12"), or words ("port 2, faster 4")."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from rulebook.orders.battle import HOLD, PLOT
from rulebook.orders.plain import phrases
from rulebook.orders.plain.lexicon import KnownShip
from rulebook.orders.plain.passage import Found, Passage, Reader
from rulebook.orders.plain.patterns import Match, compile_pattern

_SIDES = {"port": "port/left", "starboard": "starboard/stbd/right"}
_STEP = " | ".join(
    [
        *(
            f"[turn/turns/come] ([to] {side} [by] {{{field}:number}} [point/points]"
            f" | {{{field}:number}} [point/points] [to] [the] {side})"
            for field, side in _SIDES.items()
        ),
        "(accelerate/accelerates/accel/faster/thrust | speed/speeds up) [by] {faster:number}",
        "(decelerate/decelerates/decel/slower/brake | slow/slows [down]) [by] {slower:number}",
        "(accelerate/accelerates | speed/speeds up) to [speed] {becomes:number} {trend=1}",
        "(decelerate/brake | slow/slows [down]) to [speed] {becomes:number} {trend:down}",
        "speed to {becomes:number}",
        "[at/to] speed {becomes:number}",
        "(full/dead | come to a) stop {becomes=0}",
        "(hold/holds/keep/keeps/maintain/maintains/same course/speed/heading [and course/speed]"
        " | [go] straight [on/ahead] | steady/coast/coasts) {steady=1}",
    ]
)
_READERS: dict[str, Reader] = {
    "down": lambda _, at: [(at, -1)],
    "notation": phrases.strictly(PLOT),
    "number": phrases.number,
}
_PATTERN = compile_pattern(
    f"([{{was:number}}] {{notation:notation}} [:/= {{becomes:number}}]"
    f" | ({_STEP} | {{notation:notation}}) [[,] [and] ({_STEP} | {{notation:notation}})]*)",
    lambda _, kind: _READERS[kind],
)
_CHANGE = re.compile("[+-][0-9]+")


class Plotted(NamedTuple):
    notation: str = ""
    port: int = 0
    starboard: int = 0
    faster: int = 0
    slower: int = 0
    steady: int = 0
    trend: int = 0  # whether the words say that the speed goes up or down
    was: int | None = None  # the speeds that the writer takes it to have, before and after
    becomes: int | None = None


def plot(passage: Passage, at: int) -> Iterator[Found]:
    for end, fields in _PATTERN.advance(passage, [Match(at)]):
        values: dict[str, Any] = dict(fields)
        if len(_CHANGE.findall(values.get("notation", ""))) < 2:
            yield end, Plotted(**values)


def in_order(move: str) -> str:
    """With the change of speed after the turn, where the rules want it."""
    found = re.fullmatch(r"([+-][0-9]+) ([PS][0-9]+(?: [PS][0-9]+)?)", move)
    return found[2] + found[1] if found else move


def move_for(ship: KnownShip, plotted: Plotted) -> tuple[str, str]:
    """The move in notation, and why it cannot be taken if its figures disagree."""
    points, change = plotted.starboard - plotted.port, plotted.faster - plotted.slower
    written = sum(map(int, _CHANGE.findall(plotted.notation)))
    speed = plotted.was if ship.speed is None else ship.speed
    is_target = plotted.was is None and not (written or change)
    if plotted.becomes is not None and speed is not None and is_target:
        change = plotted.becomes - speed
    turn = f"{'S' if points > 0 else 'P'}{abs(points)}" if points else ""
    steps = [plotted.notation, turn, f"{change:+d}" if change else ""]
    move = in_order(PLOT.read(" ".join(steps))) or HOLD
    if plotted.port and plotted.starboard:
        return f"P{plotted.port} S{plotted.starboard}", "it turns both ways"
    if change * plotted.trend < 0:
        return move, f"{ship.id} is at speed {speed} now"
    if ship.vector and (points or change):
        return move, f"{ship.id} moves by vector, so write its move in notation, as TP2 MD4"
    if plotted.was not in (None, speed):
        return move, f"{ship.id} is at speed {speed}, not {plotted.was}"
    if plotted.becomes is None:
        return move, ""
    if speed is None:
        return move, "there is no telling its present speed"
    if (after := speed + written + change) != plotted.becomes:
        return move, f"that leaves {ship.id} at speed {after}, not {plotted.becomes}"
    return move, ""
