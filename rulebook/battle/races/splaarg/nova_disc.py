"""The nova disc (Z8)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import knock_out, strike
from rulebook.battle.engine.effects import ATTACKING, DEFENDING, effect
from rulebook.battle.engine.forms import Form, Mark, circle
from rulebook.battle.engine.kinds import Harm, Kind, in_use, ordered_uses, system
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import WARNINGS, Draft, declares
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
from rulebook.battle.model.geometry import (
    CLOCK,
    Point,
    along,
    distance,
    distance_to_line,
    first_within,
    points_between,
    towards,
    turned,
    within,
)
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.private_state import FittingState
from rulebook.battle.model.state import Scene, View
from rulebook.battle.movement.projection import computer_steers, next_flight
from rulebook.battle.races.splaarg.nova_cannon import STILL
from rulebook.battle.races.splaarg.shoves import pilot_of, set_velocity
from rulebook.battle.sequence import EndPhase, MovementPhase, StartPhase
from rulebook.battle.weapons.nova_cannon import SWEPT
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "nova_disc"
RADIUS = 1.5
CONTACT_DAMAGE = 20  # and a die
MAX_TURNS_RUNNING = 2
RANDOM = "RANDOM"
TEMPLATE = marker_kind("nova disc", MarkerKind(solid=False, radius=RADIUS))
# It outlasts the turn's other effects, since the battle may end with it up (C30).
ENGAGED = effect(
    "behind a nova disc",
    "is behind a nova disc",
    "thrust",
    "jump",
    "be attacked",
    "be boarded",
    "draw missiles",
    "hold the field",
    *ATTACKING,
    *DEFENDING,
)


class Engaged(FittingState, frozen=True):
    """Each of a ship's discs counts the turns that the ship has spent behind any."""

    turns_running: int


def must_rest(disc: Fitting) -> bool:
    return Engaged.of(disc).turns_running >= MAX_TURNS_RUNNING


@system(TYPE)
class NovaDisc(Kind):
    title, short = "nova disc", "disc"
    urgency = 50
    attack = AttackLook("Z8")
    symbol = Symbol(f"{ring(11)}M-12 0Q0-11 12 0 0 11-12 0Z", ring(3.5))
    reminder = "Nova disc: no fire in or out, no thrust; 20 + 1D6 to a ship within 1½″."

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (
            Form("Engage the nova disc"),
            Form("Engage the nova disc, on a random course", (RANDOM,)),
        )

    def marks(
        self, view: View, ship: Ship, fitting: Fitting, order: Use, book: OrderBook
    ) -> list[Mark]:
        return [] if order.options else [circle(next_flight(view, ship, book).end, RADIUS)]

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.target or order.options not in (None, RANDOM):
            raise Refusal(f"write USE {ship.id} {order.system}, with RANDOM for a random course")
        if must_rest(fitting):
            raise Refusal(f"{ship.name} has been behind a nova disc for two turns, and must rest")
        if STILL in ship.effects:
            raise Refusal(f"{ship.name} has stopped spinning, so it cannot engage its nova disc")
        draft.require(ship, "use systems")
        if reason := draft.hindrance(ship, "fire"):
            raise Refusal(f"{reason}, so it cannot engage its nova disc")


@declares(ENGAGED)
def engaging(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if any(in_use(each, book, TYPE) for each in scene.with_partner(ship)):
        yield ENGAGED


@during(MovementPhase.NOVA_DISCS_SPIN_UP)
def spin_up(step: Step) -> None:
    for ship in step.battle.active_ships():
        orders = ordered_uses(ship, step.book, TYPE) if ENGAGED in ship.effects else []
        for disc, order in orders:
            disc.used = True
            step.note(ship, "Z8", "engages its nova disc")
            if order.options == RANDOM and not ship.orbit:
                _veer(step, pilot_of(step.battle, ship))


def _veer(step: Step, ship: Ship) -> None:
    bearing = step.roll(12)
    if ship.movement == "vector":
        drift, wanted = (along((0, 0), way, ship.speed) for way in (ship.course, CLOCK[bearing]))
        set_velocity(ship, towards(drift, wanted, ship.thrust))
    else:
        most = 2 * ship.thrust
        points = max(-most, min(most, points_between(ship.facing, bearing)))
        ship.set_out(ship.at, turned(ship.facing, points), ship.speed)
    step.note(ship, "Z8", f"veers towards course {bearing}")


@during(MovementPhase.NOVA_DISCS_BURN)
def burn_all_that_touch(step: Step) -> None:
    battle = step.battle
    spinning = [s for s in battle.active_ships() if any(f.used for f in s.working(TYPE))]
    for owner, template in [(s, place_marker(step, TEMPLATE, s, s.at)) for s in spinning]:
        for ship in battle.active_ships():
            path = step.paths.get(ship.id, ())
            outside = ship.id not in (owner.id, owner.partner)
            if outside and ship.active and first_within(path, template.at, RADIUS) is not None:
                damage, gap = CONTACT_DAMAGE + step.roll(), distance(template.at, ship.at)
                event = Fired(owner.id, ship.id, TYPE, TEMPLATE, owner.at, min(gap, RADIUS), damage)
                step.tell(event, ship)
                strike(step, ship, Harm([damage]), owner.id)


@SWEPT.add()
def disrupt(step: Step, start: Point, end: Point, radius: int) -> None:
    for template in markers_of(step, TEMPLATE):
        if within(distance_to_line(start, end, template.at), radius + RADIUS):
            owner = step.battle.ship_by_id[template.source]
            remove_marker(step, template, "is torn away by nova fire")
            for disc in [each for each in owner.systems if each.type == TYPE and each.used]:
                knock_out(step, owner, disc, lasting=True)
            for ship in step.battle.with_partner(owner):
                ship.effects.pop(ENGAGED, None)


@during(EndPhase.NOVA_DISCS_COUNT_THEIR_TURNS)
def count_turns_running(step: Step) -> None:
    for ship in step.battle.ships:
        discs = [each for each in ship.systems if each.type == TYPE] if ship.faceless else []
        engaged = ENGAGED in ship.effects or any(disc.used for disc in discs)
        for disc in discs:
            Engaged(Engaged.of(disc).turns_running + 1 if engaged else 0).store(disc)


@during(StartPhase.NOVA_DISCS_SPIN_DOWN)
def spin_down(step: Step) -> None:
    for template in markers_of(step, TEMPLATE):
        remove_marker(step, template, "is drawn in")
    for ship in step.battle.ships:
        ship.effects.pop(ENGAGED, None)


@WARNINGS.add()
def friends_in_the_way(draft: Draft) -> Iterator[str]:
    view, book = draft.view, draft.book
    own = view.ships_of(view.tag) if draft.stage == "orders" else []
    for owner in (ship for ship in own if in_use(ship, book, TYPE)):
        for ship in own:
            if ship.id not in (owner.id, owner.partner) and not computer_steers(book, ship.id):
                path = next_flight(view, ship, book).legs
                if first_within(path, owner.coasted(), RADIUS) is not None:
                    yield f"{ship.id} will touch the nova disc of {owner.id}, for 20 + 1d6 damage"
