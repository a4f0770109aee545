"""What the players were promised, against what the database, the sink and the logs hold."""

import json
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.conf import settings

from benchmarks.drill.players import MARK, Player
from benchmarks.rig import Rig
from benchmarks.sink import Sink
from campaign.models import Campaign, OrderSet, Report
from players.models import ReplyToken
from rulebook.strategy.turn import OrdersClosed
from tactical import models as tactical


class Game(NamedTuple):
    campaign: Campaign
    players: list[Player]


def tally(games: list[Game], sink: Sink) -> str:
    players = [player for game in games for player in game.players]
    battles = tactical.Battle.objects.filter(
        campaign_battle__campaign__in=[game.campaign for game in games]
    )
    addresses = {player.address for player in players}
    copies = Counter(mail["Message-ID"] for mail in sink.mails if mail["To"] in addresses)
    return (
        f"Campaigns: {len(games)}, with {sum(len(_turns_run(g.campaign)) for g in games)} turns and"
        f" {battles.count()} battles of {sum(battle.step for battle in battles)} steps\n"
        f"Sets of orders accepted: {sum(len(player.accepted) for player in players)},"
        f" of which {sum(len(player.mails) for player in players)} by mail\n"
        f"Letters received: {len(copies)}, of which {sum(n > 1 for n in copies.values())} twice"
    )


def losses(games: list[Game], sink: Sink) -> list[str]:
    faults = []
    for campaign, players in games:
        campaign.refresh_from_db()
        found = list(_broken_turns(campaign))
        for player in players:
            found += [*_lost_orders(player), *_lost_mail(campaign, player, sink)]
        faults += [f"{campaign.name}: {fault}" for fault in found]
    return faults


def differences(stormy: list[Game], calm: list[Game]) -> list[str]:
    return [
        f"{one.campaign.name}: its digests differ from those of the undisturbed run"
        for one, other in zip(stormy, calm, strict=True)
        if _digests(one.campaign) != _digests(other.campaign)
    ]


def log_faults(server: Rig, games: list[Game]) -> list[str]:
    roles = ("serve", "worker", "beat") if server.scaled else ("serve",)
    log = "".join(server.log(role) for role in roles)
    secrets = [settings.SECRET_KEY, MARK, *ReplyToken.objects.values_list("token", flat=True)]
    for campaign, players in games:
        secrets += [campaign.secret, *(player.token for player in players)]
    faults = ["The log holds a secret or an order."] * any(secret in log for secret in secrets)
    events = []
    for line in log.splitlines():
        try:
            events.append(json.loads(line))
        except ValueError:
            if not line.startswith("Admiralty is ready"):  # It is on standard output.
                faults.append(f"A line of the log is not JSON: {line}")
    played = Counter((e["campaign"], e["turn"]) for e in events if e["message"] == "Orders played")
    faults += [f"The log has {turn} played twice." for turn, times in played.items() if times > 1]
    ours = [
        e for e in events if e["level"] == "error" and e.keys() & {"campaign", "battle", "mail"}
    ]
    return faults + [f"{event['message']}:\n{event['traceback']}" for event in ours]


def _turns_run(campaign: Campaign) -> list[int]:
    steps = list(campaign.steps.defer("state"))
    pairs = pairwise(steps)
    return [before.turn for before, step in pairs if isinstance(step.input, OrdersClosed)]


def _broken_turns(campaign: Campaign) -> Iterator[str]:
    run, last = _turns_run(campaign), campaign.steps.last()
    if run != list(range(len(run))):
        yield f"its turns ran in the order {run}"
    if (campaign.turn, campaign.phase) != (last.turn, last.phase):
        yield f"it is at turn {campaign.turn}, {campaign.phase}, and its log is not"
    # A turn's reports carry the digest of the last step that reached that turn.
    wanted = dict(campaign.steps.values_list("turn", "digest"))
    for faction in campaign.factions.all():
        if dict(Report.objects.filter(faction=faction).values_list("turn", "digest")) != wanted:
            yield f"the reports of {faction.tag} do not match its log"


def _lost_orders(player: Player) -> Iterator[str]:
    for game, tag, moment, mark in player.accepted:
        if game == player.slug:
            saved = OrderSet.objects.filter(
                faction__campaign__slug=game, faction__tag=tag, turn=moment
            )
        else:
            saved = tactical.OrderSet.objects.filter(
                side__battle__slug=game, side__tag=tag, step=moment
            )
        if not saved.filter(text__contains=mark).exists():
            yield f"accepted orders of {tag} for {game}, at {moment}, are lost"


def _lost_mail(campaign: Campaign, player: Player, sink: Sink) -> Iterator[str]:
    mails = [mail for mail in sink.mails if mail["To"] == player.address]
    # The report of the turn on which a campaign ends may give way to the result.
    titles = [f"turn {turn} report for {player.tag} [" for turn in player.turns - {campaign.turn}]
    for title in titles + ["the result"] * (campaign.phase == "ended"):
        letters = {mail["Message-ID"] for mail in mails if title in mail["Subject"]}
        if len(letters) != 1:
            yield f"{player.tag} had {len(letters)} letters of {title.strip(' [')}"
    for sent in player.mails:
        receipts = {mail["Message-ID"] for mail in mails if mail["In-Reply-To"] == sent}
        if len(receipts) != 1:
            yield f"{player.tag} had {len(receipts)} receipts for one mail"


def _digests(campaign: Campaign) -> list[object]:
    """Of each step of the campaign, and of each step of its battles."""
    fought = tactical.Step.objects.filter(battle__campaign_battle__campaign=campaign)
    steps = fought.order_by("battle__campaign_battle__key", "number")
    return [
        *campaign.steps.values_list("digest", flat=True),
        *steps.values_list("digest", flat=True),
    ]
