"""Judging an assault's orders against a side's view, and putting them in force (K2, K5, K10)."""

from collections.abc import Iterator, Sequence

from msgspec import msgpack

from rulebook.assault.deck import HULL, SPACE, WALL, Square
from rulebook.assault.state import ACTION_POINTS, EXPLOSIVES, Command, DeckView, Group, Party
from rulebook.orders.assault import AssaultOrder, Consult, CutIn, Goal, GoalAtBreach, GoalAtSquare
from rulebook.orders.names import Refusal

MAX_PARTIES = 3
SLOWEST = 2  # or a group could pass no door
USUAL_CHARGE = 20


def vet(view: DeckView, order: AssaultOrder) -> None:
    """Raises `Refusal`."""
    if isinstance(order, Consult):
        return
    _named(view, order.groups)
    if isinstance(order, CutIn):
        _vet_breach(view, order)
        return
    if order.pace is not None and not SLOWEST <= order.pace <= ACTION_POINTS:
        raise Refusal(f"a pace is {SLOWEST} to {ACTION_POINTS} action points, not {order.pace}")
    if isinstance(order, GoalAtSquare):
        _goal_square(view, order)
    elif isinstance(order, GoalAtBreach) and order.party is not None:
        _vet_party(order.party)
    elif isinstance(order, Goal) and order.aim == "withdraw" and view.role == "defender":
        raise Refusal("the defenders have nowhere to withdraw to")


def commanded(view: DeckView, orders: Sequence[AssaultOrder]) -> Command:
    """The side's command once these vetted orders are in force."""
    command = msgpack.decode(msgpack.encode(view.own), type=Command)
    for order in orders:
        if isinstance(order, Consult):
            command.consult = order.whom
            continue
        groups = [group for group in command.groups if group.number in _named(view, order.groups)]
        if isinstance(order, CutIn):
            _send_party(command, order, groups)
        else:
            for group in groups:
                _set_goal(view, group, order)
    if view.role == "attacker" and not view.turn:
        _complete_parties(view, command, [o for o in orders if isinstance(o, CutIn)])
    return command


def warnings(view: DeckView, orders: Sequence[AssaultOrder]) -> Iterator[str]:
    command = commanded(view, orders)
    cuts = {order.party for order in orders if isinstance(order, CutIn)}
    if not view.turn and command.parties and not cuts:
        yield f"With no BREACH order, all of your groups cut in at {command.parties[0].at}."
    for number in sorted(cuts - {party.number for party in command.parties}):
        yield f"Party {number} has no group, so it will not be formed."
    for party in command.parties if view.zeno else ():
        if command.armour.get(str(party.at)) != 0 and not min(party.charge, party.explosives):
            yield f"Party {party.number} uses no explosives, so it cannot open this hull."
    if command.consult == "nobody":
        yield (
            "Your goals will fight the rest of the action. To be asked each turn: CONSULT ME."
            " To be asked once the enemy is met: CONSULT CONTACT."
        )


def _named(view: DeckView, groups: tuple[int, ...] | str) -> Sequence[int]:
    living = sorted({squad.group for squad in view.squads_of(view.role)})
    if isinstance(groups, str):
        return living
    for number in groups:
        if number not in living:
            raise Refusal(f"you have no group {number}; yours are {', '.join(map(str, living))}")
    return groups


def _on_deck(view: DeckView, name: str) -> Square:
    square, rows = Square.named(name), view.deck.rows
    if view.deck.at(square) == SPACE:
        last = Square(len(rows[0]) - 1, len(rows) - 1)
        raise Refusal(f"{name} is off the deck, which lies within the hull between A0 and {last}")
    return square


