"""What a moderator can do at the desk, as JSON. Each docstring is shown in the schema."""

from collections.abc import Callable
from functools import reduce
from operator import or_
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import astuple

from campaign.moderation import battles, rollback, rulings, seats, timekeeping
from campaign.services import turns
from players.models import User
from rulebook.battle.tabletop.results import TableResult
from rulebook.strategy import rulings as rules
from rulebook.strategy.chart import Body


class Action(Struct, tag_field="action", forbid_unknown_fields=True):
    pass


class Remind(Action, tag="remind"):
    """Mail those whom we wait for."""


class ExtendDeadline(Action, tag="extend"):
    """Put the deadline back. Votes to press on lapse."""

    hours: int


class Pause(Action, tag="pause"):
    """Let no turn run until it is resumed."""


class Resume(Action, tag="resume"):
    """Give the turn its full time again."""


class RunTurn(Action, tag="run"):
    """Run this turn now, with whatever orders are saved."""

    turn: int


class SetSchedule(Action, tag="schedule"):
    """Set weekly deadlines, such as `Mon 18:00, Thu 18:00` in `Europe/London`."""

    hours: str
    time_zone: str


class Announce(Action, tag="announce"):
    """Send a message to everyone."""

    text: str


class ReplacePlayer(Action, tag="replace"):
    """Give a seat to another player. With no name, it gets an invitation."""

    faction: str
    username: str = ""


class SeatComputer(Action, tag="computer"):
    """Give a seat to the computer."""

    faction: str


class GrantPoints(Action, tag="grant"):
    """Adjust a treasury. A figure below 0 takes RP away."""

    faction: str
    rp: Annotated[int, Meta(ge=-(10**6), le=10**6)]


class AddShips(Action, tag="commission"):
    """Add ships at once, as a new fleet."""

    faction: str
    design: str
    count: Annotated[int, Meta(ge=1, le=rules.MAX_SHIPS)]
    hex: str


class RemoveShips(Action, tag="remove"):
    """Remove ships, by id."""

    faction: str
    ships: tuple[str, ...]


class ChangeSystem(Action, tag="survey"):
    """Set a system's bodies, yard and owner."""

    hex: str
    bodies: tuple[Body, ...]
    yard: bool
    owner: str | None


class RollBack(Action, tag="rollback"):
    """Open an earlier turn again, with its orders as they were and new dice."""

    turn: int


class EndCampaign(Action, tag="end"):
    """End the campaign. The faction whose systems are worth most wins."""


class CloseDraw(Action, tag="close"):
    """Let a draw stand, so that the players can have the export."""


class ExtendDraw(Action, tag="draw"):
    """Play on after the campaign has ended level."""

    turns: int


class FinishBattle(Action, tag="finish_battle"):
    """Have the computer finish a battle."""

    battle: str


class ImposeResult(Action, tag="enter_result"):
    """Enter the result of any open battle. It stands at once."""

    battle: str
    result: TableResult


class RuleOnResult(Action, tag="rule"):
    """Uphold the result that a side has entered, or else have the computer fight the battle."""

    battle: str
    version: int
    upholds: bool


def _adjusting(ruling: Callable[..., rules.Ruling]) -> Callable[..., None]:
    return lambda moderator, slug, *values: rulings.adjust(moderator, slug, ruling(*values))


# An action's fields are in the order of its service's arguments.
_SERVICES: dict[type[Action], Callable[..., object]] = {
    Remind: timekeeping.remind,
    ExtendDeadline: timekeeping.extend,
    Pause: timekeeping.pause,
    Resume: turns.resume,
    RunTurn: timekeeping.run_now,
    SetSchedule: timekeeping.set_schedule,
    Announce: timekeeping.announce_to_all,
    ReplacePlayer: seats.replace_player,
    SeatComputer: seats.seat_computer,
    GrantPoints: _adjusting(rules.Grant),
    AddShips: _adjusting(rules.Commission),
    RemoveShips: _adjusting(rules.Removal),
    ChangeSystem: _adjusting(rules.Survey),
    RollBack: rollback.roll_back,
    EndCampaign: rulings.end_campaign,
    ExtendDraw: rulings.extend_draw,
    CloseDraw: rulings.close_draw,
    FinishBattle: rulings.finish_battle,
    ImposeResult: battles.enter_result,
    RuleOnResult: battles.rule,
}
AnyAction: Any = reduce(or_, _SERVICES)


def carry_out(moderator: User, slug: str, action: Action) -> None:
    _SERVICES[type(action)](moderator, slug, *astuple(action))
