import pytest

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from campaign.services import lobby, reports
from players.seats import claim_seat
from rulebook.errors import BadInput
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions


@pytest.fixture
def slug(alice):
    return lobby.create_campaign(alice, "Звёздная война", CampaignOptions()).slug


def test_a_campaign_waits_for_its_invited_player(slug, alice, bob):
    invited = lobby.add_seat(alice, slug)
    with pytest.raises(Refused, match="seat of BOR"):
        lobby.start_campaign(alice, slug)
    claim_seat(invited.seat.token, bob)
    lobby.change_faction(bob, slug, "BOR", Founder("fse", "Les Étoiles", "aldermark"))
    lobby.start_campaign(alice, slug)
    faction = reports.faction_view(bob, slug).faction
    assert (faction.tag, faction.name, faction.treasury) == ("FSE", "Les Étoiles", 2500)
    with pytest.raises(Conflict, match="already started"):
        lobby.add_seat(alice, slug)


def test_one_faction_is_no_campaign(slug, alice):
    with pytest.raises(BadInput, match="2 to 32 factions"):
        lobby.start_campaign(alice, slug)


def test_the_thirty_third_seat_is_refused(slug, alice):
    for _ in range(31):
        lobby.add_seat(alice, slug, computer="admiral")
    with pytest.raises(Refused, match="at most 32"):
        lobby.add_seat(alice, slug)


def test_only_the_moderator_runs_the_lobby(slug, alice, bob, stranger):
    lobby.add_seat(alice, slug, player=bob)
    with pytest.raises(Forbidden):
        lobby.start_campaign(bob, slug)
    with pytest.raises(Forbidden):
        lobby.remove_seat(bob, slug, "AUR")
    with pytest.raises(Forbidden):
        lobby.change_faction(alice, slug, "BOR", Founder("BOB", "Bob's", "windward"))
    with pytest.raises(NotFound):
        lobby.add_seat(stranger, slug)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        (Founder("BOR", "Mine", "windward"), "Another faction has the tag"),
        (Founder("A1", "Mine", "windward"), "2 to 4 letters"),
        (Founder("AUR", "x" * 61, "windward"), "60 characters"),
        (Founder("AUR", "Mine", "swiss"), "no navy"),
    ],
)
def test_a_bad_choice_of_faction_names_its_cause(slug, alice, wanted, cause):
    lobby.add_seat(alice, slug, computer="admiral")
    with pytest.raises((Refused, BadInput), match=cause):
        lobby.change_faction(alice, slug, "AUR", wanted)
