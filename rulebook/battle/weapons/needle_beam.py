"""Needle beams (B31)."""

from collections.abc import Callable

from rulebook.battle.engine.forms import ITS_SYSTEM, TARGET, Form
from rulebook.battle.engine.gunnery import FIRE_CONTROL, Shot, Weapon
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.kinds import KINDS, Band, Harm, called, find_systems, system
from rulebook.battle.engine.looks import AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step
from rulebook.battle.model.pieces import DRIVE, Fitting, Known, Ship
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

BANDS = [Band(12, "5 does 1 hull; 6 also knocks out a system")]

FRIENDLY_SHOTS: Hook[Callable[[Draft, Use], bool]] = Hook()
"""Each says whether it takes over an order to fire at a friend, or raises `Refusal`."""


def needle_target(target: Ship, word: str | None) -> str:
    """The system named, if it is worth a shot; otherwise the loss that would hurt most."""
    for choice in (word, FIRE_CONTROL if len(target.working(FIRE_CONTROL)) < 3 else DRIVE, DRIVE):
        for fitting in called(target, choice) if choice else ():
            if KINDS[fitting.type].at_risk(target, fitting):
                return fitting.name
    working = [f for f in target.systems if not (f.hits or KINDS[f.type].needle_proof)]
    return max(working, key=lambda each: KINDS[each.type].urgency).name if working else DRIVE


def vet_needle_target(target: Ship, word: str) -> None:
    if target.known < Known.SYSTEMS and word.lower() == DRIVE:
        return
    if target.known < Known.SYSTEMS and not called(target, word):
        raise Refusal(f"your sensors have not shown a {word.lower()} on {target.id}")
    if KINDS[find_systems(target, word)[0].type].needle_proof:
        raise Refusal(f"the {word.lower()} lies too deep in the ship to be aimed at")


def roll_needle(step: Step, aimed_at: str) -> Harm:
    face = step.roll()
    return Harm(hull=int(face >= 5), needled=[aimed_at] if face == 6 else [])


@system("needle_beam")
class NeedleBeam(Weapon):
    title = "needle beam"
    short = "needle"
    use_stages = ("orders", "fire")
    attack = AttackLook("B31")
    symbol = Symbol(ring(9), "M0-8 2 6H-2Z")
    reminder = "Needle beam: aimed at one system, which a 6 destroys."

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return 1 / 3

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return roll_needle(step, shot.aimed_at)

    def director(self, shot: Shot) -> str:
        return f"needle {shot.aimed_at}"

    def aim(self, target: Ship, word: str | None) -> str:
        return needle_target(target, word)

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Aim a needle beam", (TARGET, ITS_SYSTEM)),)

    def is_shot(self, order: Use) -> bool:
        return True

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        draft.require(ship, "fire")
        if not order.target:
            raise Refusal(f"name a ship and a system: USE {ship.id} {order.system} AT ship DRIVE")
        if any(takes(draft, order) for takes in FRIENDLY_SHOTS):
            return
        target = draft.enemy(order.target)
        if order.options:
            vet_needle_target(target, order.options)
