"""Whom an order is for."""

from rulebook.battle.model.book import subject_of
from rulebook.battle.orders.vetting import Vetting
from tests.rulebook.battle.table import Table, orders, ship


def two_fleets():
    return Table(
        ship("RED-1", fighters=["fast"], extra={"fleet": "Première Flotte"}),
        ship("RED-2", extra={"fleet": "Première Flotte"}),
        ship("RED-3", fighters=["fast"], extra={"fleet": "Reserve", "name": "Ark"}),
        ship("BLU-1", at=(0, 99), extra={"fleet": "Raiders"}),
    )


def addressed(text):
    return [
        subject_of(each) for each in Vetting(two_fleets().view(), orders(text)).draft.book.orders
    ]


def test_a_fleets_name_stands_for_its_ships_whatever_the_case_or_accents():
    assert addressed('AUTO "premiere flotte"') == ["RED-1", "RED-2"]


def test_the_name_of_a_fleet_or_a_carrier_stands_for_its_groups():
    assert addressed('RECALL "Première Flotte"; RECALL Ark') == ["RED-1A", "RED-3A"]


def test_only_a_sides_own_fleets_are_known_or_suggested():
    table = two_fleets()
    assert table.refusal("CEASE Resrve").endswith('Did you mean CEASE "Reserve"?')
    assert table.refusal("CEASE Raiders") == 'you have no fleet or ship "Raiders" in this battle'
