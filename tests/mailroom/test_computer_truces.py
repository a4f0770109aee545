"""People are told of the computer's offers and notices, through every door (C39)."""

import pytest

from campaign.archive.exporting import export_campaign
from campaign.moderation import rulings
from campaign.services import reports
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.rulings import Commission
from rulebook.strategy.view import view
from tests.campaign.table import fresh, give, start, url
from tests.mailroom.post import last_to, words


def commission(campaign, moderator, tag, ship_class, count, hex):
    designs = fresh(campaign).steps.last().state.designs_of(tag)
    catalogue = campaign.steps.last().state.factions[tag].catalogue
    name = next(name for name in catalogue if designs[name].ship_class == ship_class)
    rulings.adjust(moderator, campaign.slug, Commission(tag, name, count, hex))


@pytest.fixture
def two_fronts(moderator, alice):
    """Scouts of the computer's BOR watch a fleet of Alice's and a smaller one of CAS's."""
    campaign = start(moderator, [alice], computers=2, systems_per_player=4)
    known = view(campaign.steps.last().state, "BOR")
    for tag, count, hex in zip(
        ("AUR", "CAS"), (2, 1), known.neighbours[known.faction.home], strict=False
    ):
        commission(campaign, moderator, "BOR", "SC", 1, hex)
        commission(campaign, moderator, tag, "BB", count, hex)
    return campaign


def told(player, campaign, news, api_for, client_for):
    """Whether the report says so by API, on the site and by mail."""
    turn = fresh(campaign).turn
    return [
        news in api_for(player).get(url(campaign, f"turns/{turn}/report/")).text,
        news in client_for(player).get(campaign.get_absolute_url()).text,
        news in words(last_to(player, "report")),
    ]


def test_c39_the_computers_offer_comes_in_the_report(two_fronts, alice, api_for, client_for):
    give(alice, two_fronts)
    assert all(told(alice, two_fronts, "BOR offered you a truce.", api_for, client_for))
    accepted = give(alice, two_fronts, "TRUCE WITH BOR", ready=None)
    assert accepted.notes == ["You have a truce with BOR."]
    assert verify(read_export(export_campaign(two_fronts))).not_replayed == []


def test_c39_the_computer_gives_a_turns_notice(two_fronts, moderator, alice, api_for, client_for):
    accepted = give(alice, two_fronts, "TRUCE WITH BOR", ready=None)
    assert accepted.notes[-1] == "You have a truce with BOR."
    home = two_fronts.steps.last().state.factions["BOR"].home
    give(alice, two_fronts)
    commission(two_fronts, moderator, "AUR", "BB", 1, home)
    give(alice, two_fronts)
    news = "BOR broke the truce with you. It holds until this turn is over. It objects to your"
    assert all(told(alice, two_fronts, news, api_for, client_for))
    assert reports.faction_view(alice, two_fronts.slug).faction.truces_ending == ("BOR",)
