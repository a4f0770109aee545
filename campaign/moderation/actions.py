"""Everything that a moderator can do in a campaign under way, each declared once.

An action's tag, docstring and fields are its JSON in the API. The dashboard draws its form from
the same fields, and its card from the class's other attributes.
"""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from campaign.moderation import battles, enacting, press, rollback, rulings, seats, timekeeping
from campaign.services import turns
from campaign.services.messages import MAX_CHARACTERS
from campaign.services.reports import CampaignStatus
from players.models import User
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.names import MAX_NAME
from rulebook.orders.proposals import (
    Change,
    ProposeHandicap,
    ProposeLength,
    ProposeNewcomer,
    ProposeRollback,
)
from rulebook.strategy.amendments import LARGEST_HANDICAP, LONGEST_WAR
from rulebook.strategy.chart import Body
from rulebook.strategy.hexes import Hex
from rulebook.strategy.rulings import MAX_SHIPS, Commission, Grant, Removal
from rulebook.terms import ShipId, Tag

Control = Literal[
    "hidden",
    "faction",
    "owner",
    "hex",
    "bodies",
    "yard",
    "ship ids",
    "design",
    "time zone",
    "computer's seat",
    "navy",
]


@dataclass(frozen=True)
class OnPage:
    """How a form asks for a field, where its name and type do not say. The API ignores it."""

    control: Control | None = None
    label: str | None = None
    help: str = ""
    initial: int | None = None
    optional: bool = False
    least: int | None = None
    most: int | None = None  # for text, characters
    rows: int = 1


ChosenFaction = Annotated[Tag, OnPage("faction")]
TypedHex = Annotated[Hex, OnPage("hex")]
TurnShown = Annotated[int, OnPage("hidden")]  # so that a stale page cannot act on a later turn


class Action(Struct, tag_field="action", forbid_unknown_fields=True):
    # With no heading on the dashboard, an action is on a battle's own page, or the gazette's.
    heading: ClassVar[str] = ""
    title: ClassVar[str]
    help: ClassVar[str]
    grave: ClassVar[bool] = False  # so the page asks first
    do_not_call_in_templates: ClassVar[bool] = True  # Django would make an instance of it
    # These two only say whether to show it. The service makes its own check.
    sighted: ClassVar[bool] = False
    needs_economy: ClassVar[bool] = False

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return status.phase != "ended"

    def carry_out(self, moderator: User, slug: str) -> None:
        raise NotImplementedError


class Proposable(Action):
    """One that a moderator who plays can put to the other players instead (C45)."""

    sighted = True

    def change(self) -> Change:
        raise NotImplementedError

    def carry_out(self, moderator: User, slug: str) -> None:
        enacting.decree(moderator, slug, self.change())


class Remind(Action, tag="remind"):
    """Mail those whom we wait for."""

    heading = "Time"
    title = "Remind"
    help = "Mail those whom we wait for."

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.remind(moderator, slug)


class ExtendDeadline(Action, tag="extend"):
    """Move the deadline later, or with hours below 0 bring it back. Votes to press on lapse."""

    hours: Annotated[int, OnPage(initial=24)]

    heading = "Time"
    title = "Extend the deadline"
    help = "Hours below 0 bring it back, as far as it first stood. Votes to press on lapse."

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.extend(moderator, slug, hours=self.hours)


class Pause(Action, tag="pause"):
    """Let no turn run until it is resumed."""

    heading = "Time"
    title = "Pause"
    help = "No turn runs until you resume."

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return status.phase != "ended" and not status.paused

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.pause(moderator, slug)


class Resume(Action, tag="resume"):
    """Give the turn its full time again."""

    heading = "Time"
    title = "Resume"
    help = "The turn gets its full time again."

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return status.phase != "ended" and bool(status.paused)

    def carry_out(self, moderator: User, slug: str) -> None:
        turns.resume(moderator, slug)


class RunTurn(Action, tag="run"):
    """Run this turn now, with whatever orders are saved."""

    turn: TurnShown

    heading = "Time"
    title = "Run the turn now"
    help = "With whatever orders are saved."
    grave = True

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.run_now(moderator, slug, turn=self.turn)


class SetSchedule(Action, tag="schedule"):
    """Set weekly deadlines, such as `Mon 18:00, Thu 18:00` in `Europe/London`."""

    hours: Annotated[str, OnPage(help="Such as: Mon 18:00, Thu 18:00", optional=True, most=200)]
    time_zone: Annotated[str, OnPage("time zone")]

    heading = "Time"
    title = "Set weekly deadlines"
    help = "With no hours, each turn has the span in the campaign's options."

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.set_schedule(moderator, slug, hours=self.hours, zone=self.time_zone)


