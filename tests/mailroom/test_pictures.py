from mailroom.letters.pictures import _half_circle
from rulebook.battle.model.state import Zone


def test_a_deployment_zone_is_drawn_as_the_half_circle_behind_its_line():
    xs, ys = zip(*_half_circle(Zone((0, -30), (0, 1), 12)), strict=True)
    assert [round(edge) for edge in (min(xs), max(xs), min(ys), max(ys))] == [-20, 20, -50, -30]
