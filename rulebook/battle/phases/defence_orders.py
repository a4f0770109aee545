"""What point defence fires at first, and which weapons take part in it (B43, B44)."""

from rulebook.battle.engine.gunnery import Weapon
from rulebook.battle.engine.kinds import KINDS, called, find_systems
from rulebook.battle.engine.order_rules import ANY_STAGE, Draft, order_rule
from rulebook.battle.model.pieces import IN_THE_BATTLE, Fitting, Ship
from rulebook.orders.battle import ATTACKERS, Guard, Reserve
from rulebook.orders.names import Refusal

MAX_NAMED = 40


@order_rule(Guard, "guard", stages=ANY_STAGE, statuses=IN_THE_BATTLE, standing=True)
def vet_guard(draft: Draft, ship: Ship, order: Guard) -> None:
    if not any(KINDS[fitting.type].defence(fitting) for fitting in ship.systems):
        raise Refusal(f"{ship.name} has no point defence")
    if len(order.attackers) > MAX_NAMED:
        raise Refusal(f"GUARD may name at most {MAX_NAMED} attackers")
    for name in (each for each in order.attackers if each not in ATTACKERS):
        group = draft.view.group_by_id.get(name)
        if group is None and name[-1].isalpha():
            raise Refusal(f"no fighter group {name} is in sight; a carrier's id means all its own")
        if group is None:
            draft.enemy(name)
        elif not draft.view.hostile(ship.side, group.side):
            raise Refusal(f"{name} is not an enemy")


@order_rule(
    Reserve,
    "reserve",
    stages=ANY_STAGE,
    statuses=IN_THE_BATTLE,
    standing=True,
    several=True,
    part="weapons",
)
def vet_reserve(draft: Draft, ship: Ship, order: Reserve) -> None:
    """One order may list the weapons of a mixed fleet, so a ship need not have them all."""
    fleet = [each for each in draft.view.ships if each.side == ship.side]
    if len(order.weapons) > MAX_NAMED:
        raise Refusal(f"RESERVE may name at most {MAX_NAMED} weapons")
    found = {word: any(map(has_two_uses, called(ship, word))) for word in order.weapons}
    for word in (each for each in found if not found[each]):
        elsewhere = (fitting for each in fleet for fitting in called(each, word))
        if not (any(found.values()) and any(map(has_two_uses, elsewhere))):
            fitting, *_ = find_systems(ship, word)
            raise Refusal(
                f"the {KINDS[fitting.type].label(fitting)} of {ship.name} has only one use:"
                " RESERVE is for what can serve either as point defence or against ships"
            )


def has_two_uses(fitting: Fitting) -> bool:
    kind = KINDS[fitting.type]
    defence = kind.defence(fitting)
    return defence is not None and (isinstance(kind, Weapon) or defence.draws_power)
