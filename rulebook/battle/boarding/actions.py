"""Settling boardings one at a time: by the quick roll, or on the deck while the battle waits."""

from collections.abc import Sequence
from typing import get_args

from rulebook.assault import machine as deck
from rulebook.assault import orders as deck_orders
from rulebook.assault.events import Decided
from rulebook.assault.plans import layout_of
from rulebook.assault.state import MAX_GROUPS, Role, Setup
from rulebook.battle.boarding.factors import factors, lose_factors, melee
from rulebook.battle.boarding.prizes import take
from rulebook.battle.engine.damage import destroy
from rulebook.battle.engine.order_rules import WARNINGS, Draft, order_rule
from rulebook.battle.engine.step import Step
from rulebook.battle.model.events import BattleEnded, Noted, counted
from rulebook.battle.model.pieces import Ship
from rulebook.battle.model.state import Boarding, DeckFight, Result
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.syntax import Order
from rulebook.terms import Tag

SQUADS_A_FACTOR = 3


def settle_boardings(step: Step) -> None:
    """Until none is left, or one has to be fought on the deck."""
    battle = step.battle
    while battle.boardings and not battle.fight:
        boarding = battle.boardings.pop(0)
        boarders, target = _boarders(step, boarding), battle.ship_by_id[boarding.target]
        if target.status == "destroyed" or not battle.hostile(boarding.side, target.side):
            continue
        sent, crew = sum(map(factors, boarders)), factors(target)
        if sent:
            ids = ", ".join(ship.id for ship in boarders)
            words = f"is boarded from {ids}, with {counted(sent, 'factor')} against {crew}"
            step.tell(Noted(target.id, "X13", words), target, *boarders)
        if sent and crew and step.options.boarding == "deck":
            layout = layout_of(target.design)
            setup = Setup(
                length=layout.length,
                plan=layout.plan,
                attackers=min(sent, MAX_GROUPS),
                defenders=min(crew, MAX_GROUPS),
                zeno=step.options.zeno,
            )
            open_assault(step, setup, (boarding.side, target.side), boarding)
        elif sent or battle.result:
            _conclude(step, boarding, bool(sent) and melee(step, boarders, target))


def open_assault(
    step: Step, setup: Setup, tags: Sequence[Tag], boarding: Boarding | None = None
) -> None:
    """The attacker's tag comes first. With no `boarding`, the assault is the whole battle."""
    battle = step.battle
    battle.assaults += 1
    assault = deck.start(setup, step.dice.fork(battle.assaults))
    sides: dict[Role, Tag] = {"attacker": tags[0], "defender": tags[1]}
    battle.fights.append(DeckFight(battle.assaults, sides, boarding, assault))


def fight_on_deck(step: Step) -> None:
    """One turn of the assault. When it is decided, the next boarding follows."""
    battle, fight = step.battle, step.battle.fight
    assert fight
    given = {role: _on_deck(battle.sides[tag].orders) for role, tag in fight.sides.items()}
    for side in battle.sides.values():
        side.orders = [order for order in side.orders if not isinstance(order, AssaultOrder)]
    fight.assault, fight.events = deck.step(fight.assault, given, step.dice.fork(fight.number))
    result = fight.assault.result
    if fight.boarding is None:
        battle.turn = fight.assault.turn + (result is None)
    if result is None:
        return
    if fight.boarding is None:
        battle.result = Result("victory", (fight.sides[result.winner],))
        step.tell_all(BattleEnded("victory", battle.result.holders))
        return
    target, dead = battle.ship_by_id[fight.boarding.target], fight.assault.dead
    verdict = Decided(result.winner, result.ending).words()
    words = f"is fought over for {counted(fight.assault.turn, 'turn')} on deck. {verdict}"
    step.tell(Noted(target.id, "K9", words), target)
    lose_factors(_boarders(step, fight.boarding), dead["attacker"] // SQUADS_A_FACTOR)
    lose_factors([target], dead["defender"] // SQUADS_A_FACTOR)
    _conclude(step, fight.boarding, result.winner == "attacker")
    settle_boardings(step)


def _boarders(step: Step, boarding: Boarding) -> list[Ship]:
    """Less any that has been lost since it was sent."""
    ships = (step.battle.ship_by_id[each] for each in boarding.ships)
    return [ship for ship in ships if ship.active and ship.side == boarding.side and factors(ship)]


def _conclude(step: Step, boarding: Boarding, won: bool) -> None:
    target = step.battle.ship_by_id[boarding.target]
    step.battle.eventful = True
    if won:
        lose_factors(_boarders(step, boarding), 1)  # the prize crew
        take(step, target, boarding.side)
        return
    step.tell(Noted(target.id, "X15", "beats off the boarders"), target)
    if step.battle.result:  # X17: a cripple is boarded once
        destroy(step, target, boarding.ships[0])


def _on_deck(orders: Sequence[Order]) -> list[AssaultOrder]:
    return [order for order in orders if isinstance(order, AssaultOrder)]


def vet_on_deck(draft: Draft, tag: Tag, order: AssaultOrder) -> None:
    assert draft.view.fight
    deck_orders.vet(draft.view.fight.view, order)


for _kind in get_args(AssaultOrder):
    order_rule(_kind, "deck", given_to="side", stages=("assault",))(vet_on_deck)


@WARNINGS.add()
def deck_warnings(draft: Draft) -> list[str]:
    fight = draft.view.fight
    return list(deck_orders.warnings(fight.view, _on_deck(draft.book.orders))) if fight else []
