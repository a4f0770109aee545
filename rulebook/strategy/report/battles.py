"""A battle as one entry of a report: its contact, result, losses, prizes and retreats."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct

from rulebook.strategy.events import Captured, Contact, Event, Fought, Retreated, ShipsLost
from rulebook.strategy.hexes import Hex
from rulebook.strategy.view import View
from rulebook.strategy.wording import class_list, listed
from rulebook.terms import Tag


class BattleEntry(Struct):
    hex: Hex
    contact: Contact | None = None  # only the first of a turn's battles in a system has one
    fought: Fought | None = None  # None while it goes on
    losses: list[ShipsLost] = []
    prizes: list[Captured] = []
    retreats: list[Retreated] = []

    @property
    def won(self) -> bool:
        return self.fought is not None and self.fought.audience in self.fought.holders

    @property
    def ships_lost(self) -> int:
        return sum(len(loss.ships) for loss in self.losses)

    def others_lost(self) -> Counter[Tag]:
        """The ships that each other side is known to have lost, in whatever way."""
        if self.fought is None:
            return Counter()
        taken = Counter(Tag(prize.taken_from) for prize in self.prizes)
        lost = Counter(self.fought.lost) + (Counter(self.fought.given_up) | taken)
        del lost[self.fought.audience]
        return lost

    def text(self, view: View) -> str:
        if self.fought is None:
            assert self.contact
            return self.contact.text(view.place_name(self.hex), view.place_name)
        return " ".join(self._sentences(view, self.fought))

    def _sentences(self, view: View, fought: Fought) -> Iterator[str]:
        yield from self._result(view, fought)
        if self.losses:
            share = f" of {fought.fielded}" if fought.fielded >= self.ships_lost else ""
            fates = (f"{listed(loss.ships.values())} {loss.cause}" for loss in self.losses)
            yield f"You lost {self.ships_lost}{share}: {'; '.join(fates)}."
        if self.prizes:
            prizes = (f"{each.name} ({each.design}, now {each.ship})" for each in self.prizes)
            yield f"You took {listed(prizes)}."
        refuges = dict.fromkeys(retreat.hex for retreat in self.retreats if retreat.hex)
        for refuge in refuges:
            fleets = listed(retreat.fleet for retreat in self.retreats if retreat.hex == refuge)
            yield f"{fleets} retreated to {view.place_name(refuge)}."
        if fought.salvage:
            yield f"Salvage brought you {fought.salvage} RP."

    def _result(self, view: View, fought: Fought) -> Iterator[str]:
        seen, lost = self.contact.forces if self.contact else {}, self.others_lost()
        sides: dict[str, list[str]] = {"against": [], "beside": []}
        for tag in (tag for tag in fought.lost if tag != fought.audience):
            facts = [class_list(seen[tag])] if tag in seen else []
            facts += [f"lost {lost[tag]}"] if lost[tag] else []
            side = sides["beside" if tag in fought.partners else "against"]
            side.append(f"{tag} ({'; '.join(facts)})" if facts else tag)
        others = ", ".join(f"{word} {listed(tags)}" for word, tags in sides.items() if tags)
        entered = "" if fought.turns else ", by the result that was entered"
        yield f"{fought.verdict(view.place_name(self.hex))} {others}{entered}."
        if fought.holders and not self.won and len(fought.lost) > 2:
            yield f"{listed(fought.holders)} held the field."


def gathered(events: Iterable[Event]) -> list[BattleEntry | Event]:
    """One faction's events in order, with those of each battle folded into its entry."""
    items: list[BattleEntry | Event] = []
    latest: dict[Hex | None, BattleEntry] = {}
    for event in events:
        entry = latest.get(event.origin if isinstance(event, Retreated) else event.hex)
        match event:
            case Fought() if entry and not entry.fought:
                entry.fought = event
            case Contact(hex=hex) if hex:
                latest[hex] = BattleEntry(hex, contact=event)
                items.append(latest[hex])
            case Fought(hex=hex) if hex:
                latest[hex] = BattleEntry(hex, fought=event)
                items.append(latest[hex])
            case ShipsLost() if entry and entry.fought:
                entry.losses.append(event)
            case Captured() if entry and entry.fought:
                entry.prizes.append(event)
            case Retreated() if entry and entry.fought:
                entry.retreats.append(event)
            case _:
                items.append(event)
    return items
