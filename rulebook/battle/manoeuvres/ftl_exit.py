"""Fleeing by FTL: charging, powering up and jumping (C29, X2, X3, X5, X6)."""

from collections.abc import Iterator

from msgspec.structs import replace

from rulebook.battle.engine.blasts import destroy_small_craft
from rulebook.battle.engine.damage import destroy, strike
from rulebook.battle.engine.effects import ATTACKING, can, effect
from rulebook.battle.engine.flight import Flight, coast
from rulebook.battle.engine.kinds import Harm
from rulebook.battle.engine.order_rules import ANY_STAGE, WARNINGS, Draft, declares, order_rule
from rulebook.battle.engine.sight import body_near, ftl_ban
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Left, Noted
from rulebook.battle.model.geometry import Leg, Point, distance, within
from rulebook.battle.model.pieces import DRIVE, FTL, IN_THE_BATTLE, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.movement import make_move
from rulebook.battle.sequence import EndPhase, MovementPhase, VettingOrder
from rulebook.battle.systems.tenders import carried
from rulebook.orders.battle import Auto, Flee, Jump
from rulebook.orders.names import Refusal

DANGER_RADIUS = 6
NO_REFUGE = "its side has no uncontested system of its own within a jump (C35)"

CHARGED = effect("charged", "has its FTL drive charged", secret=True)
POWERING_UP = effect(
    "powering up",
    "is powering up its FTL drive",
    "thrust",
    "area defence",
    "be boarded",
    *ATTACKING,
    one_turn=True,
)
JUMPING = effect(
    "jumping", "is about to jump", "move", "thrust", "use systems", "be boarded", *ATTACKING
)


@order_rule(
    Flee,
    "leave",
    stages=ANY_STAGE,
    statuses=IN_THE_BATTLE,
    vetted=VettingOrder.LEAVING,
    standing=True,
)
def vet_flee(draft: Draft, ship: Ship, order: Flee) -> None:
    _need_refuge(draft, ship)
    if not (ship.design.ftl or ship.fitting(DRIVE)):
        raise Refusal(f"{ship.name} has no drive to flee with")


@order_rule(
    Jump,
    "leave",
    stages=ANY_STAGE,
    statuses=IN_THE_BATTLE,
    vetted=VettingOrder.LEAVING,
    standing=True,
)
def vet_jump(draft: Draft, ship: Ship, order: Jump) -> None:
    _need_refuge(draft, ship)
    if not ship.design.ftl:
        raise Refusal(f"{ship.name} has no FTL drive")


def _need_refuge(draft: Draft, ship: Ship) -> None:
    if draft.view.own.cornered:
        raise Refusal(f"{ship.name} cannot flee: {NO_REFUGE}")


def fleeing(ship: Ship, book: OrderBook) -> bool:
    return any(isinstance(order, Flee | Jump) for order in book.given_to(ship.id))


