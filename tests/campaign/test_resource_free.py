"""The resource-free mode, through the services, the letters and the computer."""

import pytest

from backbone.options_form import OptionsForm
from campaign.services import lobby, reports
from campaign.simulation import Simulation, computer_founders
from mailroom.letters import receipts
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh, give


@pytest.mark.parametrize("chosen", [{"mode": "resource-free"}, {"fleet_caps": True}])
def test_the_computer_expands_with_no_refused_order(chosen):
    options = CampaignOptions(max_turns=4, systems_per_player=5, **chosen)
    summary = Simulation(computer_founders(2, ["human"]), options, "caps").run()
    assert summary.refused_orders == 0
    assert all(row.systems > 1 for row in summary.standings)


def test_c31_the_options_form_edits_the_cap_table():
    form = OptionsForm(CampaignOptions(), {"mode": "resource-free", "caps.size_500.ships": "6"})
    assert form.is_valid()
    assert (form.value.caps.limits(500).ships, form.value.caps.limits(1000).ships) == (6, 7)
    assert not OptionsForm(CampaignOptions(), {"lost_chance": "2"}).is_valid()


@pytest.mark.django_db(transaction=True)
def test_c33_with_a_moderator_who_plays_the_player_picks(django_user_model):
    host = django_user_model.objects.create(username="host", email="host@example.org")
    campaign = lobby.create_campaign(host, "Test", CampaignOptions(mode="resource-free"))
    lobby.add_seat(host, campaign.slug, computer="admiral")
    lobby.start_campaign(host, campaign.slug)
    home = reports.faction_view(host, campaign.slug).faction.home
    give(host, campaign, f"BUILD Lancer AT {home}")
    view = reports.faction_view(host, fresh(campaign).slug)
    assert (view.turn, view.moderated, view.options.deep_space) == (1, False, False)
    assert [due.ships for due in view.faction.reinforcements] == [None]

    [need] = [
        each for each in reports.turn_report(host, campaign.slug).needs if each.kind == "ships"
    ]
    assert need.text.endswith("fleet (of your choice) to place.")
    assert give(host, campaign, "\n".join(need.orders), ready=False).problems == []
    answer = give(host, campaign, f"REINFORCE AT {home} WITH 2 Vedette", ready=False)
    assert [placing.picked for placing in answer.forecast.placings] == [{"Vedette": 2}]
    assert "2× Vedette will join First Fleet at " in str(receipts.campaign_receipt(view, answer))
