from campaign.services import lobby, orders, reports
from rulebook.strategy.options import CampaignOptions
from tests.support.forms import form_in


def page(client, game):
    return client.get(f"/campaigns/{game.slug}/diplomacy/").content.decode()


def press(client, game, **form):
    url = f"/campaigns/{game.slug}/diplomacy/command/"
    return client.post(url, form, follow=True).content.decode()


def test_a_message_reaches_its_reader_as_text(game, alice, bob, stranger, client_for):
    url = f"/campaigns/{game.slug}/diplomacy/"
    client_for(alice).post(url, {"to": "BOR", "text": "<b>Peace?</b>"})
    assert "&lt;b&gt;Peace?&lt;/b&gt;" in page(client_for(bob), game)
    assert client_for(stranger).get(url).status_code == 404


def test_a_truce_is_offered_accepted_and_broken_by_buttons(game, alice, bob, client_for):
    press(client_for(alice), game, do="truce", tag="BOR")
    assert "Offers a truce" in page(client_for(bob), game)
    assert "You have a truce with AUR." in press(client_for(bob), game, do="truce", tag="AUR")
    assert "Truce ends after this turn" in press(client_for(bob), game, do="break", tag="AUR")
    assert "name the campaign exactly" in press(client_for(bob), game, do="resign", name="Tost")


def test_a_declined_offer_is_gone_for_both_and_may_be_made_again(game, alice, bob, client_for):
    press(client_for(alice), game, do="truce", tag="BOR")
    answer = press(client_for(bob), game, do="break", tag="AUR")
    assert "You declined a truce with AUR." in answer
    assert "Offers a truce" not in answer
    assert "You offered BOR a truce." in press(client_for(alice), game, do="truce", tag="BOR")


def test_the_moderator_sets_teams_and_allies_give_rp(alice, client_for):
    campaign, client = lobby.create_campaign(alice, "Teams", CampaignOptions()), client_for(alice)
    for _ in range(2):
        lobby.add_seat(alice, campaign.slug, computer="admiral")
    form = form_in(client.get(campaign.get_absolute_url()), f"/campaigns/{campaign.slug}/teams/")
    first, _, third = (name for name in form.values if name.startswith("team-"))
    client.post(form.action, form.filled({first: "Entente", third: "entente"}))
    lobby.start_campaign(alice, campaign.slug)
    assert reports.faction_view(alice, campaign.slug).allies == ["CAS"]
    assert "would cost 9999 RP" in press(client, campaign, do="give", tag="CAS", rp="9999")
    press(client, campaign, do="give", tag="CAS", rp="200")
    assert orders.saved_orders(alice, campaign.slug).text == "GIVE 200 TO CAS"


def test_a_stale_take_it_back_does_not_break_the_truce(game, alice, bob, client_for):
    client, url = client_for(alice), f"/campaigns/{game.slug}/diplomacy/"
    press(client, game, do="truce", tag="BOR")
    form = form_in(client.get(url), f"{url}command/", tag="BOR")
    press(client_for(bob), game, do="truce", tag="AUR")
    answer = client.post(form.action, form.filled({"do": "break"}), follow=True)
    assert "Your standing with BOR has changed" in answer.text
    assert reports.faction_view(alice, game.slug).faction.truces_ending == ()
