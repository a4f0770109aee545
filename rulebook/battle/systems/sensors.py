"""Contacts, dummies and weasels, active scans and ECM (X30-X32)."""

from rulebook.battle.engine.effects import ATTACKING, DEFENDING, can, effect
from rulebook.battle.engine.forms import Form
from rulebook.battle.engine.gunnery import FIRE_CONTROL
from rulebook.battle.engine.kinds import Kind, in_use, ordered_uses, system
from rulebook.battle.engine.knowledge import knowledge
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.sight import obstruction
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import Left, Noted
from rulebook.battle.model.geometry import distance, within
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.sequence import DeploymentPhase, MovementPhase, SetUpPhase
from rulebook.orders.battle import Scan
from rulebook.orders.names import Refusal
from rulebook.terms import Tag

PASSIVE_RANGE = 36
ACTIVE_RANGE = 54
AREA_ECM_RANGE = 12
SENSORS, ECM, WEASEL = "sensors", "ecm", "weasel"

DUMMY = effect(
    "dummy",
    "is only a dummy",
    "fight on",
    "use systems",
    "jump",
    *ATTACKING,
    *DEFENDING,
    secret=True,
)

_LEARNED = {
    Known.REVEALED: "learns nothing more of {other}",
    Known.MASS: "learns the mass of {other}",
    Known.DRIVES: "learns the drives and screens of {other}",
    Known.SYSTEMS: "learns all the systems of {other}",
    Known.EVERYTHING: "learns the systems and damage of {other}",
}


@system(SENSORS)
class Sensors(Kind):
    short = option = SENSORS

    def label(self, fitting: Fitting) -> str:
        return f"{fitting.fields['grade']} sensors"


@system(ECM)
class Jammer(Kind):
    short = ECM
    option = SENSORS

    def label(self, fitting: Fitting) -> str:
        return "area ECM" if fitting.number("area") else "ECM"

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form(f"Jam sensors with the {self.label(fitting)}"),)


@system(WEASEL)
class Weasel(Kind):
    title = "weasel emitter"
    short = WEASEL
    option = SENSORS

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        ship.disguise = None


@during(SetUpPhase.DISGUISES_ARE_PUT_ON)
def put_on_disguises(step: Step) -> None:
    for ship in step.battle.ships if step.options.sensors else ():
        for weasel in ship.working(WEASEL):
            ship.disguise = str(weasel.fields["mimics"])
        if DUMMY in ship.effects:
            ship.disguise = "escort"


@order_rule(Scan, "scan")
def vet_scan(draft: Draft, ship: Ship, order: Scan) -> None:
    draft.require_option(SENSORS)
    if ship.design.role == "merchant":
        raise Refusal(f"{ship.name} is a merchant, with passive sensors only")
    draft.require(ship, "use systems")
    if reason := draft.hindrance(ship, "be seen"):
        raise Refusal(f"{reason}, so it cannot scan")
    controls = len(ship.working(FIRE_CONTROL))
    if controls < (needed := max(1, len(order.targets))):
        raise Refusal(f"that scan needs {needed} fire control; {ship.name} has {controls}")
    for target in order.targets:
        draft.enemy(target)


def _learn(step: Step, tag: Tag, ship: Ship, level: Known) -> None:
    """What one side learns, its allies learn too."""
    battle = step.battle
    news = [
        friend
        for friend in (tag, *battle.allies[tag])
        if Known.NOTHING < knowledge(battle, friend, ship) < level
    ]
    if news and DUMMY in ship.effects:
        step.tell(Left(ship.id, "turns out to be a dummy"), ship)
        ship.status = "vanished"
        return
    if strangers := [tag for tag in news if knowledge(battle, tag, ship) == Known.CONTACT]:
        step.tell_only(Noted(ship.id, "X30", "is identified"), tuple(strangers))
    for friend in news:
        battle.sides[friend].scanned[ship.id] = level


def reveal_to_all(step: Step, ship: Ship) -> None:
    """A ship gives itself away by firing or launching."""
    for tag in step.battle.tags if step.options.sensors else ():
        _learn(step, tag, ship, Known.REVEALED)


@during(DeploymentPhase.PASSIVE_SENSORS_LOOK)
@during(MovementPhase.PASSIVE_SENSORS_LOOK)
def passive_sensors(step: Step) -> None:
    battle = step.battle
    for tag in battle.tags if step.options.sensors else ():
        eyes = [s.at for s in battle.ships_of(tag) if can(s, "be seen") and can(s, "fight on")]
        for ship in battle.enemies_of(tag):
            near = (eye for eye in eyes if within(distance(eye, ship.at), PASSIVE_RANGE))
            if any(not obstruction(battle, eye, ship.at) for eye in near):
                _learn(step, tag, ship, Known.REVEALED)


@during(MovementPhase.ACTIVE_SENSORS_SCAN)
def active_scans(step: Step) -> None:
    rolled: list[tuple[str, str]] = []  # X31: once a target a turn
    for ship in step.battle.active_ships() if step.options.sensors else ():
        order = step.book.find(ship.id, Scan)
        if not (order and can(ship, "use systems") and can(ship, "be seen")):
            continue
        step.note(ship, "X30", "makes an active scan")
        reveal_to_all(step, ship)
        for target in _scanned(step, ship, order):
            _learn(step, ship.side, target, Known.REVEALED)
            if target.active and ship.working(SENSORS) and (ship.side, target.id) not in rolled:
                rolled.append((ship.side, target.id))
                _read_closely(step, ship, target)


def _scanned(step: Step, ship: Ship, order: Scan) -> list[Ship]:
    """Those named, and then the least known and nearest."""
    known = {s.id: knowledge(step.battle, ship.side, s) for s in step.battle.enemies_of(ship.side)}
    targets = [
        target
        for target in step.battle.enemies_of(ship.side)
        if Known.NOTHING < known[target.id] < Known.EVERYTHING
        and within(distance(ship.at, target.at), ACTIVE_RANGE)
        and not obstruction(step.battle, ship.at, target.at)
    ]
    targets.sort(key=lambda t: (t.id not in order.targets, known[t.id], distance(ship.at, t.at)))
    return targets[: len(ship.working(FIRE_CONTROL))]


def _read_closely(step: Step, ship: Ship, target: Ship) -> None:
    superior = any(each.fields["grade"] == "superior" for each in ship.working(SENSORS))
    total = step.roll() + 2 * superior - step.total(_jammed(step, target) + _jammed(step, ship))
    level = Known(min(max(total, Known.REVEALED), Known.EVERYTHING))  # the levels follow X31
    step.tell_friends(Noted(ship.id, "X31", _LEARNED[level], target.id), ship.side)
    _learn(step, ship.side, target, level)


def _jammed(step: Step, ship: Ship) -> bool:
    for each in step.battle.with_partner(ship):
        covers = each.design.mass >= ship.design.mass  # Z13
        if covers and in_use(each, step.book, ECM) and can(each, "use systems"):
            return True
    return any(
        jammer.number("area") and within(distance(friend.at, ship.at), AREA_ECM_RANGE)
        for friend in step.battle.active_ships()
        if not step.battle.hostile(friend.side, ship.side) and can(friend, "use systems")
        for jammer, _ in ordered_uses(friend, step.book, ECM)
    )
