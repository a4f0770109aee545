"""An unordered launch against attacking fighters (B69)."""

from rulebook.battle.engine.effects import can
from rulebook.battle.engine.fighter_types import TYPES
from rulebook.battle.engine.step import Step, during
from rulebook.battle.fighters.attacks import attackers_of
from rulebook.battle.fighters.deck import launch, why_not_ready
from rulebook.battle.fighters.dogfights import exchange_fire, join_dogfight
from rulebook.battle.fighters.flying import fly_to
from rulebook.battle.model.events import SystemLost
from rulebook.battle.model.pieces import Group, Known, Ship
from rulebook.battle.sequence import AllocationPhase, FirePhase
from rulebook.battle.systems.hangar import groups_aboard
from rulebook.orders.battle import Recall

_LAUNCHED = (0, 0, 0, 1, 1, 2)


@during(AllocationPhase.CARRIERS_SCRAMBLE)
def scramble(step: Step) -> None:
    """A carrier risks it with any ready group that can dogfight and is not under RECALL."""
    for ship in step.battle.active_ships() if step.battle.flying_groups() else ():
        attackers = attackers_of(step, ship)
        ready = [
            group
            for group in (groups_aboard(step.battle, ship) if attackers else ())
            if not (why_not_ready(step.battle, group) or TYPES[group.kind].clumsy)
            and not step.book.find(group.id, Recall)
        ]
        if ready and can(ship, "scramble"):
            _roll(step, ship, ready, attackers)


def _roll(step: Step, ship: Ship, ready: list[Group], attackers: list[Group]) -> None:
    face = step.roll()
    step.note(ship, "B69", "tries to scramble its fighters", Known.EVERYTHING)
    if face == 1:
        bay = next(bay for bay in ship.systems if bay.name == ready[0].bay)
        bay.hits = 1  # the mishap kills no fighters, so this is no ordinary hit
        step.tell(SystemLost(ship.id, bay.name), ship, needs=Known.EVERYTHING)
    for index, group in enumerate(ready[: _LAUNCHED[face - 1]]):
        attacker = attackers[index % len(attackers)]
        launch(step, group, ship)
        if face == 4:
            group.target, group.late = attacker.id, True
        else:
            fly_to(step, group, attacker.at)
            join_dogfight(step, group, attacker)


@during(FirePhase.LATE_SCRAMBLERS_DOGFIGHT)
def late_dogfights(step: Step) -> None:
    for group in step.battle.flying_groups():
        attacker = step.battle.group_by_id.get(group.target or "")
        if group.late and attacker and attacker.flying:
            fly_to(step, group, attacker.at)
            join_dogfight(step, group, attacker)
            attacker.endurance += attacker.fired  # B59 charges once a turn, however often it fires
            exchange_fire(step, [group, attacker])
