"""Commands that act when they arrive, rather than when the turn runs."""

from typing import ClassVar, Literal, get_args

from rulebook.orders.bargains import BargainCommand
from rulebook.orders.chronicle import ChronicleCommand
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.names import Refusal, find_name
from rulebook.orders.proposals import ProposalCommand, ProposeNewcomer
from rulebook.orders.syntax import Order
from rulebook.orders.tabletop import TabletopCommand
from rulebook.orders.terms import WORD_END, Ships, Term
from rulebook.ships.doctrine import Doctrine, Family, HullGrade
from rulebook.terms import HowFought, Place, Tag


class Ready(Order, frozen=True):
    """Let the turn run as soon as everyone else is ready too."""

    syntax = "READY"


class Unready(Order, frozen=True):
    """Take READY back."""

    syntax = "UNREADY"


class Clear(Order, frozen=True):
    """Drop all of this turn's saved orders."""

    syntax = "CLEAR"


class Also(Order, frozen=True):
    """As the first line: add what follows to the saved orders, rather than replace them."""

    syntax = "ALSO"


class PressOn(Order, frozen=True):
    """Once the deadline has passed, vote to run the turn without those who are late."""

    syntax = "PRESS ON"


class Fight(Order, frozen=True):
    """Command a battle turn by turn, hand it to the computer, or fight it with miniatures."""

    syntax = "FIGHT {how:COMMAND|AUTO|TABLETOP}"
    how: HowFought


class DefendAt(Order, frozen=True):
    """As the system's owner, choose where to fight: CLOSE to a world, or in a giant's BAND."""

    syntax = "DEFEND AT {place:ground} [{close:CLOSE}] [BAND {band:number}]"
    place: Place
    close: bool = False
    band: int | None = None


class Proxy(Order, frozen=True):
    """Let another player see this battle and fight it for you. With no name, dismiss them."""

    syntax = "PROXY [{username:name}]"
    username: str | None = None


class Status(Order, frozen=True):
    """Ask how things stand: the turn, the deadline and who we wait for."""

    syntax = "STATUS"


class Help(Order, frozen=True):
    """List the orders, or explain one."""

    syntax = "HELP [{topic:word}]"
    topic: str | None = None


class Suggest(Order, frozen=True):
    """Ask what the admiral would add to your orders. Its suggestions are not saved."""

    syntax = "SUGGEST"


class Odds(Order, frozen=True):
    """Ask for your odds in this battle. They follow in a letter."""

    syntax = "ODDS"


class Dice(Order, frozen=True):
    """Ask for every die of the last turn in which there was fire, or of the TURN that you name."""

    syntax = "DICE [TURN {turn:number}]"
    turn: int | None = None


class OddsFor(Order, frozen=True):
    """Ask for your odds against the enemy seen AT a system, or AGAINST classes: "2 CH, 3 DD"."""

    syntax = "ODDS FOR {ships:ships} [AT {place:place}] [AGAINST {classes:name}] [RACE {race:word}]"
    ships: Ships
    place: str | None = None
    classes: str | None = None
    race: str | None = None


class Tell(Order, frozen=True):
    """Send a message to a faction's tag, to several as BOR+CAS, to ALL, or to the MODERATOR."""

    syntax = "TELL {whom:parties} {message:name}"
    terms: ClassVar[dict[str, Term]] = {
        "parties": Term("a word", rf"(?a:[\w-]+(?:\+[\w-]+)*){WORD_END}", str.upper)
    }
    whom: str
    message: str


class SkipBattles(Order, frozen=True):
    """From now on, be asked only about battles whose weaker side has that many points. 0 is all."""

    syntax = "SKIP BATTLES UNDER {points:number}"
    points: int


class Truce(Order, frozen=True):
    """Offer a truce, or accept one. It starts when both have said so."""

    syntax = "TRUCE WITH {faction:tag}"
    faction: Tag


