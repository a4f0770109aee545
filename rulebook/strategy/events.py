"""What happens in a campaign. Each event is for one faction, and can say itself in a sentence."""

from collections.abc import Callable
from typing import ClassVar, Literal

from msgspec import Struct

from rulebook.ships.doctrine import Doctrine
from rulebook.strategy.chart import BODY_NAMES, Body
from rulebook.strategy.hexes import Hex
from rulebook.strategy.offers import Offer
from rulebook.strategy.state import Result
from rulebook.strategy.wording import class_list, counted, listed, sentence
from rulebook.terms import ShipId, Tag

Namer = Callable[[Hex], str]


class Happening(Struct, frozen=True, tag_field="event", tag=str.lower):
    section: ClassVar[str]
    audience: Tag
    hex: Hex | None

    def text(self, place: str, name_of: Namer) -> str:
        """`place` names this event's hex, and `name_of` any other."""
        raise NotImplementedError


class Founded(Happening, frozen=True):
    section = "Territory"
    treasury: int

    def text(self, place: str, name_of: Namer) -> str:
        return f"Your home is {place}. You have {self.treasury} RP to spend on a fleet."


class Allotted(Happening, frozen=True):
    section = "Territory"

    def text(self, place: str, name_of: Namer) -> str:
        return f"Your home is {place}. Make up a 2500 fleet, and start there or within 3 hexes."


class Summoned(Happening, frozen=True):
    section = "Reinforcements"
    size: int
    ships: tuple[str, ...] | None  # None if the player picks them
    waiting: int  # earlier fleets

    def text(self, place: str, name_of: Namer) -> str:
        ships = "pick its ships" if self.ships is None else counted(self.ships) or "no ship fits it"
        waiting = f" Still waiting to land: {self.waiting} more." if self.waiting else ""
        return f"A {self.size} fleet is yours to place this turn: {ships}.{waiting}"


class Joined(Happening, frozen=True):
    section = "Reinforcements"
    fleet: str
    ships: dict[ShipId, str]  # designs, by id

    def text(self, place: str, name_of: Namer) -> str:
        ships = f"{counted(self.ships.values())} ({', '.join(self.ships)})"
        return f"{ships} joined {self.fleet} at {place}."


class Replenished(Happening, frozen=True):
    section = "Supply"
    fighters: tuple[str, ...]
    missiles: tuple[str, ...]

    def text(self, place: str, name_of: Namer) -> str:
        work = {"new fighters": self.fighters, "salvo missiles": self.missiles}
        done = "; ".join(f"{what} for {listed(ships)}" for what, ships in work.items() if ships)
        return f"At {place}: {done}."


class Merged(Happening, frozen=True):
    section = "Movement"
    fleet: str
    host: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.fleet} became part of {self.host} at {place}."


class Refused(Happening, frozen=True):
    section = "Orders not carried out"
    order: str
    reason: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.order}: {sentence(self.reason)}"


class Lapsed(Happening, frozen=True):
    section = "Orders not carried out"
    order: str
    reason: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"The standing order {self.order} has lapsed: {self.reason}."


class Scrapped(Happening, frozen=True):
    section = "Yards"
    ships: tuple[ShipId, ...]
    points: int

    def text(self, place: str, name_of: Namer) -> str:
        return f"Scrapped {listed(self.ships)} at {place}, for {self.points} RP."


class Built(Happening, frozen=True):
    section = "Yards"
    design: str
    ships: tuple[ShipId, ...]
    fleet: str
    cost: int

    def text(self, place: str, name_of: Namer) -> str:
        what = f"{len(self.ships)}× {self.design} ({', '.join(self.ships)})"
        return f"Built {what} at {place} for {self.cost} RP, in {self.fleet}."


class DoctrineDeclared(Happening, frozen=True):
    section = "Designs"
    doctrine: Doctrine
    displaced: tuple[str, ...] = ()  # stock designs

    def text(self, place: str, name_of: Namer) -> str:
        return f"Your doctrine is now: {self.doctrine}.{_giving_way(self.displaced)}"


class DesignsChanged(Happening, frozen=True):
    section = "Designs"
    change: Literal["submitted", "accepted", "approved", "refused", "withdrawn", "issued"]
    names: tuple[str, ...]
    displaced: tuple[str, ...] = ()  # stock designs
    reason: str = ""  # the moderator's

    def text(self, place: str, name_of: Namer) -> str:
        names = listed(self.names)
        words = {
            "submitted": f"You have sent {names} to the moderator for approval.",
            "accepted": f"Your yards can now build {names}.",
            "approved": f"The moderator has approved {names}.",
            "refused": f"The moderator has refused {names}. It is set aside, for you to change.",
            "withdrawn": f"You have withdrawn {names}.",
            "issued": f"The moderator has added {names} to your designs.",
        }[self.change]
        words += _giving_way(self.displaced)
        return f"{words} The moderator says: {self.reason}" if self.reason else words


