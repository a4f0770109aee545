"""What a side does about a tabletop battle: read its papers, enter a result, confirm or dispute."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from msgspec import Struct

from backbone.drawn_from import Stale
from backbone.errors import Conflict, Refused
from players.models import User
from rulebook.battle.tabletop.results import TableResult, checked
from rulebook.battle.tabletop.set_up import Entrant, SetUp, entrants, set_up
from rulebook.terms import Tag
from tactical.models import Battle, Side, TabletopStage
from tactical.services import clock, tabletop
from tactical.services.access import readable_battle, side_for, sides_of
from tactical.services.notices import status_changed
from tactical.signals import result_disputed

LONGEST_REASON = 1000


class Papers(Struct):
    """All that there is to know of a battle that is settled by hand."""

    stage: str  # result, confirm, dispute or vote; empty once it is over
    deadline: datetime | None
    set_up: SetUp
    ships: list[Entrant]
    version: int  # how many results have been entered; confirm or dispute by this number
    result: TableResult | None
    entered_by: Tag | None  # a side's tag; none for the moderator
    agreed: list[str]
    disputed_by: Tag | None
    reason: str | None
    settled: str | None  # confirmed, unchallenged, ruling or vote


def papers_for(user: User, slug: str) -> Papers:
    battle = readable_battle(user, slug)
    if not battle.is_by_hand:
        raise Conflict("This battle is not being fought on the tabletop.")
    return papers_of(battle)


def papers_of(battle: Battle) -> Papers:
    claim = battle.claims.last()
    return Papers(
        stage=battle.stage,
        deadline=battle.deadline,
        set_up=set_up(battle.engagement, battle.dice),
        ships=list(entrants(battle.engagement).values()),
        version=battle.version,
        result=claim.result if claim else None,
        entered_by=claim.by or None if claim else None,
        agreed=claim.agreed if claim else [],
        disputed_by=claim.disputed_by or None if claim else None,
        reason=claim.reason or None if claim else None,
        settled=battle.settled or None,
    )


@transaction.atomic
def enter_result(user: User, slug: str, result: TableResult, version: int | None = None) -> None:
    """It replaces any earlier result, provided that is the `version` which its author saw. The
    very same result only confirms. Raises `BadInput`."""
    side = _at_the_table(user, slug)
    battle = side.battle
    result, sides = checked(battle.engagement, result, side.tag), sides_of(battle)
    if battle.version and result == battle.claim.result:
        _agree(side)
        return
    check_version(battle, version)
    limit = clock.time_limit(battle, sides)
    if limit and limit <= timezone.now():
        raise Conflict("The time allowed for this battle is up, so no new result can be entered.")
    tabletop.add_claim(battle, result, side.tag)
    tabletop.wait_for(battle, sides, TabletopStage.CONFIRM)


@transaction.atomic
def confirm(user: User, slug: str, version: int) -> None:
    """A side that has disputed the result may still come round to it."""
    _agree(_answering(user, slug, version))


@transaction.atomic
def dispute(user: User, slug: str, version: int, reason: str) -> Papers:
    side = _answering(user, slug, version)
    battle, reason = side.battle, " ".join(reason.replace("\0", "").split())
    claim = battle.claim
    if side.tag in claim.agreed:
        raise Conflict("Your side has agreed to this result. To change it, enter a corrected one.")
    if battle.stage != TabletopStage.CONFIRM:
        raise Conflict("This result is disputed already.")
    if not reason:
        raise Refused("Say why you dispute the result.")
    if len(reason) > LONGEST_REASON:
        raise Refused(f"A reason may have {LONGEST_REASON} characters, and this has {len(reason)}.")
    claim.disputed_by, claim.reason = side.tag, reason
    claim.save()
    tabletop.wait_for(battle, sides_of(battle), TabletopStage.DISPUTE)
    result_disputed.send(Battle, battle=battle)
    battle.refresh_from_db()
    return papers_of(battle)


def check_version(battle: Battle, version: int | None) -> None:
    """Before a result is replaced. 0 is the version of a battle that has none yet."""
    if version is not None and version != battle.version:
        if not battle.version:
            raise Conflict("No result has been entered yet, so the version is 0.")
        by = battle.claim.by
        raise Stale(f"{by} has entered a result that you have not seen. Read that one first.")


def _at_the_table(user: User, slug: str) -> Side:
    side = side_for(user, slug, lock=True)
    if side.battle.phase == Battle.Phase.ENDED:
        raise Conflict("The battle is over.")
    if side.battle.phase != Battle.Phase.TABLETOP:
        raise Conflict("This battle is not on the tabletop: every side must say FIGHT TABLETOP.")
    return side


def _answering(user: User, slug: str, version: int) -> Side:
    side = _at_the_table(user, slug)
    if not side.battle.version:
        raise Conflict("No result has been entered yet.")
    if version != side.battle.version:
        raise Conflict("A new result has been entered since you looked. Read that one first.")
    return side


def _agree(own: Side) -> None:
    battle, sides = own.battle, sides_of(own.battle)
    claim = battle.claim
    claim.agreed = list(dict.fromkeys([*claim.agreed, own.tag]))
    claim.save()
    if all(side.tag in claim.agreed for side in sides):
        tabletop.let_stand(battle, Battle.Settled.CONFIRMED)
        return
    for side in sides:
        side.awaited = side.awaited and side.tag != own.tag
    clock.save_change(battle, sides)
    status_changed(battle)
