"""What a battle's letter offers to copy must be an order that the server takes."""

import pytest

from rulebook.battle.engagement import Engagement
from rulebook.battle.scenario import force_of
from rulebook.battle.terrain.features import Ground
from rulebook.ships.stock import stock_design
from tactical.services import orders, skirmishes, status
from tactical.terms import Terms
from tests.mailroom.post import last_to, template_in


def offered(player, slug, subject):
    lines = template_in(last_to(player, subject).body).splitlines()
    examples = [line[2:] for line in lines if line.startswith(("# DEPLOY", "# PLOT"))]
    step = status.battle_status(player, slug).step
    assert not orders.check_orders(player, slug, step, "\n".join(examples)).problems
    return [line.split()[:2] for line in examples]


@pytest.fixture
def beside_a_world(alice):
    defenders = force_of("RED", [stock_design("Barbican"), stock_design("Lancer")])
    forces = (defenders, force_of("BLU", [stock_design("Lancer")]))
    engagement = Engagement(forces, "RED", "world", ground=Ground(close=True))
    return skirmishes.gather(alice, engagement, {"BLU": "cadet"}, Terms(), "Home").slug


def test_p4_the_examples_keep_off_the_world_and_leave_a_base_alone(alice, beside_a_world, later):
    later(minutes=6)
    assert offered(alice, beside_a_world, "deployment") == [["DEPLOY", "RED-2"]]
    step = status.battle_status(alice, beside_a_world).step
    orders.submit_orders(alice, beside_a_world, step, "", True)
    later(minutes=6)
    assert offered(alice, beside_a_world, "turn 1") == [["PLOT", "RED-2"]]
