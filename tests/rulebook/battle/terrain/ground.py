"""A table with terrain put on it by hand."""

import pytest

from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import add, features
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import CLOCK
from rulebook.battle.model.shapes import disc, rectangle
from rulebook.battle.model.state import Table as Square
from rulebook.dice import ScriptedDice
from tests.rulebook.battle.table import FIRECON, Table, beam, ship


class Field(Table):
    def put(self, kind, shape=None, **details):
        step = Step(self.state, ScriptedDice())
        add(step, kind, details.pop("origin", kind), shape or disc((0, 0), 0), **details)
        return self

    def zone(self, number=4, sunward=12):
        self.state.table = self.state.arena = Square((0, 0), 2000)
        return self.put("battlezone", disc((0, 0), 90), strength=number, pointing=CLOCK[sunward])

    def all(self, kind):
        return features(self.state, kind)

    def one(self, kind):
        (feature,) = self.all(kind)
        return feature

    def won_by_red(self):
        for each in self.state.ships_of("BLU"):
            each.status = "jumped"
        return self.step()

    def shots(self):
        return [event.damage for event in self.told(Fired)]

    def warnings(self, text=""):
        return self.check(text).warnings


def box(x, y, length=4, width=4):
    return rectangle((x, y), CLOCK[3], length, width)


def gunner(ship_id="RED-1", *more, **place):
    """It rolls one die within 12 MU, and has no point defence to speak of."""
    return ship(ship_id, FIRECON, beam(1), *more, **place)


def cruiser(ship_id="RED-1", *systems, **more):
    return ship(ship_id, *systems, **({"ship_class": "CH", "mass": 80} | more))


def near(x, y):
    return pytest.approx((x, y), abs=0.01)
