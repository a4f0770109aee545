"""Taking a piece of press down. The moderator is not told who wrote an unsigned one."""

from django.db import transaction
from django.urls import reverse

from backbone.errors import NotFound
from campaign.moderation.access import require_moderator
from campaign.services.log import note
from campaign.services.notices import tell
from players.models import User
from players.notices import Notice


@transaction.atomic
def take_down(moderator: User, slug: str, piece: str) -> None:
    """A second time changes nothing."""
    campaign = require_moderator(moderator, slug)
    found = campaign.press.filter(slug=piece).select_related("author__seat__user").first()
    is_printed = found is not None and found.edition <= campaign.latest_edition
    if found is None or (campaign.blind and not is_printed):
        raise NotFound("The gazette has no such piece.")
    if found.taken_down:
        return
    found.taken_down = True
    found.save()
    note(campaign, moderator, f"took a piece of press out of the gazette of turn {found.edition}")
    notice = Notice(
        topic="ruling",
        headline=f"The moderator took your piece out of the gazette of turn {found.edition}.",
        lines=(found.text,),
        path=reverse("campaign:gazette", args=[slug]),
    )
    author = found.author.seat.user if found.author else None
    tell(campaign, notice, [author] if author != moderator else [])
