"""A ship's move, whichever way it flies. Each module in movement/ registers one way."""

from abc import ABC, abstractmethod

from msgspec import Struct

from rulebook.battle.model.geometry import Leg, Point
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Orbit, Ship
from rulebook.orders.battle import HOLD
from rulebook.orders.names import Refusal

ROLL = "ROLL"


class Flight(Struct, frozen=True, kw_only=True, gc=False):
    plot: str
    legs: tuple[Leg, ...]
    end: Point
    facing: int
    course: Point
    speed: int
    rolled: bool
    steady: bool  # it holds course and speed, so fighters may launch and land (B57, B58)
    may_fire_aft: bool  # B23
    thrust: int = 0  # that it spends
    orbit: Orbit | None = None  # that it ends in


class Mode(ABC):
    homing_radius: int  # within which missiles find a ship that flies this way (B48, B54)

    @abstractmethod
    def fly(self, ship: Ship, plot: str) -> Flight:
        """Raises `Refusal` if the ship cannot."""

    @abstractmethod
    def plots(self, ship: Ship) -> list[str]:
        """Legal plots without a roll, to offer to a player."""

    @abstractmethod
    def shortlist(self, ship: Ship) -> list[str]:
        """A few dozen legal plots that span what the ship can do."""

    def shortlisted(self, ship: Ship) -> list[Flight]:
        """The flight of each of those."""
        return [self.fly(ship, plot) for plot in self.shortlist(ship)]

    def ending_on(self, ship: Ship, facing: int) -> list[str]:
        """More legal plots, for a ship whose facing need not follow its course."""
        return []


MODES: dict[str, Mode] = {}


def fly(ship: Ship, plot: str, options: BattleOptions) -> Flight:
    if ROLL in plot and not options.rolling:
        raise Refusal("this battle is fought without the rolling option")
    return MODES[ship.movement].fly(ship, plot)


def coast(ship: Ship) -> Flight:
    return MODES[ship.movement].fly(ship, HOLD)


def shortlisted(ship: Ship) -> list[Flight]:
    return MODES[ship.movement].shortlisted(ship)


def require_thrust(ship: Ship, plot: str, needed: int) -> None:
    if needed and needed > ship.top_thrust:
        raise Refusal(f"{plot} needs thrust {needed}; {ship.name} has {ship.top_thrust}")
