"""The moderator's forms offer what there is to choose, and change only what was asked."""

import re

import pytest

from backbone.drawn_from import FIELD, written
from campaign.services import designs, orders, reports
from shipyard.files import File
from tests.campaign.table import fresh, give, start, url
from tests.shipyard.files import CRUISER


def home_of(alice, game):
    view = reports.faction_view(alice, game.slug)
    return view.system_at[view.faction.home]


def control(page, name):
    return re.search(rf'<select name="{name}".*?</select>', page.text, re.DOTALL)[0]


def test_the_browser_lets_a_system_be_sent_with_its_yard_as_it_is(game, moderator, client_for):
    desk = client_for(moderator).get(f"/campaigns/{game.slug}/desk/")
    assert "required" not in control(desk, "yard")


def test_the_api_leaves_what_it_is_not_told_of_a_system(game, moderator, alice, api_for):
    before, api = home_of(alice, game), api_for(moderator)
    change = {"action": "survey", "hex": before.hex}
    assert api.post(url(game, "desk/"), change | {"bodies": ["belt"]}).status_code == 204
    after = home_of(alice, game)
    assert after.bodies == ("belt",)
    assert after.yard
    assert after.owner == "AUR"
    api.post(url(game, "desk/"), change | {"owner": None})
    after = game.steps.last().state.systems[before.hex]
    assert after.bodies == ("belt",)
    assert after.owner is None


@pytest.mark.parametrize("plays", [False, True])
def test_add_ships_lists_the_designs_unless_the_moderator_plays(
    moderator, alice, bob, client_for, plays
):
    game = start(moderator, [alice, moderator if plays else bob], designs="player")
    designs.submit_files(alice, game.slug, [File("", CRUISER.encode())])
    desk = client_for(moderator).post(f"/campaigns/{game.slug}/desk/", {"do": "commission"})
    assert ("Outrider (CL, 165 points in all)" in control(desk, "design")) is not plays


def test_a_time_zone_is_picked_on_the_page_and_typed_loosely_by_api(
    game, moderator, client_for, api_for
):
    schedule = {"action": "schedule", "hours": "Mon 18:00", "time_zone": "america/new york"}
    api_for(moderator).post(url(game, "desk/"), schedule)
    assert fresh(game).time_zone == "America/New_York"
    desk = client_for(moderator).get(f"/campaigns/{game.slug}/desk/")
    assert '<option value="America/New_York" selected>' in control(desk, "time_zone")


def test_entered_orders_start_from_the_players_and_replace_none_unseen(
    game, moderator, alice, client_for
):
    client, here = client_for(moderator), f"/campaigns/{game.slug}/desk/orders/?faction=AUR"
    give(alice, game, "HOLD ALL", ready=False)
    page = client.get(here)
    assert "HOLD ALL" in page.context["form"]["text"].value()
    give(alice, game, "TACTICS ALL EVADE", ready=False)

    typed = {"faction": "AUR", "text": "HOLD ALL\nTACTICS ALL BALANCED"}
    stale = client.post(here, typed | {FIELD: written(page.context["facts"])})
    assert "What AUR has saved has changed" in stale.text
    assert "TACTICS ALL EVADE" in stale.text
    assert "TACTICS ALL BALANCED" in stale.text
    assert orders.saved_orders(alice, game.slug).text.strip() == "TACTICS ALL EVADE"

    desk = client.post(here, typed | {FIELD: written(stale.context["facts"])}, follow=True)
    assert "No longer among them: TACTICS ALL EVADE" in desk.text
    assert orders.saved_orders(alice, game.slug).text.strip() == typed["text"]
