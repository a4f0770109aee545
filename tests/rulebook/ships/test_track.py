import pytest

from rulebook.ships.track import crew_boxes, hull_grade, hull_rows
from tests.rulebook.ships.yard import ship


@pytest.mark.parametrize(
    ("hull", "grade"),
    [(14, "fragile"), (15, "weak"), (25, "average"), (44, "strong"), (45, "super"), (80, "super")],
)
def test_d5_the_grade_is_a_label_for_the_share_of_mass(hull, grade):
    assert hull_grade(ship(hull=hull)) == grade


@pytest.mark.parametrize(("hull", "rows"), [(15, (4, 4, 4, 3)), (2, (1, 1, 0, 0))])
def test_d6_longer_rows_come_first(hull, rows):
    assert hull_rows(ship(mass=20, hull=hull)) == rows


@pytest.mark.parametrize(
    ("keys", "boxes"),
    [
        ({"mass": 90, "hull": 27}, (6, 12, 18, 24, 27)),
        ({"mass": 101, "hull": 20, "role": "merchant"}, (7, 14, 20)),
        ({"mass": 120, "hull": 13, "role": "base"}, (3, 6, 9, 12, 13, 13)),
        ({"mass": 6, "hull": 2}, (2,)),
    ],
)
def test_d7_crew_factors_die_with_their_boxes(keys, boxes):
    assert crew_boxes(ship(**keys)) == boxes
