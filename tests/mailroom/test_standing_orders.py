"""Standing orders by mail, from the first order to the log."""

from campaign.services.orders import saved_orders
from campaign.services.reports import faction_view
from rulebook.strategy.turn import OrdersClosed
from tests.campaign.table import fresh, give
from tests.mailroom.post import last_to, reply_to, words


def test_once_they_are_set_a_quiet_turn_needs_only_ready(game, alice, bob):
    reply_to(last_to(alice, "turn 1 report"), "Let the computer do the scouting\nReady")
    receipt = words(last_to(alice))
    added = saved_orders(alice, game.slug).standing
    assert added
    assert all(line in receipt for line in added)
    give(bob, game)

    reply_to(last_to(alice, "turn 2 report"), "Ready")
    answer = saved_orders(alice, game.slug)
    assert (answer.text, [each.cancel for each in answer.in_force]) == ("", ["STOP SCOUTING"])
    give(bob, game)
    logged = [s.input for s in fresh(game).steps.all() if isinstance(s.input, OrdersClosed)]
    assert logged[-1].orders["AUR"].splitlines() == answer.standing
    view = faction_view(alice, game.slug)
    assert sum(view.holds(system.hex) for system in view.systems) > 2
