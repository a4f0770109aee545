from advice.models import OddsRequest
from campaign.services.orders import saved_orders
from tests.advice.test_odds import work_out_the_odds
from tests.mailroom.post import last_to, reply_to, template_in, words


def test_suggested_orders_can_be_sent_back_and_the_odds_follow_by_letter(game, alice):
    reply_to(last_to(alice), "SUGGEST")
    assert saved_orders(alice, game.slug).text == ""
    reply_to(last_to(alice), template_in(last_to(alice).body))
    saved = saved_orders(alice, game.slug)
    assert saved.text
    assert saved.problems == []

    reply_to(last_to(alice), 'ODDS FOR ALL AGAINST "1 SC" RACE kravak')
    assert "The odds will follow" in words(last_to(alice))
    assert saved_orders(alice, game.slug).text == saved.text
    OddsRequest.objects.update(runs=2)
    work_out_the_odds()
    assert "of 2 battles" in words(last_to(alice, "against 1 SC (kravak)"))


def test_a_receipt_links_a_refusal_to_its_rule(game, alice):
    reply_to(last_to(alice), "MOVE AUR-99 TO 0101")
    assert "/manual/rules/campaign/#C8" in last_to(alice).body
