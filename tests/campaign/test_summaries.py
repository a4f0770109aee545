"""A campaign's description, house rules, pace and players, at each place that shows them."""

import pytest
from django.utils.html import escape

from backbone.errors import Conflict, Refused
from campaign.models import Campaign
from campaign.moderation import set_up
from campaign.pace import pace_in_words
from campaign.services import lobby, summaries
from mailroom import invitations
from players.models import User
from players.seats import claim_seat
from rulebook.strategy.chart import Yields
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import fresh, headlines, url
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.mailroom.post import html_of, last_to, reply_to, words

TEXTS = {
    "description": "A <b>grim</b> war.",
    "house_rules": "No ramming.\n\nJOIN <i>us</i> {{ x }}",
}
OPTIONS = CampaignOptions(max_turns=30, battles="auto", systems_per_player=4)
PACE = "30 turns, a week for each: about seven months."
CHANGE = "Who fights battles: the computer (instead of each side chooses)."


@pytest.fixture
def rim(moderator, alice):
    campaign = lobby.create_campaign(moderator, "Rim", OPTIONS, play=False, **TEXTS)
    lobby.add_seat(moderator, campaign.slug, player=alice)
    lobby.add_seat(moderator, campaign.slug, computer="admiral")
    return campaign


@pytest.mark.parametrize(
    ("turns", "hours", "schedule", "said"),
    [
        (30, 168, "", PACE),
        (12, 24, "", "12 turns, a day for each: about 12 days."),
        (1, 1, "", "1 turn, an hour for each: about an hour."),
        (10, 36, "", "10 turns, 36 hours for each: about two weeks."),
        (500, 336, "", "500 turns, two weeks for each: about 19 years."),
        (
            26,
            1,
            "Mon 18:00, Thu 18:00",
            "26 turns, due each week at Mon 18:00, Thu 18:00 (UTC): about three months.",
        ),
    ],
)
def test_the_pace_and_the_length_are_in_plain_words(turns, hours, schedule, said):
    options = CampaignOptions(max_turns=turns, order_time=hours, battles="auto")
    assert pace_in_words(options, schedule, "UTC") == said


def test_the_length_warns_of_battles_only_if_they_hold_everyone_up():
    assert "battles take" in pace_in_words(CampaignOptions(), "", "UTC")
    assert "battles take" not in pace_in_words(CampaignOptions(battles_hold="system"), "", "UTC")


def test_every_page_shows_the_summary_as_text(rim, moderator, alice, stranger, client_for, client):
    token = lobby.add_seat(moderator, rim.slug).seat.token
    set_up.set_terms(moderator, rim.slug, is_open=True, moderated=True)
    hers = client_for(alice)
    pages = [hers.get(rim.get_absolute_url() + route) for route in ("", "status/", "rules/")]
    pages += [client.get(f"/join/{token}/"), client_for(stranger).get("/")]
    playing = "Playing: alice and 1 computer, with 1 seat open. The moderator is moderator."
    for page in pages:
        for text in (*TEXTS.values(), PACE, CHANGE, playing):
            assert escape(text) in page.text, page.request["PATH_INFO"]


def test_the_api_gives_a_summary_until_another_takes_the_seat(
    rim, moderator, bob, stranger, api_for
):
    token = lobby.add_seat(moderator, rim.slug).seat.token
    set_up.set_terms(moderator, rim.slug, is_open=True, moderated=True)
    api, invitation = api_for(stranger), f"/api/v1/invitations/{token}/"
    summary = api.get(invitation).json()["summary"]
    assert summary.items() >= (TEXTS | {"pace": PACE}).items()
    assert api.get("/api/v1/open-campaigns/").json()[0]["summary"] == summary
    claim_seat(token, bob)
    assert api.get(invitation).json()["summary"] is None


def test_the_open_list_costs_no_more_queries_as_it_grows(
    rim, moderator, stranger, django_assert_num_queries
):
    lobby.create_campaign(moderator, "Core", OPTIONS)
    Campaign.objects.update(is_open=True)
    with django_assert_num_queries(4):
        for game in set_up.open_campaigns(stranger):
            summaries.summary_of(game, game.factions.all())


def test_a_guest_reads_it_all_by_mail_before_joining(rim, moderator, bob):
    seat = invitations.invite(moderator, rim.slug, "guest@example.net").seat
    guest = User.objects.get(email="guest@example.net")
    letter = last_to(guest)
    for text in (TEXTS["description"], "| No ramming.", PACE, CHANGE, "Playing: alice"):
        assert text in words(letter)
    assert escape(TEXTS["description"]) in html_of(letter)

    reply_to(letter, "RULES")
    assert "Jump range: 3" in words(last_to(guest))
    claim_seat(seat.token, bob)
    reply_to(letter, "RULES")
    assert "That seat has been taken" in words(last_to(guest))
    assert "ramming" not in words(last_to(guest))


def test_seated_players_are_sent_new_house_rules_and_no_other_edit(rim, moderator, alice, api_for):
    def patch(**body):
        return api_for(moderator).patch(url(rim, "set-up/"), body, "json").json()

    assert patch(description="Brief")["house_rules"] == TEXTS["house_rules"]
    patch(house_rules=TEXTS["house_rules"].replace("\n", " \r\n"))
    assert headlines(alice) == []
    patch(house_rules="No mines.")
    assert "has changed the house rules. No mines." in words(last_to(alice))
    patch(house_rules="")
    assert headlines(alice) == ["The moderator has withdrawn the house rules."]
    assert fresh(rim).description == "Brief"


@pytest.mark.parametrize(("field", "limit"), [("description", 1000), ("house_rules", 4000)])
def test_a_text_that_is_too_long_is_refused_with_its_limit(alice, field, limit):
    lobby.create_campaign(alice, "Fits", OPTIONS, **{field: "x" * limit})
    with pytest.raises(Refused, match=f"{limit:,} characters, and this text has {limit + 1:,}"):
        lobby.create_campaign(alice, "Long", OPTIONS, **{field: "x" * (limit + 1)})


def test_after_the_start_the_rules_are_fixed_and_can_be_read_at_every_door(
    rim, moderator, alice, client_for, api_for
):
    lobby.start_campaign(moderator, rim.slug)
    with pytest.raises(Conflict):
        lobby.change_texts(moderator, rim.slug, description="", house_rules="")
    page = client_for(alice).get(f"{rim.get_absolute_url()}rules/").text
    assert page.index("No ramming") < page.index(CHANGE) < page.index("Jump range")
    rules = api_for(alice).get(url(rim, "rules/")).json()
    assert rules["summary"].items() >= TEXTS.items()
    assert rules["options"]["lost_chance"] == 0
    report = last_to(alice)
    for asking in ("RULES", "What are the house rules?"):
        reply_to(report, asking)
        for text in ("No ramming.", PACE, CHANGE, "Jump range: 3"):
            assert text in words(last_to(alice))


def test_only_what_was_chosen_counts_as_a_change(moderator):
    def changes(**chosen):
        campaign = lobby.create_campaign(moderator, "Rim", CampaignOptions(**chosen), play=False)
        return summaries.rules_of(campaign).summary.changes

    assert changes() == []
    assert changes(battles_by_hand=2, scrap_pays=50) == [
        "Battles by hand: 2 (instead of no limit).",
        "Scrap pays: 50% (instead of 100%).",
    ]
    assert changes(mode="resource-free") == ["Mode: resource-free (instead of resource)."]
    assert changes(yields=Yields(belt=50)) == ["Yields, asteroid belt: 50 (instead of 30)."]
