"""The reflex field (X34)."""

from collections.abc import Iterator

from rulebook.battle.engine.damage import inflict
from rulebook.battle.engine.effects import ATTACKING, DEFENDING, effect
from rulebook.battle.engine.forms import Form
from rulebook.battle.engine.gunnery import weapon_of
from rulebook.battle.engine.kinds import Harm, Kind, in_use, system
from rulebook.battle.engine.order_rules import Draft, declares
from rulebook.battle.engine.step import Step
from rulebook.battle.model.book import OrderBook
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import Fitting, Ship
from rulebook.battle.model.state import Scene
from rulebook.battle.phases.fire import VOLLEY_ROLLED, Volley
from rulebook.battle.sequence import VolleyRolled
from rulebook.orders.battle import Use
from rulebook.orders.names import Refusal

TYPE = "reflex_field"
HALVES = ((2, 0), (1, 0), (0, 0), (0, 0), (0, 1), (0, 2))  # to the target and the firer, by face
REFLECTING = effect(
    "reflecting",
    "has its reflex field on",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
    one_turn=True,
    secret=True,
)


@system(TYPE)
class ReflexField(Kind):
    title = "reflex field"
    short = "reflex"
    option = "reflex_fields"
    urgency = 35

    def forms(self, ship: Ship, fitting: Fitting) -> tuple[Form, ...]:
        return (Form("Raise the reflex field"),)

    def vet_use(self, draft: Draft, ship: Ship, fitting: Fitting, order: Use) -> None:
        super().vet_use(draft, ship, fitting, order)
        draft.require(ship, "use systems")
        if draft.hindrance(ship, "point defence"):
            raise Refusal(f"{draft.hindrance(ship, 'point defence')}, so it cannot raise the field")


@declares(REFLECTING)
def raising(scene: Scene, ship: Ship, book: OrderBook) -> Iterator[str]:
    if any(in_use(each, book, TYPE) for each in scene.with_partner(ship)):
        yield REFLECTING


@VOLLEY_ROLLED.add(VolleyRolled.REFLEX_FIELDS_REFLECT)
def reflect(step: Step, firer: Ship, target: Ship, volley: Volley) -> Volley:
    fitted = any(each.working(TYPE) for each in step.battle.with_partner(target))
    if REFLECTING not in target.effects or not fitted:
        return volley
    beams = [(shot, harm) for shot, harm in volley if weapon_of(shot.fitting).is_beam]
    damage = sum(harm.total for _, harm in beams)
    if not damage:
        return volley
    taken, returned = ((damage * halves + 1) // 2 for halves in HALVES[step.roll() - 1])
    note = f"lets {taken} of {damage} through its reflex field, and returns {returned} to {{other}}"
    step.tell(Noted(target.id, "X34", note, firer.id), target)
    inflict(step, firer, [Harm([returned])], target.id)
    others = [(shot, harm) for shot, harm in volley if not weapon_of(shot.fitting).is_beam]
    return [(beams[0][0], Harm([taken])), *others]
