"""A side's immediate commands: how and where to fight, its proxy, and its questions."""

from msgspec.structs import replace

from backbone.live import review_access, sockets_of
from players.models import User, name_key
from rulebook.battle.orders.check import needs_input
from rulebook.battle.views.roster import roster
from rulebook.battle.views.summary import summary
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.orders.grammar import help_on
from rulebook.orders.immediate import (
    BattleCommand,
    CampaignCommand,
    CommonCommand,
    DefendAt,
    Dice,
    Fight,
    Help,
    Odds,
    Proxy,
    Status,
    Suggest,
)
from rulebook.orders.names import Refusal
from rulebook.orders.parser import Problem
from rulebook.orders.submission import Submission
from rulebook.orders.tabletop import TabletopCommand
from tactical.models import Battle, FightingStage, Side
from tactical.services.access import sides_of, view_for
from tactical.services.dice import MOST_TURNS, dice_told
from tactical.services.odds_command import ask_odds

_CHOSEN = {
    "command": "You command.",
    "auto": "The computer fights for you.",
    "tabletop": "You fight on the tabletop if every side agrees, and otherwise you command.",
}


def obey_all(
    user: User, side: Side, submission: Submission, act: bool = True
) -> tuple[list[str], list[Problem]]:
    notes: list[str] = []
    problems = submission.misplaced(CampaignCommand, "the campaign's own orders")
    for_dice = [line for line in submission.commands if isinstance(line.order, Dice)]
    for line in submission.commands:
        try:
            if line in for_dice[MOST_TURNS:]:
                raise Refusal(f"the dice of {MOST_TURNS} turns may be asked for at once")
            if isinstance(line.order, Odds):
                notes += ask_odds(user, side.battle.slug, line.order, act=act)
            notes += _obey(user, side, line.order)
        except Refusal as refusal:
            problems.append(submission.refused(line, str(refusal)))
    if submission.asks(Status):  # Once, however often it is asked, since it is long.
        notes += _ships_in_full(side)
    return notes, problems


def answers(side: Side, command: object) -> bool:
    return isinstance(command, Fight | DefendAt) and bool(side.choice)


def _obey(user: User, side: Side, command: object) -> list[str]:
    """What to tell the player."""
    if isinstance(command, TabletopCommand):
        raise Refusal("that is for a battle on the tabletop: use its page, its letter or tabletop/")
    match command:
        case Fight(how=how):
            _choose(side, how)
            if side.battle.phase == Battle.Phase.TABLETOP and how != "tabletop":
                return ["The battle leaves the tabletop once every side has asked to."]
            return [_CHOSEN[how]]
        case DefendAt(place=place):
            _defend_at(side, command)
            return [f"You defend at {place.upper()}."]
        case Proxy(username=username):
            _name_proxy(user, side, username)
            return [f"{side.proxy} is your proxy." if side.proxy else "You have no proxy."]
        case Help(topic=topic):
            kinds = AssaultOrder if side.battle.stage == FightingStage.ASSAULT else BattleOrder
            return help_on(topic, kinds | CommonCommand | BattleCommand)
        case Suggest() if not side.battle.step:
            return ["There is nothing to suggest until the battle starts. ODDS may help."]
        case Status():
            awaited = [other.tag for other in sides_of(side.battle) if other.is_holding_up]
            return [f"It is turn {side.battle.turn}; we wait for {', '.join(awaited) or 'nobody'}."]
        case Dice():
            return dice_told(side, command)
    return []


def _ships_in_full(side: Side) -> list[str]:
    if not side.battle.step or side.battle.engagement.assault:
        return []
    known = view_for(side)
    return [*summary(known).lines, *roster(known)]


def _choose(side: Side, how: str) -> None:
    battle = side.battle
    if how != "auto" and battle.terms.mode == "auto":
        raise Refusal("the computer fights this battle for every side")
    if how != "auto" and not battle.terms.lets_command(side.tag):
        raise Refusal("this campaign limits your battles by hand, and this is not one of them")
    if battle.phase == Battle.Phase.TABLETOP:
        if battle.version:
            raise Refusal("a result has been entered, so confirm it, dispute it or correct it")
    elif how == "tabletop" and (battle.step or battle.terms.mode == "command"):
        raise Refusal("this battle is fought here, and cannot go to the tabletop")
    elif how != "tabletop" and battle.terms.mode == "tabletop" and not battle.place:
        raise Refusal("this campaign's battles are fought on the tabletop")
    side.choice = how
    if battle.step:
        side.awaited = side.commands and needs_input(view_for(side))


def _defend_at(side: Side, order: DefendAt) -> None:
    battle, place = side.battle, order.place
    if battle.place:
        raise Refusal("the battle has started, so its place is settled")
    if side.tag != battle.engagement.defender:
        raise Refusal("only the system's owner chooses where to fight")
    if place not in battle.engagements:
        choices = " or ".join(offered.upper() for offered in battle.engagements)
        raise Refusal(f"this battle cannot be fought at {place.upper()}. Choose {choices}")
    if order.close and place != "world":
        raise Refusal("CLOSE is for a battle at a WORLD")
    if order.band is not None and (place != "giant" or not 1 <= order.band <= 6):
        raise Refusal("a BAND is for a battle at a GIANT, and is from 1 to 6")
    there = battle.engagements[place]
    ground = replace(there.ground, close=order.close, band=order.band)
    battle.engagements = {**battle.engagements, place: replace(there, ground=ground)}
    side.defend_at = place


def _name_proxy(user: User, side: Side, username: str | None) -> None:
    if side.proxy_id:
        review_access(sockets_of(side.proxy_id))
    if username is None:
        side.proxy = None
        return
    if user.pk != side.seat.user_id:
        raise Refusal("a proxy cannot name another")
    proxy = User.objects.filter(username_key=name_key(username), is_active=True).first()
    if proxy is None:
        raise Refusal(f'there is no player called "{username[:60]}"')
    others = [other for other in sides_of(side.battle) if other.pk != side.pk]
    if proxy == user or any(proxy in other.people for other in others):
        raise Refusal(f"{proxy.username} is in this battle already")
    if any(other.seat.is_open for other in others):
        raise Refusal("wait until every side has its player")
    side.proxy = proxy
