from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, paged, read_body
from backbone.links import absolute_url
from players import notices
from players.authentication import player_of
from players.models import OutboxEntry
from players.notices import Topic
from players.scopes import limits_of


class NoticeGiven(Struct):
    id: str
    at: datetime
    seen: bool
    topic: Topic
    headline: str
    lines: tuple[str, ...]
    url: str
    campaign: str | None


class NoticesSeen(Struct, forbid_unknown_fields=True):
    ids: Annotated[frozenset[str], Meta(max_length=500)]


class Notices(APIView):
    for_any_campaign = True
    unseen = False

    @describe(response=list[NoticeGiven], paged=True, summary="What you have been told")
    def get(self, request: Request) -> Response:
        """The newest first. A token that is limited to one campaign gets only that campaign's."""
        game = limits_of(request).campaign
        found = notices.notices_of(player_of(request), game, unseen=self.unseen)
        return paged(request, found, _given)


class Seen(APIView):
    keeps_to_its_campaign = True

    @describe(request=NoticesSeen, status=204, summary="Mark notices as seen")
    def post(self, request: Request) -> Response:
        """An id that is unknown, or has been seen already, is passed over."""
        player, ids = player_of(request), read_body(request, NoticesSeen).ids
        notices.mark_seen(player, notices.keys_of(player, ids, limits_of(request).campaign))
        return Response(status=204)


def _given(stored: OutboxEntry) -> NoticeGiven:
    told = notices.told(stored)
    notice = told.notice
    return NoticeGiven(
        id=told.id,
        at=told.at,
        seen=told.seen,
        topic=notice.topic,
        headline=notice.headline,
        lines=notice.lines,
        url=absolute_url(notice.path or "/"),
        campaign=notice.game or None,
    )
