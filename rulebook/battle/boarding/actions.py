"""Settling boardings one at a time: by the quick roll, or on the deck while the battle waits."""

from collections.abc import Sequence
from typing import get_args

from rulebook.assault import machine as deck
from rulebook.assault import orders as deck_orders
from rulebook.assault.events import Decided
from rulebook.assault.plans import layout_of
from rulebook.assault.state import MOST_GROUPS, Role, Setup
from rulebook.battle.boarding.factors import factors, lose_factors, melee
from rulebook.battle.boarding.prizes import take
from rulebook.battle.damage import destroy
from rulebook.battle.desk import WARNINGS, Desk, order_rule
from rulebook.battle.events import BattleEnded, Noted, counted
from rulebook.battle.pieces import Ship
from rulebook.battle.state import Boarding, DeckFight, Result
from rulebook.battle.turn import Turn
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.syntax import Order

SQUADS_A_FACTOR = 3


def settle_boardings(turn: Turn) -> None:
    """Until none is left, or one has to be fought on the deck."""
    battle = turn.battle
    while battle.boardings and not battle.fight:
        boarding = battle.boardings.pop(0)
        boarders, target = _boarders(turn, boarding), battle.ship_by_id[boarding.target]
        if target.status == "destroyed" or not battle.hostile(boarding.side, target.side):
            continue
        sent, crew = sum(map(factors, boarders)), factors(target)
        if sent:
            ids = ", ".join(ship.id for ship in boarders)
            words = f"is boarded from {ids}, with {counted(sent, 'factor')} against {crew}"
            turn.tell(Noted(target.id, "X13", words), target, *boarders)
        if sent and crew and turn.options.boarding == "deck":
            layout = layout_of(target.design)
            setup = Setup(
                length=layout.length,
                plan=layout.plan,
                attackers=min(sent, MOST_GROUPS),
                defenders=min(crew, MOST_GROUPS),
                zeno=turn.options.zeno,
            )
            open_assault(turn, setup, (boarding.side, target.side), boarding)
        elif sent or battle.result:
            _conclude(turn, boarding, bool(sent) and melee(turn, boarders, target))


def open_assault(
    turn: Turn, setup: Setup, tags: Sequence[str], boarding: Boarding | None = None
) -> None:
    """The attacker's tag comes first. With no `boarding`, the assault is the whole battle."""
    battle = turn.battle
    battle.assaults += 1
    assault = deck.start(setup, turn.dice.fork(battle.assaults))
    sides: dict[Role, str] = {"attacker": tags[0], "defender": tags[1]}
    battle.fights.append(DeckFight(battle.assaults, sides, boarding, assault))


def fight_on_deck(turn: Turn) -> None:
    """One turn of the assault. When it is decided, the next boarding follows."""
    battle, fight = turn.battle, turn.battle.fight
    assert fight
    given = {role: _on_deck(battle.sides[tag].orders) for role, tag in fight.sides.items()}
    for side in battle.sides.values():
        side.orders = [order for order in side.orders if not isinstance(order, AssaultOrder)]
    fight.assault, fight.events = deck.step(fight.assault, given, turn.dice.fork(fight.number))
    result = fight.assault.result
    if fight.boarding is None:
        battle.turn = fight.assault.turn + (result is None)
    if result is None:
        return
    if fight.boarding is None:
        battle.result = Result("victory", (fight.sides[result.winner],))
        turn.tell_all(BattleEnded("victory", battle.result.holders))
        return
    target, dead = battle.ship_by_id[fight.boarding.target], fight.assault.dead
    verdict = Decided(result.winner, result.ending).words()
    words = f"is fought over for {counted(fight.assault.turn, 'turn')} on deck. {verdict}"
    turn.tell(Noted(target.id, "K9", words), target)
    lose_factors(_boarders(turn, fight.boarding), dead["attacker"] // SQUADS_A_FACTOR)
    lose_factors([target], dead["defender"] // SQUADS_A_FACTOR)
    _conclude(turn, fight.boarding, result.winner == "attacker")
    settle_boardings(turn)


def _boarders(turn: Turn, boarding: Boarding) -> list[Ship]:
    """Less any that has been lost since it was sent."""
    ships = (turn.battle.ship_by_id[each] for each in boarding.ships)
    return [ship for ship in ships if ship.active and ship.side == boarding.side and factors(ship)]


def _conclude(turn: Turn, boarding: Boarding, won: bool) -> None:
    target = turn.battle.ship_by_id[boarding.target]
    turn.battle.eventful = True
    if won:
        lose_factors(_boarders(turn, boarding), 1)  # the prize crew
        take(turn, target, boarding.side)
        return
    turn.tell(Noted(target.id, "X15", "beats off the boarders"), target)
    if turn.battle.result:  # X17: a cripple is boarded once
        destroy(turn, target, boarding.ships[0])


def _on_deck(orders: Sequence[Order]) -> list[AssaultOrder]:
    return [order for order in orders if isinstance(order, AssaultOrder)]


def vet_on_deck(desk: Desk, tag: str, order: AssaultOrder) -> None:
    assert desk.view.fight
    deck_orders.vet(desk.view.fight.view, order)


for _kind in get_args(AssaultOrder):
    order_rule(_kind, "deck", given_to="side", stages=("assault",))(vet_on_deck)


@WARNINGS.add()
def deck_warnings(desk: Desk) -> list[str]:
    fight = desk.view.fight
    return list(deck_orders.warnings(fight.view, _on_deck(desk.book.orders))) if fight else []
