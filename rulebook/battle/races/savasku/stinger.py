"""Stingers and spicules (A27, A28)."""

from dataclasses import replace

from rulebook.battle.engine.beam_dice import MEAN_DIE, roll_beam_dice
from rulebook.battle.engine.forms import TARGET, Form, number
from rulebook.battle.engine.gunnery import Shot, Weapon
from rulebook.battle.engine.kinds import Band, Defence, Harm, Kind, system
from rulebook.battle.engine.looks import CELL, AttackLook, Symbol, ring
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import counted
from rulebook.battle.model.geometry import band
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.races.savasku.body import power_of
from rulebook.battle.races.savasku.pools import ATTACK, draw, in_pool
from rulebook.battle.systems.fire_control import PDS_DIE
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

STINGER = "stinger"
BAND = 12
SPICULE_DIE = replace(PDS_DIE, covers_others=False, draws_power=True)


def power_per_die(length: float) -> int:
    return 1 << (band(length, BAND) - 1)


BANDS = [Band(reach, f"{power_per_die(reach)} a die") for reach in range(BAND, 73, BAND)]


class PoweredWeapon(Weapon):
    """One that draws on the attack pool, and that USE can aim."""

    use_stages = ("orders", "fire")

    def is_shot(self, order: Use) -> bool:
        return True

    def aim(self, target: Ship, word: str | None) -> str:
        return word or ""

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if not order.target:
            raise Refusal(f"say what to fire it at: USE {ship.id} {order.system} AT a ship")
        draft.revealed_enemy(order.target)
        draft.require(ship, "fire")


@system(STINGER)
class Stinger(PoweredWeapon):
    title = "stinger node"
    short = STINGER
    is_beam = True
    attack = AttackLook("A27")
    symbol = Symbol(CELL, "M0-9Q1 1 5 6 0 3-5 6-1 1 0-9Z")
    reminder = "Stinger: as many beam dice as the attack power put through it buys."

    def bands(self, fitting: Fitting) -> list[Band]:
        return BANDS

    def affordable(self, ship: Ship, fitting: Fitting) -> bool:
        return in_pool(ship, ATTACK) > 0

    def shortfall(self, ship: Ship, word: str | None, length: float) -> str | None:
        cost, pool = power_per_die(length), in_pool(ship, ATTACK)
        if (power := min(int(word or pool), pool)) < cost:
            return f"a die takes {cost} power at {length:.1f} MU, and it has {power}"
        return None

    def expected(self, fitting: Fitting, length: float, screen: int) -> float:
        """For each point of power."""
        return MEAN_DIE[screen] / power_per_die(length)

    def prospect(self, ship: Ship, fitting: Fitting, length: float, screen: int) -> float:
        """Its share of the pool, so that a volley's shares do not add up to more."""
        dice = in_pool(ship, ATTACK) // power_per_die(length)
        return dice * MEAN_DIE[screen] / len(ship.working(STINGER))

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        power = number(
            "power", "With how much power?", range(1, (in_pool(ship, ATTACK) or power_of(ship)) + 1)
        )
        return (Form("Aim a stinger", (TARGET, power)),)

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(draft, ship, fitting, order)
        if order.options is None:
            return
        if not (order.options.isdecimal() and len(order.options) < 7 and int(order.options)):
            raise Refusal(
                f"write the power to put through it, as USE {ship.id} STINGER AT {order.target} 4"
            )
        most = in_pool(ship, ATTACK) if draft.stage == "fire" else power_of(ship)
        if int(order.options) > most:
            raise Refusal(f"that is {order.options} power, and {ship.name} has {most}")

    def shot_label(self, shot: Shot) -> str:
        dice = counted(shot.power // power_per_die(shot.distance), "die", "dice")
        return f"{self.title} ({shot.power} power, {dice})"

    def roll(self, step: Step, shot: Shot, screen: int) -> Harm:
        return roll_beam_dice(step, shot.power // power_per_die(shot.distance), screen)

    def pay_for(self, step: Step, ship: Ship, shot: Shot) -> None:
        shot.fitting.used = True
        draw(ship, ATTACK, shot.power)


@system("spicule")
class Spicule(Kind):
    title = short = "spicule"
    urgency = 30
    symbol = Symbol("M0-11Q1-1 10 6 0 2-10 6-1-1 0-11Z", ring(1.5))
    reminder = "Spicule: one PDS die for 1 power."

    def affordable(self, ship: Ship, fitting: Fitting) -> bool:
        return in_pool(ship, ATTACK) > 0

    def defence(self, fitting: Fitting) -> Defence:
        return SPICULE_DIE

    def pay(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        super().pay(step, ship, fitting)
        draw(ship, ATTACK, 1)
