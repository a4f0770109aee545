"""The assault as a phase machine: `start` it, then `step` it with orders until it has a result."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase

from msgspec import msgpack

from rulebook.assault import breaching, fire, movement
from rulebook.assault.deck import BRIDGE, FLOOR, Deck, Square
from rulebook.assault.events import (
    BridgeHeld,
    Casualty,
    Decided,
    DeckEvent,
    Shrapnel,
    Unheeded,
    Volley,
)
from rulebook.assault.orders import commanded, vet
from rulebook.assault.plans import Layout, deck_of
from rulebook.assault.routes import field_to
from rulebook.assault.state import (
    LAST_TURN,
    ROLES,
    Assault,
    Command,
    DeckView,
    Group,
    Result,
    Role,
    Setup,
    Squad,
    foe,
)
from rulebook.assault.step import Step
from rulebook.assault.view import events_for, view
from rulebook.dice import Dice
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.names import Refusal

Orders = Mapping[Role, Sequence[AssaultOrder]]

TURNS_TO_HOLD = 2

_DECODER = msgpack.Decoder(Assault)


def start(setup: Setup, dice: Dice) -> Assault:
    layout, dice = Layout(setup.length, setup.plan), dice.fork("start")
    sizes = {
        "attacker": (setup.attackers, setup.attacker_squads),
        "defender": (setup.defenders, setup.defender_squads),
    }
    squads, commands = [], {}
    for role in ROLES:
        count, size = sizes[role]
        numbers = range(1, count + 1)
        squads += [
            Squad(f"{role[0].upper()}{number}{letter}", role, number)
            for number in numbers
            for letter in ascii_lowercase[:size]
        ]
        groups = [Group(number, "bridge" if role == "attacker" else "hold") for number in numbers]
        commands[role] = Command(role, groups, dice.roll(60))
    assault = Assault(
        layout=layout,
        zeno=setup.zeno,
        strength={role: sizes[role][0] * sizes[role][1] for role in ROLES},
        dead=dict.fromkeys(ROLES, 0),
        squads=squads,
        commands=commands,
    )
    _post_defenders(assault, deck_of(layout), setup.defenders)
    return assault


def _post_defenders(assault: Assault, deck: Deck, groups: int) -> None:
    """K1: the last group is amidships, and the rest are on the bridge as far as they fit."""
    middle = len(deck.rows) // 2
    amidships = min(deck.squares(FLOOR), key=Square(assault.layout.length // 2, middle).steps_to)
    free = deck.squares(BRIDGE, FLOOR)
    for number in range(1, groups + 1):
        first = amidships if number == groups > 1 else Square(1, middle)
        from_post = field_to(deck, (first,), False)
        leader = min(free, key=lambda square: (not deck.on_bridge(square), from_post[square]))
        field = field_to(deck, (first if first == amidships else leader,), False)
        for squad in assault.squads_of("defender", number):
            squad.at = min(free, key=lambda square: (field[square], square))
            free.remove(squad.at)


def step(state: Assault, orders: Orders, dice: Dice) -> tuple[Assault, list[DeckEvent]]:
    """Play one turn (K3). Pass the assault's same dice each time: each turn forks its own.

    An illegal order is left out, with an event that tells its side why.
    """
    if state.result:
        raise ValueError("the assault is over")
    assault = _DECODER.decode(msgpack.encode(state))
    texts = [list(map(str, orders.get(role, ()))) for role in ROLES]
    step = Step(assault, dice.fork((state.turn, texts)))
    for role in ROLES:
        if orders.get(role) or not state.turn:
            _receive(step, view(state, role), orders.get(role, ()))
    assault.turn += 1
    for phase in (breaching.cut, movement.move, fire.fire, _judge, _report_contact):
        phase(step)
    return assault, step.events


def needs_input(known: DeckView) -> bool:
    """K10: a side is asked at the start, and after that only if it wants to be."""
    return not known.result and (not known.turn or known.own.consult == "me")


def _receive(step: Step, known: DeckView, orders: Sequence[AssaultOrder]) -> None:
    accepted = []
    for order in orders:
        try:
            vet(known, order)
            accepted.append(order)
        except Refusal as refusal:
            step.tell(Unheeded(str(order), str(refusal)), known.role)
    step.assault.commands[known.role] = commanded(known, accepted)


def _judge(step: Step) -> None:
    assault = step.assault
    present = [squad for squad in assault.squads if squad.at and step.deck.on_bridge(squad.at)]
    attackers = sum(squad.role == "attacker" for squad in present)
    defenders = sum(squad.role == "defender" and not squad.disrupted for squad in present)
    assault.held = assault.held + 1 if attackers >= max(1, 2 * defenders) else 0
    assault.result = _result(assault)
    if assault.result:
        step.tell(Decided(assault.result.winner, assault.result.ending))
    elif assault.held:
        step.tell(BridgeHeld())


def _report_contact(step: Step) -> None:
    """K10: a side that let its goals run until contact is asked every turn from then on."""
    alarms = [e for e in step.events if isinstance(e, Volley | Shrapnel | Casualty | BridgeHeld)]
    for role, command in step.assault.commands.items():
        if command.consult == "contact" and (
            view(step.assault, role).squads_of(foe(role)) or events_for(alarms, role)
        ):
            command.consult = "me"


def _result(assault: Assault) -> Result | None:
    """K9. If both sides break at once, the ship is not taken."""
    for role in ROLES:
        if 2 * assault.dead[role] >= assault.strength[role]:
            return Result(foe(role), "broken")
    if assault.held >= TURNS_TO_HOLD:
        return Result("attacker", "bridge")
    leaving = {g.number for g in assault.commands["attacker"].groups if g.aim == "withdraw"}
    if all(squad.group in leaving and not squad.at for squad in assault.squads_of("attacker")):
        return Result("defender", "withdrawn")
    return Result("defender", "time") if assault.turn >= LAST_TURN else None
