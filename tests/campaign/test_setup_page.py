"""The set-up page, for a new campaign and in a lobby."""

import re
from itertools import chain

import msgspec
import pytest
from msgspec.structs import asdict, replace

from campaign.models import Campaign
from campaign.option_groups import GROUPS, UNGROUPED, grouped
from campaign.presets import PRESETS
from campaign.services import lobby
from campaign.services.setups import Setup
from campaign.services.starting_points import delete_preset, save_preset, saved_by
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh
from tests.support.forms import form_in

NEW = "/campaigns/new/"
QUICK = PRESETS["quick"].options
CLUB = Setup(CampaignOptions(max_turns=9), "Tuesdays", "No ramming", "Tue 19:00", "Europe/London")


@pytest.fixture
def send(client_for, alice):
    """Sends the form of a page, or of an address, with what is typed and pressed."""
    client = client_for(alice)

    def sending(page, **typed):
        form = form_in(client.get(page) if isinstance(page, str) else page)
        return client.post(form.action, form.filled(typed))

    return sending


def names_in(options, prefix=""):
    for name, value in options.items():
        nested = isinstance(value, dict)
        yield from names_in(value, f"{prefix}{name}.") if nested else [prefix + name]


def open_folds(page):
    return re.findall(r"<details[^>]* open>\s*<summary>([^<]*)", page.text)


def test_each_page_has_every_option_once_and_all_but_a_few_are_folded(client_for, alice):
    lobby_page = lobby.create_campaign(alice, "Rim", CampaignOptions()).get_absolute_url()
    wanted = sorted(names_in(msgspec.to_builtins(CampaignOptions())))
    for address in (NEW, f"{lobby_page}options/"):
        page = client_for(alice).get(address)
        fields = re.findall(r'<(?:input|select) [^>]*?name="([^"]+)"', page.text)
        assert sorted(name for name in fields if name in wanted) == wanted
        unfolded = page.text.partition('class="folds"')[0]
        asked = {name for name in wanted if f'name="{name}"' in unfolded}
        assert asked == {"max_turns", "order_time", "battles", "battles_hold"}
        assert open_folds(page) == []


def test_the_groups_name_each_option_once():
    named = chain(*map(str.split, GROUPS.values()))
    assert sorted(named) == sorted(CampaignOptions.__struct_fields__)


def test_an_option_that_no_group_names_is_still_shown():
    class Later(CampaignOptions, frozen=True):
        tribute: int = 0

    assert [option.name for option in grouped(Later)[UNGROUPED]] == ["tribute"]


def test_switching_preset_keeps_what_was_typed_and_takes_the_rest(send):
    typed = {"name": "Rim", "house_rules": "One\r\nTwo", "jump_range": "5", "play": []}
    page = send(NEW, **typed, switch="resource-free")
    page = send(page, switch="quick")
    assert "Your own changes are kept: House rules, Jump range." in page.text
    assert not Campaign.objects.exists()
    send(page)
    made = Campaign.objects.get()
    assert Setup.of(made) == Setup(replace(QUICK, jump_range=5), house_rules="One\nTwo")
    assert (made.name, made.factions.count()) == ("Rim", 0)


def test_switching_needs_no_name_and_keeps_even_what_is_wrong(send):
    page = send(NEW, description="x" * 1001, late="never", switch="quick")
    assert "errorlist" not in page.text
    assert form_in(page).values["description"] == ["x" * 1001]


@pytest.mark.parametrize(
    ("typed", "folds", "says"),
    [
        ({"caps.size_500.ships": "99"}, ["Ships and designs", "Caps of a 500 fleet"], "to 24"),
        ({"house_rules": "x" * 4001}, ["Description and house rules"], "4,000 characters, and"),
        ({"schedule": "Someday"}, ["Time"], "not a day and a time"),
        ({"save_preset": "", "preset_name": ""}, ["Save as a preset"], "is required"),
    ],
)
def test_an_error_opens_just_its_folds_and_loses_nothing(client_for, alice, typed, folds, says):
    page = client_for(alice).post(NEW, {"name": "Rim"} | typed)
    assert open_folds(page) == folds
    assert says in page.text
    assert all(form_in(page).offers(name, value) for name, value in typed.items())
    assert not Campaign.objects.exists()


def test_a_preset_is_saved_alone_or_with_its_campaign(send, alice):
    page = send(NEW, max_turns="9", house_rules="No ramming", preset_name="Club", save_preset="")
    [preset] = saved_by(alice)
    assert preset.setup == Setup(CLUB.options, house_rules="No ramming")
    assert form_in(page).values["preset"] == [preset.id]
    assert not Campaign.objects.exists()
    send(page, name="Rim", description="Tuesdays", preset_name="club")
    [preset] = saved_by(alice)
    assert preset.setup.description == "Tuesdays"
    assert Setup.of(Campaign.objects.get()) == preset.setup


def test_a_page_whose_preset_has_been_deleted_still_makes_what_it_shows(send, alice):
    preset, _ = save_preset(alice, "Club", CLUB)
    page = send(NEW, switch=preset.id)
    delete_preset(alice, preset.id)
    send(page, name="Rim")
    assert Setup.of(Campaign.objects.get()) == CLUB


def test_a_campaign_is_started_from_another(send, alice):
    old = lobby.create_campaign(alice, "Rim", **asdict(CLUB))
    send(send(NEW, name="Rim II", switch=f"campaign:{old.slug}"))
    assert Setup.of(Campaign.objects.get(name="Rim II")) == CLUB


def test_a_lobby_takes_a_presets_options_and_keeps_its_own_texts(send, alice):
    campaign = lobby.create_campaign(alice, "Rim", **asdict(CLUB))
    page = send(f"{campaign.get_absolute_url()}options/", switch="quick")
    assert Setup.of(fresh(campaign)) == CLUB
    send(page)
    assert Setup.of(fresh(campaign)) == replace(CLUB, options=QUICK)


def test_switching_preset_in_a_stale_tab_undoes_nobodys_change(send, alice):
    campaign = lobby.create_campaign(alice, "Rim", CampaignOptions())
    address = f"{campaign.get_absolute_url()}options/"
    old_tab = send(address, switch="quick")
    send(address, house_rules="No mines")
    refusal = send(old_tab, switch="tabletop")
    assert "House rules has changed" in refusal.text
    send(refusal)
    assert Setup.of(fresh(campaign)) == Setup(QUICK, house_rules="No mines")