@declares(POWERING_UP)
def powering_up(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    ready = CHARGED in ship.effects and JUMPING not in ship.effects and can(ship, "jump")
    if ready and ship.working(FTL) and book.find(ship.id, Jump) and not ftl_ban(scene, ship.at):
        yield POWERING_UP


def half_move(ship: Ship) -> Flight:
    end = ship.coasted(0.5)
    return replace(coast(ship), legs=(Leg(ship.at, end, ship.facing),), end=end)


@during(MovementPhase.JUMPING_SHIPS_RUN_UP)
def run_up(step: Step) -> None:
    for ship in step.battle.active_ships():
        if POWERING_UP in ship.effects:
            step.note(ship, "X2", "powers up its FTL drive")
        elif JUMPING in ship.effects:
            make_move(step, ship, half_move(ship))


@during(MovementPhase.SHIPS_JUMP_OUT)
def jump(step: Step) -> None:
    jumpers = [ship for ship in step.battle.active_ships() if JUMPING in ship.effects]
    for ship in sorted(jumpers, key=lambda each: each.design.mass):
        if ship.active:
            del ship.effects[JUMPING]
            _try_jump(step, ship)


def _try_jump(step: Step, ship: Ship) -> None:
    if not (ship.working(FTL) and can(ship, "jump")):
        _fail(step, ship, "X2", "cannot jump, and flies on")
        return
    if ban := ftl_ban(step.battle, ship.at):
        _fail(step, ship, "C29", f"flies on, since {ban}")
        return
    party = [ship, *carried(step.battle, ship)]
    near = [other for other in ships_near(step, ship.at) if other not in party]
    face = step.roll() if near or body_near(step.battle, ship.at, DANGER_RADIUS) else None
    if face == 1:
        _fail(step, ship, "X3", "fails to jump so near another ship")
    elif face and face >= 5:
        step.note(ship, "X3", "is torn apart, jumping so near another ship")
        for member in party:
            if member.status != "destroyed":
                destroy(step, member, ship.id)
        shock_wave(step, ship, near)
    else:
        _depart(step, party, roughly=bool(face))


def _fail(step: Step, ship: Ship, rule: str, note: str) -> None:
    step.note(ship, rule, note)
    make_move(step, ship, half_move(ship))


def _depart(step: Step, party: list[Ship], roughly: bool) -> None:
    leader = party[0]
    if roughly:
        step.note(leader, "X3", "is strained by jumping so near another ship")
        for member in party:
            if leader.active and member.status != "destroyed":
                ftl_damage(step, member, step.roll(), leader)
    for member in party if leader.active else ():
        if member.status != "destroyed":
            step.tell(Left(member.id, "jumps away"), member)
            member.status = "jumped"


def ships_near(step: Step, point: Point) -> list[Ship]:
    ships = step.battle.active_ships()
    return [ship for ship in ships if within(distance(ship.at, point), DANGER_RADIUS)]


def shock_wave(step: Step, source: Ship, victims: list[Ship]) -> None:
    for victim in victims:
        if victim.active:
            ftl_damage(step, victim, step.total(2), source)
    destroy_small_craft(step, lambda point: within(distance(point, source.at), DANGER_RADIUS))


def ftl_damage(step: Step, ship: Ship, points: int, source: Ship) -> None:
    """X5: it passes screens and armour."""
    step.note(ship, "X5", f"takes {points} damage from an FTL field")
    strike(step, ship, Harm(hull=points), source.id)


@WARNINGS.add()
def flight_by_hand(draft: Draft) -> Iterator[str]:
    book = draft.book
    for ship in draft.view.ships_of(draft.view.tag):
        order = book.find(ship.id, Flee)
        if order is None or book.find(ship.id, Auto):
            continue
        if CHARGED in ship.effects and draft.stage == "orders":
            yield f"{ship.id} has its FTL drive charged, and will not leave until you order JUMP"
        elif draft.is_new(order):
            yield "FLEE neither steers nor jumps. Add AUTO if the computer is to do both"


@WARNINGS.add()
def jumps(draft: Draft) -> Iterator[str]:
    view = draft.view
    for ship in view.ships_of(view.tag) if draft.stage == "orders" else ():
        if not draft.book.find(ship.id, Jump) or JUMPING in ship.effects:
            continue
        if ban := ftl_ban(view, ship.at) or ftl_ban(view, ship.coasted(1.5)):
            yield f"{ship.id} cannot jump yet: {ban}"
        elif CHARGED not in ship.effects:
            yield f"{ship.id} will power up once its FTL drive is charged, which takes a 6"
        for other in view.active_ships() if CHARGED in ship.effects else ():
            near = within(distance(ship.coasted(1.5), other.coasted(2)), DANGER_RADIUS)
            if near and ship.id not in (other.id, other.host):
                yield f"{ship.id} is set to jump within 6 MU of {other.id}, which may destroy it"


@during(EndPhase.FTL_DRIVES_CHARGE)
def charge(step: Step) -> None:
    for ship in step.battle.active_ships():
        if POWERING_UP in ship.effects:
            ship.effects[JUMPING] = 0
        elif CHARGED not in ship.effects and _charging(step, ship):
            charged = step.roll() == 6
            if charged:
                ship.effects[CHARGED] = 0
            note = "charges its FTL drive" if charged else "has yet to charge its FTL drive"
            step.tell_friends(Noted(ship.id, "C29", note), ship.side)


def _charging(step: Step, ship: Ship) -> bool:
    return fleeing(ship, step.book) and bool(ship.working(FTL)) and can(ship, "use systems")
