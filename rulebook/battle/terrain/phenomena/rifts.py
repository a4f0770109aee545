"""A warp rift, which holds a ship that touches it (H7)."""

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.step import Step
from rulebook.battle.engine.terrain import Terrain, acted, each_feature, features, terrain
from rulebook.battle.engine.whereabouts import LOST_IN_WARP
from rulebook.battle.model.events import Displaced, Left
from rulebook.battle.model.features import Feature
from rulebook.battle.model.geometry import CLOCK, Point, along, distance
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.shapes import rectangle
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import BattleOver
from rulebook.battle.systems.tenders import guests
from rulebook.battle.terrain.battlezone import RIFT, Site, phenomenon
from rulebook.battle.terrain.hazards import chance_to_fail, crew_test
from rulebook.battle.terrain.places.orbits import vet_facing
from rulebook.orders.names import Refusal
from rulebook.orders.terrain import Emerge

VORTEX = "temporal-vortex"


@order_rule(Emerge, "emerge")
def vet_emerge(draft: Draft, ship: Ship, order: Emerge) -> None:
    if not features(draft.view, RIFT, VORTEX):
        raise Refusal("there is no warp rift or temporal vortex in this battle")
    vet_facing(order.bearing)
    vet_facing(order.facing)


@terrain(RIFT)
class WarpRift(Terrain):
    title = "warp rift"
    code = "RIFT"
    rule = "H7"
    about = (
        "It blocks fire and swallows fighters and missiles. A ship that touches it takes a crew"
        " test on 3d6, and either comes out up to 2d6 × 4 MU away or is lost in the warp."
    )
    opaque = stops_ships = stops_missiles = wrecks_hulks = True
    lost_on = (1,)
    usual_size = 6

    def meet(self, step: Step, feature: Feature, ship: Ship) -> None:
        """Ships that are docked share their host's test."""
        if ship.host:
            return
        party = [ship, *guests(step.battle, ship, "active")]
        if crew_test(step, 3):
            order = step.book.find(ship.id, Emerge) or Emerge((ship.id,))
            if order.facing:
                ship.set_out(ship.at, order.facing, ship.speed)
            self.release(step, feature, party, order)
            return
        for each in party:
            acted(step, feature, each, "is swallowed by {it}")
            step.tell(Left(each.id, "is lost in the warp"), each)
            each.status, each.effects[LOST_IN_WARP] = "jumped", 0

    def release(self, step: Step, feature: Feature, party: list[Ship], order: Emerge) -> None:
        ship, most = party[0], 4 * step.total(2)
        acted(step, feature, ship, "rides {it}")
        bearing = CLOCK[order.bearing] if order.bearing else _heading(step, ship)
        wanted = most if order.distance is None else min(order.distance, most)
        ends = (along(ship.at, bearing, halves / 2) for halves in range(2 * wanted, 0, -1))
        back = along(ship.at, _heading(step, ship), -0.5)
        end = next((end for end in ends if _is_open(step.battle, end)), back)
        for each in party:
            step.tell(Displaced(each.id, "is flung", each.at, end, each.speed), each)
            each.at, each.orbit = end, None

    def peril(self, scene: Scene, feature: Feature, ship: Ship) -> float:
        return chance_to_fail(scene, 3)

    def warning(self, scene: Scene, feature: Feature, ship: Ship) -> str:
        chance = chance_to_fail(scene, 3)
        return f"touch {self.name(feature)}, and risk being lost in the warp ({chance:.0%})"


def _heading(step: Step, ship: Ship) -> Point:
    """The way that it was going when it was stopped."""
    for leg in reversed(step.paths.get(ship.id, ())):
        if length := distance(leg.start, leg.end):
            return (leg.end[0] - leg.start[0]) / length, (leg.end[1] - leg.start[1]) / length
    return ship.course


def _is_open(scene: Scene, point: Point) -> bool:
    if scene.table and not scene.table.holds(point):
        return False
    return not any(
        (kind.stops_ships or kind.solid) and feature.shape.gap(point) <= kind.reach
        for feature, kind in each_feature(scene)
    )


@phenomenon(RIFT)
def lay_rift(site: Site) -> None:
    width, length = 2 * site.step.roll(3), 4 * site.step.roll(3)
    site.put(RIFT, lambda at: rectangle(at, site.lengthwise, length, width))


@BATTLE_OVER.add(BattleOver.SHIPS_COME_OUT_OF_THE_WARP)
def come_out_of_the_warp(step: Step) -> None:
    for ship in step.battle.ships:
        if LOST_IN_WARP in ship.effects:
            survives = step.roll() > 1
            step.note(
                ship, "H7", "finds its way out of the warp" if survives else "is never seen again"
            )
            if not survives:
                destroy(step, ship, ship.id)
