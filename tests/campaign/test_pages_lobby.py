"""Founding a campaign and filling its seats, through the pages."""

import pytest
from django.utils.html import escape

from campaign.models import Campaign
from campaign.services import lobby
from players.seats import invitation_link
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh

HOSTILE = "</script><img src=x> \"Ünï\" '艦隊'"


@pytest.fixture
def gathering(alice, bob):
    """Alice moderates and plays AUR; Bob plays BOR."""
    campaign = lobby.create_campaign(alice, "Test", CampaignOptions())
    lobby.add_seat(alice, campaign.slug, player=bob)
    return campaign


def test_a_name_is_enough_to_create_a_campaign(client_for, alice):
    response = client_for(alice).post("/campaigns/new/", {"name": "Rim War", "play": "on"})
    campaign = Campaign.objects.get()
    assert response.url == campaign.get_absolute_url()
    assert (campaign.options.max_turns, campaign.factions.get().seat.user) == (40, alice)


def test_a_bad_option_is_shown_and_the_name_is_kept(client_for, alice):
    page = client_for(alice).post("/campaigns/new/", {"name": "Rim War", "jump_range": 0}).text
    assert 'value="Rim War"' in page
    assert '<details class="options" open>' in page
    assert not Campaign.objects.exists()


def test_only_the_moderator_sees_invitation_links(client_for, gathering, alice, bob):
    link = invitation_link(lobby.add_seat(alice, gathering.slug).seat)
    for route in ("", "status/"):
        assert link in client_for(alice).get(gathering.get_absolute_url() + route).text
        assert link not in client_for(bob).get(gathering.get_absolute_url() + route).text


def test_a_player_cannot_do_the_moderators_work(client_for, gathering, bob):
    faction = {"name": "Mine", "tag": "MIN", "navy": "windward"}
    for route in ("start/", "options/", "seats/", "seats/AUR/", "seats/AUR/remove/"):
        response = client_for(bob).post(gathering.get_absolute_url() + route, faction)
        assert response.status_code == 403, route


@pytest.mark.parametrize(("tag", "why"), [("AUR", "Another faction"), ("B2", "2 to 4 letters")])
def test_a_refused_tag_loses_nothing_typed(client_for, gathering, bob, tag, why):
    faction = {"name": "Free Traders", "tag": tag, "navy": "aldermark"}
    page = client_for(bob).post(gathering.get_absolute_url() + "seats/BOR/", faction).text
    assert why in page
    assert 'value="Free Traders"' in page
    assert 'value="aldermark" checked' in page


def test_the_moderator_changes_the_options(client_for, gathering, alice):
    client_for(alice).post(gathering.get_absolute_url() + "options/", {"name": "B", "max_turns": 9})
    assert (fresh(gathering).name, gathering.options.max_turns) == ("B", 9)


def test_leaving_goes_home_and_one_faction_cannot_start(client_for, gathering, alice, bob):
    page = gathering.get_absolute_url()
    assert client_for(bob).post(page + "seats/BOR/remove/").url == "/"
    assert "notice error" in client_for(alice).post(page + "start/", follow=True).text
    assert fresh(gathering).phase == "lobby"


def test_names_with_markup_stay_text_on_every_page(client_for, gathering, alice, bob):
    client, page = client_for(alice), gathering.get_absolute_url()
    client.post(page + "options/", {"name": HOSTILE})
    client.post(page + "seats/AUR/", {"name": HOSTILE, "tag": "aur", "navy": "windward"})
    routes = ["/", page, page + "status/"]
    shown = [client.get(route).text for route in (*routes, page + "options/", page + "seats/AUR/")]
    client.post(page + "start/")
    shown += [client_for(user).get(route).text for route in routes for user in (alice, bob)]
    assert fresh(gathering).phase == "orders"
    for text in shown:
        assert escape(HOSTILE) in text
        assert "<img src=x>" not in text
