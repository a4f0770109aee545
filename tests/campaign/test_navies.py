"""Offering, bringing and approving navies in a lobby."""

import re
from html import unescape

import pytest
from msgspec.structs import replace

from backbone.errors import Conflict, Forbidden, Refused
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.models import CampaignNavy
from campaign.moderation.rollback import roll_back
from campaign.services import designs, lobby, lobby_navies, navies, reports
from campaign.services.access import factions_of
from campaign.services.log import log_for
from players import notices
from players.deletion import delete_account
from players.seats import claim_seat
from rulebook.errors import BadInput
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from shipyard.files import File
from shipyard.navies import keep_navy
from tests.campaign.table import fresh, give, headlines, url
from tests.proof.test_archive import remove
from tests.shipyard.files import CRUISER, send
from tests.support.navies import MARCHES, builder_fleet, builder_ship, marches

OFFERED, BROUGHT = "outer-marches", "own-outer-marches"
SMALL = {"systems_per_player": 4, "starting_rp": 900}


@pytest.fixture
def gather(moderator, alice, bob):
    """Alice plays AUR and Bob BOR, and the computer has CAS."""

    def gathered(**options):
        game = lobby.create_campaign(
            moderator, "Test", CampaignOptions(**SMALL, **options), play=False
        )
        for player in (alice, bob):
            lobby.add_seat(moderator, game.slug, player=player)
        lobby.add_seat(moderator, game.slug, computer="admiral")
        return game

    return gathered


def choose(user, game, tag, navy):
    lobby.change_faction(user, game.slug, tag, Founder(tag, f"Faction {tag}", navy))


def navy_of(game, tag="AUR"):
    return game.factions.get(tag=tag).navy


def set_options(moderator, game, **options):
    lobby.change_campaign(moderator, game.slug, "Test", CampaignOptions(**SMALL, **options))


def test_an_offered_navy_is_taken_by_a_player_and_a_computer_and_both_build_it(
    gather, moderator, alice, bob
):
    game = gather()
    assert lobby_navies.offer(moderator, game.slug, marches()) == OFFERED
    assert headlines(alice)[0] == "The moderator offers the navy Outer Marches."
    choose(alice, game, "AUR", "outer MARCHES")
    choose(moderator, game, "CAS", OFFERED)
    lobby.start_campaign(moderator, game.slug)
    give(alice, game, "build two outriders")
    give(bob, game)
    factions = fresh(game).steps.last().state.factions
    assert factions["AUR"].office.built == ["Outrider"]
    assert {"Outrider", "Warden"} & set(factions["CAS"].office.built)
    assert [(s.navy_name, s.navy_source) for s in reports.status_of(game, bob).seats] == [
        ("Outer Marches", "offered"),
        ("Windward Compact", "stock"),
        ("Outer Marches", "offered"),
    ]


def test_the_campaign_keeps_its_own_copy(gather, moderator, alice):
    game, saved = gather(own_navies="yes"), keep_navy(alice, marches())
    choose(alice, game, "AUR", navies.library_key(saved.pk))
    saved.delete()
    choose(alice, game, "AUR", BROUGHT)
    lobby.start_campaign(moderator, game.slug)
    assert "Outrider" in reports.faction_view(alice, game.slug).faction.catalogue


def test_a_navy_that_is_mended_in_the_library_is_brought_again_by_its_name(gather, alice):
    game, saved = gather(own_navies="yes"), keep_navy(alice, replace(marches(), name="Marches"))
    choose(alice, game, "AUR", "Marches")
    saved.navy = replace(saved.navy, designs=saved.navy.designs[:1])
    saved.save()
    choose(alice, game, "AUR", "MARCHES")
    assert len(CampaignNavy.objects.get().navy.designs) == 1


def test_players_bring_none_unless_the_option_allows(gather, alice):
    game = gather()
    keep_navy(alice, marches())
    for navy in ("Outer Marches", marches()):
        with pytest.raises(Refused, match="Players do not bring their own navies"):
            choose(alice, game, "AUR", navy)


