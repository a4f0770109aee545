"""What a battle's letter offers to copy must be an order that the server takes."""

import pytest

from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.features import Ground
from rulebook.battle.scenario import force_of, read_scenario
from rulebook.ships.stock import stock_design
from tactical.services import board, orders, skirmishes, status
from tactical.terms import Terms
from tests.mailroom.post import last_to, reply_to, template_in
from tests.support.snapshots import snapshotted


def offered(player, slug, subject, verbs=("DEPLOY", "PLOT")):
    lines = template_in(last_to(player, subject).body).splitlines()
    examples = [line[2:] for line in lines if line[2:].startswith(verbs)]
    step = status.battle_status(player, slug).step
    assert not orders.check_orders(player, slug, step, "\n".join(examples)).problems
    return [line.split()[:2] for line in examples]


@pytest.fixture
@snapshotted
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


def test_p13_a_belt_offers_an_asteroid_to_place(alice, later):
    forces = tuple(force_of(tag, [stock_design("Lancer")]) for tag in ("RED", "BLU"))
    belt = Engagement(forces, "RED", "belt")
    slug = skirmishes.gather(alice, belt, {"BLU": "cadet"}, Terms(), "Rocks").slug
    later(minutes=6)
    assert offered(alice, slug, "deployment", "ASTEROID") == [["ASTEROID", "AT"]]


IN_SALVO_RANGE = """
options = {{ movement = "{}" }}
[[sides]]
tag = "RED"
ships = [
  {{ design = "Gannet", x = 0, y = -10, course = 12, speed = 4 }},
  {{ design = "Kittiwake", x = 4, y = -10, course = 12, speed = 4 }},
]
[[sides]]
tag = "BLU"
ships = [{{ design = "Lancer", x = 0, y = 10, course = 6, speed = 3 }}]
"""


@pytest.mark.parametrize("movement", ["cinematic", "vector"])
def test_salvos_and_fighters_are_offered_to_the_ships_that_have_them(alice, later, movement):
    engagement = read_scenario(IN_SALVO_RANGE.format(movement).encode()).engagement
    slug = skirmishes.gather(alice, engagement, {"BLU": "cadet"}, Terms(), "Strike").slug
    later(minutes=6)
    assert offered(alice, slug, "turn 1", "PLOT") == [["PLOT", "RED-1"]]
    assert offered(alice, slug, "turn 1", ("SALVO", "LAUNCH", "ATTACK")) == [
        ["SALVO", "RED-1"],
        ["LAUNCH", "RED-2"],
        ["ATTACK", "RED-2"],
    ]


WITH_A_TENDER = b"""
[[sides]]
tag = "RED"
[[sides.ships]]
design = { name = "Ferry", mass = 90, hull = 20, systems = [{ type = "tender_bay", capacity = 9 }] }
[[sides.ships]]
design = "Vedette"
[[sides]]
tag = "BLU"
ships = [{ design = "Lancer" }]
"""


def test_c27_a_passenger_is_offered_a_berth_and_then_its_launch(alice, later):
    engagement = read_scenario(WITH_A_TENDER).engagement
    slug = skirmishes.gather(alice, engagement, {"BLU": "cadet"}, Terms(), "Ferry").slug
    later(minutes=6)
    assert offered(alice, slug, "deployment", "DOCK") == [["DOCK", "RED-2"]]
    reply_to(last_to(alice, "deployment"), "DOCK RED-2 WITH RED-1\nREADY")
    later(minutes=6)
    assert offered(alice, slug, "turn 1", "UNDOCK") == [["UNDOCK", "RED-2"]]
    assert board.ship_choices(alice, slug, "RED-2", "").moves == []