def _goal_square(view: DeckView, order: GoalAtSquare) -> Square:
    square = _on_deck(view, order.square)
    overhead = square._replace(aloft=True)
    if order.catwalk and overhead in view.deck.ways:
        return overhead
    if part := {WALL: "a wall", HULL: "the hull"}.get(view.deck.at(square)):
        nearest = min((each for each in view.deck.ways if not each.aloft), key=square.steps_to)
        raise Refusal(f"{square} is inside {part}; the nearest open square is {nearest}")
    return square


def _vet_party(number: int) -> None:
    if not 1 <= number <= MAX_PARTIES:
        raise Refusal(f"parties are numbered from 1 to {MAX_PARTIES}, not {number}")


def _vet_breach(view: DeckView, order: CutIn) -> None:
    if view.role == "defender":
        raise Refusal("only the attackers cut breaches")
    _vet_party(order.party)
    square = _on_deck(view, order.square)
    if square not in view.deck.landings:
        fault = "has no room behind it" if view.deck.at(square) == HULL else "is not a hull square"
        nearest = min(view.deck.landings, key=square.steps_to)
        raise Refusal(f"{square} {fault}; the nearest that can be breached is {nearest}")
    party = next((each for each in view.own.parties if each.number == order.party), None)
    if view.turn and (party is None or order.groups):
        raise Refusal("the parties were formed on the first turn, and cannot be changed")
    if party and view.own.armour.get(str(party.at)) == 0:
        raise Refusal(f"party {party.number} is already through the hull, at {party.at}")
    left = party.explosives if party else EXPLOSIVES
    if (order.explosives or 0) > left:
        raise Refusal(
            f"party {order.party} has {left} explosive points left, not {order.explosives}"
        )


def _send_party(command: Command, order: CutIn, groups: list[Group]) -> None:
    square = Square.named(order.square)
    party = next((each for each in command.parties if each.number == order.party), None)
    if party is None:
        command.parties.append(party := Party(order.party, square, USUAL_CHARGE))
    party.at = square
    party.charge = party.charge if order.explosives is None else order.explosives
    for group in groups:
        group.party = party.number


def _complete_parties(view: DeckView, command: Command, cuts: list[CutIn]) -> None:
    """Groups that no order names are shared among the parties, those with no list first."""
    if not command.parties:
        amidships = Square(view.layout.length // 2, 0)
        command.parties = [Party(1, min(view.deck.landings, key=amidships.steps_to), USUAL_CHARGE)]
    unlisted = [order.party for order in cuts if not order.groups]
    sharing = sorted(set(unlisted or (party.number for party in command.parties)))
    for group in command.groups:
        if group.party is None:
            group.party = min(sharing, key=[each.party for each in command.groups].count)
    manned = {group.party for group in command.groups}
    parties = sorted(command.parties, key=lambda party: party.number)
    command.parties = [party for party in parties if party.number in manned]


def _set_goal(view: DeckView, group: Group, order: Goal | GoalAtBreach | GoalAtSquare) -> None:
    group.square = group.breach = None
    match order:
        case Goal():
            group.aim = order.aim
        case GoalAtBreach():
            group.aim, group.breach = "breach", order.party
        case GoalAtSquare():
            group.aim, group.square = "square", _goal_square(view, order)
    group.pace, group.catwalk, group.walls = order.pace or ACTION_POINTS, order.catwalk, order.walls


def goal_order(group: Group) -> Goal | GoalAtBreach | GoalAtSquare:
    """The order that gives a group the goal that it has."""
    whom, pace = (group.number,), None if group.pace == ACTION_POINTS else group.pace
    catwalk, walls = group.catwalk, group.walls
    if group.aim == "square":
        name = str(group.square and group.square._replace(aloft=False))
        return GoalAtSquare(groups=whom, square=name, pace=pace, catwalk=catwalk, walls=walls)
    if group.aim == "breach":
        party = group.breach
        return GoalAtBreach(groups=whom, party=party, pace=pace, catwalk=catwalk, walls=walls)
    return Goal(groups=whom, aim=group.aim, pace=pace, catwalk=catwalk, walls=walls)