class DesignRenamed(Happening, frozen=True):
    section = "Designs"
    name: str
    new_name: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"Your design {self.name} is now called {self.new_name}."


class DesignRuledOut(Happening, frozen=True):
    section = "Designs"
    name: str
    reason: str

    def text(self, place: str, name_of: Namer) -> str:
        return (
            f"Your design {self.name} can no longer be approved: {self.reason}."
            " It is set aside, for you to change or withdraw."
        )


class YardBuilt(Happening, frozen=True):
    section = "Yards"
    cost: int

    def text(self, place: str, name_of: Namer) -> str:
        return f"Built a shipyard at {place} for {self.cost} RP."


class Rearmed(Happening, frozen=True):
    section = "Yards"
    ships: tuple[ShipId, ...]
    cost: int

    def text(self, place: str, name_of: Namer) -> str:
        return f"Replaced the fighters of {listed(self.ships)} at {place} for {self.cost} RP."


class Refitted(Happening, frozen=True):
    section = "Yards"
    repaired: tuple[ShipId, ...]
    reloaded: tuple[ShipId, ...]

    def text(self, place: str, name_of: Namer) -> str:
        work = {"repaired": self.repaired, "reloaded": self.reloaded}
        done = "; ".join(f"{verb} {listed(ships)}" for verb, ships in work.items() if ships)
        return f"At {place}: {done}."


class Moved(Happening, frozen=True):
    section = "Movement"
    fleet: str
    origin: Hex
    goal: Hex

    def text(self, place: str, name_of: Namer) -> str:
        onward = f", bound for {name_of(self.goal)}" if self.goal != self.hex else ""
        return f"{self.fleet} jumped from {name_of(self.origin)} to {place}{onward}."


class Halted(Happening, frozen=True):
    section = "Movement"
    fleet: str
    reason: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.fleet} stays at {place}: {sentence(self.reason)}"


class Contact(Happening, frozen=True):
    section = "Battles"
    forces: dict[Tag, dict[str, int]]
    cornered: bool = False  # C35

    def text(self, place: str, name_of: Namer) -> str:
        seen = "; ".join(f"{tag} with {class_list(force)}" for tag, force in self.forces.items())
        warning = " You have no refuge in range: no ship may flee, and a beaten one surrenders."
        return f"Contact at {place}: {seen}.{warning * self.cornered}"


class Fought(Happening, frozen=True):
    section = "Battles"
    battle: str
    body: Body | None
    holders: tuple[Tag, ...]
    turns: int
    lost: dict[Tag, int]  # ships destroyed, by side
    salvage: int = 0
    fielded: int = 0  # the audience's ships that were there; 0 in a report of release 0.1.0
    # Ships left stranded or surrendered, by side. Only those who hold the field can count them.
    given_up: dict[Tag, int] = {}
    partners: tuple[Tag, ...] = ()  # the sides that fought beside the audience

    def verdict(self, place: str) -> str:
        where = f"the bases of {place}'s {BODY_NAMES[self.body]}" if self.body else place
        if not self.holders:
            return f"Nobody held the field at {where}"
        return f"{'Won' if self.audience in self.holders else 'Lost'} at {where}"

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.verdict(place)}."


class Locked(Happening, frozen=True):
    section = "Battles"
    last_turn: int | None  # None for an owner that is not in the battle
    is_being_heard: bool = False  # it is past that turn, with a tabletop result to be settled

    def text(self, place: str, name_of: Namer) -> str:
        if self.last_turn is None:
            return f"Others are fighting at {place}, so it yields and builds nothing for now."
        words = (
            f"The battle at {place} had not ended as this turn opened. Until a turn runs after its"
            " end, your ships there take no orders, and the system yields and builds nothing."
        )
        limit = (
            f"Unless it is over by the close of turn {self.last_turn}, the computer finishes it."
        )
        return words if self.is_being_heard else f"{words} {limit}"


class Retreated(Happening, frozen=True):
    section = "Battles"
    fleet: str
    origin: Hex

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.fleet} retreated from {name_of(self.origin)} to {place}."


class Captured(Happening, frozen=True):
    section = "Prizes"
    ship: ShipId
    name: str
    design: str
    taken_from: str
    fleet: str

    def text(self, place: str, name_of: Namer) -> str:
        prize = f"{self.name} ({self.design}), taken from {self.taken_from} at {place},"
        return f"{prize} joins your navy as {self.ship}, in {self.fleet}."


