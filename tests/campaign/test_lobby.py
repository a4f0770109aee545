import pytest

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from campaign.models import Campaign
from campaign.moderation import timekeeping
from campaign.services import lobby, reports
from players.deletion import delete_account
from players.seats import claim_seat
from rulebook.errors import BadInput
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import headlines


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


def test_no_two_factions_share_a_name(slug, alice):
    lobby.change_faction(alice, slug, "AUR", Founder("AUR", "Boreal Union", "aldermark"))
    rival = lobby.add_seat(alice, slug, computer="admiral")
    assert rival.name != "Boreal Union"
    with pytest.raises(Refused, match='Another faction is called "Boreal Union"'):
        lobby.change_faction(alice, slug, "BOR", Founder("BOR", " boreal  UNION", "aldermark"))
    Campaign.objects.get().factions.update(name="Twins")  # as 0.1.0 allowed
    with pytest.raises(Refused, match='Two factions are called "Twins"'):
        lobby.start_campaign(alice, slug)


def test_the_lobby_hears_who_joins_and_who_is_removed(slug, alice, bob):
    claim_seat(lobby.add_seat(alice, slug).seat.token, bob)
    assert headlines(alice) == ["bob has joined the lobby."]
    lobby.remove_seat(alice, slug, "BOR")
    assert headlines(bob) == ["The moderator has taken your seat away."]


@pytest.mark.parametrize("how", ["page", "api", "account"])
def test_a_deleted_lobby_takes_its_invitations_and_tells_its_players(
    how, slug, alice, bob, stranger, client_for, api_for
):
    lobby.add_seat(alice, slug, player=bob)
    token = lobby.add_seat(alice, slug).seat.token
    assert api_for(bob).delete(f"/api/v1/campaigns/{slug}/").status_code == 403
    if how == "page":
        client_for(alice).post(f"/campaigns/{slug}/delete/")
    elif how == "api":
        assert api_for(alice).delete(f"/api/v1/campaigns/{slug}/").status_code == 204
    else:
        delete_account(alice)
    assert not Campaign.objects.exists()
    assert headlines(bob) == ["The campaign has been deleted."]
    with pytest.raises(NotFound):
        claim_seat(token, stranger)


def test_a_campaign_that_has_started_cannot_be_deleted(game, moderator):
    with pytest.raises(Conflict, match="ended but not deleted"):
        lobby.delete_lobby(moderator, game.slug)


def test_the_lobby_shows_weekly_deadlines_in_place_of_the_hours(slug, alice, client_for):
    timekeeping.set_schedule(alice, slug, "Mon 18:00", "Europe/London")
    page = client_for(alice).get(f"/campaigns/{slug}/").text
    assert "Mon 18:00 (Europe/London)" in page
    assert "Hours for orders" not in page
