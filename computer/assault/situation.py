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

    def starts(self, group: Group) -> list[Square]:
        """Where each of its squads stands, or else will come aboard."""
        way_in = {party.number: self.deck.landings[party.at] for party in self.view.own.parties}
        squads = self.view.squads_of(self.view.role, group.number)
        return [squad.at or way_in[group.party or 1] for squad in squads]

    def way_to_go(self, group: Group) -> int:
        """From its foremost squad to the bridge."""
        return min(map(self.to_bridge, self.starts(group)))

    def on_bridge(self, group: Group) -> bool:
        places = self.places(group)
        return len(places) == len(self.starts(group)) and all(map(self.deck.on_bridge, places))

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
