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
from rulebook.battle.scenario import force_of, read_scenario
from rulebook.battle.terrain.battlezone import SPECIALS
from rulebook.errors import BadInput
from rulebook.orders.names import Refusal, find_name
from rulebook.ships.design import Design
from rulebook.ships.limits import TASK_FORCE
from rulebook.ships.navy import Navy
from rulebook.ships.pricing import points_with_fighters
from rulebook.ships.races import RACES
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import navies, stock_task_force
from rulebook.terms import Place, Tag
from tactical.models import Battle, Side
from tactical.services import clock
from tactical.services.access import side_for, sides_of
from tactical.services.notices import status_changed
from tactical.terms import Terms

TAGS = (Tag("RED"), Tag("BLU"), Tag("GRN"), Tag("GLD"))
MAX_SHIPS = 50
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
        Meta(ge=100, le=TASK_FORCE.points, title="Points", description="The size of each fleet."),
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


class FleetPick(Struct, forbid_unknown_fields=True):
    navy: str
    ships: dict[str, int] = {}  # counts by design; with none, the navy's stock fleet


def start_skirmish(user: User, skirmish: Skirmish) -> Battle:
    """The sides start with stock fleets, from their races' navies in turn."""
    races = [skirmish.race, *[skirmish.rival_race] * (skirmish.sides - 1)]
    forces = tuple(
        force_of(tag, _stock(usual_navy(seat, race), skirmish.points))
        for seat, (tag, race) in enumerate(zip(TAGS, races, strict=False))
    )
    terms = Terms(
        turn_minutes=skirmish.turn_minutes, points=skirmish.points if skirmish.pick_fleets else None
    )
    opponents = dict.fromkeys(TAGS, skirmish.opponent)
    title = f"Skirmish at {skirmish.points} points"
    ground = Ground(phenomena=() if skirmish.phenomenon == "none" else (skirmish.phenomenon,))
    engagement = Engagement(forces, None, skirmish.place, skirmish.rules, ground)
    return gather(user, engagement, opponents, terms, title)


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


@transaction.atomic
def pick_fleet(user: User, slug: str, pick: FleetPick) -> None:
    """Picking a fleet also says that the side is ready."""
    side = side_for(user, slug, lock=True)
    battle, limit = side.battle, side.battle.terms.points
    if limit is None or battle.phase != Battle.Phase.GATHERING:
        raise Conflict("The fleets for this battle are settled.")
    clock.require_open(battle)
    picked = force_of(side.tag, _designs(pick, limit))
    forces = tuple(picked if f.tag == side.tag else f for f in battle.engagement.forces)
    battle.engagements = {battle.engagement.place: replace(battle.engagement, forces=forces)}
    _mark_ready(side)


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
) -> Battle:
    """The caller takes the side whose tag is `own`, or else the first."""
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
        ready=user is not None and battle.terms.points is None,
    )


def _stock(navy: Navy, points: int) -> list[Design]:
    return stock_task_force(navy.race, points, navy.id)


def _designs(pick: FleetPick, limit: int) -> list[Design]:
    try:
        navy = navies()[find_name(pick.navy, navies(), "navy")]
        catalogue = {design.name: design for design in navy.designs}
        counts = [(catalogue[find_name(n, catalogue, "design")], c) for n, c in pick.ships.items()]
    except Refusal as refusal:
        raise BadInput([str(refusal)]) from None
    if any(count < 0 for _, count in counts) or sum(count for _, count in counts) > MAX_SHIPS:
        raise Refused(f"A fleet has from 1 to {MAX_SHIPS} ships.")
    designs = [design for design, count in counts for _ in range(count)]
    if (points := sum(map(points_with_fighters, designs))) > limit:
        raise Refused(f"That fleet is {points} points, {points - limit} over the limit of {limit}.")
    return designs or _stock(navy, limit)
