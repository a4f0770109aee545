"""A form that edits something which has changed since it was drawn."""

import pytest

from campaign.services import lobby
from mailroom import preferences
from rulebook.strategy.options import CampaignOptions
from tests.support.forms import form_in


@pytest.fixture
def campaign(alice):
    return lobby.create_campaign(alice, "Rim", CampaignOptions())


def test_it_says_what_changed_keeps_what_was_typed_and_undoes_nothing(campaign, client_for, alice):
    client, page = client_for(alice), f"{campaign.get_absolute_url()}options/"
    old_tab, new_tab = form_in(client.get(page)), form_in(client.get(page))
    client.post(page, new_tab.filled({"max_turns": "12"}))

    refusal = client.post(page, old_tab.filled({"name": "Core"}))
    campaign.refresh_from_db()
    assert campaign.name == "Rim"
    assert f"has changed from “{CampaignOptions().max_turns}” to “12”" in refusal.text

    client.post(page, form_in(refusal).filled())
    campaign.refresh_from_db()
    assert campaign.name == "Core"
    assert campaign.options == CampaignOptions(max_turns=12)


def test_damaged_facts_are_refused(campaign, client_for, alice):
    client, page = client_for(alice), f"{campaign.get_absolute_url()}options/"
    answer = client.post(page, form_in(client.get(page)).filled({"drawn_from": "[1"}))
    assert answer.status_code == 400
    assert "Reload its page" in answer.text


def test_a_mail_level_that_was_left_alone_undoes_no_later_choice(campaign, client_for, alice):
    client = client_for(alice)
    form = form_in(client.get("/mail/settings/"), "/mail/notices/")
    preferences.set_level(alice, campaign, "none")
    client.post(form.action, form.filled({"other": "none"}))
    assert preferences.level_for(alice, None) == "none"
    assert preferences.level_for(alice, campaign) == "none"
