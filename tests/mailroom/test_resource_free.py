"""A campaign with no RP never speaks of them (C32)."""

import re

from django.urls import reverse

from campaign import pictures
from campaign.models import Campaign
from campaign.moderation import rulings
from campaign.services import lobby, reports
from mailroom.letters.receipts import campaign_receipt
from rulebook.strategy.chart import Star
from rulebook.strategy.chartfile import chart_of
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import give, start
from tests.mailroom.post import last_to, words

MONEY = re.compile(r"\bRP\b|[Ii]ncome")


def test_c32_letters_maps_and_the_desk_speak_of_points(client, moderator, alice, bob):
    game = start(moderator, [alice, bob], mode="resource-free")
    give(alice, game)
    give(bob, game)
    report, view = words(last_to(alice)), reports.faction_view(alice, game.slug)
    assert "Your systems are worth 100 points." in report
    receipt = campaign_receipt(view, give(alice, game, "HOLD ALL", ready=False))
    texts = [report, str(receipt), pictures.star_map(view)]
    for person, page in ((moderator, "desk"), (moderator, "desk-map"), (alice, "diplomacy")):
        client.force_login(person)
        response = client.get(reverse(f"campaign:{page}", args=[game.slug]))
        assert response.status_code == 200
        texts.append(response.text)
    rulings.end_campaign(moderator, game.slug)
    texts.append(words(last_to(alice)))
    assert "final standings" in texts[-1].lower()
    assert [
        text[max(0, m.start() - 40) : m.end()] for text in texts if (m := MONEY.search(text))
    ] == []


def test_c32_the_map_editor_offers_no_rp_or_yard(client, moderator, alice):
    options = CampaignOptions(mode="resource-free")
    game = lobby.create_campaign(moderator, "Test", options, play=False)
    lobby.add_seat(moderator, game.slug, player=alice)
    stars = [Star("0202", "Sol", ("belt",)), Star("0211", "Deneb", ("belt",))]
    Campaign.objects.update(chart=chart_of(stars, ["0202", "0211"]))
    client.force_login(moderator)
    page = client.get(reverse("campaign:chart", args=[game.slug])).text
    assert "Home of AUR" in page
    assert not MONEY.search(page)
    assert 'name="yard"' not in page