def test_nobody_takes_a_navy_that_is_anothers(gather, alice, bob):
    game, saved = gather(own_navies="yes"), keep_navy(alice, marches())
    choose(alice, game, "AUR", "Outer Marches")
    for typed in (BROUGHT, "Outer Marches", navies.library_key(saved.pk)):
        with pytest.raises(Refused, match="There is no navy"):
            choose(bob, game, "BOR", typed)
    with pytest.raises(Forbidden):
        lobby_navies.bring(bob, game.slug, "AUR", marches())


def test_a_navy_that_breaks_the_limits_in_force_changes_nothing(gather, alice):
    game = gather(own_navies="yes", navy_limits=True)
    with pytest.raises(BadInput, match="class FF may have one design"):
        choose(alice, game, "AUR", marches())
    assert navy_of(game) == "aldermark"
    assert not CampaignNavy.objects.exists()


@pytest.mark.parametrize("own_navies", ["yes", "approved"])
def test_a_brought_navys_designs_are_shown_only_to_its_player_and_who_approves_it(
    own_navies, gather, moderator, alice, bob, client_for, api_for
):
    game = gather(own_navies=own_navies)
    choose(alice, game, "AUR", marches())
    pages = [
        f"/campaigns/{game.slug}/{p}" for p in ("", "status/", f"navies/{BROUGHT}/", "seats/AUR/")
    ]
    routes = [url(game, route) for route in ("", "navies/", f"navies/{BROUGHT}/")]
    for user, knows in ((alice, True), (bob, False), (moderator, own_navies == "approved")):
        said = "".join(client_for(user).get(page).text for page in pages)
        said += "".join(api_for(user).get(route).text for route in routes)
        assert "Outer Marches" in said
        for secret in ("Outrider", "Lively", "Fast frigates"):
            assert (secret in said) == knows, (user, secret)
    assert navies.known_navy(factions_of(game)[0], navies.roll_of(game)).designs == ()


def test_the_campaign_waits_for_approval_of_the_very_navy_that_was_seen(gather, moderator, alice):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    assert headlines(moderator)[0] == "alice has brought a navy that awaits your approval."
    with pytest.raises(Refused, match="yet to approve what AUR brought"):
        lobby.start_campaign(moderator, game.slug)
    seen = lobby_navies.listing(moderator, game.slug, BROUGHT).version
    lobby_navies.approve(moderator, game.slug, BROUGHT, seen)
    assert headlines(alice)[0] == "The moderator has approved your navy, Outer Marches."
    assert not any("awaits" in headline for headline in headlines(moderator))

    choose(alice, game, "AUR", replace(marches(), designs=marches().designs[:1]))
    with pytest.raises(Conflict, match="has changed since you saw it"):
        lobby_navies.approve(moderator, game.slug, BROUGHT, seen)
    with pytest.raises(Refused, match="yet to approve"):
        lobby.start_campaign(moderator, game.slug)
    lobby_navies.approve(moderator, game.slug, BROUGHT)
    lobby.start_campaign(moderator, game.slug)
    assert not CampaignNavy.objects.exists()


@pytest.mark.parametrize("leave", ["choose", "remove", "delete"])
def test_a_waiting_navy_goes_with_its_flag_when_its_player_gives_it_up(
    leave, gather, moderator, alice
):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    {
        "choose": lambda: choose(alice, game, "AUR", "windward"),
        "remove": lambda: lobby.remove_seat(alice, game.slug, "AUR"),
        "delete": lambda: delete_account(alice),
    }[leave]()
    assert not CampaignNavy.objects.exists()
    assert not any("awaits" in headline for headline in headlines(moderator))
    lobby.start_campaign(moderator, game.slug)


