"""A faction's holdings as its orders change them, and how orders name them."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rulebook.dice import Dice
from rulebook.orders.names import (
    Refusal,
    check_new_name,
    did_you_mean,
    find_name,
    fold,
    fold_known,
    matches,
)
from rulebook.orders.new_ships import NewShips, new_ships
from rulebook.orders.parser import Line, Problem
from rulebook.orders.terms import ALL, Ships
from rulebook.ships.design import Design
from rulebook.strategy.events import Event
from rulebook.strategy.fleets import Fleet, Reinforcement, Ship, copies, ships_of
from rulebook.strategy.hexes import Hex, hex_at, is_hex, on_chart
from rulebook.strategy.roster import Roster
from rulebook.strategy.view import View
from rulebook.terms import ShipId


class Handover(NamedTuple):
    """Ships that will pass to a fleet when they meet it (C34)."""

    line: int
    ships: set[ShipId]
    target: Fleet


class Lack(NamedTuple):
    """What a refused order wanted, with the folded name or the hex of it."""

    kind: Literal["rp", "room", "drive", "fleet", "ships", "yard"]
    which: str = ""


class Lacking(Refusal):
    def __init__(self, message: str, lack: Lack) -> None:
        super().__init__(message)
        self.lack = lack


class Draft:
    """An order's handler either changes the draft or raises `Refusal`, never both."""

    def __init__(self, view: View, dice: Dice, numbers_used: Iterable[int]) -> None:
        self.view = view
        self.dice = dice
        self.tag = view.faction.tag
        self.fleets = copies(view.fleets)  # Change them through the roster.
        names = view.faction.ship_names
        self.roster = Roster(self.tag, view.turn, self.fleets, numbers_used, names)
        self.treasury = view.faction.treasury
        self.salvage = 0
        self.standing = list(view.faction.standing)
        self.new_yards: list[Hex] = []
        self.events: list[Event] = []
        self.accepted: list[Line] = []
        self.problems: list[Problem] = []
        self.warnings: list[str] = []
        self.line = 0  # of the order in hand
        # Ships built this turn are left out: their ids are not known when orders are written.
        self.ships = {ship.id: ship for ship in ships_of(self.fleets)}
        self.launched: list[Ship] = []  # those, which orders name as NEW
        self.placed: set[str] = set()  # the ids of ships that MOVE or HOLD has named one by one
        self.starts = {ship.id: fleet.hex for fleet in self.fleets for ship in fleet.ships}
        self.former_names: dict[str, Fleet] = {}
        self.jumps_plotted = 0
        self.standing_read = 0  # standing orders that its lines have had to look through
        self.effort = 0  # lines and jumps, over every run that it took to judge the orders
        self.lacks: dict[int, Lack] = {}  # by refused line
        self.overfilling: list[int] = []  # the lines refused for that, in the order of finding
        # One that retreated into deep space has no route, and must be able to get one (C9).
        self._unreachable = {
            fleet.name: fleet
            for fleet in self.fleets
            if fleet.engaged
            or (view.options.comms_blackout and fleet.route and fleet.hex not in view.system_at)
        }
        # The lines to blame for an overfull hex (C18).
        self.built_on: dict[str, int] = {}  # or rearmed, by ship id
        self.transferred_on: dict[str, int] = {}  # by ship id
        self.routed_on: dict[str, int] = {}  # by fleet name
        self.overruled: set[int] = set()  # lines whose course a later one has replaced
        self.waiting: set[str] = set()  # fleets that have a route but stay put this turn
        # For a resource-free campaign (C32 to C34).
        self.home = view.faction.home
        self.reinforcements = list(view.faction.reinforcements)
        self.landfalls: list[tuple[Hex, Counter[str]]] = []  # for each, and the ships picked
        self.requested: list[Design] = []  # the extra AOE, if one is asked for
        self.landed: list[Fleet] = []
        self.unlanded: list[Reinforcement] = []
        self.handovers: list[Handover] = []
        self.mergers: list[tuple[str, str]] = []  # after the jumps, each fleet joins the other

    def end_of(self, fleet: Fleet) -> Hex:
        return fleet.route[0] if fleet.route and fleet.name not in self.waiting else fleet.hex

    def pay(self, cost: int, what: str) -> None:
        if cost > self.treasury:
            why = f"{what} would cost {cost} RP, and you have {self.treasury} left"
            raise Lacking(why, Lack("rp"))
        self.treasury -= cost

    def place(self, typed: str) -> Hex:
        view = self.view
        if not is_hex(typed):
            hexes = view.hex_called
            return hexes.get(typed) or hexes[find_name(typed, hexes, "system")]
        if not on_chart(typed, view.width, view.height):
            corner = hex_at(view.width, view.height)
            raise Refusal(f"{typed} is off the chart, which runs from 0101 to {corner}")
        return typed

    def fleet(self, typed: str) -> Fleet:
        by_name = self._fleets_called(typed) or self._fleets_by_name()
        try:
            fleet = by_name[find_name(typed, by_name, "fleet")]
        except Refusal as refusal:
            raise Lacking(str(refusal), Lack("fleet", fold(typed))) from None
        self._check_in_contact(fleet)
        return fleet

    def fleet_if_any(self, typed: str) -> Fleet | None:
        return self.fleet(typed) if self._fleets_called(typed) else None

    def fleets_named(self, ships: Ships) -> list[Fleet]:
        """The fleet by that name, or every fleet, or the fleets that those ships are in."""
        if isinstance(ships, tuple):
            names = {self.roster.fleet_with(ship.id).name for ship in self.ships_named(ships)}
            return [fleet for fleet in self.fleets if fleet.name in names]
        if ships == ALL:
            return [f for f in self.fleets if f.ships and f.name not in self._unreachable]
        return [self.fleet(ships)]

    def ships_named(self, ships: Ships) -> list[Ship]:
        if not isinstance(ships, tuple):
            found = list(ships_of(self.fleets_named(ships)))
        else:
            found = []
            for item in ships:
                lot = new_ships(item)
                found += self._newly_built(lot, found) if lot else [self.ship(item)]
            found = list({ship.id: ship for ship in found}.values())
        if not found:
            raise Refusal("you have no ships there to give that order to")
        return found

    def ship(self, id: str) -> Ship:
        if id not in self.ships:
            raise Refusal(f"you have no ship {id}{did_you_mean(id, self.ships, quote='')}")
        for fleet in self._unreachable.values():
            if any(ship.id == id for ship in fleet.ships):
                self._check_in_contact(fleet)
        return self.ships[ShipId(id)]

    def detach(self, ships: list[Ship]) -> Fleet:
        """A new ship's name is not known until the turn runs, so no fleet is called after it."""
        old = (ship.name for ship in ships if ship.id in self.ships)
        return self.roster.detach(ships, next(old, ships[0].design))

    def naming(self, ships: list[Ship]) -> tuple[str, ...]:
        """The ships as an order names them."""
        new = Counter(
            (ship.design, self.roster.fleet_with(ship.id).name)
            for ship in ships
            if ship.id not in self.ships
        )
        lots = (str(NewShips(number, *whence)) for whence, number in new.items())
        return (*(ship.id for ship in ships if ship.id in self.ships), *lots)

    def called(self, ship: Ship) -> str:
        """For a message, which cannot give a new ship's id."""
        return ship.id if ship.id in self.ships else f"a new {ship.design}"

    def hex_of(self, ships: list[Ship]) -> Hex:
        """Where the ships are, which must be one hex."""
        places = {self.starts[ship.id]: self.called(ship) for ship in ships}
        if len(places) > 1:
            apart = ", ".join(f"{id} is at {self.view.place_name(h)}" for h, id in places.items())
            raise Refusal(f"those ships are not together: {apart}")
        return next(iter(places))

    def check_unlocked(self, hex: Hex) -> None:
        if hex in self.view.locked:
            place = self.view.place_name(hex)
            raise Refusal(f"nothing is built or landed at {place} until its battle is over")

    def check_fleet_name(self, name: str) -> None:
        check_new_name(name)
        if name.upper() == ALL:
            raise Refusal("a fleet cannot be called ALL, which means every ship")

    def _newly_built(self, lot: NewShips, chosen: list[Ship]) -> list[Ship]:
        """Those that no order has named yet come first, so that each line takes other ships."""
        design = find_name(lot.design, self.view.designs, "design")
        source = self.fleet(lot.fleet) if lot.fleet else None
        # Ships that one line has sent can be split again only from the fleet that they now are.
        taken = {ship.id for ship in chosen}.union(() if source else self.placed)
        built = [
            ship
            for ship in self.launched
            if ship.design == design and (not source or self.roster.fleet_with(ship.id) is source)
        ]
        free = [ship for ship in built if ship.id not in taken]
        free.sort(key=lambda ship: (ship.id in self.placed, ship.id in self.transferred_on))
        lack = Lack("ships", fold(design))
        if lot.number < 1:
            raise Refusal("the number of new ships must be 1 or more")
        if not built:
            where = f" for {source.name}" if source else ""
            raise Lacking(f"you are building no {design}{where}", lack)
        if len(free) < lot.number:
            left = f"only {len(free)}" if free else "none"
            raise Lacking(f"of the {len(built)} new {design}, {left} can be given this order", lack)
        # A design is often built at several yards, and then the builds above the line are meant.
        above = [ship for ship in free if self.built_on[ship.id] < self.line]
        free = above if len(above) >= lot.number else free
        yards = {self.starts[ship.id]: self.roster.fleet_with(ship.id).name for ship in free}
        if len(yards) > 1:
            choices = " or ".join(str(NewShips(lot.number, design, f)) for f in yards.values())
            raise Refusal(f"you are building that design at {len(yards)} yards. Write {choices}")
        return free[: lot.number]

    def _fleets_called(self, typed: str) -> dict[str, Fleet]:
        """Fleets renamed this turn still answer to their old names."""
        if fleets := self.roster.called(typed):
            return {fleet.name: fleet for fleet in fleets}
        return {name: self.former_names[name] for name in matches(typed, self.former_names)}

    def _fleets_by_name(self) -> dict[str, Fleet]:
        """Every name that a slip of the pen might have been meant for."""
        named = {fleet.name: fleet for fleet in self.fleets}
        taken = set(map(fold_known, named))
        return named | {n: f for n, f in self.former_names.items() if fold_known(n) not in taken}

    def _check_in_contact(self, fleet: Fleet) -> None:
        if fleet.engaged:
            why = f"{fleet.name} is in the battle at {self.view.place_name(fleet.hex)}"
            raise Refusal(f"{why}, and takes no orders until a turn runs after its end (C42)")
        if fleet.name in self._unreachable:
            raise Refusal(f"{fleet.name} is in deep space, where no signal can reach it")