class BreakTruce(Order, frozen=True):
    """End a truce from next turn, or take back or decline an offer of one."""

    syntax = "BREAK TRUCE WITH {faction:tag}"
    faction: Tag


class DeclareDoctrine(Order, frozen=True):
    """Say how your warships are built, in a campaign with players' designs."""

    syntax = (
        "DOCTRINE HULL {hull:FRAGILE|WEAK|AVERAGE|STRONG|SUPER}"
        " DEFENCE {defence:SCREENS|ARMOUR|BOTH|NEITHER} WEAPONS {weapons:word,}"
    )
    hull: HullGrade
    defence: Literal["screens", "armour", "both", "neither"]
    weapons: tuple[str, ...]

    def doctrine(self) -> Doctrine:
        """Raises `Refusal`."""
        families = {family: family for family in get_args(Family)}
        named = [find_name(word.lower(), families, "weapon family") for word in self.weapons]
        primary = tuple(families[name] for name in dict.fromkeys(named))
        if len(primary) > 2:
            raise Refusal("a doctrine has one or two primary weapon families")
        screens, armour = (self.defence in (kind, "both") for kind in ("screens", "armour"))
        return Doctrine(self.hull, screens, armour, primary)


class RenameDesign(Order, frozen=True):
    """Rename a design of your own that you have not built."""

    syntax = "DESIGN RENAME {name:name} TO {new_name:name}"
    name: str
    new_name: str


class WithdrawDesign(Order, frozen=True):
    """Take back a design of your own that you have not built. Your library keeps a copy."""

    syntax = "DESIGN WITHDRAW {name:name}"
    name: str


class SaveDesign(Order, frozen=True):
    """Copy one of your faction's designs to your library."""

    syntax = "DESIGN SAVE {name:name}"
    name: str


class VoteEnd(Order, frozen=True):
    """Vote to end the campaign now. It ends if every player says so in the same turn."""

    syntax = "VOTE END"


class Resign(Order, frozen=True):
    """Leave the campaign for good, naming it to be sure. The computer takes your seat."""

    syntax = "RESIGN {campaign:name}"
    campaign: str


class Away(Order, frozen=True):
    """Go on leave. The player named has your seat meanwhile, or else the computer covers."""

    syntax = "AWAY FOR {days:number} DAYS [WITH {stand_in:name}]"
    days: int
    stand_in: str | None = None


class Back(Order, frozen=True):
    """End your leave early."""

    syntax = "BACK"


class Join(Order, frozen=True):
    """Accept an invitation, in a reply to it. WITHOUT leaves ships out of an attached navy."""

    syntax = "JOIN [AS {name:name}] [TAG {tag:tag}] [NAVY {navy:navy}] [WITHOUT {ships:name,}]"
    name: str | None = None
    tag: Tag | None = None
    navy: str | None = None
    ships: tuple[str, ...] = ()


CommonCommand = Ready | Unready | Clear | Also | Status | Help | Suggest
DesignCommand = RenameDesign | WithdrawDesign | SaveDesign
CampaignCommand = (
    PressOn
    | Tell
    | Truce
    | BreakTruce
    | BargainCommand
    | ProposalCommand
    | SkipBattles
    | DeclareDoctrine
    | DesignCommand
    | VoteEnd
    | Resign
    | Join
    | Away
    | Back
    | OddsFor
    | ChronicleCommand
    | Enquiry
)
BattleCommand = Fight | DefendAt | Proxy | Odds | Dice | TabletopCommand
Immediate = CommonCommand | CampaignCommand | BattleCommand


def needing_confirmation(orders: list[Order]) -> list[Order]:
    """Those that give a seat away or cannot be undone, and so are not taken on one mail's word."""
    voting = VoteEnd() in orders

    def is_grave(order: Order) -> bool:
        match order:
            case Away(stand_in=name) | Proxy(username=name):
                return name is not None
            case Ready():
                return voting  # It could run the turn, which the vote is for.
        return isinstance(order, Resign | VoteEnd | ProposeNewcomer)

    return list(filter(is_grave, orders))
