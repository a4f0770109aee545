"""What a new campaign can start from: a built-in preset, a saved one, or an earlier campaign."""

from typing import NamedTuple

from django.db import transaction
from msgspec.structs import asdict, replace

from backbone.errors import NotFound, Refused
from campaign.models import SavedPreset
from campaign.pace import pace_in_words
from campaign.presets import PRESETS
from campaign.services.access import campaign_for
from campaign.services.setups import Setup, clean_name
from players.models import User
from rulebook.orders.names import matches
from rulebook.strategy.founding import Founding

MAX_SAVED = 20  # presets, for each player
CAMPAIGN = "campaign:"  # before a slug, the id of a starting point that is a campaign

_NO_SUCH_PRESET = "You have no such preset. It may have been deleted."


class StartingPoint(NamedTuple):
    id: str
    title: str
    about: str
    setup: Setup


def built_in() -> list[StartingPoint]:
    return [
        StartingPoint(id, preset.title, preset.description, Setup(preset.options))
        for id, preset in PRESETS.items()
    ]


def saved_by(user: User) -> list[StartingPoint]:
    return [_point(row.slug, row.name, Setup.of(row)) for row in user.presets.all()]


def find_preset(user: User, id: str) -> StartingPoint:
    """A built-in one, or one of the user's own."""
    for point in (*built_in(), *saved_by(user)):
        if point.id == id:
            return point
    raise NotFound(_NO_SUCH_PRESET)


def from_campaign(user: User, slug: str) -> StartingPoint:
    """With the options that were chosen, since a mode or an extension changes those in force."""
    campaign = campaign_for(user, slug)
    setup, founding = Setup.of(campaign), campaign.steps.values_list("input", flat=True).first()
    if isinstance(founding, Founding):
        setup = replace(setup, options=founding.options)
    return _point(CAMPAIGN + slug, campaign.name, setup)


@transaction.atomic
def save_preset(user: User, name: str, setup: Setup) -> tuple[StartingPoint, bool]:
    """It replaces any of the same name, whatever its case. Gives it, and whether it is new."""
    name, setup = clean_name(name, "preset"), setup.checked()
    User.objects.select_for_update().get(pk=user.pk)  # so that two at once are both counted
    slugs = dict(user.presets.values_list("name", "slug"))
    if same := matches(name, slugs):
        slug = slugs[same[0]]
        user.presets.filter(slug=slug).update(name=name, **asdict(setup))
    elif len(slugs) < MAX_SAVED:
        slug = SavedPreset.objects.create(owner=user, name=name, **asdict(setup)).slug
    else:
        raise Refused(
            f"You have {MAX_SAVED} saved presets, which is the limit. Delete one, or replace one"
            " by saving under its name."
        )
    return _point(slug, name, setup), not same


def delete_preset(user: User, id: str) -> None:
    """Campaigns have their own copies, so none of them changes."""
    deleted, _ = user.presets.filter(slug=id).delete()
    if not deleted:
        raise NotFound(_NO_SUCH_PRESET)


def _point(id: str, title: str, setup: Setup) -> StartingPoint:
    pace = pace_in_words(setup.options, setup.schedule, setup.time_zone)
    return StartingPoint(id, title, pace, setup)
