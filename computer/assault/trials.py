"""Fighting an assault to its end: the document of `assault run`."""

from collections.abc import Callable

from msgspec import Struct

from computer.assault.commander import deck_orders
from rulebook.assault.chart import KEY, text_plan
from rulebook.assault.events import DeckEvent, Heard, Marched, Unheeded, Volley, log_lines
from rulebook.assault.machine import start, step
from rulebook.assault.scenario import AssaultScenario, Script
from rulebook.assault.state import ROLES, Assault, DeckView, Ending, Role, Setup
from rulebook.assault.view import view
from rulebook.dice import KeyedDice, digest, key_from_seed
from rulebook.orders.assault import AssaultOrder

Player = Callable[[DeckView], list[AssaultOrder]]


class Run(Struct, frozen=True):
    turns: int
    winner: Role
    ending: Ending
    dead: dict[Role, int]  # squads
    catwalk_moves: dict[Role, int]
    wall_shots: dict[Role, int]
    digest: str
    refused_orders: list[str]


def play(
    setup: Setup, seed: object, player: Player = deck_orders
) -> tuple[Assault, list[list[DeckEvent]]]:
    """The last state, and each turn's events."""
    dice = KeyedDice.from_seed(seed)
    state, turns = start(setup, dice), []
    while not state.result:
        state, events = step(state, {role: player(view(state, role)) for role in ROLES}, dice)
        turns.append([event for event in events if not _is_echo(event)])
    return state, turns


def _is_echo(event: DeckEvent) -> bool:
    """One side's part of something that the other is told in full."""
    if isinstance(event, Volley):
        return _role(event.group) not in event.audience
    return isinstance(event, Heard)


def _role(piece: str) -> Role:
    return "attacker" if piece.startswith("A") else "defender"


def summary(state: Assault, turns: list[list[DeckEvent]], seed: object) -> Run:
    assert state.result
    events = [event for events in turns for event in events]
    aloft = [_role(e.squad) for e in events if isinstance(e, Marched) and e.path[-1].aloft]
    walls = [_role(e.group) for e in events if isinstance(e, Volley) and not e.target]
    return Run(
        turns=state.turn,
        winner=state.result.winner,
        ending=state.result.ending,
        dead=state.dead,
        catwalk_moves={role: aloft.count(role) for role in ROLES},
        wall_shots={role: walls.count(role) for role in ROLES},
        digest=digest(key_from_seed(seed), state),
        refused_orders=[event.words() for event in events if isinstance(event, Unheeded)],
    )


def run(scenario: AssaultScenario, seed: object) -> tuple[Run, str]:
    """The result, and the report as text."""

    def scripted(known: DeckView) -> list[AssaultOrder]:
        script = scenario.scripts.get(known.role, Script())
        given = script.orders[known.turn] if known.turn < len(script.orders) else []
        return given if script.bot == "none" else deck_orders(known, given)

    state, turns = play(scenario.setup, seed, scripted)
    lines = []
    for number, events in enumerate(turns, 1):
        lines += [f"Turn {number}", *(f"  {line}" for line in log_lines(events))]
    lines += ["", "The deck at the end, for the attacker:", *text_plan(state, "attacker"), *KEY]
    return summary(state, turns, seed), "\n".join(lines)
