"""Ships that change hands, during the battle and at its end (X16, X18)."""

from collections.abc import Callable

from rulebook.battle.engine.damage import crew_left
from rulebook.battle.engine.effects import ATTACKING, DEFENDING, effect
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.step import Step
from rulebook.battle.manoeuvres.ftl_exit import CHARGED, JUMPING, POWERING_UP
from rulebook.battle.model.book import subject_of
from rulebook.battle.model.events import Noted
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import BattleState
from rulebook.battle.phases.ending import BATTLE_OVER
from rulebook.battle.sequence import BattleOver, ShipStandsDown
from rulebook.terms import Tag

PRIZE = effect(
    "prize",
    "is a prize",
    "fight on",
    "jump",
    "strike",
    "use systems",
    "recover fighters",
    *ATTACKING,
    *DEFENDING,
)

STANDING_DOWN: Hook[Callable[[Step, Ship], None]] = Hook(ShipStandsDown)
"""Each runs as a ship strikes or is taken, to undo whatever ties it to its side."""


def take(step: Step, ship: Ship, captor: Tag) -> None:
    """The ship has a prize crew of one factor in place of its own."""
    stand_down(step, ship)
    for each in (ship, *_in_its_bays(step.battle, ship)):
        _hand_over(each, captor)
        each.effects[PRIZE] = 0
    ship.factors_lost = max(0, crew_left(ship) - 1)
    step.tell(Noted(ship.id, "X16", f"is taken, and is now {captor}'s prize"), ship)


def stand_down(step: Step, ship: Ship) -> None:
    """Its orders end, its FTL drive is shut down, and it is cut loose from any other ship."""
    battle = step.battle
    battle.eventful = True
    side = battle.sides[ship.side]
    side.orders = [order for order in side.orders if subject_of(order) != ship.id]
    step.book.drop(ship.id, lambda order: True)
    for name in (CHARGED, POWERING_UP, JUMPING):
        ship.effects.pop(name, None)
    for act in STANDING_DOWN:
        act(step, ship)


@BATTLE_OVER.add(BattleOver.PRIZES_ARE_AWARDED)
def award_prizes(step: Step) -> None:
    """To the side that holds the field, which hands back any that are its friends'."""
    battle = step.battle
    holders = battle.result.holders if battle.result else ()
    for ship in battle.ships if holders else ():
        if ship.status == "struck" or (PRIZE in ship.effects and ship.status != "destroyed"):
            owner = ship.owner or ship.side
            keeper = ship.side if ship.side in holders else holders[0]
            keeper = keeper if battle.hostile(keeper, owner) else owner
            for each in (ship, *_in_its_bays(battle, ship)):
                _hand_over(each, keeper)
            words = f"goes back to {owner}" if keeper == owner else f"is {keeper}'s to keep"
            step.tell(Noted(ship.id, "X16", words), ship)


def _hand_over(ship: Ship, tag: Tag) -> None:
    ship.owner, ship.side = ship.owner or ship.side, tag


def _in_its_bays(battle: BattleState, ship: Ship) -> list[Ship]:
    return [each for each in battle.ships if each.status == "stowed" and each.host == ship.id]
