"""Designs that wait for the moderator: verdicts, and what can happen to them meanwhile."""

import pytest

from campaign.moderation import rulings
from campaign.services import designs, orders, reports
from players.deletion import delete_account
from players.notices import notices_of, told
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.rulings import Commission
from tests.campaign.table import fresh, give, start, url
from tests.shipyard.files import CRUISER, send
from tests.support.snapshots import snapshotted

ALTERED = CRUISER.replace("armour = 6", "armour = 5")
TENDER = 'name = "Mule"\nrole = "merchant"\nmass = 20\nhull = 4\nthrust = 2'


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    """Alice's Outrider, a light cruiser like the stock Carabinier, awaits approval."""
    game = start(moderator, [alice, bob], designs="player", design_approval=True)
    designs.submit_files(alice, game.slug, [designs.File("", CRUISER.encode())])
    return game


def outrider(api, game):
    known = api.get(url(game, "designs/")).json()["designs"]
    [found] = [each for each in known if each["design"]["name"] == "Outrider"]
    return found


def flags(reader, game):
    found = (told(each).notice for each in notices_of(reader, game.slug, unseen=True))
    return [notice.headline for notice in found if notice.topic == "design"]


def test_the_moderator_is_flagged_until_the_design_is_answered(game, moderator, alice, bob):
    assert flags(moderator, game) == ["AUR has designs that await your approval."]
    designs.judge(moderator, game.slug, "AUR", "Outrider", True, "")
    assert flags(moderator, game) == []
    assert flags(alice, game)[0].startswith("The moderator has approved Outrider.")
    assert flags(bob, game) == []


def test_c22_a_refused_design_is_kept_with_the_reason_and_can_be_sent_again(
    game, moderator, alice, api_for, client_for
):
    designs.judge(moderator, game.slug, "AUR", "Outrider", False, "Too <b>cheap</b>")
    kept = outrider(api_for(alice), game)
    assert kept["source"] == "refused"
    assert kept["reason"] == "Too <b>cheap</b>"
    assert "Too &lt;b&gt;cheap" in client_for(alice).get(f"{game.get_absolute_url()}designs/").text
    assert designs.dossier(moderator, game.slug).entries == []
    send(api_for(alice), url(game, "designs/"), ALTERED)
    assert outrider(api_for(alice), game)["source"] == "waiting"


def test_a_verdict_on_a_design_that_has_changed_is_not_taken(
    game, moderator, alice, api_for, client_for
):
    verdict = {"faction": "AUR", "name": "Outrider", "reason": "A fine ship"}
    verdict["version"] = outrider(api_for(moderator), game)["version"]
    send(api_for(alice), url(game, "designs/"), ALTERED)

    approvals = url(game, "designs/approvals/")
    assert api_for(moderator).post(approvals, verdict | {"approved": True}).status_code == 409
    page = f"{game.get_absolute_url()}designs/"
    shown = client_for(moderator).post(page, verdict | {"action": "approve"}).text
    assert "AUR has changed Outrider since you saw it" in shown
    assert "A fine ship</textarea>" in shown
    now = outrider(api_for(moderator), game)
    assert now["source"] == "waiting"
    assert now["version"] in shown


def test_c22_waiting_designs_are_accepted_when_the_moderators_account_goes(game, moderator, alice):
    delete_account(moderator)
    assert "Outrider" in reports.faction_view(alice, game.slug).faction.catalogue


def test_c22_a_stock_ship_rules_a_design_out_with_warning_and_blocks_no_other(
    game, moderator, alice, bob, api_for
):
    [warning] = [w for w in give(alice, game, "build a Carabinier").warnings if "Outrider" in w]
    assert warning.startswith("Building Carabinier rules out your design Outrider")
    give(bob, game)
    kept = outrider(api_for(alice), game)
    assert kept["source"] == "ruled out"
    assert "class CL may have one design" in kept["reason"]
    [flag] = flags(alice, game)
    assert flag.startswith("Your design Outrider can no longer be approved")
    assert flags(moderator, game) == []
    assert send(api_for(alice), url(game, "designs/"), TENDER).status_code == 201


def test_a_design_that_the_saved_orders_would_rule_out_is_sent_with_a_warning(game, alice, api_for):
    give(alice, game, "build a Carabinier", ready=False)
    notes = send(api_for(alice), url(game, "designs/"), ALTERED).json()["notes"]
    assert any("Building Carabinier rules out" in note for note in notes)


def test_c22_neither_the_admiral_nor_the_stock_fleet_rules_a_design_out(game, alice, bob, api_for):
    suggested = orders.suggest_orders(alice, game.slug).text
    assert "BUILD" in suggested
    assert "Outrider" not in " ".join(orders.check_orders(alice, game.slug, 0, suggested).warnings)
    give(alice, game)
    give(bob, game)
    assert outrider(api_for(alice), game)["source"] == "waiting"


def test_a_ruling_that_breaks_the_limits_blocks_no_later_design(game, moderator, alice, api_for):
    designs.judge(moderator, game.slug, "AUR", "Outrider", True, "")
    home = reports.faction_view(alice, game.slug).faction.home
    rulings.adjust(moderator, game.slug, Commission("AUR", "Carabinier", 1, home))
    assert send(api_for(alice), url(game, "designs/"), TENDER).status_code == 201


def test_withdraw_takes_the_version_that_it_stood_beside(
    game, moderator, alice, api_for, client_for
):
    designs.judge(moderator, game.slug, "AUR", "Outrider", True, "")
    approved = outrider(api_for(alice), game)["version"]
    send(api_for(alice), url(game, "designs/"), ALTERED)
    form = {"action": "withdraw", "faction": "AUR", "name": "Outrider", "version": approved}
    client_for(alice).post(f"{game.get_absolute_url()}designs/", form)
    assert outrider(api_for(alice), game)["source"] == "waiting"


def test_c33_no_reinforcement_that_is_drawn_rules_a_design_out(moderator, alice, bob, api_for):
    options = {"mode": "resource-free", "designs": "player", "design_approval": True}
    game = start(moderator, [alice, bob], **options)
    send(api_for(alice), url(game, "designs/"), CRUISER)
    for player in (alice, bob) * 3:
        give(player, game)
    assert fresh(game).turn == 3
    assert outrider(api_for(alice), game)["source"] == "waiting"


def test_an_export_with_a_renamed_and_refused_design_verifies(game, moderator, alice, api_for):
    designs.rename(alice, game.slug, "Outrider", "Ranger")
    designs.judge(moderator, game.slug, "AUR", "Ranger", False, "No.")
    export = read_export(api_for(moderator).get(url(game, "export/")).getvalue())
    assert verify(export).digest == game.steps.last().digest
