"""The stock ship with squads placed by hand, and dice that show what a test says.

  0         1         2
  01234567890123456789012
A    @@@@@@@@@@@@@@@@@@@@
B   @@:::#..#.....+......
C  @@::::+.=H=====H======
D @@:::::#.^#.....#..^...
E @::::::#..#.....#......
F @::::::#..#.....#......
G @::::::#..+.....#####+#
H @::::::+..####+##......
"""

from rulebook.assault.deck import Square
from rulebook.assault.events import Unheeded
from rulebook.assault.machine import start, step
from rulebook.assault.orders import vet
from rulebook.assault.state import Group, Setup, Squad
from rulebook.assault.view import view
from rulebook.dice import KeyedDice, ScriptedDice
from rulebook.orders.grammar import parse_order


def square(name):
    """A name that ends in ^ is on the catwalk."""
    return Square.named(name.rstrip("^"))._replace(aloft=name.endswith("^"))


def orders(text):
    return [parse_order(line.strip()) for line in text.split(";") if line.strip()]


class Fight:
    """With squads named, it is turn 2, the hull is whole and all hold; each group is a string."""

    def __init__(self, attackers=(), defenders=(), **setup):
        self.state = start(Setup(**setup), KeyedDice.from_seed(0))
        if attackers:
            self.state.turn, self.state.squads = 1, []
            self._place("attacker", attackers)
            self._place("defender", defenders or ["N49"])

    def _place(self, role, groups):
        self.state.commands[role].groups = [Group(n + 1, "hold") for n in range(len(groups))]
        for number, names in enumerate(groups, 1):
            for letter, name in zip("abcd", names.split(), strict=False):
                squad = Squad(f"{role[0].upper()}{number}{letter}", role, number, square(name))
                self.state.squads.append(squad)

    def turn(self, *faces, cuts=(), attacker="", defender=""):
        """The attackers move first. Every die must be used, and every order accepted."""
        dice = ScriptedDice(*cuts, 1, *faces)
        given = {"attacker": orders(attacker), "defender": orders(defender)}
        self.state, self.events = step(self.state, given, dice)
        assert not self.told(Unheeded)
        assert not dice.left, f"{len(dice.left)} dice were not rolled"
        return self

    def __getitem__(self, squad_id):
        return next((squad for squad in self.state.squads if squad.id == squad_id), None)

    def told(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def seen_by(self, role):
        return [squad.id for squad in view(self.state, role).squads if squad.role != role]

    def vet(self, text, role="attacker"):
        vet(view(self.state, role), parse_order(text))
