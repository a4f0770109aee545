from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.services import designs, lobby, orders, reports, seats
from players.notices import notices_of
from rulebook.orders.immediate import DeclareDoctrine
from rulebook.strategy.founding import Founder
from rulebook.strategy.keys import turn_dice
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import step
from tests.campaign.table import fresh, give, start, url
from tests.shipyard.files import CRUISER, CRUISER_POINTS, send, upload
from tests.support.snapshots import snapshotted

DOCTRINE = "DOCTRINE HULL AVERAGE DEFENCE BOTH WEAPONS BEAMS, NEEDLES"
STRONG_HULLS = DeclareDoctrine("super", "neither", ("NEEDLES",))


def can_build(player, campaign):
    return "Outrider" in reports.faction_view(player, campaign.slug).faction.catalogue


def sources(api, campaign, name="Outrider"):
    known = api.get(url(campaign, "designs/")).json()["designs"]
    return [(each["faction"], each["source"]) for each in known if each["design"]["name"] == name]


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    return start(moderator, [alice, bob], computers=1, designs="player", starting_rp=400)


def test_c22_a_design_is_logged_built_and_kept_from_everyone_else(
    game, alice, bob, moderator, api_for
):
    before = api_for(bob).get(url(game, "turns/0/report/")).json()
    revision = fresh(game).revision
    assert send(api_for(alice), url(game, "designs/"), CRUISER).status_code == 201
    assert fresh(game).revision > revision
    founding, logged = game.steps.all()
    assert step(founding.state, logged.input, turn_dice(game.key, 0))[0] == logged.state
    assert api_for(bob).get(url(game, "turns/0/report/")).json() == before
    assert sources(api_for(bob), game) == sources(api_for(moderator), game) == []

    home = reports.faction_view(alice, game.slug).faction.home
    give(alice, game, f"BUILD 1 Outrider AT {home}")
    give(bob, game)
    [built] = [e for e in reports.turn_report(alice, game.slug).events if hasattr(e, "cost")]
    assert (built.design, built.cost) == ("Outrider", CRUISER_POINTS)
    assert "frozen" in api_for(alice).delete(url(game, "designs/?name=Outrider")).json()["message"]


@pytest.mark.parametrize("door", ["order", "form"])
def test_a_doctrine_that_breaks_the_saved_orders_takes_ready_back(game, alice, door):
    assert give(alice, game, "build a lancer").ready
    if door == "order":
        [problem] = give(alice, game, str(STRONG_HULLS), ready=None).problems
        told = problem.message
    else:
        told = " ".join(designs.declare_doctrine(alice, game.slug, STRONG_HULLS.doctrine()))
        assert "you are no longer ready" in told
    assert "Lancer" in told
    assert not orders.saved_orders(alice, game.slug).ready


def test_c24_the_doctrine_order_acts_when_sent_and_not_when_checked(game, alice):
    assert orders.check_orders(alice, game.slug, 0, DOCTRINE).problems == []
    assert not designs.dossier(alice, game.slug).doctrine.screens
    notes = give(alice, game, DOCTRINE, ready=False).notes
    assert "now: average hulls; screens and armour; beams and needles." in notes[0]
    assert designs.dossier(alice, game.slug).doctrine.screens
    [problem] = give(alice, game, DOCTRINE.replace("NEEDLES", "NEDLES")).problems
    assert 'Did you mean "needles"' in problem.message


def test_d22_a_files_faults_and_its_sound_ships_breaches_come_together(game, alice, client_for):
    files = [upload(CRUISER.replace("hull = 15", "hull = 11")), upload("mass = 4", "dud.toml")]
    page = client_for(alice).post(
        f"{game.get_absolute_url()}designs/", {"action": "submit", "files": files}
    )
    problems = " ".join(page.context["problems"])
    assert "dud.toml: the design: name is missing" in problems
    assert "it has 11: add 2 (C24)" in problems
    assert game.steps.count() == 1


def test_c22_the_moderator_approves_a_design_and_nobody_else_can(
    moderator, alice, bob, api_for, client_for
):
    game = start(moderator, [alice, bob], designs="player", design_approval=True)
    send(api_for(alice), url(game, "designs/"), CRUISER)
    assert not can_build(alice, game)
    assert sources(api_for(moderator), game) == [("AUR", "waiting")]
    verdict = {"faction": "AUR", "name": "Outrider", "action": "approve"}
    page = f"{game.get_absolute_url()}designs/"
    assert "Approve" in client_for(moderator).get(page).text
    assert client_for(alice).post(page, verdict).status_code == 403
    assert (
        client_for(bob).get(f"{page}sheet/?faction=AUR&name=Outrider&waiting=1").status_code == 404
    )
    client_for(moderator).post(page, verdict)
    assert can_build(alice, game)