def test_a_seat_whose_navy_is_sent_back_or_withdrawn_has_a_stock_one_and_is_told(
    gather, moderator, alice, bob
):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    choose(bob, game, "BOR", lobby_navies.offer(moderator, game.slug, marches()))
    lobby_navies.remove(moderator, game.slug, BROUGHT, "Too fast")
    lobby_navies.remove(moderator, game.slug, OFFERED)
    assert headlines(alice)[0] == "The moderator has sent back your navy, Outer Marches."
    assert headlines(bob)[0] == "The moderator has withdrawn the navy Outer Marches."
    assert [f.navy_title for f in factions_of(game)][:2] == ["Aldermark Navy"] * 2


def test_a_moderator_who_plays_approves_nothing_until_they_leave_their_seat(
    gather, moderator, alice
):
    game = gather(own_navies="approved")
    seat = lobby.add_seat(moderator, game.slug, player=moderator)
    choose(alice, game, "AUR", marches())
    listing = lobby_navies.listing(moderator, game.slug, BROUGHT)
    assert (listing.status, listing.navy) == ("ready", None)
    lobby.remove_seat(moderator, game.slug, seat.tag)
    listing = lobby_navies.listing(moderator, game.slug, BROUGHT)
    assert (listing.status, listing.navy.name) == ("waiting", "Outer Marches")


def test_a_moderator_who_has_been_shown_a_navy_cannot_play_against_it(gather, moderator, alice):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    lobby.add_seat(moderator, game.slug, player=moderator)
    with pytest.raises(Refused, match="You have been shown the navy of AUR"):
        lobby.start_campaign(moderator, game.slug)
    lobby_navies.remove(moderator, game.slug, BROUGHT)
    choose(alice, game, "AUR", marches())
    lobby.start_campaign(moderator, game.slug)


@pytest.mark.parametrize("options", [{"own_navies": "yes", "navy_limits": True}, {}])
def test_a_navy_that_the_options_come_to_bar_holds_the_start_and_is_not_lost(
    options, gather, moderator, alice
):
    game = gather(own_navies="yes")
    choose(alice, game, "AUR", marches())
    set_options(moderator, game, **options)
    assert (
        headlines(alice)[0] == "Your navy, Outer Marches, no longer suits the campaign's options."
    )
    with pytest.raises(Refused, match="The options bar the navy that is taken by AUR") as refusal:
        lobby.start_campaign(moderator, game.slug)
    assert "Outrider" not in refusal.value.message
    set_options(moderator, game, own_navies="yes")
    assert not any("no longer" in headline for headline in headlines(alice))
    lobby.start_campaign(moderator, game.slug)
    assert navy_of(game) == BROUGHT


def test_a_navy_is_offered_once_and_a_campaign_offers_twelve(gather, moderator):
    game = gather()
    for _ in range(2):
        lobby_navies.offer(moderator, game.slug, marches())
    with pytest.raises(Refused, match="Another navy called Outer Marches is on offer"):
        lobby_navies.offer(moderator, game.slug, replace(marches(), motto="Other"))
    names = ["Aldermark", "龍", "驤", *(f"Navy {number}" for number in range(8))]
    keys = [lobby_navies.offer(moderator, game.slug, replace(marches(), name=n)) for n in names]
    assert keys[:3] == ["aldermark-2", "navy", "navy-2"]
    with pytest.raises(Refused, match="may offer 12 navies"):
        lobby_navies.offer(moderator, game.slug, replace(marches(), name="One more"))


def test_by_api_a_file_is_brought_whole_or_without_the_ships_that_are_named(gather, alice, api_for):
    game = gather(own_navies="yes")
    fleet = builder_fleet(builder_ship("Picket"), builder_ship("Lance", weapon="graser"))
    refused = send(api_for(alice), url(game, "seats/AUR/navy/"), fleet, "put")
    assert refused.status_code == 400
    assert "Lance: weapons 1 (graser)" in refused.text
    assert navy_of(game) == "aldermark"
    taken = send(api_for(alice), url(game, "seats/AUR/navy/?without=Lance"), fleet, "put").json()
    assert [ship["name"] for ship in taken["navy"]["ships"]] == ["Picket"]
    assert taken["lent"] == ["Vedette", "Sutler", "Barbican", "Great Armoury"]
    assert (taken["brought_by"], taken["status"]) == ("AUR", "ready")


