from campaign.moderation import rulings
from tests.campaign.table import fight, give
from tests.mailroom.post import last_to, words


def test_c5_the_report_after_the_battles_says_whether_a_draft_holds(game, moderator, alice, bob):
    battle = fight(game, moderator)
    give(alice, game, 'HOLD "Nowhere"')
    give(bob, game, "HOLD ALL")
    rulings.finish_battle(moderator, game.slug, battle.slug)
    assert "Your saved orders need mending" in words(last_to(alice))
    assert "Nowhere" in words(last_to(alice))
    assert "Your saved orders still hold" in words(last_to(bob))
