"""The campaign that `serve --demo` makes, once, so that there is something to play at once."""

import secrets
from pathlib import Path

import msgspec
from django.conf import settings
from django.db import transaction

from backbone.errors import Refused
from campaign.models import Campaign
from campaign.services import lobby, turns
from campaign.services.access import factions_of
from campaign.services.orders import submit_orders
from campaign.services.reports import faction_view
from computer.campaign.admiral import campaign_orders
from players.accounts import create_player
from players.links import sign_in_link
from players.models import User, name_key
from players.tokens import make_token
from rulebook.strategy.galaxy import MAX_FACTIONS
from rulebook.strategy.options import CampaignOptions
from rulebook.terms import Tag

COMPUTER_SEATS = 3
# Nobody is kept waiting: a battle is the computer's unless a fleet's tactics say FIGHT COMMAND.
OPTIONS = CampaignOptions(bargains=True, choice_time=0)


class Login(msgspec.Struct):
    username: str
    password: str
    token: str


class DemoPlayer(Login):
    email: str
    tag: Tag


class Demo(msgspec.Struct):
    campaign: str
    moderator: Login
    players: list[DemoPlayer]


def ensure_demo(players: int) -> list[tuple[str, str]]:
    """A label and a sign-in link for each of the demo's people."""
    path: Path = settings.DATA_DIR / "demo.json"
    demo = _existing(path) or _create(players, path)
    page = Campaign.objects.get(slug=demo.campaign).get_absolute_url()
    labels = {player.username: f"Play {player.tag}" for player in demo.players}
    labels[demo.moderator.username] = "Moderate"
    users = User.objects.in_bulk(labels, field_name="username")
    return [
        (label, sign_in_link(users[name], page)) for name, label in labels.items() if name in users
    ]


def _existing(path: Path) -> Demo | None:
    try:
        demo = msgspec.json.decode(path.read_bytes(), type=Demo)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
    return demo if Campaign.objects.filter(slug=demo.campaign).exists() else None


@transaction.atomic
def _create(count: int, path: Path) -> Demo:
    if count > MAX_FACTIONS - COMPUTER_SEATS:
        raise Refused(f"The demo has room for {MAX_FACTIONS - COMPUTER_SEATS} players.")
    moderator, login = _account("moderator")
    slug = lobby.create_campaign(moderator, "The Demo Reach", OPTIONS, play=False).slug
    demo = Demo(slug, login, [])
    for number in range(1, count + 1):
        player, login = _account(f"player{number}")
        tag = lobby.add_seat(moderator, slug, player=player).tag
        demo.players.append(
            DemoPlayer(**msgspec.structs.asdict(login), email=player.email, tag=tag)
        )
    for _ in range(COMPUTER_SEATS):
        lobby.add_seat(moderator, slug, computer="admiral")

    campaign = lobby.start_campaign(moderator, slug)
    for faction in factions_of(campaign):
        if user := faction.seat.user:
            submit_orders(user, slug, 0, campaign_orders(faction_view(user, slug)), ready=True)
    turns.advance(campaign.pk)
    path.touch(mode=0o600)
    path.chmod(0o600)
    path.write_bytes(msgspec.json.format(msgspec.json.encode(demo)))
    return demo


def _account(username: str) -> tuple[User, Login]:
    # Someone may have signed up under that name before the demo was asked for.
    if User.objects.filter(username_key=name_key(username)).exists():
        username += f"-{secrets.token_hex(3)}"
    password = secrets.token_urlsafe(12)
    user = create_player(username, f"{username}@example.org", password, verified=True)
    return user, Login(username, password, make_token(user, "demo"))
