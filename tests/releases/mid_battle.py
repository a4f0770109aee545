"""Filling a server, and leaving it with as much as possible half done.

No worker runs, so a task is done only where this does it.
"""

import json
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from django.conf import settings
from django.core import mail
from django.db import transaction
from django.test import override_settings
from django.utils import timezone

from advice.models import OddsRequest
from backbone import outages
from campaign.models import Campaign
from campaign.moderation import rulings, seats, timekeeping
from campaign.services import designs, lobby, reports, turns
from campaign.services.messages import send_message
from computer.battle import computer_orders
from mailroom import bouncing, invitations, preferences, reminders, sending, writing
from mailroom.inbound import handling
from mailroom.models import Letter
from players.accounts import create_player
from players.tokens import make_token
from rulebook.battle.tabletop.results import TableResult
from rulebook.orders.tabletop import ShipResult
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission, Grant
from shipyard.files import File
from tactical.models import Battle
from tactical.services import exports, play, results, skirmishes, status
from tactical.services.access import side_for, view_for
from tests.advice.test_odds import work_out_the_odds
from tests.campaign.table import fresh, give, start
from tests.mailroom.post import reply_to
from tests.shipyard.files import CRUISER
from tests.support.cast import PASSWORD
from tests.tactical.arena import say

NAMES = ("moderator", "alice", "bob", "carol", "dave", "erin")
SMALL = {"systems_per_player": 4, "starting_rp": 200}


def play_what_is_due():
    for campaign in Campaign.objects.all():
        turns.advance(campaign.pk)
    for battle in Battle.objects.all():
        play.advance(battle.pk)


def write(reader, kind):
    entry = reader.outbox.filter(kind=kind).latest("pk")
    with patch.object(writing, "_PAUSE", timedelta()):
        writing.write(entry.key)


def deliver(reader, kind):
    write(reader, kind)
    sending.send_due()
    return mail.outbox[-1]


