"""Fleeing by FTL: charging, powering up and jumping (C29, X2, X3, X5, X6)."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from rulebook.battle.blasts import destroy_small_craft
from rulebook.battle.book import OrderBook
from rulebook.battle.damage import destroy, strike
from rulebook.battle.desk import ANY_STAGE, DECLARATIONS, WARNINGS, Desk, order_rule
from rulebook.battle.effects import ATTACKING, can, effect
from rulebook.battle.events import Left, Noted
from rulebook.battle.flight import Flight, coast
from rulebook.battle.geometry import Leg, Point, distance, within
from rulebook.battle.kinds import Harm
from rulebook.battle.phases.movement import make_move
from rulebook.battle.pieces import DRIVE, FTL, IN_THE_BATTLE, Ship
from rulebook.battle.state import Scene
from rulebook.battle.terrain.sight import body_near, ftl_ban
from rulebook.battle.turn import Hook, Phase, Turn, during
from rulebook.orders.battle import Flee, Jump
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

PASSENGERS: Hook[Callable[[Scene, Ship], list[Ship]]] = Hook()
"""Each gives ships that would jump with this one."""


@order_rule(Flee, "leave", stages=ANY_STAGE, statuses=IN_THE_BATTLE, rank=10, standing=True)
def vet_flee(desk: Desk, ship: Ship, order: Flee) -> None:
    _need_refuge(desk, ship)
    if not (ship.design.ftl or ship.fitting(DRIVE)):
        raise Refusal(f"{ship.name} has no drive to flee with")


@order_rule(Jump, "leave", stages=ANY_STAGE, statuses=IN_THE_BATTLE, rank=10, standing=True)
def vet_jump(desk: Desk, ship: Ship, order: Jump) -> None:
    _need_refuge(desk, ship)
    if not ship.design.ftl:
        raise Refusal(f"{ship.name} has no FTL drive")


def _need_refuge(desk: Desk, ship: Ship) -> None:
    if desk.view.own.cornered:
        raise Refusal(f"{ship.name} cannot flee: {NO_REFUGE}")


def fleeing(ship: Ship, book: OrderBook) -> bool:
    return any(isinstance(order, Flee | Jump) for order in book.given_to(ship.id))


@DECLARATIONS.add(10)
def powering_up(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    ready = CHARGED in ship.effects and JUMPING not in ship.effects and can(ship, "jump")
    if ready and ship.working(FTL) and book.find(ship.id, Jump) and not ftl_ban(scene, ship.at):
        yield POWERING_UP


def half_move(ship: Ship) -> Flight:
    end = ship.coasted(0.5)
    return replace(coast(ship), legs=(Leg(ship.at, end, ship.facing),), end=end)


@during(Phase.MOVEMENT, 12)
def run_up(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        if POWERING_UP in ship.effects:
            turn.note(ship, "X2", "powers up its FTL drive")
        elif JUMPING in ship.effects:
            make_move(turn, ship, half_move(ship))


@during(Phase.MOVEMENT, 30)
def jump(turn: Turn) -> None:
    jumpers = [ship for ship in turn.battle.active_ships() if JUMPING in ship.effects]
    for ship in sorted(jumpers, key=lambda each: each.design.mass):
        if ship.active:
            del ship.effects[JUMPING]
            _try_jump(turn, ship)


def _try_jump(turn: Turn, ship: Ship) -> None:
    if not (ship.working(FTL) and can(ship, "jump")):
        _fail(turn, ship, "X2", "cannot jump, and flies on")
        return
    if ban := ftl_ban(turn.battle, ship.at):
        _fail(turn, ship, "C29", f"flies on, since {ban}")
        return
    party = [ship, *(each for find in PASSENGERS for each in find(turn.battle, ship))]
    near = [other for other in ships_near(turn, ship.at) if other not in party]
    face = turn.roll() if near or body_near(turn.battle, ship.at, DANGER_RADIUS) else None
    if face == 1:
        _fail(turn, ship, "X3", "fails to jump so near another ship")
    elif face and face >= 5:
        turn.note(ship, "X3", "is torn apart, jumping so near another ship")
        for member in party:
            if member.status != "destroyed":
                destroy(turn, member, ship.id)
        shock_wave(turn, ship, near)
    else:
        _depart(turn, party, roughly=bool(face))


def _fail(turn: Turn, ship: Ship, rule: str, note: str) -> None:
    turn.note(ship, rule, note)
    make_move(turn, ship, half_move(ship))


def _depart(turn: Turn, party: list[Ship], roughly: bool) -> None:
    leader = party[0]
    if roughly:
        turn.note(leader, "X3", "is strained by jumping so near another ship")
        for member in party:
            if leader.active and member.status != "destroyed":
                ftl_damage(turn, member, turn.roll(), leader)
    for member in party if leader.active else ():
        if member.status != "destroyed":
            turn.tell(Left(member.id, "jumps away"), member)
            member.status = "jumped"


def ships_near(turn: Turn, point: Point) -> list[Ship]:
    ships = turn.battle.active_ships()
    return [ship for ship in ships if within(distance(ship.at, point), DANGER_RADIUS)]


def shock_wave(turn: Turn, source: Ship, victims: list[Ship]) -> None:
    for victim in victims:
        if victim.active:
            ftl_damage(turn, victim, turn.total(2), source)
    destroy_small_craft(turn, lambda point: within(distance(point, source.at), DANGER_RADIUS))


def ftl_damage(turn: Turn, ship: Ship, points: int, source: Ship) -> None:
    """X5: it passes screens and armour."""
    turn.note(ship, "X5", f"takes {points} damage from an FTL field")
    strike(turn, ship, Harm(hull=points), source.id)


@WARNINGS.add()
def jumps(desk: Desk) -> Iterator[str]:
    view = desk.view
    for ship in view.ships_of(view.tag) if desk.stage == "orders" else ():
        if not desk.book.find(ship.id, Jump) or JUMPING in ship.effects:
            continue
        if ban := ftl_ban(view, ship.at) or ftl_ban(view, ship.coasted(1.5)):
            yield f"{ship.id} cannot jump yet: {ban}"
        elif CHARGED not in ship.effects:
            yield f"{ship.id} will power up once its FTL drive is charged, which takes a 6"
        for other in view.active_ships() if CHARGED in ship.effects else ():
            near = within(distance(ship.coasted(1.5), other.coasted(2)), DANGER_RADIUS)
            if near and ship.id not in (other.id, other.host):
                yield f"{ship.id} is set to jump within 6 MU of {other.id}, which may destroy it"


@during(Phase.END, 40)
def charge(turn: Turn) -> None:
    for ship in turn.battle.active_ships():
        if POWERING_UP in ship.effects:
            ship.effects[JUMPING] = 0
        elif CHARGED not in ship.effects and _charging(turn, ship):
            charged = turn.roll() == 6
            if charged:
                ship.effects[CHARGED] = 0
            note = "charges its FTL drive" if charged else "has yet to charge its FTL drive"
            turn.tell_friends(Noted(ship.id, "C29", note), ship.side)


def _charging(turn: Turn, ship: Ship) -> bool:
    return fleeing(ship, turn.book) and bool(ship.working(FTL)) and can(ship, "use systems")
