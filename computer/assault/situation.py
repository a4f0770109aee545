"""What the computer makes of its view of the deck."""

from rulebook.assault.deck import Square
from rulebook.assault.routes import field_to, helm
from rulebook.assault.state import DeckView, Group, foe


class Situation:
    def __init__(self, view: DeckView) -> None:
        self.view, self.deck = view, view.deck
        self.groups = [g for g in view.own.groups if view.squads_of(view.role, g.number)]
        self.enemies = view.places_of(foe(view.role))

    def places(self, group: Group) -> list[Square]:
        return [s.at for s in self.view.squads_of(self.view.role, group.number) if s.at]

    def to_bridge(self, square: Square) -> int:
        """In action points, on foot."""
        return field_to(self.deck, helm(self.deck), False)[square] // 2

    def in_sight_of(self, group: Group) -> list[Square]:
        eyes = self.places(group)
        return [at for at in self.enemies if any(self.deck.sees(eye, at) for eye in eyes)]

    def all_can_fire(self, group: Group) -> bool:
        """Each of its squads is aboard and has a line to one and the same enemy."""
        eyes = self.places(group)
        whole = len(eyes) == len(self.view.squads_of(self.view.role, group.number))
        return whole and any(all(self.deck.sees(eye, at) for eye in eyes) for at in self.enemies)