class ShipsLost(Happening, frozen=True):
    section = "Losses"
    ships: dict[ShipId, str]  # by id: its name and design
    cause: str

    def text(self, place: str, name_of: Namer) -> str:
        ships = listed(f"{id} {name}" for id, name in self.ships.items())
        return f"Lost at {place}, {self.cause}: {ships}."


class SystemGained(Happening, frozen=True):
    section = "Territory"
    rp: int
    yard: bool
    unit: str = "RP a turn"

    def text(self, place: str, name_of: Namer) -> str:
        return f"You took {place}, worth {self.rp} {self.unit}{', and its shipyard' * self.yard}."


class SystemLost(Happening, frozen=True):
    section = "Territory"
    rp: int
    unit: str = "RP a turn"

    def text(self, place: str, name_of: Namer) -> str:
        return f"You lost {place}, and its {self.rp} {self.unit}."


class Gift(Happening, frozen=True):
    section = "Treasury"
    giver: str
    ally: Tag
    rp: int

    def text(self, place: str, name_of: Namer) -> str:
        if self.audience == self.giver:
            return f"You gave {self.rp} RP to {self.ally}."
        return f"{self.giver} gave you {self.rp} RP."


Grievance = Literal["betrayal", "trespass", "leader", "no gain", "price", "priceless"]
"""Why the computer turns an offer down, or ends a truce."""

_GRIEVANCES: dict[Grievance, str] = {
    "betrayal": "It has not forgotten the truce that you broke.",
    "trespass": "It objects to your warships in its systems.",
    "leader": "It thinks that you are winning.",
    "no gain": "It sees nothing to gain from peace with you now.",
    "price": "It would give more than it gets.",
    "priceless": "It will not part with that at any price.",
}


class Parley(Happening, frozen=True):
    section = "Diplomacy"
    news: Literal["offered", "withdrawn", "declined", "agreed", "renounced", "ended"]
    by: Tag
    to: Tag
    why: Grievance | None = None

    def text(self, place: str, name_of: Namer) -> str:
        if self.why and self.audience == self.to:
            return f"{self._news()} {_GRIEVANCES[self.why]}"
        return self._news()

    def _news(self) -> str:
        by, to = ("You", self.to) if self.audience == self.by else (self.by, "you")
        other = self.to if self.audience == self.by else self.by
        return {
            "offered": f"{by} offered {to} a truce.",
            "withdrawn": f"{by} took back the offer of a truce with {to}.",
            "declined": f"{by} declined a truce with {to}.",
            "agreed": f"You have a truce with {other}.",
            "renounced": f"{by} broke the truce with {to}. It holds until this turn is over.",
            "ended": f"Your truce with {other} is over.",
        }[self.news]


OfferNews = Literal["offered", "withdrawn", "declined", "lapsed", "void", "struck"]

# For the faction that made the offer, and for the other.
_OFFER_NEWS = {
    "offered": ("You made offer {number} to {other}.", "{other} makes you offer {number}."),
    "withdrawn": ("You took back offer {number} to {other}.", "{other} took back offer {number}."),
    "declined": ("{other} declined your offer {number}.", "You declined {other}'s offer {number}."),
    "lapsed": (
        "Your offer {number} to {other} has lapsed.",
        "{other}'s offer {number} has lapsed.",
    ),
    "void": (
        "{other} accepted offer {number}, but you could no longer keep it. Nothing changed hands.",
        "{other} can no longer keep offer {number}, so nothing has changed hands.",
    ),
    "struck": ("{other} has accepted your offer {number}.", "Your bargain with {other} is struck."),
    "given": ("Your gift to {other} is made.", "{other} has sent you a gift."),
}


class Bargained(Happening, frozen=True):
    section = "Diplomacy"
    news: OfferNews
    offer: Offer
    why: Grievance | None = None

    def text(self, place: str, name_of: Namer) -> str:
        return " ".join(self.sentences(name_of))

    def sentences(self, name_of: Namer) -> list[str]:
        """What happened, and then any terms or reason."""
        offer, is_own = self.offer, self.audience == self.offer.by
        news = "given" if offer.terms.needs_no_answer else self.news
        wording = _OFFER_NEWS[news][not is_own]
        headline = wording.format(number=offer.number, other=offer.other_than(self.audience))
        if self.news in ("offered", "struck"):
            return [headline, offer.text(self.audience, name_of)]
        return [headline, _GRIEVANCES[self.why]] if self.why and is_own else [headline]


class Received(Happening, frozen=True):
    section = "Diplomacy"
    ship: ShipId
    name: str
    design: str
    giver: Tag
    former_number: ShipId
    fleet: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.name} joins your navy at {place} as {self.ship}, in {self.fleet}."