def two_battles(moderator, *players):
    """The first two players fight one, and the other two the second."""
    options = {"designs": "player", "design_approval": True, "skip_small_battles": False}
    war = start(moderator, players, **options, **SMALL)
    state = war.steps.last().state
    empty = [hex for hex, system in state.systems.items() if not system.owner]
    for number, tag in enumerate(state.factions):
        name = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
        rulings.adjust(moderator, war.slug, Commission(tag, name, 2, empty[number // 2]))
    timekeeping.run_now(moderator, war.slug, 0)
    play_what_is_due()
    return war, *(Battle.objects.get(sides__seat__user=player) for player in players[::2])


def half_fight(battle, alice, bob):
    """Until a ship has been hit. Then Alice saves orders, and each has a letter to answer."""
    for player in (alice, bob):
        say(player, battle.slug, "FIGHT COMMAND")
    play_what_is_due()
    while all(ship.hull == ship.design.hull for ship in battle.steps.last().state.ships):
        for player in (alice, bob):
            advised = computer_orders(view_for(side_for(player, battle.slug)), "admiral", [])
            say(player, battle.slug, "\n".join(map(str, advised)))
        play_what_is_due()
    assert fresh(battle).phase == "fighting"
    to_alice, to_bob = deliver(alice, "battle"), deliver(bob, "battle")
    say(alice, battle.slug, "CEASE ALL", ready=False)
    Battle.objects.filter(pk=battle.pk).update(deadline=timezone.now() + timedelta(hours=5))
    return to_alice, to_bob


def dispute(battle, carol, dave):
    for player in (carol, dave):
        say(player, battle.slug, "FIGHT TABLETOP")
    play_what_is_due()
    winner, loser = battle.engagement.forces
    lost = tuple(ShipResult(ship.id, "destroyed") for ship in loser.ships)
    results.enter_result(carol, battle.slug, TableResult((winner.tag,), lost))
    results.dispute(dave, battle.slug, 1, "One of them jumped")


def fought_out(player):
    battle = skirmishes.start_skirmish(player, skirmishes.Skirmish(points=300, rival_race="kravak"))
    play_what_is_due()
    say(player, battle.slug, "FIGHT AUTO")
    play_what_is_due()
    return fresh(battle)


def more_kinds_of_mail(moderator, alice, bob, carol, dave, erin):
    peace = start(moderator, [carol, dave], **SMALL)
    preferences.set_level(carol, peace, "digest")
    send_message(dave, peace.slug, "ALL", "Grüße")
    write(carol, "message")
    Letter.objects.filter(state="held").update(written_at=timezone.now() - timedelta(days=2))
    reminders.post_digests()
    reply_to(deliver(dave, "report"), "HELP")
    handling.handle_waiting()
    state = peace.steps.last().state
    name = next(name for name, d in state.designs_of("BOR").items() if d.ship_class == "DD")
    rulings.adjust(moderator, peace.slug, Commission("BOR", name, 1, state.factions["BOR"].home))
    rulings.adjust(moderator, peace.slug, Grant("BOR", 10))
    reply_to(mail.outbox[-1], 'ODDS FOR ALL AGAINST "1 SC"')
    handling.handle_waiting()
    OddsRequest.objects.update(runs=1)
    assert work_out_the_odds()
    give(carol, peace)
    timekeeping.remind(moderator, peace.slug)
    start(moderator, [bob], computers=1, **SMALL)

    over = start(moderator, [alice, erin], **SMALL)
    turns._pause_for_fault(over.pk, fresh(over).revision)
    seats.seat_computer(moderator, over.slug, "BOR")
    rulings.end_campaign(moderator, over.slug)

    planned = lobby.create_campaign(moderator, "Planned", CampaignOptions(), play=False)
    invitations.invite(moderator, planned.slug, "guest@example.org")
    alice.addresses.create(address="alice@example.net")
    erin.addresses.create(address="erin@example.net", verified=True)
    bouncing.mark_bouncing(erin.email)
    reminders.post_reminders()


def mail_owed():
    """The outbox entries that this version would go on to send."""
    with transaction.atomic(), patch.object(writing, "_PAUSE", timedelta()):
        for key in writing.unwritten():
            writing.write(key)
        owed = Letter.objects.filter(state="queued").order_by("pk")
        found = list(owed.values("entry__key", "entry__kind", "address"))
        transaction.set_rollback(True)
    return [{name.removeprefix("entry__"): value for name, value in row.items()} for row in found]


def digests_of(battle):
    return [{"state": step.state, "digest": step.digest} for step in exports.steps_of(battle)]


@override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend")
def leave(note):
    """Writes to the file `note` what the server has given out."""
    people = [create_player(name, f"{name}@example.org", PASSWORD, verified=True) for name in NAMES]
    moderator, alice, bob, carol, dave, erin = people
    war, battle, tabletop = two_battles(moderator, alice, bob, carol, dave)
    to_alice, to_bob = half_fight(battle, alice, bob)
    dispute(tabletop, carol, dave)
    designs.submit_files(alice, war.slug, [File("outrider.toml", CRUISER.encode())])
    skirmish = fought_out(erin)
    more_kinds_of_mail(*people)
    write(dave, "tabletop")
    write(moderator, "fault")
    reply_to(to_bob, "CEASE ALL")
    outages.beat()
    given_out = {
        "left_at": timezone.now().isoformat(),
        "rules": battle.steps.last().rules,
        "secret_key": settings.SECRET_KEY,
        "tokens": {person.username: make_token(person, "kept") for person in people},
        "campaign": war.slug,
        "commitment": war.commitment,
        "report_digests": [reports.turn_report(alice, war.slug, turn).digest for turn in (0, 1)],
        "battle": battle.slug,
        "battle_commitment": battle.commitment,
        "battle_digests": digests_of(battle),
        "reply_address": to_alice.reply_to[0],
        "tabletop": tabletop.slug,
        "skirmish": skirmish.slug,
        "skirmish_digest": status.battle_status(erin, skirmish.slug).digest,
        "skirmish_checksum": json.loads(exports.export_battle(skirmish))["checksum"],
        "mail_owed": mail_owed(),
    }
    Path(note).write_text(json.dumps(given_out, indent=1) + "\n")
