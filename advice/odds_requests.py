"""Asking for the odds, within the limits, and reading the answer."""

from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from msgspec import Struct

from advice import questions
from advice.models import OddsRequest
from advice.questions import ImaginedQuestion, PendingQuestion
from backbone.errors import NotFound, TooMany
from campaign.services.access import faction_for
from computer.advice.odds import Prospects
from players.models import User
from tactical.services.access import side_for

MAX_PER_HOUR, MAX_UNFINISHED = 20, 2
_HOUR = timedelta(hours=1)
_UNFINISHED = (OddsRequest.State.WAITING, OddsRequest.State.RUNNING)

Question = ImaginedQuestion | PendingQuestion


class OddsStudy(Struct):
    """Read it again until it is done. Until then, `prospects` are those of the runs so far."""

    id: int
    title: str
    state: Literal["waiting", "running", "done", "failed"]
    runs: int
    done: int  # fewer than `runs` at the end, if time ran out
    asked_at: datetime
    assumptions: list[str]
    prospects: Prospects | None


def pose(player: User, slug: str, question: Question) -> questions.Posed:
    if isinstance(question, ImaginedQuestion):
        return questions.imagined(player, slug, question)
    return questions.pending(player, slug)


@transaction.atomic
def ask(player: User, slug: str, question: Question, *, by_mail: bool = False) -> OddsStudy:
    posed = pose(player, slug, question)
    _check_allowance(player)
    asked = player.odds_requests.create(
        kind="campaign" if isinstance(question, ImaginedQuestion) else "battle",
        game=slug,
        title=posed.title,
        assumptions=posed.assumptions,
        matchup=posed.matchup,
        runs=question.runs,
        by_mail=by_mail,
    )
    return shown(asked)


def requests_of(player: User, kind: str, slug: str) -> list[OddsStudy]:
    """The newest first."""
    return [shown(asked) for asked in _own(player, kind, slug)]


def request_of(player: User, kind: str, slug: str, number: int) -> OddsStudy:
    if asked := _own(player, kind, slug).filter(pk=number).first():
        return shown(asked)
    raise NotFound


def shown(asked: OddsRequest) -> OddsStudy:
    return OddsStudy(
        asked.pk,
        asked.title,
        asked.state,  # type: ignore[arg-type]
        asked.runs,
        asked.done,
        asked.asked_at,
        asked.assumptions,
        asked.prospects,
    )


def _own(player: User, kind: str, slug: str) -> QuerySet[OddsRequest]:
    (faction_for if kind == "campaign" else side_for)(player, slug)
    return player.odds_requests.filter(kind=kind, game=slug).defer("matchup")


def _check_allowance(player: User) -> None:
    # Locked, so that requests sent together cannot each pass the count.
    list(User.objects.select_for_update(no_key=True).filter(pk=player.pk).values_list("pk"))
    if player.odds_requests.filter(state__in=_UNFINISHED).count() >= MAX_UNFINISHED:
        raise TooMany(f"You have {MAX_UNFINISHED} questions in hand. Wait for an answer.", 10)
    now = timezone.now()
    recent = list(player.odds_requests.filter(asked_at__gt=now - _HOUR).values_list("asked_at"))
    if len(recent) >= MAX_PER_HOUR:
        wait = int((recent[-1][0] + _HOUR - now).total_seconds()) + 1
        words = f"You may ask for the odds {MAX_PER_HOUR} times an hour."
        raise TooMany(f"{words} Try again in {wait // 60 + 1} min.", wait)
