"""The routes for presets: the built-in ones, and a player's own."""

from msgspec import Struct
from msgspec.structs import asdict, replace
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from backbone.api import describe, read_body
from backbone.errors import NotFound, bad_field
from campaign.presets import PRESETS
from campaign.services import starting_points
from campaign.services.setups import Setup
from campaign.services.starting_points import StartingPoint
from players.authentication import player_of
from players.models import User
from rulebook.strategy.options import CampaignOptions


class SetupChoice(Struct, kw_only=True, forbid_unknown_fields=True):
    """The fields that a new campaign and a new preset share."""

    preset: str | None = None  # the id of a built-in or a saved one
    from_campaign: str | None = None  # a slug
    options: CampaignOptions | None = None
    description: str | None = None
    house_rules: str | None = None
    schedule: str | None = None
    time_zone: str | None = None

    def setup(self, player: User) -> Setup:
        given = {name: getattr(self, name) for name in Setup.__struct_fields__}
        changes = {name: value for name, value in given.items() if value is not None}
        return replace(self._start(player), **changes)

    def _start(self, player: User) -> Setup:
        if self.preset is not None and self.from_campaign is not None:
            raise bad_field("preset", "Give this or from_campaign, and not both.")
        try:
            if self.preset is not None:
                return starting_points.find_preset(player, self.preset).setup
            if self.from_campaign is not None:
                return starting_points.from_campaign(player, self.from_campaign).setup
        except NotFound as missing:
            field = "from_campaign" if self.preset is None else "preset"
            raise bad_field(field, missing.message) from None
        return Setup()


class NewPreset(SetupChoice, kw_only=True):
    """It is made as a new campaign is: from a `preset` or `from_campaign`, with any changes."""

    name: str


class NamedPreset(Struct):
    id: str
    title: str
    description: str
    options: CampaignOptions


class OwnPreset(Struct):
    """`description` and `house_rules` are those that a campaign made from it gets."""

    id: str
    name: str
    options: CampaignOptions
    description: str
    house_rules: str
    schedule: str
    time_zone: str


class Presets(APIView):
    for_any_campaign = True

    @describe(response=list[NamedPreset], summary="Starting points for a campaign's options")
    def get(self, request: Request) -> Response:
        return Response([NamedPreset(name, *preset) for name, preset in PRESETS.items()])


class SavedPresets(APIView):
    @describe(response=list[OwnPreset], summary="My saved presets")
    def get(self, request: Request) -> Response:
        return Response([_own(point) for point in starting_points.saved_by(player_of(request))])

    @describe(request=NewPreset, response=OwnPreset, summary="Save a preset")
    def post(self, request: Request) -> Response:
        """It replaces any of yours with the same name, and keeps that one's `id`."""
        player, body = player_of(request), read_body(request, NewPreset)
        point, _ = starting_points.save_preset(player, body.name, body.setup(player))
        return Response(_own(point))


class OneSavedPreset(APIView):
    @describe(status=204, summary="Delete a saved preset")
    def delete(self, request: Request, preset: str) -> Response:
        starting_points.delete_preset(player_of(request), preset)
        return Response(status=204)


def _own(point: StartingPoint) -> OwnPreset:
    return OwnPreset(point.id, point.title, **asdict(point.setup))
