"""Pulsers (A14, A15)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rulebook.battle.engine.beam_dice import MEAN_DIE, roll_beam_dice
from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Defence, Harm, called, find_systems, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.order_rules import PROMPTS, Draft, order_rule
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model.events import counted
from rulebook.battle.model.pieces import IN_THE_BATTLE, Fitting, Ship
from rulebook.battle.model.state import View
from rulebook.battle.sequence import DeploymentPhase, OrdersPhase
from rulebook.battle.systems.fire_control import PDS_DIE
from rulebook.orders.aliens import Tune
from rulebook.orders.battle import BattleOrder
from rulebook.orders.names import Refusal

PULSER = "pulser"
AS_POINT_DEFENCE = replace(PDS_DIE, in_arcs=True)
LAST_TURN_TO_TUNE = 1


class Setting(NamedTuple):
    reach: int
    dice: int


PULSER_MODES = {"L": Setting(36, 1), "M": Setting(24, 2), "C": Setting(12, 6)}


def _mode(fitting: Fitting) -> str:
    return str(fitting.fields["mode"])


def _dice(fitting: Fitting) -> int:
    return PULSER_MODES[_mode(fitting)].dice


@system(PULSER)
class Pulser(Weapon):
    short = PULSER
    is_beam = True
    attack = AttackLook("A14")
    symbol = Symbol("M0 10-9 1Q-11-9 0-10 11-9 9 1Z", figure="rating")
    reminder = "Pulser: beam dice by its mode, or else one die as a PDS."

    def label(self, fitting: Fitting) -> str:
        return f"mode-{_mode(fitting)} pulser"

    def reach(self, fitting: Fitting) -> int:
        return PULSER_MODES[_mode(fitting)].reach

    def bands(self, fitting: Fitting) -> list[Band]:
        return [Band(self.reach(fitting), counted(_dice(fitting), "die", "dice"))]

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return _dice(fitting) * MEAN_DIE[screen]

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return roll_beam_dice(step, _dice(shot.fitting), screen)

    def defence(self, fitting: Fitting) -> Defence:
        return AS_POINT_DEFENCE


@order_rule(
    Tune, "tune", stages=("deploy", "orders"), statuses=IN_THE_BATTLE, several=True, part="pulsers"
)
def vet_tune(draft: Draft, ship: Ship, order: Tune) -> None:
    if not called(ship, PULSER):
        raise Refusal(f"{ship.name} has no pulsers: TUNE is for Phalon ships")
    if draft.view.turn > LAST_TURN_TO_TUNE:
        raise Refusal("pulsers keep their mode once the first turn is under way (A14)")
    for fitting in (each for word in order.pulsers for each in find_systems(ship, word)):
        if fitting.type != PULSER:
            raise Refusal(f"{fitting.name} is not a pulser")


@during(DeploymentPhase.PULSERS_ARE_TUNED)
@during(OrdersPhase.PULSERS_ARE_TUNED)
def tune(step: Step) -> None:
    for ship in step.battle.ships if step.battle.turn <= LAST_TURN_TO_TUNE else ():
        for order in sorted(step.book.every(ship.id, Tune), key=lambda o: bool(o.pulsers)):
            for word in order.pulsers or (PULSER,):
                for fitting in called(ship, word):
                    fitting.fields = fitting.fields | {"mode": order.mode.upper()}


@PROMPTS.add()
def modes(view: View, ship: Ship) -> Iterator[tuple[BattleOrder, str]]:
    if view.turn <= LAST_TURN_TO_TUNE and ship.working(PULSER):
        for mode in ("l", "m", "c"):
            reach, dice = PULSER_MODES[mode.upper()]
            yield Tune((ship.id,), mode), f"pulsers: {counted(dice, 'die', 'dice')} to {reach} MU"