def test_c22_a_moderator_who_plays_is_shown_no_rivals_design(moderator, alice, api_for):
    game = start(moderator, [alice, moderator], designs="player", design_approval=True)
    send(api_for(alice), url(game, "designs/"), CRUISER)
    assert can_build(alice, game)
    assert sources(api_for(moderator), game) == []
    assert not notices_of(moderator, game.slug).exists()


def test_c22_the_moderators_list_goes_to_players_but_not_the_computer(moderator, alice, api_for):
    game = start(moderator, [alice], computers=1)
    assert send(api_for(alice), url(game, "designs/"), CRUISER).status_code == 409
    assert send(api_for(alice), url(game, "designs/list/"), CRUISER).status_code == 403
    assert send(api_for(moderator), url(game, "designs/list/"), CRUISER).status_code == 201
    assert can_build(alice, game)
    assert "Outrider" not in game.steps.last().state.factions["BOR"].catalogue


def test_c17_the_moderator_supplies_a_mothership_and_the_players_are_told(
    moderator, alice, api_for
):
    game = start(moderator, [alice], computers=1, starting_mothership=True)
    ark = 'name = "Ark"\nrole = "mothership"\nmass = 100\nhull = 30\n'
    assert send(api_for(moderator), url(game, "designs/list/"), ark).status_code == 201
    [fleet] = reports.faction_view(alice, game.slug).fleets
    assert fleet.ships[0].design == "Ark"
    assert "has made Ark, of 180 points" in str(notices_of(alice, game.slug).last().record)
    give(alice, game)
    assert fresh(game).turn == 1


def test_strangers_and_lobbies_have_no_designs(game, moderator, stranger, api_for, client_for):
    assert api_for(stranger).get(url(game, "designs/")).status_code == 404
    assert send(api_for(stranger), url(game, "designs/"), CRUISER).status_code == 404
    for page in ("designs/", "designs/new/", "designs/sheet/", "sheets.pdf"):
        assert client_for(stranger).get(game.get_absolute_url() + page).status_code == 404
    early = lobby.create_campaign(moderator, "Early", CampaignOptions(designs="player"))
    assert send(api_for(moderator), url(early, "designs/"), CRUISER).status_code == 409


def test_a_fleet_prints_on_the_paper_of_the_browsers_country(game, alice, bob, client_for):
    give(alice, game)
    give(bob, game)
    address = f"{game.get_absolute_url()}sheets.pdf?fleet=First Fleet"
    pack = client_for(alice).get(address, headers={"Accept-Language": "en-US,en"})
    assert b"/MediaBox [0 0 612 792]" in pack.content
    assert client_for(alice).get(f"{address}&paper=a3").status_code == 400


def test_c22_a_player_on_leave_is_shown_no_rivals_waiting_design(
    moderator, alice, bob, stranger, api_for, client_for
):
    game = start(moderator, [alice, bob], designs="player", design_approval=True)
    send(api_for(alice), url(game, "designs/"), CRUISER)
    seats.take_leave(bob, game.slug, timezone.now() + timedelta(days=3), stranger.username)
    assert api_for(bob).get(url(game, "designs/")).json()["designs"] == []
    sheet = f"{game.get_absolute_url()}designs/sheet/?faction=AUR&name=Outrider&waiting=1"
    assert client_for(bob).get(sheet).status_code == 404


def test_c23_each_faction_has_only_so_many_changes_a_turn(game, alice, bob, api_for, monkeypatch):
    monkeypatch.setattr(designs, "MAX_CHANGES_PER_TURN", 2)
    send(api_for(alice), url(game, "designs/"), CRUISER)
    give(alice, game, DOCTRINE, ready=False)
    refusal = "this turn's limit of 2 changes"
    assert refusal in send(api_for(alice), url(game, "designs/"), CRUISER).json()["message"]
    assert refusal in give(alice, game, DOCTRINE, ready=False).problems[0].message
    assert game.steps.count() == 3
    assert give(bob, game, DOCTRINE, ready=False).problems == []
    give(alice, game)
    give(bob, game)
    assert designs.withdraw(alice, game.slug, "Outrider")


def test_a35_an_alien_faction_is_told_its_inborn_doctrine(moderator, alice, client_for):
    slug = lobby.create_campaign(
        moderator, "Test", CampaignOptions(designs="player"), play=False
    ).slug
    lobby.add_seat(moderator, slug, player=alice)
    lobby.add_seat(moderator, slug, computer="admiral")
    lobby.change_faction(alice, slug, "AUR", Founder("AUR", "Host", "redhost"))
    lobby.start_campaign(moderator, slug)
    page = client_for(alice).get(f"/campaigns/{slug}/designs/").text
    assert "at least 25 % of the mass; no armour; thrust 3 or more" in page
