"""What a type of system is to the battle. Each module in weapons/ and systems/ registers some."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from msgspec import Struct

from rulebook.battle.engine.forms import Form, Mark
from rulebook.battle.engine.looks import ATTACKS, AttackLook, Symbol
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Stage, View
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal, did_you_mean
from rulebook.ships.design import Arc, System
from rulebook.ships.races import race_of

Fields = dict[str, int | str | bool]


@dataclass
class Harm:
    """Damage on its way to a ship (B32)."""

    # By how many layers of armour each share passes before it lands. Past the last is the hull.
    by_depth: list[int] = field(default_factory=list)
    hull: int = 0
    piercing: list[int] = field(default_factory=list)  # each hit apart (A3)
    needled: list[str] = field(default_factory=list)  # systems knocked out for good

    @property
    def total(self) -> int:
        return sum(self.by_depth) + self.hull + sum(self.piercing)

    @classmethod
    def half_on_armour(cls, points: int) -> "Harm":
        return cls([points - points // 2, points // 2])


Scores = tuple[int, int, int, int, int, int]
"""What a die does, by the face rolled."""

SIXES: Scores = (0, 0, 0, 0, 0, 1)


@dataclass(frozen=True)
class Defence:
    """How a system shoots at fighters and missiles (B43)."""

    kills: Scores
    rerolls: bool = True
    needs_fire_control: bool = False
    covers_others: bool = False  # through an ADFC
    covers_unaided: bool = False  # without one, though a 1 then hits the friend (A8)
    reach: int = 0  # within which it may fire at anything, attacking or not
    draws_power: bool = False  # that its ship could put through a weapon instead (A28)
    in_arcs: bool = False  # the attacker must lie in the mount's arcs
    against_heavy: Scores | None = None  # if not its kills with a first 4 missing
    against_missile: Scores = SIXES  # one that flies alone
    against_blast: Scores | None = None  # strength taken off a plasma bolt, if it can fire at one


class Band(Struct, frozen=True):
    """What a weapon does out to a range, from the end of the band before."""

    reach: int
    effect: str


class Kind:
    """A system that does nothing but take hits, until a subclass says more."""

    title = ""
    short = ""  # what the names of its fittings start with
    acts_as = ""  # another type whose job it does
    option: str | None = None  # the battle option without which it is dead weight
    endures = 1  # hits
    sheltered = 0  # added to the roll that loses it in a threshold check
    needle_proof = False
    hits_outlast_battle = True
    urgency = 10  # to damage control, higher first
    use_stages: tuple[Stage, ...] = ("orders",)
    attack: AttackLook | None = None
    symbol: Symbol | None = None  # without one, a box with its initials
    reminder = ""  # its rule in brief, for the key of a fleet pack

    def allowed(self, options: BattleOptions) -> bool:
        return self.option is None or bool(getattr(options, self.option))

    def label(self, fitting: Fitting) -> str:
        return self.title

    def stem(self, fields: Fields) -> str:
        return self.short

    def parts(self, system: System) -> list[Fields]:
        """The fittings that one entry of a design becomes."""
        return [system.fields]

    def arcs(self, system: System) -> tuple[Arc, ...]:
        return system.arcs

    def mass(self, ship: Ship, fitting: Fitting) -> float:
        """Its share of the design's entry that is most like it, or 0 if it is built in."""

        def likeness(entry: System) -> tuple[int, bool]:
            shared = entry.fields.items() & fitting.fields.items()
            return len(shared), {*entry.arcs} == {*fitting.arcs}

        entries = [entry for entry in ship.design.systems if entry.type == fitting.type]
        if not entries:
            return 0
        entry = max(entries, key=likeness)
        cost = race_of(ship.design).parts[entry.type].cost(entry, ship.design.mass)
        return cost.mass / len(self.parts(entry))

    def bands(self, fitting: Fitting) -> list[Band]:
        return []

    def loads(self, fitting: Fitting) -> dict[str, int]:
        """The ammunition that it holds when full, by the key that `Ship.spent` counts under."""
        return {}

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        """Whether it rolls in a threshold check (B36)."""
        return fitting.hits < self.endures

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return True

    def armament(self, ship: Ship, fitting: Fitting) -> bool:
        """Whether it makes its ship able to fire (C30), while it works."""
        return False

    def affordable(self, ship: Ship, fitting: Fitting) -> bool:
        """Whether the ship has what it takes to fire it now."""
        return ammunition(ship, fitting) != 0

    def defence(self, fitting: Fitting) -> Defence | None:
        return None

    def price(self, ship: Ship, fitting: Fitting) -> float:
        """What its use as point defence would cost the ship, in damage."""
        return 0

    def pay(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        """It fires, in either role."""
        fitting.used = True
        for key in self.loads(fitting):
            spend(ship, key)

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        """The ways in which USE can order it."""
        return ()

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        """Where that order will take effect, given the side's others."""
        return []

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.target or order.options:
            raise Refusal(f"nothing need follow USE {ship.id} {order.system}")

    def is_shot(self, order: Use) -> bool:
        """Whether that order fires it in phase 9, which CEASE prevents."""
        return False

    def usable(self, fitting: Fitting) -> bool:
        return not fitting.hits

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        """What follows from its being knocked out."""

    def on_repair(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        """What follows from its being mended."""


class OneShot(Kind):
    def loads(self, fitting: Fitting) -> dict[str, int]:
        return {fitting.name: 1}

    def at_risk(self, ship: Ship, fitting: Fitting) -> bool:
        return not fitting.hits and fitting.name not in ship.spent

    def worth_repairing(self, ship: Ship, fitting: Fitting) -> bool:
        return fitting.name not in ship.spent


KINDS: dict[str, Kind] = {}
KindT = TypeVar("KindT", bound=type[Kind])


def system(system_type: str) -> Callable[[KindT], KindT]:
    def register(kind: KindT) -> KindT:
        KINDS[system_type] = kind()
        if kind.attack:
            ATTACKS[system_type] = kind.attack
        return kind

    return register


def ammunition(ship: Ship, fitting: Fitting) -> int | None:
    """Shots left, or None if it needs none."""
    loads = KINDS[fitting.type].loads(fitting)
    if not loads:
        return None
    return sum(max(0, full - ship.spent.get(key, 0)) for key, full in loads.items())


def spend(ship: Ship, key: str) -> None:
    ship.spent[key] = ship.spent.get(key, 0) + 1


def called(ship: Ship, word: str) -> list[Fitting]:
    """The systems that a word names: one by its name, or all of a stem or type."""
    word = word.lower()
    return [
        fitting
        for fitting in ship.systems
        if word in (fitting.name, fitting.name.split("-")[0], fitting.type)
        or word.removesuffix("s") in (KINDS[fitting.type].short, fitting.type)
        or word.removesuffix("es") == KINDS[fitting.type].short
    ]


def find_systems(ship: Ship, word: str) -> list[Fitting]:
    found = called(ship, word)
    if not found:
        hint = did_you_mean(word, [fitting.name for fitting in ship.systems], quote="")
        raise Refusal(f"{ship.name} has no {word.lower()}{hint}")
    return found


def ordered_uses(ship: Ship, book: OrderBook, system_type: str = "") -> list[tuple[Fitting, Use]]:
    """Each USE order with the fitting that carries it out: the first free one that it names."""
    pairs: list[tuple[Fitting, Use]] = []
    for order in book.every(ship.id, Use):
        fitting = free_fitting(ship, order.system, [taken for taken, _ in pairs])
        if fitting:
            pairs.append((fitting, order))
    return [pair for pair in pairs if system_type in ("", pair[0].type)]


def in_use(ship: Ship, book: OrderBook, system_type: str) -> bool:
    """Whether a working system of that type has a USE order this turn."""
    return bool(book.find(ship.id, Use) and ordered_uses(ship, book, system_type))


def free_fitting(ship: Ship, word: str, taken: list[Fitting]) -> Fitting | None:
    for fitting in called(ship, word):
        ready = KINDS[fitting.type].usable(fitting) and ammunition(ship, fitting) != 0
        if ready and fitting not in taken:
            return fitting
    return None
