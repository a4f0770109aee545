"""A step in progress."""

from collections import Counter

from rulebook.assault.deck import Square
from rulebook.assault.events import DeckEvent
from rulebook.assault.state import ROLES, Assault, Role, Scene, Squad, foe
from rulebook.dice import Dice


class Step:
    """The assault that a step is changing, with its dice and the events so far."""

    def __init__(self, assault: Assault, dice: Dice) -> None:
        self.assault = assault
        self.deck = assault.deck
        self.dice = dice
        self.events: list[DeckEvent] = []
        self.spent = Counter[str]()  # action points, by squad
        self._rolled: list[int] = []

    def roll(self, sides: int) -> int:
        """Roll a die. The next event carries it."""
        self._rolled.append(self.dice.roll(sides))
        return self._rolled[-1]

    def tell(self, event: DeckEvent, *audience: Role) -> None:
        event.audience, event.dice = audience or ROLES, tuple(self._rolled)
        self._rolled.clear()
        self.events.append(event)

    def witnesses(self, squad: Squad) -> tuple[Role, ...]:
        seen = squad.at and in_sight(self.assault, foe(squad.role), squad.at)
        return ROLES if seen else (squad.role,)


def in_sight(scene: Scene, role: Role, square: Square) -> bool:
    return any(scene.deck.sees(eye, square) for eye in scene.places_of(role))