def test_a_navy_that_the_moderator_gives_a_computer_is_offered_to_all(
    gather, moderator, bob, api_for
):
    game = gather()
    send(api_for(moderator), url(game, "seats/CAS/navy/"), MARCHES, "put")
    [listed] = api_for(bob).get(url(game, "navies/")).json()
    assert (listed["brought_by"], listed["taken_by"]) == (None, ["CAS"])
    assert listed["navy"]["ships"][0]["name"] == "Outrider"


def test_a_campaign_with_navies_is_verified_and_moves_to_another_server(
    gather, moderator, alice, bob
):
    game = gather(own_navies="yes")
    choose(alice, game, "AUR", marches())
    choose(bob, game, "BOR", lobby_navies.offer(moderator, game.slug, marches()))
    lobby.start_campaign(moderator, game.slug)
    for player in (alice, bob):
        give(player, game)
    export, view = export_campaign(game), reports.faction_view(alice, game.slug)
    verify(read_export(export))
    remove(game)
    moved = import_campaign(export, moderator)
    assert moved.steps.last().state.designs_of("AUR")["Outrider"] == view.designs["Outrider"]
    known = [navies.known_navy(each, navies.roll_of(moved)) for each in factions_of(moved)[:2]]
    assert [len(navy.designs) for navy in known] == [0, 2]


def test_a_moderators_list_can_go_to_one_faction_even_a_computers(
    gather, moderator, alice, api_for
):
    game = gather()
    lobby.start_campaign(moderator, game.slug)
    given = send(api_for(moderator), url(game, "designs/list/?faction=cas"), CRUISER).json()
    assert given["notes"][0] == "You have given CAS Outrider."
    factions = game.steps.last().state.factions
    assert [tag for tag, each in factions.items() if "Outrider" in each.catalogue] == ["CAS"]
    assert [(e.faction, e.design.name) for e in designs.dossier(moderator, game.slug).entries] == [
        ("CAS", "Outrider")
    ]
    assert "Outrider" not in api_for(alice).get(url(game, "designs/")).text
    assert [line.text for line in log_for(alice, game.slug)] == ["added designs for CAS alone"]


def test_a_moderator_who_plays_gives_no_list_to_one_faction(gather, moderator):
    game = gather()
    seat = lobby.add_seat(moderator, game.slug, player=moderator)
    lobby.start_campaign(moderator, game.slug)
    with pytest.raises(Forbidden, match="only for everyone"):
        designs.issue_files(moderator, game.slug, [File("", CRUISER.encode())], seat.tag)


def test_a_library_navy_can_be_chosen_again_from_a_page_that_was_drawn_before_it_was_copied(
    gather, moderator, alice
):
    game = gather(own_navies="yes")
    second = lobby.add_seat(moderator, game.slug, computer="admiral").tag
    hers, his = (navies.library_key(keep_navy(user, marches()).pk) for user in (alice, moderator))
    for _ in range(2):
        choose(alice, game, "AUR", hers)
    for tag in ("CAS", second):
        choose(moderator, game, tag, his)
    assert [navy_of(game, tag) for tag in ("AUR", "CAS", second)] == [BROUGHT, OFFERED, OFFERED]


def test_an_offered_navy_that_the_options_come_to_bar_is_told_of_and_taken_by_no_more(
    gather, moderator, alice, bob
):
    game = gather()
    choose(alice, game, "AUR", lobby_navies.offer(moderator, game.slug, marches()))
    set_options(moderator, game, navy_limits=True)
    assert "Outer Marches, no longer suits" in headlines(alice)[0]
    assert not any("no longer" in headline for headline in headlines(bob))
    with pytest.raises(BadInput, match="class FF may have one design"):
        choose(bob, game, "BOR", OFFERED)
    set_options(moderator, game)
    assert not any("no longer" in headline for headline in headlines(alice))


