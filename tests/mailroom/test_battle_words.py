from rulebook.battle.tabletop.set_up import entrants
from rulebook.battle.views.roster import harm
from tests.rulebook.battle.table import Table, engagement, fit, ship


def test_b37_one_hit_leaves_a_drive_at_half_thrust_and_only_the_second_puts_it_out():
    table = Table(ship("RED-1", thrust=4))
    piece = table["RED-1"]
    piece.fitting("drive").hits = 1
    assert list(harm(piece)) == ["drive at half thrust"]
    piece.fitting("drive").hits = 2
    assert list(harm(piece)) == ["drive out"]


def test_a_magazines_two_kinds_of_salvo_are_named_in_words():
    fought = engagement(ship("RED-1", fit("magazine", salvos=2, er_salvos=1)))
    titles = [store.title for store in entrants(fought)["RED-1"].stores]
    assert titles == ["magazine", "magazine (extended range)"]
