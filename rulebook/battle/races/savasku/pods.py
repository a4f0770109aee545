"""Pod launchers (A30)."""

from dataclasses import replace

from rulebook.battle.engine.forms import TARGET, Form
from rulebook.battle.engine.gunnery import Shot
from rulebook.battle.engine.kinds import Band, Defence, Harm, system
from rulebook.battle.engine.looks import AttackLook, Symbol
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step
from rulebook.battle.model.geometry import band
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.races.savasku.body import can_spare, consume
from rulebook.battle.races.savasku.leeches import BITE, fasten
from rulebook.battle.races.savasku.pools import ATTACK, draw, in_pool
from rulebook.battle.races.savasku.stinger import PoweredWeapon
from rulebook.battle.races.scatter import SCATTER_DIE
from rulebook.battle.sequence import VolleyRolled
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

POD_LAUNCHER = "pod_launcher"
POD_POWER = 3
LANCE, LEECH = "LANCE", "LEECH"
MEAN_LANCE = 3.5
BANDS = [Band(6, "3+"), Band(12, "4+"), Band(18, "5+"), Band(24, "6")]
INTERCEPTOR_DIE = replace(SCATTER_DIE, reach=12)


def _to_hit(length: float) -> int:
    return 2 + band(length, 6)


def chance_to_hit(length: float) -> float:
    return (7 - _to_hit(length)) / 6


@system(POD_LAUNCHER)
class PodLauncher(PoweredWeapon):
    title = "pod launcher"
    short = "pod"
    attack = AttackLook("A30", projectile=True, first_die="to hit")
    symbol = Symbol("M-5-9Q-13 9 0 10 13 9 5-9", "M0-7Q7 5 0 6-7 5 0-7Z")
    reminder = "Pod: 3 power and 1 biomass. A lance does 1D6, piercing; a leech 2 a turn."

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def affordable(self, ship: Ship, fitting: Fitting) -> bool:
        return in_pool(ship, ATTACK) >= POD_POWER and can_spare(ship, 1)

    def shortfall(self, ship: Ship, word: str | None, length: float) -> str | None:
        power = in_pool(ship, ATTACK)
        return f"it takes {POD_POWER} power, and has {power}" if power < POD_POWER else None

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        return chance_to_hit(length) * MEAN_LANCE

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return tuple(Form(f"Fire a {pod.lower()} pod", (TARGET, pod)) for pod in (LANCE, LEECH))

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.options not in (None, LANCE, LEECH):
            raise Refusal("a pod is a LANCE or a LEECH; interceptors fire by themselves")
        super().vet_use(draft, ship, fitting, order)
        if not can_spare(ship, 1):
            raise Refusal(f"a pod takes 1 biomass, and {ship.name} cannot consume its last")
        if draft.stage == "fire" and (power := in_pool(ship, ATTACK)) < POD_POWER:
            raise Refusal(f"a pod takes A{POD_POWER}, and {ship.name} has A{power}")

    def shot_label(self, shot: Shot) -> str:
        return f"{shot.aimed_at.lower()} pod"

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        if step.roll() < _to_hit(shot.distance):
            return Harm()
        return Harm([BITE]) if shot.aimed_at == LEECH else Harm(piercing=[step.roll()])

    def defence(self, fitting: Fitting) -> Defence:
        return INTERCEPTOR_DIE

    def price(self, ship: Ship, fitting: Fitting) -> float:
        """Its power in a stinger, and its biomass."""
        return 3

    def pay(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        super().pay(step, ship, fitting)
        draw(ship, ATTACK, POD_POWER)
        consume(step, ship, 1)


@VOLLEY_ROLLED.add(VolleyRolled.LEECH_PODS_TAKE_HOLD)
def leeches_take_hold(step: Step, firer: Ship, target: Ship, volley: Volley) -> Volley:
    for shot, harm in volley:
        if shot.fitting.type == POD_LAUNCHER and shot.aimed_at == LEECH and harm.total:
            fasten(step, firer, target)
    return volley
