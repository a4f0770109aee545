"""Players and campaigns for a rig, made by the same services that pages call.

Import it only once Django is set up.
"""

from campaign.models import Campaign
from campaign.services import lobby
from players.accounts import create_player
from players.models import User
from rulebook.dice import key_from_seed
from rulebook.strategy.options import CampaignOptions


def players(count: int, name: str = "player") -> list[User]:
    return [
        User.objects.filter(username=username).first()
        or create_player(username, f"{username}@example.org", verified=True)
        for username in (f"{name}{number}" for number in range(count))
    ]


def campaign(seated: list[User], seed: str, options: CampaignOptions | None = None) -> Campaign:
    """At turn 0. The seed fixes its dice, so the same orders give the same digests."""
    made = unstarted(seated, seed, options)
    return lobby.start_campaign(made.moderator, made.slug)


def unstarted(seated: list[User], seed: str, options: CampaignOptions | None = None) -> Campaign:
    # Each has a moderator of its own, since one may have only so many.
    [moderator] = players(1, f"moderator{Campaign.objects.count()}-")
    made = lobby.create_campaign(moderator, seed, options or CampaignOptions(), play=False)
    made.secret = key_from_seed(seed).hex()
    made.save()
    for player in seated:
        lobby.add_seat(moderator, made.slug, player=player)
    return made
