from campaign.moderation import rulings
from campaign.services import reports
from rulebook.battle.model.options import BattleOptions
from rulebook.strategy.rulings import Commission
from tactical.services.status import battle_status
from tests.campaign.table import fresh, give, start
from tests.tactical.arena import say


def test_c21_the_campaign_waits_while_a_cripple_is_stormed_on_deck(moderator, alice, bob):
    battle = BattleOptions(boarding="deck", battle_turns=1)
    campaign = start(moderator, [alice, bob], starting_rp=100, battles="command", battle=battle)
    give(alice, campaign)
    give(bob, campaign)
    home = reports.faction_view(bob, campaign.slug).faction.home
    rulings.adjust(moderator, campaign.slug, Commission("AUR", "Castellan", 2, home))
    rulings.adjust(moderator, campaign.slug, Commission("BOR", "Barbican", 1, home))
    give(alice, campaign)
    give(bob, campaign)
    slug = campaign.battles.get().battle.slug
    say(bob, slug, "FIGHT AUTO")
    for stage in ("deploy", "orders", "prizes"):
        assert battle_status(alice, slug).stage == stage
        say(alice, slug, "CEASE ALL" if stage == "orders" else "")
    assert (battle_status(alice, slug).stage, fresh(campaign).phase) == ("assault", "battles")

    say(alice, slug, "GOAL ALL WITHDRAW")
    assert fresh(campaign).phase == "orders"
    fleets = reports.faction_view(bob, campaign.slug).fleets
    assert "Barbican" not in [ship.design for fleet in fleets for ship in fleet.ships]
