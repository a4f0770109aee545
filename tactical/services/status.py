"""How a battle stands, as far as its sides may know without looking at the table."""

from datetime import datetime

from django.db import transaction
from django.urls import reverse
from msgspec import Struct

from backbone.errors import Conflict, Forbidden
from backbone.links import absolute_url
from players.models import User
from players.seats import invitation_link
from rulebook.battle.model.engagement import Engagement
from rulebook.ships.classes import class_counts
from rulebook.ships.races import race_of
from rulebook.terms import Tag
from rulebook.versions import RULES_VERSION, battle_changes
from tactical.models import Battle, FightingStage, Side
from tactical.services import clock
from tactical.services.access import is_shared, side_for, sides_listed_for, sides_of
from tactical.services.notices import status_changed
from tactical.services.stand_ins import computer_moves
from tactical.stand_ins import ComputerMoves


class SideStatus(Struct):
    tag: Tag
    player: str | None
    proxy: str | None
    computer: bool  # no person has the seat
    classes: dict[str, int]  # what sensors show (C25); nothing while fleets are being picked
    ready: bool
    shares_replay: bool
    invitation: str | None  # the link that takes an empty seat
    level: str | None  # the computer's, if it has the seat
    races: list[str]  # of the ships in `classes`, in a skirmish


class BattleStatus(Struct):
    slug: str
    title: str
    url: str
    origin_name: str | None  # the campaign that it is part of, unless the caller is a proxy
    origin_url: str | None
    you: Tag
    is_proxy: bool
    choice: str | None  # how the caller's side fights: command, auto or tabletop
    defend_at: str | None
    may_command: bool
    may_use_tabletop: bool
    must_use_tabletop: bool
    settled: str | None  # how, if its result was entered by hand
    your_turn: bool
    phase: str
    step: int
    turn: int
    stage: str | None
    defender: Tag | None
    place: str | None
    places: dict[str, int]  # for a defender choosing: its number of bases at each
    points: int | None  # the limit, if each side picks its fleet
    deadline: datetime | None
    time_limit: datetime | None
    cut_off: str  # in words, the turn of its campaign that would end it sooner, if any
    called_off: bool  # as by a rollback, so it counts for nothing
    faulted: bool
    waiting_for: list[Tag]
    sides: list[SideStatus]
    holders: tuple[Tag, ...] | None
    commitment: str
    key: str | None  # shown at the end, so that the dice can be checked
    digest: str | None
    replay_url: str | None
    deck_only: bool  # it is a deck assault played by itself
    deck_url: str | None  # then, or while the battle waits for an assault
    rule_changes: list[str]  # while it is being fought: what has changed since it began
    computer_moves: list[ComputerMoves]  # for the caller's side, since it last gave orders
    opened_at: datetime
    may_discard: bool


def battle_status(user: User, slug: str) -> BattleStatus:
    return status_of(side_for(user, slug), user)


def battles_of(user: User, *, ended: bool, most: int = 50) -> list[BattleStatus]:
    """The newest first."""
    sides = sides_listed_for(user).filter(battle__outcome__isnull=not ended).order_by("-pk")
    return [status_of(side, user) for side in sides[:most]]


@transaction.atomic
def share_replay(user: User, slug: str, agree: bool) -> BattleStatus:
    side = side_for(user, slug, lock=True)
    if user.pk != side.seat.user_id:
        raise Forbidden("Only the side's own player can share its replay.")
    if side.battle.phase != Battle.Phase.ENDED:
        raise Conflict("A replay can be shared once the battle is over.")
    if side.battle.settled:
        raise Conflict("This battle's result was entered by hand, so it has no replay to share.")
    if side.battle.engagement.assault:
        raise Conflict("A deck assault can be watched again only by its two sides.")
    side.shares_replay = agree
    side.save(update_fields=["shares_replay"])
    status_changed(side.battle)
    return status_of(side, user)


def status_of(own: Side, user: User) -> BattleStatus:
    battle, sides = own.battle, sides_of(own.battle)
    is_proxy, ended = user.pk != own.seat.user_id, battle.phase == Battle.Phase.ENDED
    choosing_place = not battle.place and own.tag == battle.engagement.defender
    played_out = ended and not battle.settled
    replay = reverse("tactical:replay", args=[battle.replay_token])
    deck, deck_only = reverse("tactical:deck", args=[battle.slug]), bool(battle.engagement.assault)
    return BattleStatus(
        slug=battle.slug,
        title=battle.title,
        url=absolute_url(battle.get_absolute_url()),
        origin_name=None if is_proxy else battle.origin_name or None,
        origin_url=None if is_proxy else battle.origin_url or None,
        you=own.tag,
        is_proxy=is_proxy,
        choice=own.choice or None,
        defend_at=own.defend_at or None,
        may_command=battle.terms.lets_command(own.tag),
        may_use_tabletop=battle.terms.mode in ("choice", "tabletop")
        and battle.terms.lets_command(own.tag)
        and not (battle.step or ended or any(side.seat.is_computer for side in sides)),
        must_use_tabletop=battle.terms.mode == "tabletop" and not battle.place,
        settled=battle.settled or None,
        your_turn=own.is_holding_up,
        phase=battle.phase,
        step=battle.step,
        turn=battle.turn,
        stage=battle.stage or None,
        defender=battle.engagement.defender,
        place=battle.place or None,
        places={at: _bases(e) for at, e in battle.engagements.items() if choosing_place},
        points=battle.terms.points,
        deadline=battle.deadline,
        cut_off=battle.terms.cut_off,
        time_limit=clock.time_limit(battle, sides),
        faulted=battle.faulted,
        called_off=battle.called_off,
        waiting_for=[side.tag for side in sides if side.is_holding_up],
        sides=[_side(battle, side, own) for side in sides],
        holders=battle.outcome.holders if battle.outcome else None,
        commitment=battle.commitment,
        key=battle.secret if ended else None,
        digest=battle.steps.values_list("state_digest", flat=True).last() if played_out else None,
        replay_url=absolute_url(replay) if is_shared(battle, sides) else None,
        deck_only=deck_only,
        deck_url=absolute_url(deck) if deck_only or battle.stage == FightingStage.ASSAULT else None,
        rule_changes=_rule_changes(battle),
        computer_moves=computer_moves(own),
        opened_at=battle.opened_at,
        may_discard=battle.is_skirmish and not is_proxy,
    )


def _rule_changes(battle: Battle) -> list[str]:
    if battle.phase != Battle.Phase.FIGHTING:
        return []
    return battle_changes(battle.steps.values_list("rules", flat=True).get(number=1), RULES_VERSION)


def _bases(engagement: Engagement) -> int:
    return sum(ship.design.role == "base" for force in engagement.forces for ship in force.ships)


def _side(battle: Battle, side: Side, own: Side) -> SideStatus:
    force = next(force for force in battle.engagement.forces if force.tag == side.tag)
    # With the sensors option a skirmish's fleets are bogeys until scanned (X30).
    hidden = battle.phase == Battle.Phase.GATHERING or battle.engagement.options.sensors
    seen = force.ships if side.pk == own.pk or not hidden else ()
    return SideStatus(
        tag=side.tag,
        player=side.seat.user.username if side.seat.user else None,
        proxy=side.proxy.username if side.proxy else None,
        computer=side.seat.is_computer,
        classes=class_counts(ship.design for ship in seen),
        ready=not side.is_holding_up,
        shares_replay=side.shares_replay,
        invitation=invitation_link(side.seat) if side.seat.is_open else None,
        level=side.seat.computer or None,
        races=sorted({race_of(ship.design).name for ship in seen if battle.is_skirmish}),
    )