class Noticed(Happening, frozen=True):
    section = "Diplomacy"

    def text(self, place: str, name_of: Namer) -> str:
        return "A bargain between other factions has changed what your map shows."


class Allied(Happening, frozen=True):
    section = "Diplomacy"
    one: Tag
    other: Tag

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.one} and {self.other} are now allies, and will win or lose together."


class Dominant(Happening, frozen=True):
    section = "The campaign"
    tags: tuple[Tag, ...]
    share: int
    wins_on: int | None  # None once the share is lost

    def text(self, place: str, name_of: Namer) -> str:
        is_own = self.audience in self.tags
        who = listed("you" if tag == self.audience else tag for tag in self.tags)
        who, s = who[0].upper() + who[1:], "" if is_own or len(self.tags) > 1 else "s"
        if self.wins_on is None:
            return f"{who} no longer lead{s} with the winning share of the galaxy."
        return (
            f"{who} hold{s} {self.share}% of the galaxy or more, and will win if that is still so"
            f" when turn {self.wins_on} opens."
        )


class Arrived(Happening, frozen=True):
    section = "The campaign"
    faction: Tag
    name: str
    systems: int
    returning: bool

    def text(self, place: str, name_of: Namer) -> str:
        if self.audience == self.faction:
            return f"You join the war with a new home at {place}, and the means to catch up."
        how = "come back to" if self.returning else "joined"
        systems = f"The chart has {self.systems} new systems."
        return f"{self.name} ({self.faction}) has {how} the war. {systems}"


class Relieved(Happening, frozen=True):
    section = "Reinforcements"

    def text(self, place: str, name_of: Namer) -> str:
        return "You are far behind, so emergency reinforcements have come."


class Resigned(Happening, frozen=True):
    section = "The campaign"
    faction: Tag

    def text(self, place: str, name_of: Namer) -> str:
        return f"{self.faction} has resigned, and cannot win. The computer looks after its ships."


class Ruled(Happening, frozen=True):
    section = "The campaign"
    deed: str

    def text(self, place: str, name_of: Namer) -> str:
        return f"The moderator {self.deed}."


class RulesChanged(Happening, frozen=True):
    section = "The rules have changed"
    change: str

    def text(self, place: str, name_of: Namer) -> str:
        return self.change


class Income(Happening, frozen=True):
    section = "Treasury"
    systems: int
    income: int
    salvage: int
    treasury: int

    def text(self, place: str, name_of: Namer) -> str:
        systems = f"{self.systems} system{'s' * (self.systems != 1)}"
        salvage = f" and {self.salvage} RP from scrapping" if self.salvage else ""
        return f"{self.income} RP from {systems}{salvage}. You have {self.treasury} RP."


class Eliminated(Happening, frozen=True):
    section = "The campaign"

    def text(self, place: str, name_of: Namer) -> str:
        return "You have no ship and no system left, and are out of the campaign."


class Ended(Happening, frozen=True):
    section = "The campaign"
    result: Result

    def text(self, place: str, name_of: Namer) -> str:
        return verdict(self.result)


Event = (
    Ended
    | Eliminated
    | Resigned
    | Dominant
    | Arrived
    | Ruled
    | RulesChanged
    | Parley
    | Bargained
    | Received
    | Noticed
    | Allied
    | Founded
    | Allotted
    | Refused
    | Lapsed
    | Contact
    | Fought
    | Locked
    | Retreated
    | Captured
    | ShipsLost
    | SystemGained
    | SystemLost
    | Moved
    | Merged
    | Halted
    | Summoned
    | Relieved
    | Joined
    | Replenished
    | DoctrineDeclared
    | DesignsChanged
    | DesignRenamed
    | DesignRuledOut
    | Scrapped
    | Built
    | YardBuilt
    | Rearmed
    | Refitted
    | Gift
    | Income
)

_VICTORIES = {
    "conquest": "wins, holding every system",
    "last standing": "wins as the last faction standing",
    "share": "wins, having held the winning share of the galaxy",
    "income": "wins with the greatest income",
    "planets": "wins on planets, with incomes tied",
    "points": "wins on points, with incomes and planets tied",
}


def verdict(result: Result, name: Callable[[Tag], str] = str) -> str:
    if result.winner is None:
        return "The campaign ends in a draw."
    team = f", with {listed(map(name, result.allies))}," if result.allies else ""
    how = _VICTORIES[result.reason]
    if result.resource_free:
        how = how.replace("greatest income", "most system points")
        how = how.replace("incomes", "system points")
    return f"{name(result.winner)}{team} {how}."


def _giving_way(stock: tuple[str, ...]) -> str:
    return f" That takes the stock {listed(stock)} off your list." if stock else ""
