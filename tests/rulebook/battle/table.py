"""A small table to test rules on: RED and BLU, placed by hand, with scripted dice."""

from msgspec.structs import replace

from rulebook.battle.machine import start, step
from rulebook.battle.model.engagement import Combatant, Engagement, Force, Placement
from rulebook.battle.model.events import OrderRefused
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.orders.check import check
from rulebook.battle.views.view import view
from rulebook.dice import ScriptedDice
from rulebook.orders.parser import parse
from rulebook.ships.condition import Condition, FighterGroup
from rulebook.ships.design import ARCS, Design, System


def fit(system_type, count=1, arcs=(), **fields):
    return System(system_type, count, ARCS if arcs == "all" else tuple(arcs), fields)


def beam(beam_class, count=1, arcs="all"):
    return fit("beam", count, arcs, **{"class": beam_class})


def screen(level):
    return fit("screen", level=level)


FIRECON = fit("fire_control")
PDS = fit("pds")
TORPEDO = fit("pulse_torpedo", arcs=["F"])
RACK = fit("salvo_rack", arcs=["FP", "F", "FS"])


def ship(ship_id, *systems, at=(0, 0), course=12, speed=0, fighters=(), extra=None, **design):
    """By default it has no drives and a hull too deep for any test to reach a threshold."""
    design = {"mass": 20, "hull": 400, "ftl": False} | design
    groups = tuple(FighterGroup(*(g if isinstance(g, tuple) else (g,))) for g in fighters)
    hangars = (fit("hangar", len(groups)),) if groups else ()
    combatant = Combatant(
        ship_id,
        ship_id,
        Design(name="Test", systems=(*systems, *hangars), **design),
        Condition(fighters=groups),
        placement=Placement(*at, course, speed) if at else None,
    )
    return replace(combatant, **(extra or {}))


def engagement(*ships, allies=None, defender=None, place="space", ground=None, **options):
    """A RED or BLU side that is left out gets one harmless ship, far away.

    No die is rolled for striking the colours, or for debris, unless a test asks for it.
    """
    options = {"striking": False, "battle_debris": False} | options
    ships = list(ships)
    for tag, y in (("RED", -500), ("BLU", 500)):
        if not any(each.id.startswith(tag) for each in ships):
            ships.append(ship(f"{tag}-9", at=(0, y)))
    tags = sorted({each.id[:3] for each in ships}, key=["RED", "BLU", "GRN"].index)
    forces = tuple(
        Force(tag, tuple(s for s in ships if s.id.startswith(tag)), (allies or {}).get(tag, ()))
        for tag in tags
    )
    return Engagement(forces, defender, place, BattleOptions(**options), ground or Ground())


def orders(text):
    parsed = parse(text.replace(";", "\n"))
    assert not parsed.problems
    return [line.order for line in parsed.lines]


class Table:
    def __init__(self, *ships, setup_dice=(), **options):
        dice = ScriptedDice(*setup_dice)
        self.state, self.events = start(engagement(*ships, **options), dice)
        assert not dice.left

    def __getitem__(self, piece_id):
        return self.state.ship_by_id.get(piece_id) or self.state.group_by_id[piece_id]

    def step(self, *faces, **texts):
        """Every die must be used, and every order accepted."""
        dice = ScriptedDice(*faces)
        given = {tag: orders(text) for tag, text in texts.items()}
        self.state, self.events = step(self.state, given, dice)
        assert not self.told(OrderRefused)
        assert not dice.left, f"{len(dice.left)} dice were not rolled"
        return self

    def turn(self, *faces, **texts):
        """A whole turn, with the initiative going to RED, then BLU, then GRN."""
        return self.step(*(6, 3, 1)[: len(self.state.waiting.sides)], *faces, **texts)

    def told(self, event_type):
        return [event for event in self.events if isinstance(event, event_type)]

    def lost(self, ship_id):
        """Armour and hull boxes."""
        piece = self[ship_id]
        return sum(piece.design.armour) - sum(piece.armour), piece.design.hull - piece.hull

    def out(self, ship_id):
        return [fitting.name for fitting in self[ship_id].systems if fitting.hits]

    def view(self, tag="RED"):
        return view(self.state, tag)

    def check(self, text, tag="RED"):
        return check(self.view(tag), text.replace(";", "\n"))

    def refusal(self, text, tag="RED"):
        (problem,) = self.check(text, tag).problems
        return problem.message

    def fly(self, group_id, at):
        """Put a group in flight."""
        self[group_id].status, self[group_id].at = "flying", at
        return self
