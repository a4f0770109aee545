"""C44 and C45: latecomers, and what an organiser who plays can put to the others."""

import pytest
from django.utils import timezone

from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.models import Campaign
from campaign.moderation import rollback, rulings
from campaign.services import lobby, log, reports
from campaign.services.proposals import proposals_for, vote
from players.accounts import create_player
from rulebook.dice import key_from_seed
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Removal
from tests.campaign.table import fresh, give, headlines, start, url
from tests.mailroom.post import last_to, press, reply_to, words
from tests.proof.test_archive import remove
from tests.support.snapshots import snapshotted

SMALL = {"starting_rp": 300, "systems_per_player": 4}


def play(game, *players):
    for player in players:
        give(player, game)


@pytest.fixture
@snapshotted
def game(alice, bob, moderator):
    """Turn 2. Alice organises and plays AUR. Bob, "moderator" and the computer play the rest."""
    game = lobby.create_campaign(alice, "Test", CampaignOptions(**SMALL))
    Campaign.objects.filter(pk=game.pk).update(secret=key_from_seed("tests").hex())
    for player in (bob, moderator):
        lobby.add_seat(alice, game.slug, player=player)
    lobby.add_seat(alice, game.slug, computer="admiral")
    lobby.start_campaign(alice, game.slug)
    for _ in range(2):
        play(game, alice, bob, moderator)
    return fresh(game)


@pytest.fixture
def carry(game, alice, bob, moderator):
    def carry(line):
        assert give(alice, game, line, None).problems == []
        for voter in (bob, moderator):
            number = game.proposals.last().number
            assert give(voter, game, f"VOTE YES ON PROPOSAL {number}", None).problems == []
        return game.proposals.last().outcome

    return carry


def test_it_happens_only_once_every_other_player_agrees(game, alice, bob, moderator, api_for):
    made = api_for(alice).post(url(game, "proposals/"), {"order": "propose_length", "turn": 9})
    assert (made.status_code, made.json()["number"]) == (201, 1)
    press(last_to(bob, "proposes"), "I agree")
    assert fresh(game).options.max_turns == 40
    [motion] = api_for(moderator).get(url(game, "proposals/")).json()
    assert (motion["agreed"], motion["awaits_you"]) == (["bob"], True)
    api_for(moderator).post(url(game, "proposals/1/vote/"), {"agree": True})
    assert fresh(game).options.max_turns == 9
    assert "made turn 9 the last" in words(last_to(bob))
    logged = " ".join(line.text for line in log.log_for(bob, game.slug))
    assert "proposed to make turn 9 the last" in logged
    assert "agreed and carried out" in logged


def test_an_open_proposal_and_its_votes_move_with_the_campaign(game, alice, bob):
    give(alice, game, "PROPOSE LAST TURN 9", None)
    give(bob, game, "VOTE YES ON PROPOSAL 1", None)
    file, before = export_campaign(game), proposals_for(bob, game.slug)
    remove(game)
    assert proposals_for(bob, import_campaign(file).slug) == before


def test_a_vote_by_mail_may_be_in_plain_words(game, alice, bob):
    give(alice, game, "PROPOSE LAST TURN 9", None)
    reply_to(last_to(bob, "proposes"), "I agree")
    assert "VOTE YES ON PROPOSAL 1" in words(last_to(bob))
    reply_to(last_to(bob), "Yes to proposal 1")
    assert proposals_for(bob, game.slug)[0].agreed == ["bob"]


def test_one_that_a_rollback_undoes_says_so(game, carry, bob):
    carry("PROPOSE LAST TURN 9")
    carry("PROPOSE ROLLBACK TO TURN 1")
    assert [each.outcome for each in proposals_for(bob, game.slug)] == ["carried", "undone"]
    assert fresh(game).options.max_turns == 40


def test_one_refusal_stops_it(game, alice, bob, moderator):
    give(alice, game, "PROPOSE HANDICAP 900 FOR AUR", None)
    give(bob, game, "VOTE NO ON PROPOSAL 1", None)
    assert "was turned down" in headlines(alice)[0]
    assert "no longer open" in give(moderator, game, "VOTE YES ON PROPOSAL 1").problems[0].message


def test_only_the_organiser_proposes_and_cannot_vote(game, alice, bob):
    assert "Only the organiser" in give(bob, game, "PROPOSE LAST TURN 9").problems[0].message
    give(alice, game, "PROPOSE LAST TURN 9", None)
    assert "no vote" in give(alice, game, "VOTE YES ON PROPOSAL 1").problems[0].message


def test_silence_agrees_to_nothing(game, alice, later):
    game.factions.exclude(tag="AUR").update(missed_turns=9)
    Campaign.objects.update(paused="moderator")
    give(alice, game, "PROPOSE HANDICAP 900 FOR AUR", None)
    assert game.proposals.get().outcome == ""
    later(days=14, minutes=1)
    assert game.proposals.get().outcome == "lapsed"


def test_a_rollback_that_the_last_ready_agrees_to_comes_before_the_turn(
    game, alice, bob, moderator
):
    give(alice, game, "PROPOSE ROLLBACK TO TURN 1")
    give(bob, game, "VOTE YES ON PROPOSAL 1")
    give(moderator, game, "VOTE YES ON PROPOSAL 1")
    assert (fresh(game).turn, game.reopenings) == (1, 1)
    assert not game.steps.model.with_undone.filter(turn=3).exists()


def test_a_turn_whose_worker_died_does_not_wait_for_a_count(game, alice, bob, later):
    give(alice, game, "PROPOSE LAST TURN 9", None)
    now = timezone.now()
    Campaign.objects.update(due_at=now, leased_until=now)
    vote(bob, game.slug, 1, True)
    later(minutes=1)
    assert fresh(game).turn == 3


