"""Whatever waits for a player is shown where they will see it."""

from campaign.services import reports
from campaign.services.messages import send_message
from tests.campaign.table import give, start
from tests.tactical.arena import say


def text(client, url):
    return client.get(url).content.decode()


def test_a_message_is_flagged_on_the_map_and_at_home_until_it_is_read(game, alice, bob, client_for):
    client, url = client_for(bob), game.get_absolute_url()
    send_message(alice, game.slug, "BOR", "Peace?")
    send_message(alice, game.slug, "ALL", "War!")
    send_message(alice, game.slug, "MODERATOR", "Not for Bob")
    send_message(bob, game.slug, "ALL", "His own")
    for page in (url, f"{url}status/", "/"):
        assert "2 new messages" in text(client, page)
    client.get(f"{url}diplomacy/?with=AUR")
    assert "1 new message" in text(client, url)
    client.get(f"{url}diplomacy/")
    assert "new message" not in text(client, url)
    send_message(alice, game.slug, "BOR", "Well?")
    assert "1 new message" in text(client, url)


def test_a_truce_offer_is_flagged_to_its_receiver_alone(game, alice, bob, client_for):
    give(alice, game, "TRUCE WITH BOR", ready=False)
    assert "AUR offers a truce" in text(client_for(bob), game.get_absolute_url())
    assert "offers a truce" not in text(client_for(alice), game.get_absolute_url())


def test_a_battle_calls_for_its_player_and_keeps_the_colours_of_the_map(
    moderator, alice, bob, stranger, client_for
):
    campaign = start(moderator, [stranger, alice, bob], starting_rp=600)
    goal = reports.faction_view(bob, campaign.slug).faction.home
    while not campaign.battles.exists():
        under_way = reports.campaign_status(alice, campaign.slug).turn > 0
        give(stranger, campaign)
        give(alice, campaign, f"MOVE ALL TO {goal}" if under_way else "")
        give(bob, campaign)
    battle, client = campaign.battles.get().battle, client_for(alice)
    url = campaign.get_absolute_url()

    assert "waits for you" in text(client, url)
    assert "Your orders are wanted" in text(client, "/")
    assert battle.slug not in text(client_for(stranger), url)
    sides = client.get(battle.get_absolute_url()).context["sides"]
    assert {side.tag: livery.colour for side, livery in sides} == {
        "BOR": "faction-2",
        "CAS": "faction-3",
    }

    say(alice, battle.slug, "FIGHT COMMAND")
    assert "waits for you" not in text(client, url)
    assert "Your orders are wanted" not in text(client, "/")
