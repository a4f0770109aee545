"""Saved presets, and starting from an earlier campaign."""

import pytest
from msgspec.structs import asdict, replace

from backbone.errors import Refused
from campaign.models import Campaign, SavedPreset
from campaign.presets import PRESETS
from campaign.services import lobby, starting_points
from campaign.services.setups import Setup
from campaign.services.starting_points import save_preset, saved_by
from players.deletion import delete_account
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh

OPTIONS = CampaignOptions(mode="resource-free", max_turns=9, systems_per_player=4)
CLUB = Setup(OPTIONS, "Tuesdays", "No ramming", "Tue 19:00", "Europe/London")
SAVED = "/api/v1/saved-presets/"


def post(api, route, **body):
    return api.post(f"/api/v1/{route}/", body, "json")


def created(api, **body):
    return Setup.of(
        Campaign.objects.get(slug=post(api, "campaigns", name="A", **body).json()["slug"])
    )


def test_a_preset_is_saved_replaced_used_and_deleted_by_api(alice, api_for):
    api = api_for(alice)
    first = post(api, "saved-presets", name="Club", preset="quick", house_rules="Old").json()
    second = post(api, "saved-presets", name="CLUB", preset=first["id"], house_rules="New").json()
    assert second == first | {"name": "CLUB", "house_rules": "New"}
    assert api.get(SAVED).json() == [second]
    made = created(api, preset=first["id"], description="Ours")
    assert made == Setup(PRESETS["quick"].options, "Ours", "New")
    assert api.delete(f"{SAVED}{first['id']}/").status_code == 204
    assert api.get(SAVED).json() == []


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ({"preset": "nonesuch"}, "preset: You have no such preset"),
        ({"preset": "quick", "from_campaign": "x"}, "not both"),
        ({"schedule": "Someday"}, "not a day and a time"),
        ({"time_zone": "Mars"}, "not a time zone"),
        ({"name": " "}, "name has 1 to 60"),
    ],
)
def test_bad_input_is_refused_with_its_cause(alice, api_for, body, says):
    for route in ("campaigns", "saved-presets"):
        answer = post(api_for(alice), route, **{"name": "A"} | body)
        assert answer.status_code == 400
        assert says in answer.text


def test_nobody_else_can_start_from_a_preset_or_a_campaign(alice, stranger, api_for, client_for):
    preset, _ = save_preset(alice, "Club", CLUB)
    slug = lobby.create_campaign(alice, "Rim", **asdict(CLUB)).slug
    api, client = api_for(stranger), client_for(stranger)
    assert api.get(SAVED).json() == []
    for body in ({"preset": preset.id}, {"from_campaign": slug}):
        assert post(api, "campaigns", name="Mine", **body).status_code == 400
    for id in (preset.id, f"campaign:{slug}", "campaign:\0"):
        page = client.get("/campaigns/new/", {"preset": id}).text
        assert "is not one of yours" in page
        assert "No ramming" not in page


def test_at_the_limit_a_preset_can_be_replaced_but_not_added(alice):
    for number in range(starting_points.MAX_SAVED):
        save_preset(alice, f"Club {number}", Setup())
    with pytest.raises(Refused, match="20 saved presets"):
        save_preset(alice, "Another", Setup())
    save_preset(alice, "club 0", CLUB)
    assert saved_by(alice)[0].setup == CLUB


def test_a_player_starts_from_the_options_that_a_campaign_began_with(moderator, alice, api_for):
    old = lobby.create_campaign(moderator, "Rim", **asdict(CLUB))
    lobby.add_seat(moderator, old.slug, player=alice)
    assert created(api_for(alice), from_campaign=old.slug) == CLUB
    lobby.start_campaign(moderator, old.slug)
    assert fresh(old).options != OPTIONS
    assert created(api_for(alice), from_campaign=old.slug) == CLUB
    assert created(api_for(alice), from_campaign=old.slug, schedule="") == replace(
        CLUB, schedule=""
    )


def test_deleting_an_account_deletes_its_presets(alice):
    save_preset(alice, "Club", CLUB)
    delete_account(alice)
    assert not SavedPreset.objects.exists()


def test_upgrades_of_the_rules_reach_a_presets_options():
    assert SavedPreset._meta.get_field("options").document == "campaign options"
