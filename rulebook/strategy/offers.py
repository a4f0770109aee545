"""What two factions can bargain over, and an offer in words (C46)."""

from collections.abc import Callable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from rulebook.strategy.hexes import Hex
from rulebook.strategy.wording import listed
from rulebook.terms import ShipId, Tag


class Goods(Struct, frozen=True, omit_defaults=True):
    """What one side hands over."""

    rp: int = 0
    ships: tuple[ShipId, ...] = ()
    systems: tuple[Hex, ...] = ()
    maps: bool = False  # all that it has seen, and all that it sees while the truce lasts

    def __bool__(self) -> bool:
        return bool(self.rp or self.ships or self.systems or self.maps)

    def of(self, lots: "tuple[Lot, ...]") -> "Goods":
        """With every ship that goes, named or not."""
        return replace(self, ships=tuple(lot.ship for lot in lots))


class Terms(Struct, frozen=True, omit_defaults=True):
    """As the faction that makes the offer sees them."""

    gives: Goods = Goods()
    asks: Goods = Goods()
    truce: int = 0  # the turns for which neither can break it, counting this one
    alliance: bool = False

    @property
    def moves_pieces(self) -> bool:
        return any(goods.ships or goods.systems for goods in (self.gives, self.asks))

    @property
    def needs_no_answer(self) -> bool:
        """A present of RP or maps. Ships and systems can be a burden, so they must be accepted."""
        return self == Terms(Goods(rp=self.gives.rp, maps=self.gives.maps))


class Lot(Struct, frozen=True):
    """All that the taker of a ship is told of it beforehand."""

    ship: ShipId
    name: str
    design: str
    ship_class: str
    points: int
    hex: Hex
    sound: bool  # it has no damage
    jumps: bool

    def text(self, name_of: Callable[[Hex], str]) -> str:
        facts = [self.design, self.ship_class, f"{self.points} points", f"at {name_of(self.hex)}"]
        if not self.sound:
            facts.append("damaged")
        return f"{self.ship} {self.name} ({', '.join(facts)})"


class Offer(Struct, frozen=True):
    by: Tag
    to: Tag
    number: int  # among those from the one faction to the other, so it counts nobody else's
    terms: Terms
    last_turn: int
    lots: tuple[Lot, ...] = ()  # the ships that are offered, and once it is struck those asked too

    def other_than(self, tag: Tag) -> Tag:
        return self.to if tag == self.by else self.by

    def paid_with(self, lots: tuple[Lot, ...]) -> "Offer":
        terms = replace(self.terms, asks=self.terms.asks.of(lots))
        return replace(self, terms=terms, lots=self.lots + lots)

    def text(self, reader: Tag, name_of: Callable[[Hex], str]) -> str:
        """As "You give 300 RP. BOR gives Vega." """
        terms, other = self.terms, self.other_than(reader)
        own, theirs = (terms.gives, terms.asks) if reader == self.by else (terms.asks, terms.gives)
        sentences = [
            f"{who} {listed(self._items(goods, whose, name_of))}."
            for who, whose, goods in ((f"{other} gives", "its", theirs), ("You give", "your", own))
            if goods
        ]
        if terms.truce:
            turns = f"{terms.truce} turns" if terms.truce > 1 else "this turn"
            sentences.append(f"A truce binds you both for {turns}, and then ends.")
        if terms.alliance:
            sentences.append("You become allies for the rest of the war, and everyone is told.")
        return " ".join(sentences)

    def _items(self, goods: Goods, whose: str, name_of: Callable[[Hex], str]) -> Iterator[str]:
        lots = {lot.ship: lot.text(name_of) for lot in self.lots}
        if goods.rp:
            yield f"{goods.rp} RP"
        yield from (f"the system {name_of(hex)}" for hex in goods.systems)
        yield from (lots.get(ship, ship) for ship in goods.ships)
        if goods.maps:
            yield f"{whose} maps for as long as your truce lasts"
