"""Battles outside any campaign: against the computer, or a friend who comes by link."""

import secrets
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Literal

from django.db import transaction
from django.db.models import Q
from msgspec import Meta, Struct
from msgspec.structs import replace

from backbone.errors import Conflict, Refused
from players.models import User
from players.seats import make_seat
from rulebook.battle.model.engagement import Engagement, Force
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import read_scenario
from rulebook.battle.terrain.battlezone import SPECIALS
from rulebook.errors import BadInput
from rulebook.ships.limits import TASK_FORCE
from rulebook.ships.races import RACES
from rulebook.ships.roll import usual_navy
from rulebook.terms import Place, Tag
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.access import side_for, sides_of
from tactical.services.notices import status_changed
from tactical.services.skirmish_fleets import FleetOrder, force_for
from tactical.terms import Terms

TAGS = (Tag("RED"), Tag("BLU"), Tag("GRN"), Tag("GLD"))
LEAST_POINTS = 100
MAX_SKIRMISHES = 20  # unfinished, for one player

_RACES = {"labels": {race.id: race.name for race in RACES.values()}}
_PLACES = {"labels": {"space": "Open space", "giant": "Gas giant", "belt": "Asteroid belt"}}
TurnMinutes = Annotated[
    int,
    Meta(
        ge=1,
        le=7 * 24 * 60,
        title="Minutes a turn",
        description="After this the computer plays the turn for a side that has sent nothing.",
    ),
]
if TYPE_CHECKING:
    RaceId = str
    Phenomenon = str
else:
    RaceId = Literal[tuple(RACES)]
    Phenomenon = Literal[("none", *SPECIALS)]


