"""The end of a turn, and of the battle (C30)."""

from itertools import combinations

from rulebook.battle.desk import Desk, order_rule
from rulebook.battle.effects import EFFECTS
from rulebook.battle.events import BattleEnded, Noted, TurnBegan
from rulebook.battle.geometry import TOLERANCE
from rulebook.battle.standing import claims, gaps, sides_in_play
from rulebook.battle.state import Battle, Ending, Result
from rulebook.battle.turn import Hook, Phase, Step, Turn, during
from rulebook.orders.battle import OfferCeasefire

QUIET_TURNS = 5

BATTLE_OVER: Hook[Step] = Hook()
"""Each runs once the result is known."""


@during(Phase.START, 0)
def begin_turn(turn: Turn) -> None:
    battle = turn.battle
    battle.turn += 1
    battle.eventful, battle.initiative = False, ()
    battle.offers = {tag: made for tag, made in battle.offers.items() if made >= battle.turn - 1}
    battle.gaps = gaps(battle)
    turn.tell_all(TurnBegan())


@order_rule(OfferCeasefire, "ceasefire", given_to="side")
def vet_offer(desk: Desk, tag: str, order: OfferCeasefire) -> None:
    """A side may always ask."""


@during(Phase.ORDERS, 10)
def agree_ceasefire(turn: Turn) -> None:
    battle = turn.battle
    for tag in battle.tags:
        if OfferCeasefire() in battle.sides[tag].orders:
            battle.offers[tag] = battle.turn
            turn.tell_all(Noted(tag, "C30", "offers a ceasefire"))
    if battle.offers and all(tag in battle.offers for tag in sides_in_play(battle)):
        end_battle(turn, "ceasefire")


@during(Phase.END, 90)
def tidy_up(turn: Turn) -> None:
    for ship in turn.battle.ships:
        if ship.effects:
            ship.effects = {k: n for k, n in ship.effects.items() if not EFFECTS[k].one_turn}
        for fitting in ship.systems:
            fitting.used = False


@during(Phase.END, 99)
def check_for_end(turn: Turn) -> None:
    battle = turn.battle
    battle.quiet_turns = 0 if battle.eventful or _closing(battle) else battle.quiet_turns + 1
    if _decided(battle):
        end_battle(turn, "victory")
    elif battle.quiet_turns >= QUIET_TURNS:
        end_battle(turn, "stalemate")
    elif battle.turn >= turn.options.battle_turns:
        end_battle(turn, "turn limit")


def _decided(battle: Battle) -> bool:
    return not any(battle.hostile(*pair) for pair in combinations(sides_in_play(battle), 2))


def end_if_decided(turn: Turn) -> None:
    if _decided(turn.battle):
        end_battle(turn, "victory")


def _closing(battle: Battle) -> bool:
    """A side is nearer to its enemies than it was, or has a ship on the way."""
    if any(ship.status in ("inbound", "returning") for ship in battle.ships):
        return True
    now = gaps(battle)
    for tag in battle.tags:
        ids = [
            ship.id for ship in battle.ships_of(tag) if ship.id in now and ship.id in battle.gaps
        ]
        if ids and min(now[i] for i in ids) < min(battle.gaps[i] for i in ids) - TOLERANCE:
            return True
    return False


def end_battle(turn: Turn, ending: Ending) -> None:
    battle = turn.battle
    by_band = claims(battle)
    best = [band for band, claim in by_band.items() if claim == max(by_band.values())]
    best = [band for band in best if battle.defender in band] or best
    battle.result = Result(ending, turn.dice.choice(best) if best else ())
    for act in BATTLE_OVER:
        act(turn)
    turn.tell_all(BattleEnded(ending, battle.result.holders))