class Announce(Action, tag="announce"):
    """Send a message to everyone."""

    text: Annotated[str, OnPage(most=MAX_CHARACTERS, rows=3)]

    heading = "Players"
    title = "Announce"
    help = "A message to everyone."

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return True

    def carry_out(self, moderator: User, slug: str) -> None:
        timekeeping.announce_to_all(moderator, slug, text=self.text)


class ReplacePlayer(Action, tag="replace"):
    """Give a seat to another player. With no name it gets an invitation, mailed to `address`."""

    faction: ChosenFaction
    username: Annotated[str, OnPage(label="New player's username", optional=True)] = ""
    address: Annotated[
        str, Meta(max_length=254), OnPage(label="Or invite by mail", optional=True, most=254)
    ] = ""

    heading = "Players"
    title = "Replace a player"
    help = (
        "The old player loses all access, and their saved orders are dropped. With no name or"
        " address, the seat gets an invitation link."
    )
    grave = True

    def carry_out(self, moderator: User, slug: str) -> None:
        seats.replace_player(
            moderator, slug, tag=self.faction, username=self.username, address=self.address
        )


class SeatLatecomer(Proposable, tag="latecomer"):
    """Seat a newcomer, by username or address: in free space, or in a computer's `faction`."""

    who: Annotated[str, Meta(max_length=254), OnPage(label="Username, or e-mail address", most=254)]
    faction: Annotated[str, OnPage("computer's seat", label="They play")] = ""
    name: Annotated[str, OnPage(label="A new faction's name", optional=True, most=MAX_NAME)] = ""
    new_tag: Annotated[str, OnPage(label="Its tag", optional=True, most=4)] = ""
    navy: Annotated[str, OnPage("navy", label="Its navy")] = ""

    heading = "Players"
    title = "Seat a latecomer"
    help = (
        "They take over a computer's faction, or get new systems at the edge of the map and the"
        " means to match the average faction."
    )

    def change(self) -> Change:
        faction, tag = Tag(self.faction.upper()) or None, Tag(self.new_tag) or None
        return ProposeNewcomer(self.who.strip(), faction, self.name or None, tag, self.navy or None)


class SeatComputer(Action, tag="computer"):
    """Give a seat to the computer."""

    faction: ChosenFaction

    heading = "Players"
    title = "Seat the computer"
    help = (
        "It plays on until you give the seat to someone. If no person is left, the campaign"
        " pauses, and once resumed it runs to its end."
    )
    grave = True

    def carry_out(self, moderator: User, slug: str) -> None:
        seats.seat_computer(moderator, slug, tag=self.faction)


class SetLastTurn(Proposable, tag="length"):
    """Shorten or lengthen the game."""

    last_turn: Annotated[int, OnPage(least=1, most=LONGEST_WAR)]

    heading = "The game"
    title = "Shorten or lengthen the game"
    help = "The war ends when the moves and battles of this turn have been played."

    def change(self) -> Change:
        return ProposeLength(self.last_turn)


class GrantHandicap(Proposable, tag="handicap"):
    """Give a faction RP, or in a resource-free campaign reinforcements. Everyone is told."""

    faction: ChosenFaction
    points: Annotated[int, OnPage(initial=500, least=1, most=LARGEST_HANDICAP)]

    heading = "The game"
    title = "Grant a handicap"
    help = "The faction gets this many points to spend on ships, once. Everyone is told."

    def change(self) -> Change:
        return ProposeHandicap(self.points, self.faction)


class GrantPoints(Action, tag="grant"):
    """Adjust a treasury. A figure below 0 takes RP away."""

    faction: ChosenFaction
    rp: Annotated[int, Meta(ge=-(10**6), le=10**6), OnPage(label="RP")]

    heading = "The game"
    title = "Adjust RP"
    help = "A figure below 0 takes them away."
    sighted = True
    needs_economy = True

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.adjust(moderator, slug, Grant(faction=self.faction, rp=self.rp))


class AddShips(Action, tag="commission"):
    """Add ships at once, as a new fleet. `desk/map/` lists the designs."""

    faction: ChosenFaction
    design: Annotated[str, OnPage("design")]
    count: Annotated[int, Meta(ge=1, le=MAX_SHIPS), OnPage(initial=1)]
    hex: TypedHex

    heading = "The game"
    title = "Add ships"
    help = "They arrive at once, as a new fleet."
    sighted = True

    def carry_out(self, moderator: User, slug: str) -> None:
        ruling = Commission(
            faction=self.faction, design=self.design, count=self.count, hex=self.hex
        )
        rulings.adjust(moderator, slug, ruling)


