"""Acid and alkaline clouds (Z6)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import strike
from rulebook.battle.engine.effects import can
from rulebook.battle.engine.forms import Form, Mark, circle, distance_along
from rulebook.battle.engine.kinds import Band, Harm, system
from rulebook.battle.engine.looks import ATTACKS, AttackLook, Symbol
from rulebook.battle.engine.order_rules import WARNINGS, Draft
from rulebook.battle.engine.ordnance import (
    MarkerKind,
    marker_kind,
    markers_of,
    place_marker,
    remove_marker,
)
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Fired
from rulebook.battle.model.geometry import Leg, distance, first_within, point_on_path, within
from rulebook.battle.model.pieces import Fitting, Marker, Ship
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import computer_steers, next_flight
from rulebook.battle.races.splaarg.munitions import PASS, Munition, length_in, shots_of_all, use_up
from rulebook.battle.sequence import MovementPhase
from rulebook.battle.systems.sensors import reveal_to_all
from rulebook.battle.weapons.mines import dropped_at
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

RADIUS = 3
ACID, ALKALINE = "acid_cloud", "alkaline_cloud"
CLOUDS = {
    each: marker_kind(each.replace("_", " "), MarkerKind(solid=False, radius=RADIUS))
    for each in (ACID, ALKALINE)
}
CORROSION = "cloud"
ATTACKS[CORROSION] = AttackLook("Z6")
_OUTLINE = "M-7 7Q-14 2-8-2-7-10 0-8 7-11 8-2 14 2 7 7Z"


class Cloud(Munition):
    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(RADIUS, "1d6 to any ship that crosses it")]

    def shot_forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form(f"Drop an {self.title}", (distance_along(ship.speed + ship.thrust),)),)

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        return (
            []
            if order.options == PASS
            else [circle(dropped_at(next_flight(view, ship, book), order.options), RADIUS)]
        )

    def vet_shot(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "launch ordnance")
        if order.target or length_in(order.options or "0") is None:
            raise Refusal(f"say how many MU along its path: USE {ship.id} {order.system} 4")


@system(ACID)
class AcidCloud(Cloud):
    title, short = CLOUDS[ACID], "acid"
    symbol = Symbol(_OUTLINE, "M-4-1H4V1H-4ZM-1-4H1V-1H-1ZM-1 1H1V4H-1Z")
    reminder = "Acid cloud: dropped once; 1D6 to any ship that passes within 3″."


@system(ALKALINE)
class AlkalineCloud(Cloud):
    title, short = CLOUDS[ALKALINE], "alkali"
    symbol = Symbol(_OUTLINE, "M-4-1H4V1H-4Z")
    reminder = "Alkaline cloud: as an acid one, and the two cancel out."


def crossed(scene: Scene, path: tuple[Leg, ...]) -> list[Marker]:
    """The clouds of earlier turns that a path enters."""
    return [
        cloud
        for cloud in scene.markers
        if cloud.kind in CLOUDS.values()
        and cloud.placed < scene.turn
        and first_within(path, cloud.at, RADIUS) is not None
    ]


@during(MovementPhase.CLOUDS_CORRODE)
def corrode(step: Step) -> None:
    for ship in step.battle.active_ships() if step.battle.markers else ():
        for cloud in crossed(step.battle, step.paths.get(ship.id, ())):
            if ship.active:
                damage, length = step.roll(), min(RADIUS, distance(cloud.at, ship.at))
                event = Fired(cloud.source, ship.id, CORROSION, cloud.id, cloud.at, length, damage)
                step.tell(event, ship)
                strike(step, ship, Harm([damage]), cloud.source)


@during(MovementPhase.CLOUDS_ARE_DROPPED)
def drop_clouds(step: Step) -> None:
    for system_type, kind in CLOUDS.items():
        for ship, fitting, order in shots_of_all(step, system_type):
            if can(ship, "launch ordnance") and (path := step.paths.get(ship.id)):
                reveal_to_all(step, ship)
                use_up(step, ship, fitting, order)
                place_marker(step, kind, ship, point_on_path(path, float(order.options or 0)))
    for acid in markers_of(step, CLOUDS[ACID]):
        for alkali in markers_of(step, CLOUDS[ALKALINE]):
            if within(distance(acid.at, alkali.at), 2 * RADIUS):
                remove_marker(step, acid, f"is neutralised by {alkali.id}")
                remove_marker(step, alkali, f"is neutralised by {acid.id}")
                break


@WARNINGS.add()
def plots_through_clouds(draft: Draft) -> Iterator[str]:
    view = draft.view
    for ship in view.ships_of(view.tag) if draft.stage == "orders" and view.markers else ():
        if not computer_steers(draft.book, ship.id):
            for cloud in crossed(view, next_flight(view, ship, draft.book).legs):
                yield f"{ship.id} will fly through {cloud.id}, and take 1d6 damage"
