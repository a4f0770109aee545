"""What keeps one player's campaigns from holding up everyone else's."""

import pytest
from django.urls import reverse

from backbone.errors import Refused
from backbone.jobs import LaneTask
from campaign.moderation import rulings, timekeeping
from campaign.services import lobby, reports
from campaign.services.waiting import waiting_line
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fight, fresh, give, start

SMALL = {"systems_per_player": 4, "starting_rp": 300}


@pytest.fixture
def lanes_used(monkeypatch):
    """The names of those in which turns and battles are played."""
    used, call = set(), LaneTask.__call__

    def noting(task, *args):
        if ".advance" in task.name:
            used.add(task.lane.name)
        call(task, *args)

    monkeypatch.setattr(LaneTask, "__call__", noting)
    return used


@pytest.mark.parametrize(
    ("computers", "lanes"), [(10, {"turns", "battles"}), (11, {"heavy games"})]
)
def test_a_campaign_of_over_twelve_factions_is_played_apart_with_its_battles(
    computers, lanes, moderator, alice, bob, lanes_used
):
    game = start(moderator, [alice, bob], computers, battles="auto", **SMALL)
    fight(game, moderator)
    assert (fresh(game).phase, game.turn) == ("orders", 1)
    assert lanes_used == lanes


def test_a_founder_s_fourth_turn_in_ten_seconds_gives_way_to_other_people_s(
    moderator, alice, bob, lanes_used, later
):
    def lanes_of_a_turn(game):
        lanes_used.clear()
        give(alice, game)
        return "".join(lanes_used)

    later(seconds=0)
    hers = [start(moderator, [alice], computers=1, **SMALL) for _ in range(4)]
    assert list(map(lanes_of_a_turn, hers)) == ["turns"] * 3 + ["heavy games"]
    assert lanes_of_a_turn(start(bob, [alice], computers=1, **SMALL)) == "turns"
    later(seconds=10)
    assert lanes_of_a_turn(hers[3]) == "turns"


def test_computers_alone_play_a_turn_every_ten_seconds_for_each_faction(
    moderator, client_for, lanes_used, later
):
    later(seconds=0)
    game = start(moderator, [], computers=3, **SMALL)
    assert reports.campaign_status(moderator, game.slug).paced
    assert waiting_line(game, moderator).startswith("Only computers play, so turn 0 runs on")
    page = client_for(moderator).get(game.get_absolute_url(), follow=True).text
    assert "Only computers play" in page
    later(seconds=29)
    assert fresh(game).turn == 0
    later(seconds=1)
    assert (fresh(game).turn, lanes_used) == (1, {"heavy games"})
    timekeeping.run_now(moderator, game.slug, 1)
    assert fresh(game).turn == 2


@pytest.fixture
def three_at_most(monkeypatch):
    monkeypatch.setattr(lobby, "MAX_CAMPAIGNS", 3)


def test_a_player_may_have_only_so_many_campaigns_that_have_not_ended(
    moderator, alice, bob, three_at_most
):
    def found():
        return lobby.create_campaign(moderator, "More", CampaignOptions(**SMALL), play=False)

    running, waiting, given_away = start(moderator, [alice, bob], **SMALL), found(), found()
    given_away.moderated = False
    given_away.save()
    for _ in range(2):
        lobby.add_seat(moderator, given_away.slug, computer="cadet")
    assert lobby.start_campaign(moderator, given_away.slug).moderator is None
    with pytest.raises(Refused, match="You have 3 campaigns of your own"):
        found()
    lobby.create_campaign(alice, "Hers", CampaignOptions())
    lobby.delete_lobby(moderator, waiting.slug)
    found()
    rulings.end_campaign(moderator, running.slug)
    found()


def test_the_limit_is_named_by_the_api_and_beside_the_form(
    alice, api_for, client_for, three_at_most
):
    answers = [api_for(alice).post("/api/v1/campaigns/", {"name": "More"}) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [201, 201, 201, 400]
    assert "which is the limit" in answers[-1].text
    page = client_for(alice).post(reverse("campaign:create"), {"name": "One too many"}).text
    assert "which is the limit" in page
    assert "One too many" in page