class RemoveShips(Action, tag="remove"):
    """Remove ships, by id."""

    faction: ChosenFaction
    ships: Annotated[tuple[ShipId, ...], OnPage("ship ids", label="Ship ids")]

    heading = "The game"
    title = "Remove ships"
    help = "Their ids are on the whole map's page."
    grave = True
    sighted = True

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.adjust(moderator, slug, Removal(faction=self.faction, ships=self.ships))


class ChangeSystem(Action, tag="survey"):
    """Set a system's bodies, yard and owner. Whatever is left out stays as it is."""

    hex: TypedHex
    bodies: Annotated[
        tuple[Body, ...], OnPage("bodies", help="Tick none to keep those that it has.")
    ] = ()
    yard: Annotated[bool | None, OnPage("yard")] = None
    owner: Annotated[Tag | UnsetType | None, OnPage("owner")] = UNSET  # None is nobody

    heading = "The game"
    title = "Change a system"
    help = "Where garrisons are needed, an owner with no ship there loses it again next turn."
    sighted = True

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.change_system(moderator, slug, self.hex, self.bodies, self.yard, self.owner)


class RollBack(Proposable, tag="rollback"):
    """Open an earlier turn again, with its orders as they were and new dice."""

    turn: Annotated[int, OnPage(label="To turn", least=0, most=10_000)]

    heading = "The game"
    title = "Roll back"
    help = (
        "That turn opens again, with its orders as they were and new dice. Later bargains,"
        " handicaps and changes of length are undone, and a latecomer starts afresh."
    )
    grave = True

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return True

    def carry_out(self, moderator: User, slug: str) -> None:
        rollback.roll_back(moderator, slug, turn=self.turn)

    def change(self) -> Change:
        return ProposeRollback(self.turn)


class EndCampaign(Action, tag="end"):
    """End the campaign. The faction whose systems are worth most wins."""

    heading = "The game"
    title = "End the campaign"
    help = "The faction whose systems are worth most wins."
    grave = True
    sighted = True

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.end_campaign(moderator, slug)


class ExtendDraw(Action, tag="draw"):
    """Play on after the campaign has ended level."""

    turns: Annotated[int, OnPage(initial=5, least=1)]

    heading = "The game"
    title = "Extend a draw"
    help = "Play on after the campaign has ended level."

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return status.phase == "ended" and not status.closed

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.extend_draw(moderator, slug, turns=self.turns)


class CloseDraw(Action, tag="close"):
    """Let a draw stand, so that the players can have the export."""

    heading = "The game"
    title = "Let a draw stand"
    help = "The fog lifts, and players can check the dice. It happens by itself after 14 days."
    grave = True

    @classmethod
    def applies(cls, status: CampaignStatus) -> bool:
        return status.phase == "ended" and not status.closed

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.close_draw(moderator, slug)


class TakeDown(Action, tag="take_down"):
    """Take a piece of press out of the gazette. Its author is told."""

    piece: str

    def carry_out(self, moderator: User, slug: str) -> None:
        press.take_down(moderator, slug, piece=self.piece)


class FinishBattle(Action, tag="finish_battle"):
    """Have the computer finish a battle."""

    battle: str

    def carry_out(self, moderator: User, slug: str) -> None:
        rulings.finish_battle(moderator, slug, battle=self.battle)


class ImposeResult(Action, tag="enter_result"):
    """Enter the result of any open battle. It stands at once.

    With `version`, it is refused if a side has entered a later result than that.
    """

    battle: str
    result: TableResult
    version: int | None = None

    def carry_out(self, moderator: User, slug: str) -> None:
        battles.enter_result(
            moderator, slug, battle_slug=self.battle, result=self.result, version=self.version
        )


class RuleOnResult(Action, tag="rule"):
    """Uphold the result that a side has entered, or else have the computer fight the battle."""

    battle: str
    version: int
    upholds: bool

    def carry_out(self, moderator: User, slug: str) -> None:
        battles.rule(
            moderator, slug, battle_slug=self.battle, version=self.version, upholds=self.upholds
        )


PROPOSALS: tuple[type[Proposable], ...] = (SeatLatecomer, SetLastTurn, GrantHandicap, RollBack)
ACTIONS: tuple[type[Action], ...] = (
    *(each for each in Action.__subclasses__() if each is not Proposable),
    *PROPOSALS,
)