def test_a_rollback_lapses_when_the_turn_runs(game, alice, bob, moderator, later):
    give(alice, game, "PROPOSE ROLLBACK TO TURN 1", None)
    play(game, alice, bob, moderator)
    give(bob, game, "VOTE YES ON PROPOSAL 1", None)
    assert game.proposals.get().outcome == "lapsed"


def test_a_latecomer_is_seated_in_free_space_and_every_page_copes(
    game, carry, alice, bob, moderator, stranger, client_for, api_for
):
    assert carry('PROPOSE NEWCOMER stranger AS "Late Comers" TAG LC NAVY windward') == "carried"
    assert "new home" in words(last_to(stranger, "turn 2 report for LC"))
    assert "Late Comers (LC) has joined the war" in " ".join(headlines(bob))
    pages = ["", "standings/", "gazette/", "systems/", "ships/", "diplomacy/", "log/", "designs/"]
    for _ in range(4):
        for reader in (stranger, alice):
            shown = {page: client_for(reader).get(game.get_absolute_url() + page) for page in pages}
            assert {page for page, answer in shown.items() if answer.status_code != 200} == set()
        play(game, alice, bob, moderator, stranger)
    assert "entered the war" in client_for(bob).get(game.get_absolute_url() + "gazette/5/").text
    assert api_for(stranger).get(url(game, "turns/1/report/")).status_code == 404
    assert api_for(stranger).get(url(game, "systems/?turn=1")).status_code == 200
    for player in (alice, bob, moderator, stranger):
        give(player, game, "VOTE END", False)
    assert client_for(stranger).get(game.get_absolute_url() + "review.html").status_code == 200
    assert verify(read_export(export_campaign(game))).finished


def test_a_computer_s_seat_is_handed_over_and_a_player_s_is_not(game, carry, alice, stranger):
    refused = give(alice, game, "PROPOSE NEWCOMER stranger FOR BOR").problems[0]
    assert "Only a computer's seat" in refused.message
    assert carry("PROPOSE NEWCOMER stranger FOR DRA") == "carried"
    assert reports.campaign_status(stranger, game.slug).you == "DRA"


def test_one_who_is_invited_by_mail_is_not_named_and_the_organiser_gets_no_link(
    game, carry, alice, bob, api_for, mailoutbox
):
    assert carry("PROPOSE NEWCOMER friend@example.net") == "carried"
    assert "friend@" not in api_for(bob).get(url(game, "proposals/")).text
    assert "friend@" not in api_for(bob).get(url(game, "log/")).text
    assert game.factions.last().seat.token not in api_for(alice).get(url(game, "desk/")).text
    reply_to(next(letter for letter in mailoutbox if letter.to == ["friend@example.net"]), "JOIN")
    assert game.factions.last().seat.user.username == "friend"


def test_one_that_can_no_longer_be_done_fails_and_says_why(
    game, carry, alice, bob, moderator, stranger
):
    create_player("other", "other@example.org", "hard a-starboard", verified=True)
    give(alice, game, "PROPOSE NEWCOMER other FOR DRA", None)
    carry("PROPOSE NEWCOMER stranger FOR DRA")
    for voter in (bob, moderator, stranger):
        give(voter, game, "VOTE YES ON PROPOSAL 1", None)
    assert game.proposals.first().outcome == "failed"
    assert "DRA has a player" in words(last_to(alice))


@pytest.fixture
@snapshotted
def refereed(moderator, alice, bob):
    """Turn 2, with a moderator who does not play. Bob (BOR) is out, and the computer plays CAS."""
    game = start(moderator, [alice, bob], computers=1, **SMALL)
    play(game, alice, bob)
    ships = [
        ship.id for fleet in reports.faction_view(bob, game.slug).fleets for ship in fleet.ships
    ]
    rulings.adjust(moderator, game.slug, Removal("BOR", tuple(ships)))
    play(game, alice, bob)
    return fresh(game)


@pytest.mark.parametrize(("line", "tag"), [("REJOIN", "BOR"), ("REJOIN AS CAS", "CAS")])
def test_a_player_who_is_out_comes_back_by_mail(refereed, moderator, alice, bob, line, tag):
    give(alice, refereed)
    reply_to(last_to(bob, "turn 2 report"), line)
    press(last_to(moderator, "proposes"), "I agree")
    known = reports.faction_view(bob, refereed.slug)
    assert (known.faction.tag, known.faction.out) == (tag, False)
    assert give(bob, refereed).ready


def test_nobody_else_can_find_out_by_it_who_is_out(game, alice, api_for):
    def refusal():
        body = {"order": "propose_newcomer", "who": "bob"}
        return api_for(alice).post(url(game, "proposals/"), body).json()

    playing = refusal()
    game.factions.filter(tag="BOR").update(out=True)
    assert refusal() == playing


def test_a_rollback_to_before_a_latecomer_came_seats_them_afresh(
    refereed, moderator, alice, stranger, api_for
):
    before = reports.faction_view(alice, refereed.slug).system_at.keys()
    body = {"action": "latecomer", "who": "stranger"}
    assert api_for(moderator).post(url(refereed, "desk/"), body).status_code == 204
    for hex in reports.faction_view(stranger, refereed.slug).system_at.keys() - before:
        api_for(alice).put(url(refereed, f"notes/{hex}/"), {"text": "New"})
    rollback.roll_back(moderator, refereed.slug, 1)
    assert api_for(alice).get(url(refereed, "notes/")).status_code == 200
    assert reports.faction_view(stranger, refereed.slug).turn == 1
    assert api_for(moderator).get(url(refereed, "desk/")).status_code == 200
    assert verify(read_export(export_campaign(refereed))).rollbacks == 1