class Skirmish(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    opponent: Annotated[
        Literal["admiral", "cadet", "friend"],
        Meta(title="Opponent", description="The computer at either level, or a friend by link."),
    ] = "admiral"
    race: Annotated[
        RaceId, Meta(title="Your race", description="Of your stock fleet.", extra=_RACES)
    ] = "human"
    rival_race: Annotated[
        RaceId,
        Meta(title="Their race", description="Of the other sides' stock fleets.", extra=_RACES),
    ] = "human"
    sides: Annotated[
        int, Meta(ge=2, le=len(TAGS), title="Sides", description="Each fights all the others.")
    ] = 2
    points: Annotated[
        int,
        Meta(
            ge=LEAST_POINTS,
            le=TASK_FORCE.points,
            title="Points",
            description="The size of each fleet.",
        ),
    ] = 800
    pick_fleets: Annotated[
        bool, Meta(title="Pick fleets", description="Choose your ships, or else take stock ones.")
    ] = False
    place: Annotated[
        Place, Meta(title="Place", description="Where the fleets meet.", extra=_PLACES)
    ] = "space"
    phenomenon: Annotated[
        Phenomenon,
        Meta(
            title="Phenomenon",
            description="One of the eighteen, chosen, not rolled.",
            extra={"labels": {name: name.replace("-", " ").capitalize() for name in SPECIALS}},
        ),
    ] = "none"
    turn_minutes: TurnMinutes = 24 * 60
    rules: Annotated[BattleOptions, Meta(title="Rules")] = BattleOptions(pace="two-step")
    fleets: Annotated[
        dict[Tag, FleetOrder],
        Meta(
            max_length=len(TAGS),
            description="By side, in place of a stock fleet. Yours is RED, and you may also"
            " choose the computer's: BLU, GRN and GLD.",
        ),
    ] = {}


class FleetPick(FleetOrder):
    side: Tag | None = None  # one of the computer's, if the fleet is not for the caller's own


def start_skirmish(user: User, skirmish: Skirmish) -> Battle:
    """Against a fleet of the caller's choosing, a friend is asked to pick one too."""
    friend_picks = skirmish.opponent == "friend" and bool(skirmish.fleets)
    limit = skirmish.points if skirmish.pick_fleets or friend_picks else None
    forces, terms = _forces(user, skirmish), Terms(turn_minutes=skirmish.turn_minutes, points=limit)
    opponents = dict.fromkeys(TAGS, skirmish.opponent)
    title = f"Skirmish at {skirmish.points} points"
    ground = Ground(phenomena=() if skirmish.phenomenon == "none" else (skirmish.phenomenon,))
    engagement = Engagement(forces, None, skirmish.place, skirmish.rules, ground)
    return gather(user, engagement, opponents, terms, title, picking=skirmish.pick_fleets)


def _forces(user: User, skirmish: Skirmish) -> tuple[Force, ...]:
    """A side with no fleet chosen has a stock one, from its race's navies in turn."""
    tags, forces = TAGS[: skirmish.sides], []
    problems = [
        f"{tag[:4]}: this skirmish has only the sides {', '.join(tags)}."
        if tag not in tags
        else f"{tag}: a friend picks their own fleet."
        for tag in skirmish.fleets
        if tag not in (tags[:1] if skirmish.opponent == "friend" else tags)
    ]
    for seat, tag in enumerate(tags):
        stock = FleetOrder(usual_navy(seat, skirmish.rival_race if seat else skirmish.race).id)
        order = skirmish.fleets.get(tag, stock)
        try:
            forces.append(force_for(user, tag, order, skirmish.points, skirmish.rules))
        except BadInput as refusal:
            if skirmish.pick_fleets and seat == 0 and not order.ships:
                # The caller is about to pick from it, so it need not be fit to sail as it stands.
                forces.append(force_for(user, tag, stock, skirmish.points, skirmish.rules))
            else:
                problems += [f"{tag}: {problem}" for problem in refusal.problems]
        except Refused as refusal:
            problems.append(f"{tag}: {refusal.message}")
    if problems:
        raise BadInput(problems)
    return tuple(forces)


def start_scenario(user: User, file: bytes, skirmish: Skirmish) -> Battle:
    """The caller takes the first side. Of `skirmish`, only the opponent and the clock apply."""
    scenario = read_scenario(file)
    engagement = scenario.engagement
    if scenario.turns:
        options = replace(engagement.options, battle_turns=scenario.turns)
        engagement = replace(engagement, options=options)
    opponents = dict.fromkeys(scenario.bots, skirmish.opponent)
    terms = Terms(turn_minutes=skirmish.turn_minutes)
    title = "Scenario: " + " v ".join(force.tag for force in engagement.forces[:4])
    return gather(user, engagement, opponents, terms, title)


def pick_fleet(user: User, slug: str, pick: FleetPick) -> Force:
    """Picking one's own fleet also says that the side is ready, so the computer's come first."""
    side = side_for(user, slug)
    tag, limit = _picking_for(side, pick)
    # Making up a fleet takes a moment, so it is done before the battle is locked.
    picked = force_for(user, tag, pick, limit, side.battle.engagement.options)
    with transaction.atomic():
        side = side_for(user, slug, lock=True)
        battle = side.battle
        _picking_for(side, pick)
        clock.require_open(battle)
        forces = tuple(picked if f.tag == tag else f for f in battle.engagement.forces)
        battle.engagements = {battle.engagement.place: replace(battle.engagement, forces=forces)}
        if tag == side.tag:
            _mark_ready(side)
        else:
            clock.save_change(battle, sides_of(battle))
    return picked


def sides_to_pick_for(own: Side) -> list[Tag]:
    """A player's own, and the computer's if no other person is in the battle."""
    others = [side for side in sides_of(own.battle) if side.pk != own.pk]
    alone = all(side.seat.is_computer for side in others)
    return [own.tag, *(side.tag for side in others if alone)]


def _picking_for(own: Side, pick: FleetPick) -> tuple[Tag, int]:
    """The side that the pick is for, and its points."""
    limit, tag = own.battle.terms.points, pick.side or own.tag
    if limit is None or own.battle.phase != Battle.Phase.GATHERING:
        raise Conflict("The fleets for this battle are settled.")
    if tag not in (allowed := sides_to_pick_for(own)):
        raise Refused(f"You may pick a fleet only for {', '.join(allowed)}.")
    return tag, limit


def seat_taken(side: Side) -> None:
    """Within the claim's transaction. With no fleet to pick, to arrive is to be ready."""
    side.battle = Battle.objects.select_for_update().get(pk=side.battle_id)
    if side.battle.terms.points is None:
        _mark_ready(side)
    else:
        status_changed(side.battle)


def _mark_ready(own: Side) -> None:
    sides = sides_of(own.battle)
    for side in sides:
        side.ready = side.ready or side.pk == own.pk
    clock.save_change(own.battle, sides)
    status_changed(own.battle)


@transaction.atomic
def gather(
    user: User,
    engagement: Engagement,
    opponents: Mapping[Tag, str],
    terms: Terms,
    title: str,
    own: str = "",
    picking: bool = False,
) -> Battle:
    """The caller takes the side tagged `own`, or else the first, and is ready unless `picking`."""
    _require_room_for_another(user)
    battle = Battle.objects.create(
        title=_numbered(user, title),
        secret=secrets.token_hex(32),
        terms=terms,
        engagements={engagement.place: engagement},
        phase=Battle.Phase.GATHERING,
    )
    sides = []
    for force in engagement.forces:
        if force.tag == (own or engagement.forces[0].tag):
            sides.append(_side(battle, force, user, ""))
            sides[-1].ready = not picking
        else:
            level = opponents[force.tag]
            sides.append(_side(battle, force, None, "" if level == "friend" else level))
    clock.save_change(battle, sides)
    return battle


def _require_room_for_another(user: User) -> None:
    User.objects.select_for_update().get(pk=user.pk)  # so that two at once are both counted
    unfinished = Side.objects.filter(seat__user=user, battle__origin_url="", battle__outcome=None)
    # One that has been called off is still fought out, which is quick but not free.
    own = unfinished.filter(Q(discarded=False) | Q(battle__called_off=True))
    if own.count() >= MAX_SKIRMISHES:
        raise Refused(
            f"You have {MAX_SKIRMISHES} skirmishes and assaults under way, which is the limit."
            " Finish or discard one, and then try again."
        )


def _numbered(user: User, title: str) -> str:
    """So that a player's skirmishes of one kind can be told apart, in lists and in mail."""
    earlier = Side.objects.filter(seat__user=user, battle__title__startswith=title).count()
    return f"{title}, no. {earlier + 1}" if earlier else title


def _side(battle: Battle, force: Force, user: User | None, computer: str) -> Side:
    seat = make_seat(
        group=battle.group,
        title=f"{battle.title}: command of {force.tag}",
        url=battle.get_absolute_url(),
        user=user,
        computer=computer,
    )
    return battle.sides.create(
        seat=seat,
        tag=force.tag,
        choice="auto" if computer else "command",
        awaited=not computer,
    )
