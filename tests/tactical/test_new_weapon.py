"""A weapon's part and its class say all that logs, sheets and the board need to show it."""

import pytest

from rulebook.battle.engine import kinds
from rulebook.battle.engine.looks import ATTACKS, AttackLook, Symbol
from rulebook.battle.model.events import Fired
from rulebook.battle.views.citations import rule_of
from rulebook.battle.views.display import display
from rulebook.battle.weapons.pulse_torpedo import PulseTorpedo
from rulebook.ships.parts import Part, fixed
from rulebook.ships.races.human import HUMAN
from shipyard.sheets.reference import key
from tactical.services import play
from tactical.services.skirmishes import Skirmish, start_skirmish
from tests.rulebook.battle.table import FIRECON, Table, fit, ship


@pytest.fixture(autouse=True)
def _harpoon(monkeypatch):
    part = Part("harpoon", "harpoon", fixed(2, 6), family="torpedoes")
    monkeypatch.setitem(HUMAN.parts, "harpoon", part)

    @kinds.system("harpoon")
    class Harpoon(PulseTorpedo):
        title = short = "harpoon"
        attack = AttackLook("B99", projectile=True, tint="amber")
        symbol = Symbol("M0-7V7")
        reminder = "Harpoon: it sticks."

    yield
    del kinds.KINDS["harpoon"], ATTACKS["harpoon"]


def test_the_log_cites_its_rule():
    assert rule_of(Fired("RED-1", "BLU-1", "harpoon", "harpoon", (0, 0), 6, 1)) == "B99"


def test_a_packs_key_has_its_symbol_and_reminder():
    table = Table(ship("RED-1", FIRECON, fit("harpoon", arcs=["F"])))
    drawn = key([display(table.view("RED"), "RED-1")]).markup()
    assert 'd="M0-7V7"' in drawn
    assert "Harpoon: it sticks." in drawn


def test_the_board_is_told_how_to_draw_its_shots(client_for, alice):
    battle = start_skirmish(alice, Skirmish(points=200))
    play.advance(battle.pk)
    attacks = client_for(alice).get(battle.get_absolute_url()).context["data"]["attacks"]
    assert attacks["harpoon"] == {
        "rule": "B99",
        "projectile": True,
        "tint": "amber",
        "first_die": "",
    }
