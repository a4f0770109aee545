"""What a webhook says. It is built from what everyone in the game knows, unless secrets are asked
for: its address may be a channel that rivals read."""

import re
from datetime import datetime
from typing import Literal

from django.urls import reverse
from msgspec import Struct, json

from backbone.api.schema import describe_webhook
from backbone.links import absolute_url
from campaign.history.gate import Reader
from campaign.history.gazette import as_paragraphs, gazette_of
from campaign.models import Campaign, Faction
from campaign.services.access import campaigns_of, report_for
from campaign.services.outbox_records import CampaignEnded, GazettePrinted, TurnOpened
from players import notices, outbox
from players.models import OutboxEntry, User
from players.notices import Notice
from rulebook.strategy.report import sections
from tactical.models import Battle, Side
from tactical.services.outbox_records import BattleMovedOn, TabletopMovedOn
from webhooks.models import Topic, Webhook

_MAX_FOR_DISCORD = 2000


class Call(Struct, kw_only=True):
    """`battle` (in a campaign) and `details` are filled in only if the owner asked for secrets.

    A gazette is public, so its `details` always have its articles and press.
    """

    event: Topic | Literal["ping"]
    player: str
    text: str
    url: str
    campaign: str | None = None
    turn: int | None = None
    deadline: datetime | None = None
    battle: str | None = None
    details: list[str] = []


describe_webhook("call", Call, "Signed in the header Admiralty-Signature.")


def call_for(entry: OutboxEntry, hook: Webhook) -> Call | None:
    """None if the entry is no news for a webhook, or its reader no longer has the seat."""
    reader = entry.recipient
    if entry.notice:
        return _of_notice(reader.username, notices.told(entry).notice, hook.with_secrets)
    if report := outbox.read(entry, TurnOpened, CampaignEnded):
        faction = Faction.objects.filter(pk=report.faction, seat__user=reader).first()
        return (
            _of_campaign(reader.username, faction, report.turn, hook.with_secrets)
            if faction
            else None
        )
    if printed := outbox.read(entry, GazettePrinted):
        return _of_gazette(reader, printed)
    if news := outbox.read(entry, BattleMovedOn, TabletopMovedOn):
        side = Side.objects.filter(pk=news.side).first()
        if side and reader in side.people:
            return _of_battle(reader.username, side, hook)
    return None


def _of_notice(name: str, notice: Notice, with_secrets: bool) -> Call | None:
    if not (notice.public or with_secrets):
        return None
    return Call(
        event="notice",
        player=name,
        text=f"{notice.game_name}: {notice.headline}" if notice.game_name else notice.headline,
        url=absolute_url(notice.path or "/"),
        campaign=notice.game or None,
        details=list(notice.lines) if with_secrets else [],
    )


def _of_campaign(name: str, faction: Faction, turn: int, with_secrets: bool) -> Call | None:
    campaign = faction.campaign
    if turn > campaign.turn:  # It has been rolled back.
        return None
    report, text = report_for(faction, turn), f"{name}, turn {turn} of {campaign.name} is open."
    if result := report.view.result:
        outcome = f"{result.winner} has won" if result.winner else "it is a draw"
        text = f"{campaign.name} has ended: {outcome}."
    lines = [
        line.text for section in sections(report.view, report.events) for line in section.lines
    ]
    return Call(
        event="result" if result else "your_turn",
        player=name,
        text=text,
        url=absolute_url(campaign.get_absolute_url()),
        campaign=campaign.slug,
        turn=turn,
        deadline=campaign.deadline,
        details=lines if with_secrets else [],
    )


def _of_gazette(reader: User, printed: GazettePrinted) -> Call | None:
    campaign = campaigns_of(reader).filter(pk=printed.campaign).first()
    if campaign is None or printed.turn > campaign.latest_edition:
        return None
    gazette = gazette_of(Reader(campaign), printed.turn)
    return Call(
        event="gazette",
        player=reader.username,
        text=f"{campaign.name}: the gazette of turn {printed.turn}. {gazette.dateline}",
        url=absolute_url(reverse("campaign:gazette", args=[campaign.slug, printed.turn])),
        campaign=campaign.slug,
        turn=printed.turn,
        details=as_paragraphs(gazette),
    )


def _of_battle(name: str, side: Side, hook: Webhook) -> Call | None:
    battle = side.battle
    ended = battle.phase == Battle.Phase.ENDED
    if battle.called_off or not (ended or side.is_holding_up):
        return None
    campaign = Campaign.objects.filter(battles__battle=battle).first()
    if campaign and not hook.hears_of_battles:
        return None
    call = Call(
        event="result" if ended else "battle",
        player=name,
        text=f"{name}, a battle {'has ended' if ended else 'waits for you'}.",
        url=absolute_url("/"),
        # A proxy is not told which campaign they fight in.
        campaign=campaign.slug if campaign and name == str(side.seat.user) else None,
    )
    if hook.with_secrets or campaign is None:
        call.battle, call.url = battle.slug, absolute_url(battle.get_absolute_url())
        call.turn, call.deadline = battle.turn, battle.deadline
    if hook.with_secrets:
        call.details = [battle.title]
        if battle.outcome:
            call.details.append(
                f"The field is held by {', '.join(battle.outcome.holders) or 'nobody'}."
            )
    return call


def ping(name: str) -> Call:
    return Call(event="ping", player=name, text="This webhook works.", url=absolute_url("/"))


def written(call: Call, format: str) -> str:
    if format != "discord":
        return json.encode(call).decode()
    # Players choose the names, which must not become markup, links or mentions.
    words = re.sub(r"([\\*_~`|<>\[\]#@:-])", r"\\\1", "\n".join([call.text, *call.details]))
    link = f"\n<{call.url}>"
    content = words[: _MAX_FOR_DISCORD - len(link)] + link
    return json.encode({"content": content, "allowed_mentions": {"parse": []}}).decode()
