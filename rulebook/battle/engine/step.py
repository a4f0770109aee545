"""A step in progress, and how a rule takes its place in one."""

from collections.abc import Callable, Iterable
from itertools import zip_longest
from typing import TypeVar

from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.knowledge import knowledge
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Event, Noted
from rulebook.battle.model.geometry import Leg, Point, distance, within
from rulebook.battle.model.pieces import Group, Known, Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.sequence import PHASES, Phase, SetUpPhase
from rulebook.dice import Dice
from rulebook.terms import ShipId, Tag

Piece = TypeVar("Piece", Ship, Group)


class Step:
    """The battle that a step is changing, with its dice and the events so far."""

    def __init__(self, battle: BattleState, dice: Dice) -> None:
        self.battle = battle
        self.options = battle.options
        self.dice = dice
        self.phase: type[Phase] = SetUpPhase
        self.events: list[Event] = []
        self.book = OrderBook()
        self.paths: dict[str, tuple[Leg, ...]] = {}  # flown in this step
        self.velocity_before: dict[ShipId, Point] = {}  # of ships, as this step's move began
        self.hull_before: dict[ShipId, int] = {}  # of ships hit by the attack under way
        self.rerolls_ones = False  # for the weapon that is firing (H8)
        self.delayed: list[Callable[[], None]] | None = None  # while fire is simultaneous (B7)
        self._rolled: list[int] = []

    def run(self, *phases: type[Phase]) -> None:
        for self.phase in phases:
            for act in RULES[self.phase]:
                if self.battle.result is None:
                    act(self)

    def take_effect(self, effect: Callable[[], None]) -> None:
        """At once, unless fire is simultaneous and some ships have yet to fire."""
        if self.delayed is None:
            effect()
        else:
            self.delayed.append(effect)

    def roll(self, sides: int = 6) -> int:
        """Roll a die. The next event carries it."""
        face = self.dice.roll(sides)
        self._rolled.append(face)
        return face

    def total(self, count: int) -> int:
        return sum(self.roll() for _ in range(count))

    def tell(self, event: Event, *about: Ship, needs: Known = Known.CONTACT) -> None:
        """Record an event, for each side that knows enough of the ships that it is about."""
        battle = self.battle
        audience = tuple(
            tag
            for tag in battle.tags
            if all(knowledge(battle, tag, ship) >= needs for ship in about)
            and (about or not battle.sides[tag].blind)
        )
        self.tell_only(event, audience)

    def tell_of(self, event: Event, owner: Tag) -> None:
        """News of a group or marker, which even a side that is blind has of its own."""
        battle = self.battle
        unaware = [t for t in battle.tags if battle.sides[t].blind and battle.hostile(t, owner)]
        self.tell_only(event, tuple(tag for tag in battle.tags if tag not in unaware))

    def tell_all(self, event: Event) -> None:
        self.tell_only(event, self.battle.tags)

    def tell_friends(self, event: Event, tag: Tag) -> None:
        tags = self.battle.tags
        self.tell_only(event, tuple(each for each in tags if not self.battle.hostile(tag, each)))

    def tell_only(self, event: Event, audience: tuple[Tag, ...]) -> None:
        event.turn, event.phase, event.audience = self.battle.turn, self.phase.label(), audience
        event.dice = tuple(self._rolled)
        self._rolled.clear()
        self.events.append(event)

    def note(self, ship: Ship, rule: str, note: str, needs: Known = Known.CONTACT) -> None:
        self.tell(Noted(ship.id, rule, note), ship, needs=needs)

    def nearest(self, point: Point, pieces: Iterable[Piece]) -> Piece | None:
        """The dice settle a tie (B3)."""
        measured = [(distance(point, piece.at), piece) for piece in pieces]
        if not measured:
            return None
        least = min(length for length, _ in measured)
        return self.dice.choice([piece for length, piece in measured if within(length, least)])

    def alternately(self, pieces: Iterable[Piece], tags: Iterable[Tag]) -> list[Piece]:
        """One piece from each side in turn, skipping a side that has run out (B6)."""
        pieces = list(pieces)
        queues = [[piece for piece in pieces if piece.side == tag] for tag in tags]
        return [piece for each in zip_longest(*queues) for piece in each if piece is not None]

    @property
    def loser_first(self) -> tuple[Tag, ...]:
        return self.battle.initiative[::-1]


Rule = Callable[[Step], None]
RULES: dict[type[Phase], Hook[Rule]] = {phase: Hook(phase) for phase in PHASES}


def during(slot: Phase, *, after: bool = False) -> Callable[[Rule], Rule]:
    """Have a function run in every battle, in that slot of the sequence or just `after` it."""
    return RULES[type(slot)].add(slot, after=after)