def test_a_moderator_who_takes_a_seat_by_its_link_is_asked_for_no_approval(
    gather, moderator, alice
):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    claim_seat(lobby.add_seat(moderator, game.slug).seat.token, moderator)
    assert not any("awaits" in headline for headline in headlines(moderator))


def test_a_player_is_told_when_a_navy_that_was_brought_in_secret_is_shown(gather, moderator, alice):
    game = gather(own_navies="yes")
    choose(alice, game, "AUR", marches())
    set_options(moderator, game, own_navies="approved")
    assert headlines(alice) == ["Your navy, Outer Marches, is now shown to the moderator."]
    lobby.add_seat(moderator, game.slug, player=moderator)
    lobby_navies.remove(moderator, game.slug, BROUGHT)
    sent_back = notices.told(notices.notices_of(alice, unseen=True)[0]).notice
    assert "The moderator has seen its designs, and now has a seat." in sent_back.lines


def test_a_form_that_names_no_action_sends_no_navy_back(gather, moderator, alice, client_for):
    game = gather(own_navies="approved")
    choose(alice, game, "AUR", marches())
    answer = client_for(moderator).post(f"/campaigns/{game.slug}/navies/{BROUGHT}/")
    assert answer.status_code == 400
    assert navy_of(game) == BROUGHT


def test_a_lobby_that_is_kept_current_takes_another_choice_once_a_navy_is_sent_back(
    gather, moderator, alice, client_for
):
    game, client = gather(own_navies="approved"), client_for(alice)
    choose(alice, game, "AUR", marches())
    lobby_navies.remove(moderator, game.slug, BROUGHT)
    update = client.get(f"/campaigns/{game.slug}/status/").text
    [facts] = re.findall(r'<form id="faction".*?name="drawn_from" value="(.*?)"', update, re.DOTALL)
    chosen = {"name": "Ours", "tag": "AUR", "navy": "windward", "drawn_from": unescape(facts)}
    client.post(f"/campaigns/{game.slug}/seats/AUR/", chosen)
    assert navy_of(game) == "windward"


def test_a_brought_navy_outlasts_a_rollback(gather, moderator, alice, bob):
    game = gather(own_navies="yes")
    choose(alice, game, "AUR", marches())
    lobby.start_campaign(moderator, game.slug)
    give(alice, game, "build two outriders")
    give(bob, game)
    roll_back(moderator, game.slug, 0)
    give(alice, game, "build a warden")
    give(bob, game)
    assert fresh(game).steps.last().state.factions["AUR"].office.built == ["Warden"]
    verify(read_export(export_campaign(game)))


def test_a_moderator_adds_a_navy_of_their_library_as_a_list(gather, moderator, client_for):
    game, saved = gather(), keep_navy(moderator, marches())
    lobby.start_campaign(moderator, game.slug)
    sent = {"action": "issue", "to": "BOR", "navy": saved.pk}
    client_for(moderator).post(f"/campaigns/{game.slug}/designs/", sent)
    assert list(game.steps.last().state.factions["BOR"].office.issued) == ["Outrider", "Warden"]


def test_the_lobby_says_when_a_brought_navy_has_changed_in_the_library(gather, alice, client_for):
    game, saved = gather(own_navies="yes"), keep_navy(alice, marches())
    choose(alice, game, "AUR", "Outer Marches")
    warning, page = "has changed in your library", game.get_absolute_url()
    assert warning not in client_for(alice).get(page).text
    saved.navy = replace(saved.navy, designs=saved.navy.designs[:1])
    saved.save()
    assert warning in client_for(alice).get(page).text


def test_the_lobby_says_that_a_moderator_who_plays_approves_nothing(gather, moderator, client_for):
    game = gather(own_navies="approved")
    lobby.add_seat(moderator, game.slug, player=moderator)
    assert "Nobody approves them" in client_for(moderator).get(game.get_absolute_url()).text
