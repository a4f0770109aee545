"""Exporting a campaign offers to pause it, so that it does not play on in two places."""

import io

import pytest
from django.core.management import CommandError, call_command

from campaign.models import Campaign
from campaign.services.log import log_for
from rulebook.proof.export import read_export
from tests.campaign.table import fresh, give, start
from tests.support.snapshots import snapshotted


@pytest.fixture
@snapshotted
def campaign(moderator, alice, bob):
    return start(moderator, [alice, bob])


@pytest.mark.parametrize("route", ["/api/v1/campaigns/{}/export/", "/campaigns/{}/desk/move/"])
def test_a_moderator_pauses_and_exports_in_one_step(campaign, moderator, alice, client_for, route):
    for _ in range(2):
        answer = client_for(moderator).post(route.format(campaign.slug))
        assert read_export(answer.content).name == campaign.name
    assert fresh(campaign).paused == Campaign.Pause.MODERATOR
    assert sum("to move it" in line.text for line in log_for(alice, campaign.slug)) == 1


def test_orders_do_not_wake_an_idle_campaign_that_has_been_moved(campaign, alice, tmp_path):
    Campaign.objects.update(paused=Campaign.Pause.IDLE)
    call_command("export", campaign.slug, tmp_path / "war.json", "--pause")
    give(alice, campaign)
    assert fresh(campaign).paused == Campaign.Pause.MODERATOR


@pytest.mark.parametrize(
    ("at_terminal", "typed", "said", "pauses"),
    [
        (True, "y\n", "is paused", True),
        (True, "\n", "Pause it?", False),
        (False, "y\n", "--pause", False),
    ],
)
def test_the_command_asks_at_a_terminal_and_otherwise_names_its_flag(
    campaign, tmp_path, monkeypatch, capsys, at_terminal, typed, said, pauses
):
    keyboard = io.StringIO(typed)
    keyboard.isatty = lambda: at_terminal
    monkeypatch.setattr("sys.stdin", keyboard)
    call_command("export", campaign.slug, tmp_path / "war.json")
    assert said in capsys.readouterr().err
    assert bool(fresh(campaign).paused) == pauses


def test_a_mistyped_folder_pauses_nothing(campaign, tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("export", campaign.slug, tmp_path / "nowhere/war.json", "--pause")
    assert not fresh(campaign).paused
