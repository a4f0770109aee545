"""Deck assaults as their players see them.

An assault is a stage of its battle, and one that is played by itself is a battle with no ships. So
its orders, clock, log and socket are the battle's.
"""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from backbone.errors import Conflict
from players.models import User
from rulebook.assault.chart import text_plan
from rulebook.assault.deck import Square
from rulebook.assault.events import RULES, DeckEvent, log_lines
from rulebook.assault.state import DeckView, Ending, Role, Setup
from rulebook.assault.view import squares_in_sight
from rulebook.battle.model.engagement import Engagement, Force
from rulebook.battle.model.state import DeckFightSeen
from rulebook.battle.views.view import fights_seen
from rulebook.terms import ShipId, Tag
from tactical.models import Battle, Side
from tactical.services.access import side_for
from tactical.services.skirmishes import TurnMinutes, gather
from tactical.services.status import BattleStatus, battles_of
from tactical.terms import Terms

TAGS: dict[Role, Tag] = {"attacker": Tag("RED"), "defender": Tag("BLU")}


class NewAssault(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    role: Annotated[Role, Meta(title="Your side", description="Take the bridge, or hold it.")] = (
        "attacker"
    )
    opponent: Annotated[
        Literal["computer", "friend"],
        Meta(title="Opponent", description="The computer, or a friend by link."),
    ] = "computer"
    turn_minutes: TurnMinutes = 24 * 60
    setup: Annotated[Setup, Meta(title="The ship and the troops")] = Setup()


class DeckPlan(Struct):
    rows: list[str]  # the main level, in the symbols of the text plan
    catwalk: list[Square]
    breachable: list[Square]


class DeckFrame(Struct):
    """One turn of one assault: what happened, and the deck afterwards."""

    step: int  # the battle's
    assault: int  # counted through the battle, from 1
    ship: ShipId | None  # that is boarded, unless the assault is played by itself
    sides: dict[Role, Tag]
    plan: DeckPlan
    view: DeckView
    in_sight: list[Square]
    events: list[DeckEvent]
    sentences: list[str]
    rules: list[str]  # for each event, the id of the rule to read about it, or nothing


class AssaultReport(Struct):
    assault: int
    ship: ShipId | None
    turns: int
    winner: Role | None
    ending: Ending | None
    log: list[list[str]]  # for each turn
    plan: list[str]  # as text


def start_assault(user: User, wanted: NewAssault) -> Battle:
    engagement = Engagement(tuple(Force(tag, ()) for tag in TAGS.values()), assault=wanted.setup)
    level = "friend" if wanted.opponent == "friend" else "admiral"
    terms, opponents = Terms(turn_minutes=wanted.turn_minutes), dict.fromkeys(TAGS.values(), level)
    return gather(user, engagement, opponents, terms, "Deck assault", TAGS[wanted.role])


def assaults_of(user: User) -> list[BattleStatus]:
    """Those under way, and then those that were played by themselves and have ended."""
    battles = battles_of(user, ended=False, most=1000) + battles_of(user, ended=True)
    return [battle for battle in battles if battle.deck_url]


def turns_seen(side: Side, after: int = 0) -> list[tuple[int, DeckFightSeen]]:
    """Each turn of the side's assaults, with its step, from the step after the one numbered."""
    steps = side.battle.steps.filter(number__gt=min(after, side.battle.step)).only(
        "number", "battle", "state"
    )
    return [(step.number, fight) for step in steps for fight in fights_seen(step.state, side.tag)]


def has_fought_on_deck(battle: Battle, tag: Tag) -> bool:
    possible = battle.engagement.options.boarding == "deck"
    return possible and bool(turns_seen(battle.sides.get(tag=tag)))


def frames(user: User, slug: str, after: int = 0) -> list[DeckFrame]:
    return [_frame(step, fight) for step, fight in turns_seen(side_for(user, slug), after)]


def latest_frame(user: User, slug: str) -> DeckFrame:
    side = side_for(user, slug)
    seen = turns_seen(side, side.battle.step - 1) or turns_seen(side)
    if not seen:
        raise Conflict("Your side has fought no deck assault here yet.")
    return _frame(*seen[-1])


def reports(user: User, slug: str) -> list[AssaultReport]:
    by_number: dict[int, list[DeckFightSeen]] = {}
    for _, fight in turns_seen(side_for(user, slug)):
        by_number.setdefault(fight.number, []).append(fight)
    return [_report(turns) for turns in by_number.values()]


def _report(turns: list[DeckFightSeen]) -> AssaultReport:
    last, result = turns[-1], turns[-1].view.result
    return AssaultReport(
        assault=last.number,
        ship=last.ship,
        turns=last.view.turn,
        winner=result.winner if result else None,
        ending=result.ending if result else None,
        log=[log_lines(turn.events) for turn in turns[1:]],
        plan=text_plan(last.view, last.view.role),
    )


def _frame(step: int, fight: DeckFightSeen) -> DeckFrame:
    deck = fight.view.deck
    return DeckFrame(
        step=step,
        assault=fight.number,
        ship=fight.ship,
        sides=fight.sides,
        plan=DeckPlan(deck.rows, deck.catwalk, list(deck.landings)),
        view=fight.view,
        in_sight=squares_in_sight(fight.view),
        events=fight.events,
        sentences=[f"{event.words()}." for event in fight.events],
        rules=[RULES.get(type(event), "") for event in fight.events],
    )
