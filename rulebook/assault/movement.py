"""Groups make for their goals, and keep together (K2, K3, K10)."""

from collections.abc import Collection
from itertools import zip_longest

from rulebook.assault.deck import Square
from rulebook.assault.events import Marched
from rulebook.assault.routes import Field, Path, field_to, helm, within_reach
from rulebook.assault.state import ROLES, Group, Role, Scene, Squad, foe
from rulebook.assault.step import Step

TOGETHER = 2
_NO_WAY = 10_000

Moves = dict[Square, tuple[int, Path]]


def move(step: Step) -> None:
    """The sides move a group each in turn, and the dice say which begins."""
    commands = [step.assault.commands[role] for role in step.dice.shuffled(ROLES)]
    for pair in zip_longest(*(command.groups for command in commands)):
        for command, group in zip(commands, pair, strict=True):
            if group and step.assault.squads_of(command.role, group.number):
                _March(step, command.role, group).go()


def destination(scene: Scene, group: Group) -> tuple[Square, ...]:
    """Where its goal is at present; nowhere if it is to stay."""
    if group.aim == "bridge":
        return helm(scene.deck)
    if group.aim == "square" and group.square:
        return (group.square,)
    wanted = {
        "breach": [b for b in scene.breaches if group.breach in (None, b.party)],
        "withdraw": [b for b in scene.breaches if b.open],
    }.get(group.aim, [])
    return tuple(scene.deck.landings[breach.at] for breach in wanted)


def together(places: Collection[Square]) -> bool:
    """K2. Squads that wait outside share their breach's square."""
    return len(places) < 2 or all(
        sum(place.steps_to(other) <= TOGETHER for other in places) > 1 for place in places
    )


class _March:
    """One group's move. A squad may pass through friends, but never through the enemy."""

    def __init__(self, step: Step, role: Role, group: Group) -> None:
        self.step, self.group, self.deck = step, group, step.deck
        assault = step.assault
        self.squads = assault.squads_of(role, group.number)
        self.enemies = set(assault.places_of(foe(role)))
        self.friends = set(assault.places_of(role))
        opened = [breach for breach in assault.breaches if breach.open]
        self.way_in = next((each.at for each in opened if each.party == group.party), None)
        self.leaving = group.aim == "withdraw"
        self.ways_out = {self.deck.landings[b.at]: b.at for b in opened if self.leaving}

    def go(self) -> None:
        if self.leaving:
            self.squads = [squad for squad in self.squads if squad.at]
        elif not self.way_in and not all(squad.at for squad in self.squads):
            return
        ends = destination(self.step.assault, self.group)
        field = field_to(self.deck, ends, self.group.catwalk or ends[0].aloft) if ends else {}
        self.squads.sort(key=lambda squad: self._far(field, self._place(squad)))
        places = [self._place(squad) for squad in self.squads]
        if not self.leaving and not together(places):
            self._carry_out(self._closing_up(places))
        elif ends:
            plans = (self._advance(field, lead) for lead in range(self.group.pace, -1, -1))
            self._carry_out(next((p for p in plans if self.leaving or self._whole(p)), []))

    def _advance(self, field: Field, lead: int) -> list[tuple[int, Path]]:
        """The foremost squad spends up to `lead` points, and the rest keep near if they can."""
        taken = set(self.friends)
        plan: list[tuple[int, Path]] = []
        for squad in self.squads:
            moves = self._moves(squad, self.group.pace if plan else lead, taken)
            ahead = [path[-1] for _, path in plan]
            near = [end for end in moves if any(end.steps_to(each) <= TOGETHER for each in ahead)]
            choices = moves if self.leaving or not near else near
            end = min(choices, key=lambda end: (self._far(field, end), moves[end][0]))
            plan.append(self._take(squad, moves[end], taken))
        return plan

    def _closing_up(self, places: list[Square]) -> list[tuple[int, Path]]:
        """A scattered group gathers on its foremost squad aboard before it goes on."""
        anchor = next(place for place in places if place in self.deck.ways)
        field, taken, plan = field_to(self.deck, (anchor,), True), set(self.friends), []
        for squad, place in zip(self.squads, places, strict=True):
            near = place.steps_to(anchor) <= TOGETHER
            moves = self._moves(squad, 0 if near else self.group.pace, taken, climb=True)
            end = min(moves, key=lambda end: (self._far(field, end), moves[end][0]))
            plan.append(self._take(squad, moves[end], taken))
        return plan

    def _moves(self, squad: Squad, points: int, taken: set[Square], climb: bool = False) -> Moves:
        place = self._place(squad)
        moves: Moves = {place: (0, (place,))}
        start = squad.at or self.deck.landings[place]
        if squad.disrupted or not points or start in self.enemies:
            return moves
        entry = 0 if squad.at else self.deck.cost(start)
        climb = climb or self.group.catwalk
        reached = within_reach(self.deck, start, points - entry, self.enemies, climb)
        for end, (cost, path) in reached.items():
            if end not in taken:
                moves[end] = cost + entry, path if squad.at else (place, *path)
            if end in self.ways_out and cost < points:
                moves[self.ways_out[end]] = cost + 1, (*path, self.ways_out[end])
        return moves

    def _take(self, squad: Squad, move: tuple[int, Path], taken: set[Square]) -> tuple[int, Path]:
        taken.discard(self._place(squad))
        taken.add(move[1][-1])
        return move

    def _place(self, squad: Squad) -> Square:
        place = squad.at or self.way_in
        assert place
        return place

    def _far(self, field: Field, square: Square) -> int:
        if square not in self.deck.ways:  # a breach
            return -1 if self.leaving else _NO_WAY
        return field.get(square, _NO_WAY - 1)

    def _whole(self, plan: list[tuple[int, Path]]) -> bool:
        return together([path[-1] for _, path in plan])

    def _carry_out(self, plan: list[tuple[int, Path]]) -> None:
        for squad, (cost, path) in zip(self.squads, plan, strict=False):
            if cost:
                squad.at = path[-1] if path[-1] in self.deck.ways else None
                self.step.spent[squad.id] = cost
                self.step.tell(Marched(squad.id, path), squad.role)
