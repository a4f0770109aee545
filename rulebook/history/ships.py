"""Following every ship through one step.

The states say who has come and gone, and the events only say why. So the events may be those of
the whole turn, which is all that a campaign's stored reports can give.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from rulebook.history.battles import Aftermath
from rulebook.history.careers import Career, Fate
from rulebook.history.facts import (
    BrokenUp,
    Commissioned,
    Enlisted,
    Entry,
    HandedOver,
    Lost,
    Renamed,
    ShipFact,
    Surrendered,
)
from rulebook.strategy.events import Built, Captured, Event, Received, Scrapped, ShipsLost
from rulebook.strategy.hexes import Hex
from rulebook.strategy.state import State
from rulebook.terms import ShipId, Tag


class Muster:
    """Brings the careers of the ships that were in service up to date with a new state."""

    def __init__(self, serving: Iterable[Career], state: State, events: Sequence[Event]) -> None:
        self.careers = {career.number: replace(career) for career in serving}
        self.entries: list[Entry] = []
        self._state, self._events = state, events
        self._afloat = {
            ship.id: (tag, fleet, ship)
            for tag, faction in state.factions.items()
            for fleet in faction.fleets
            for ship in fleet.ships
        }
        self._departures = {
            number: event
            for event in events
            if isinstance(event, Scrapped | ShipsLost)
            for number in event.ships
        }
        self._designs = {tag: state.designs_of(tag) for tag in state.factions}

    def launch_the_lost(self) -> None:
        """Those that were built by these orders, and never came out of their first jump (C9)."""
        for built in (event for event in self._events if isinstance(event, Built)):
            for number in (number for number in built.ships if number not in self._afloat):
                if isinstance(loss := self._departures.get(number), ShipsLost):
                    name = loss.ships[number].removesuffix(f" ({built.design})")
                    career = self._begin(number, built.audience, name, built.design)
                    self.entries.append(career.entry(Commissioned(), built.hex))

    def call_the_roll(self, battles: Iterable[Aftermath]) -> None:
        fought = {number: battle for battle in battles for number in battle.results}
        self._follow_gifts()
        gone = [
            c for c in self.careers.values() if c.number not in self._afloat and c.fate == "serving"
        ]
        prizes = self._match_prizes(gone)
        for career in gone:
            self._strike_off(career, fought.get(career.number), prizes.get(career.number))
        for number, captured in prizes.items():
            prize = self._enlist(self.careers[number], captured)
            if prize.number not in self._afloat:
                self._strike_off(prize, None, None)
        self._follow_those_afloat()

    def _begin(self, number: ShipId, tag: Tag, name: str, design: str) -> Career:
        career = Career.begun(number, tag, name, self._designs[tag][design], self._state.turn)
        self.careers[number] = career
        return career

    def _follow_gifts(self) -> None:
        for gift in (event for event in self._events if isinstance(event, Received)):
            former = self.careers.get(gift.former_number)
            if former is None or former.number in self._afloat:
                continue  # It belongs to another step of the turn.
            former.fate, former.fleet = "given", ""
            former.left, former.left_at = self._state.turn, gift.hex or ""
            self.entries.append(former.entry(HandedOver(gift.audience), gift.hex, [gift.audience]))
            career = self._begin(gift.ship, gift.audience, gift.name, gift.design)
            career.first_number = former.first_number
            self.entries.append(career.entry(Enlisted(former.number, former.tag, True), gift.hex))

    def _match_prizes(self, gone: list[Career]) -> dict[ShipId, Captured]:
        """By the former number, which a captor's event does not have. A prize keeps its name."""
        prizes: dict[ShipId, Captured] = {}
        for event in self._events:
            if not isinstance(event, Captured) or event.ship in self.careers:
                continue
            namesakes = [
                career.number
                for career in gone
                if (career.tag, career.name) == (event.taken_from, event.name)
                and career.number not in prizes
                and (loss := self._departures.get(career.number))
                and (isinstance(loss, ShipsLost) and loss.hex == event.hex and _gave_in(loss))
            ]
            if namesakes:
                prizes[namesakes[0]] = event
        return prizes

    def _strike_off(self, career: Career, battle: Aftermath | None, prize: Captured | None) -> None:
        event = self._departures.get(career.number)
        seen_by = [*battle.witnesses_of_loss(career.number)] if battle else []
        fate: Fate = "lost"
        fact: ShipFact = Lost("removed by the moderator")
        if isinstance(event, Scrapped):
            fate, fact = "scrapped", BrokenUp()
        elif event and _gave_in(event):
            captor = battle.results[career.number].captor if battle else None
            fate, fact = "taken", Surrendered(captor)
            seen_by += [prize.audience] if prize else []
        elif event:
            destroyer = battle.destroyer_of(career) if battle and battle.identifies else None
            fact = Lost(event.cause, destroyer)
        hex = event.hex if event else None
        career.fate, career.fleet = fate, ""
        career.left, career.left_at = self._state.turn, hex or ""
        is_news = battle is not None or fate == "taken"
        self.entries.append(career.entry(fact, hex, seen_by, is_news))

    def _enlist(self, former: Career, event: Captured) -> Career:
        prize = self._begin(event.ship, event.audience, event.name, event.design)
        prize.first_number = former.first_number
        self.entries.append(prize.entry(Enlisted(former.number, former.tag), event.hex))
        return prize

    def _follow_those_afloat(self) -> None:
        yards: Mapping[ShipId, Hex | None] = {
            number: event.hex
            for event in self._events
            if isinstance(event, Built)
            for number in event.ships
        }
        for number, (tag, fleet, ship) in self._afloat.items():
            career = self.careers.get(number)
            # The moderator's mothership takes the place of the stock one on turn 0 (C17).
            if career is None or career.design != ship.design:
                career = self._begin(number, tag, ship.name, ship.design)
                place = yards.get(number, fleet.hex)
                self.entries.append(career.entry(Commissioned(number in yards), place))
            elif career.name != ship.name:
                former_name, career.name = career.name, ship.name
                self.entries.append(career.entry(Renamed(former_name), None))
            career.fleet = fleet.name


def _gave_in(loss: ShipsLost) -> bool:
    """In battle, or for want of a refuge (C35). A stored event says so only in its words."""
    return loss.cause.startswith("surrendered")
