"""Campaigns between computer players with given navies, and what each faction did in them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from campaign.simulation import Simulation, founders_with
from rulebook.strategy.events import Built, Joined


@dataclass
class Conduct:
    ships: Counter = field(default_factory=Counter)  # gained after turn 0, by design
    most_systems: int = 0
    battles: int = 0


class Trial(Simulation):
    def __init__(self, navies, options, seed, cadets=()):
        """`cadets` are numbers of seats."""
        founders = founders_with(len(navies), navies)
        self.conduct = defaultdict(Conduct)
        super().__init__(founders, options, seed, cadets=[founders[seat].tag for seat in cadets])

    def _note(self, events):
        super()._note(events)
        for event in events if self.state.turn > 1 else ():
            if isinstance(event, Built):
                self.conduct[event.audience].ships[event.design] += len(event.ships)
            elif isinstance(event, Joined):
                self.conduct[event.audience].ships.update(event.ships.values())
        for tag, systems in self.state.holdings().items():
            self.conduct[tag].most_systems = max(self.conduct[tag].most_systems, len(systems))

    def _fight(self, engagement, dice):
        for force in engagement.forces:
            self.conduct[force.tag].battles += 1
        return super()._fight(engagement, dice)
