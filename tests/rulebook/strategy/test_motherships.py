"""Motherships of the moderator's design (C17)."""

import pytest
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.ships.condition import FighterGroup
from rulebook.strategy.drawing_office import Issue, Submission
from rulebook.strategy.rulings import Commission
from tests.rulebook.ships.yard import part, ship
from tests.rulebook.strategy.table import MOTHERSHIP, VEGA, Table

# 180 points, 27 for the bay and 18 for its fighters.
ARK = ship(part("hangar"), name="Ark", role="mothership", fighters=["standard"])


def supply(table, *designs):
    """BLU is left off the list, as the computer's factions are."""
    table.step(Issue(("RED",), designs))
    return table


def mothership(table, tag="RED"):
    [found] = table.fleet("Mothership", tag).ships
    return found, table.view(tag).designs[found.design]


def test_c17_on_turn_0_it_replaces_every_mothership_of_its_race_and_all_are_told():
    table = Table(turn=0, starting_mothership=True)
    number = mothership(table)[0].id
    supply(table, ARK)
    assert mothership(table)[0].id == number
    for tag in ("RED", "BLU"):
        ark, design = mothership(table, tag)
        assert (design, ark.condition.fighters) == (ARK, (FighterGroup("standard"),))
        assert "has made Ark, of 225 points, the mothership of any Human" in table.report(tag)[0]


def test_c17_it_can_be_corrected_on_turn_0_and_is_frozen_afterwards():
    stronger = replace(ARK, hull=40)
    table = supply(supply(Table(turn=0, starting_mothership=True), ARK), stronger)
    table.play()
    assert mothership(supply(table, ARK))[1] == stronger


def test_c17_nobody_can_build_it_but_the_moderator_can_add_one_later():
    table = supply(Table(starting_mothership=True), ARK)
    assert mothership(table)[1].name == MOTHERSHIP
    assert "Ark" not in table.view().faction.catalogue
    table.step(Commission("RED", "Ark", 1, VEGA))
    assert table.problems("BUILD Lancer AT Vega") == []


def test_c17_it_takes_no_name_that_a_faction_uses():
    table = Table(turn=0, starting_mothership=True, designs="player")
    freighter = ship(name="Ark", role="merchant")
    table.step(Submission("RED", (freighter,)))
    supply(table, ARK)
    assert table.view().designs["Ark"] == freighter
    assert mothership(table)[1] == replace(ARK, name="Ark 2")


@pytest.mark.parametrize(
    ("options", "papers", "reason"),
    [
        ({"designs": "player"}, Submission("RED", (ARK,)), "no yard can build a mothership"),
        ({"mode": "resource-free"}, Issue((), (ARK,)), "resource-free campaign has no motherships"),
        ({}, Issue((), (ARK, replace(ARK, name="Other"))), "there are 2 Human motherships"),
        ({}, Issue((), (replace(ARK, ftl=False),)), "needs an FTL drive"),
    ],
)
def test_c17_a_mothership_that_cannot_be_used_is_refused(options, papers, reason):
    with pytest.raises(BadInput, match=reason):
        Table(turn=0, **options).step(papers)
