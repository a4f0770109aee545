from campaign.services import designs
from campaign.services.orders import saved_orders
from campaign.services.reports import faction_view
from mailroom.inbound.receiving import receive
from shipyard import library
from tests.campaign.table import start
from tests.mailroom.post import compose, last_to, words
from tests.shipyard.files import CRUISER, CRUISER_POINTS


def attach(player, body, *files):
    letter = last_to(player, "report")
    reply = compose(letter.to[0], letter.reply_to[0], letter.subject, body, letter.body)
    for number, text in enumerate(files):
        data = text.encode("utf-16")
        reply.add_attachment(data, "application", "octet-stream", filename=f"ship{number}.TOML")
    receive(reply.as_bytes())
    return last_to(player)


def test_one_mail_declares_designs_and_builds_and_its_receipt_has_a_picture(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player")
    assert "Attach design files" in words(last_to(alice))
    build = f"BUILD 1 Outrider AT {faction_view(alice, game.slug).faction.home}"
    doctrine = "DOCTRINE HULL WEAK DEFENCE ARMOUR WEAPONS BEAMS"
    receipt = attach(alice, f"{build}\n{doctrine}", CRUISER.replace("hull = 15", "hull = 10"))
    assert f"Outrider: light cruiser, {CRUISER_POINTS - 10} points" in words(receipt)
    assert any(part.get_content_type() == "image/png" for part in receipt.message().walk())
    saved = saved_orders(alice, game.slug)
    assert (saved.text.strip(), saved.problems) == (build, [])


def test_the_receipt_lists_every_problem_and_nothing_is_taken(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player")
    receipt = words(attach(alice, "Here you go", CRUISER, 'name = "Dud"\nmas = 9'))
    assert 'ship1.TOML: Dud: unknown key "mas"' in receipt
    assert "hull is missing" in receipt
    assert "own" not in {entry.source for entry in designs.dossier(alice, game.slug).entries}


def test_designs_that_a_campaign_does_not_take_go_to_the_library(game, alice):
    assert "now in your library" in words(attach(alice, "", CRUISER))
    assert [each.design.name for each in library.blueprints(alice)] == ["Outrider"]


def test_a_doctrine_is_not_kept_when_its_designs_are_refused(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player")
    before = designs.dossier(alice, game.slug).doctrine
    mail = "DOCTRINE HULL WEAK DEFENCE ARMOUR WEAPONS BEAMS\nbuild a scout; ready"
    assert "nor was your doctrine" in words(attach(alice, mail, 'name = "Dud"'))
    assert designs.dossier(alice, game.slug).doctrine == before
    saved = saved_orders(alice, game.slug)
    assert saved.text.startswith('BUILD 1 "Vedette"')
    assert not saved.ready


def test_designs_are_not_kept_when_their_doctrine_is_refused(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player")
    receipt = attach(alice, "DOCTRINE HULL AVERAGE DEFENCE BOTH WEAPONS BAEMS", CRUISER)
    assert 'Did you mean "beams"' in words(receipt)
    assert "Outrider" not in faction_view(alice, game.slug).faction.catalogue


def test_one_mail_renames_a_design_and_builds_it_by_its_new_name(moderator, alice, bob):
    game = start(moderator, [alice, bob], designs="player")
    attach(alice, "", CRUISER)
    build = f"BUILD 1 Ranger AT {faction_view(alice, game.slug).faction.home}"
    receipt = attach(alice, f"Design rename Outrider to Ranger\n{build}")
    assert "Outrider is now called Ranger" in words(receipt)
    assert saved_orders(alice, game.slug).forecast.spent == CRUISER_POINTS
