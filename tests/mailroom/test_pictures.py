from itertools import combinations
from xml.etree import ElementTree

import pytest

from mailroom.letters import stencils
from mailroom.letters.pictures import LETTERING, WIDTH, _half_circle, battle_plot
from rulebook.battle.machine import start
from rulebook.battle.model.state import Zone
from rulebook.battle.scenario import read_scenario
from rulebook.battle.views.view import view
from rulebook.dice import KeyedDice


def test_a_deployment_zone_is_drawn_as_the_half_circle_behind_its_line():
    xs, ys = zip(*_half_circle(Zone((0, -30), (0, 1), 12)), strict=True)
    assert [round(edge) for edge in (min(xs), max(xs), min(ys), max(ys))] == [-20, 20, -50, -30]


def names_on_the_plot(red, blue):
    """The box of each, given where each side's destroyers are."""
    text = ""
    for tag, places in (("RED", red), ("BLU", blue)):
        ships = (f'{{ design = "Lancer", x = {x}, y = {y}, course = 3 }}' for x, y in places)
        text += f'[[sides]]\ntag = "{tag}"\nships = [{", ".join(ships)}]\n'
    state, _ = start(read_scenario(text.encode()).engagement, KeyedDice.from_seed(1))
    boxes = {}
    for mark in ElementTree.fromstring(battle_plot(view(state, "RED"))):
        if (mark.text or "").startswith(("RED", "BLU")):
            half = stencils.words(mark.text, LETTERING).mask.width / 2
            x, y = float(mark.get("x")), float(mark.get("y"))
            boxes[mark.text] = x - half, y - LETTERING, x + half, y
    return boxes


@pytest.mark.parametrize("ships", [10, 30])
def test_every_ship_in_a_crowd_has_its_name_and_class_and_none_lies_on_another(ships):
    crowd = [(number % 4, number // 4) for number in range(ships)]
    boxes = names_on_the_plot(crowd, [(x + 1, y + 1) for x, y in crowd])
    assert set(boxes) == {f"{tag}-{n + 1} DD" for tag in ("RED", "BLU") for n in range(ships)}
    assert all(left >= 0 and right <= WIDTH for left, _, right, _ in boxes.values())
    for a, b in combinations(boxes.values(), 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]


def test_a_ship_far_from_the_fight_is_put_at_the_edge_and_leaves_the_scale_alone():
    near = names_on_the_plot([(0, 0)], [(0, 20)])
    with_runner = names_on_the_plot([(0, 0), (300, 10)], [(0, 20)])
    assert with_runner.pop("RED-2 DD at 300,10")
    assert with_runner == near
