"""The bridge, life support and power core (B39-B42)."""

from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.effects import ATTACKING, DEFENDING, Activity, effect
from rulebook.battle.engine.fittings import BUILT_IN, BuiltIn
from rulebook.battle.engine.forms import Form
from rulebook.battle.engine.kinds import Kind, ordered_uses, system
from rulebook.battle.engine.order_rules import Draft
from rulebook.battle.engine.step import Step, during
from rulebook.battle.model import routine
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.model.pieces import Fitting, Known, Ship
from rulebook.battle.sequence import EndPhase
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal
from rulebook.ships.design import Design, System
from rulebook.ships.track import crew_boxes

BRIDGE, LIFE_SUPPORT, POWER_CORE = "bridge", "life_support", "power_core"
EXPLODES_ON = 5

_HELPLESS: tuple[Activity, ...] = (
    "thrust",
    "jump",
    "use systems",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
)
OUT_OF_CONTROL = effect("out of control", "is out of control", *_HELPLESS)  # until this turn ends
ADRIFT = effect("adrift", "is out of control for good", "fight on", *_HELPLESS)
SUFFOCATING = effect("suffocating", "is losing life support")  # at the end of this turn
ABANDONED = effect("abandoned", "has been abandoned")  # for this many rolls
HULK = effect(
    "hulk", "is a drifting hulk", "fight on", "draw missiles", "use screens", "repair", *_HELPLESS
)


class CoreSystem(Kind):
    option = "core_systems"
    sheltered = 1
    needle_proof = True
    hits_outlast_battle = False


@system(BRIDGE)
class Bridge(CoreSystem):
    title = short = BRIDGE
    urgency = 90

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        face = step.roll()
        if face == 6:
            fitting.lasting_hits, ship.effects[ADRIFT] = 1, 0
            step.note(ship, "B40", "is out of control for the rest of the battle", Known.EVERYTHING)
        else:
            last = ship.effects[OUT_OF_CONTROL] = step.battle.turn + face - 1
            step.note(ship, "B40", f"is out of control to the end of turn {last}", Known.EVERYTHING)

    def on_repair(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        ship.effects.pop(OUT_OF_CONTROL, None)


@system(LIFE_SUPPORT)
class LifeSupport(CoreSystem):
    title = "life support"
    short = "life"
    urgency = 85

    def on_hit(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        last = ship.effects[SUFFOCATING] = step.battle.turn + step.roll()
        step.note(ship, "B41", f"has air to the end of turn {last}", Known.EVERYTHING)

    def on_repair(self, step: Step, ship: Ship, fitting: Fitting) -> None:
        ship.effects.pop(SUFFOCATING, None)


@system(POWER_CORE)
class PowerCore(CoreSystem):
    title = "power core"
    short = "core"
    urgency = 100
    use_stages = ("orders", "fire")

    def usable(self, fitting: Fitting) -> bool:
        return not fitting.lasting_hits

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        """Either takes effect only if the core is damaged when its roll is due."""
        return (
            Form("Dump the core, if it is damaged", ("DUMP",)),
            Form("Abandon ship, if the core is damaged", ("ABANDON",)),
        )

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        if order.target or order.options not in ("DUMP", "ABANDON"):
            raise Refusal(f"write USE {ship.id} {order.system} DUMP, or ABANDON to abandon ship")
        draft.require(ship, "repair")


@BUILT_IN.add(BuiltIn.CORE_SYSTEMS)
def core_systems(design: Design, options: BattleOptions) -> list[System]:
    fitted = options.core_systems and crew_boxes(design)
    return [System(name) for name in (BRIDGE, LIFE_SUPPORT, POWER_CORE) if fitted]


@during(EndPhase.CORE_SYSTEMS_COUNT_DOWN)
def countdowns(step: Step) -> None:
    now = step.battle.turn
    for ship in step.battle.active_ships() if step.options.core_systems else ():
        core, bridge = ship.fitting(PowerCore.short), ship.fitting(BRIDGE)
        if core and core.hits > core.lasting_hits:
            _unstable_core(step, ship, core)
        if bridge and ship.effects.get(OUT_OF_CONTROL, now + 1) <= now:
            bridge.hits = 0
            del ship.effects[OUT_OF_CONTROL]
            step.note(ship, "B40", "is back under control", Known.EVERYTHING)
        if ship.effects.get(SUFFOCATING, now + 1) <= now:
            del ship.effects[SUFFOCATING]
            _make_hulk(step, ship, "B41", "loses life support, and drifts")


def _unstable_core(step: Step, ship: Ship, core: Fitting) -> None:
    choices = [order.options for _, order in ordered_uses(ship, step.book, POWER_CORE)]
    if "DUMP" in choices:
        core.lasting_hits = 1
        _make_hulk(step, ship, "B42", "dumps its power core, and drifts")
        return
    if ABANDONED in ship.effects:
        ship.effects[ABANDONED] += 1
    elif "ABANDON" in choices:
        ship.effects[ABANDONED] = 0
        _make_hulk(step, ship, "B42", "is abandoned")
    if step.roll() >= EXPLODES_ON - ship.effects.get(ABANDONED, 0):
        step.note(ship, "B42", "is torn apart by its power core")
        destroy(step, ship, ship.id)
    else:
        step.note(ship, "B42", routine.SURVIVES_CORE, Known.EVERYTHING)


def _make_hulk(step: Step, ship: Ship, rule: str, note: str) -> None:
    ship.effects[HULK] = 0
    step.note(ship, rule, note, Known.REVEALED)
