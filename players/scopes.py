"""What a token that is limited to reading, or to one campaign, may reach."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple

from rest_framework.permissions import SAFE_METHODS, BasePermission
from rest_framework.request import Request

from backbone.errors import Forbidden, NotFound
from players.models import ApiToken, User

if TYPE_CHECKING:
    from rest_framework.views import APIView


class Directory(NamedTuple):
    """Campaigns are an app above this one, which adds itself to `DIRECTORIES`."""

    names: Callable[[User], dict[str, str]]  # a player's campaigns, by slug
    battles: Callable[[str], Collection[str]]  # the slugs of one campaign's battles


DIRECTORIES: list[Directory] = []


def campaign_names(user: User) -> dict[str, str]:
    return {slug: name for each in DIRECTORIES for slug, name in each.names(user).items()}


def limits_of(request: Request) -> ApiToken:
    """A session has no limits."""
    return getattr(request.auth, "details", None) or ApiToken()


def games_within(token: ApiToken) -> set[str] | None:
    """The slugs of the token's campaign and of its battles. None if it has no such limit."""
    if not token.campaign:
        return None
    return {token.campaign}.union(*(each.battles(token.campaign) for each in DIRECTORIES))


def reaches(token: ApiToken, route: str) -> bool:
    """`route` is a path from below the API's or the sockets' root, such as `battles/a1/view/`."""
    kind, slug, *_ = *route.split("/"), ""
    games = games_within(token)
    return games is None or (kind in ("campaigns", "battles", "assaults") and slug in games)


class WithinTokenLimits(BasePermission):
    """A view is closed to a limited token unless it says otherwise.

    With `saves_nothing`, its POST counts as reading. With `for_any_campaign`, reading it shows
    nothing of another campaign. With `keeps_to_its_campaign`, writing changes nothing of one.
    """

    def has_permission(self, request: Request, view: "APIView") -> bool:
        token = limits_of(request)
        reading = request.method in SAFE_METHODS or getattr(view, "saves_nothing", False)
        general = reading and getattr(view, "for_any_campaign", False)
        general = general or getattr(view, "keeps_to_its_campaign", False)
        if not (general or reaches(token, request.path.removeprefix("/api/v1/"))):
            raise NotFound("This token is limited to one campaign.")
        if token.read_only and not reading:
            raise Forbidden("This token is limited to reading.")
        return True
