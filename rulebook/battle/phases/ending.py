"""The end of a turn, and of the battle (C30)."""

from itertools import combinations

from rulebook.battle.engine.effects import EFFECTS
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.order_rules import Draft, order_rule
from rulebook.battle.engine.standing import claims, gaps, sides_in_play
from rulebook.battle.engine.step import Rule, Step, during
from rulebook.battle.model.events import BattleEnded, Noted, TurnBegan
from rulebook.battle.model.geometry import TOLERANCE
from rulebook.battle.model.state import BattleState, Ending, Result
from rulebook.battle.sequence import BattleOver, EndPhase, OrdersPhase, StartPhase
from rulebook.orders.battle import OfferCeasefire
from rulebook.terms import Tag

QUIET_TURNS = 5

BATTLE_OVER: Hook[Rule] = Hook(BattleOver)
"""Each runs once the result is known."""


@during(StartPhase.TURN_BEGINS)
def begin_turn(step: Step) -> None:
    battle = step.battle
    battle.turn += 1
    battle.eventful, battle.initiative = False, ()
    battle.offers = {tag: made for tag, made in battle.offers.items() if made >= battle.turn - 1}
    battle.gaps = gaps(battle)
    step.tell_all(TurnBegan())


@order_rule(OfferCeasefire, "ceasefire", given_to="side")
def vet_offer(draft: Draft, tag: Tag, order: OfferCeasefire) -> None:
    """A side may always ask."""


@during(OrdersPhase.CEASEFIRE_IS_AGREED)
def agree_ceasefire(step: Step) -> None:
    battle = step.battle
    for tag in battle.tags:
        if OfferCeasefire() in battle.sides[tag].orders:
            battle.offers[tag] = battle.turn
            step.tell_all(Noted(tag, "C30", "offers a ceasefire"))
    if battle.offers and all(tag in battle.offers for tag in sides_in_play(battle)):
        end_battle(step, "ceasefire")


@during(EndPhase.ONE_TURN_EFFECTS_ARE_CLEARED)
def tidy_up(step: Step) -> None:
    for ship in step.battle.ships:
        if ship.effects:
            ship.effects = {k: n for k, n in ship.effects.items() if not EFFECTS[k].one_turn}
        for fitting in ship.systems:
            fitting.used = False


@during(EndPhase.BATTLE_ENDS_IF_IT_IS_OVER)
def check_for_end(step: Step) -> None:
    battle = step.battle
    battle.quiet_turns = 0 if battle.eventful or _closing(battle) else battle.quiet_turns + 1
    if _decided(battle):
        end_battle(step, "victory")
    elif battle.quiet_turns >= QUIET_TURNS:
        end_battle(step, "stalemate")
    elif battle.turn >= step.options.battle_turns:
        end_battle(step, "turn limit")


def _decided(battle: BattleState) -> bool:
    return not any(battle.hostile(*pair) for pair in combinations(sides_in_play(battle), 2))


def end_if_decided(step: Step) -> None:
    if _decided(step.battle):
        end_battle(step, "victory")


def _closing(battle: BattleState) -> bool:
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


def end_battle(step: Step, ending: Ending) -> None:
    battle = step.battle
    by_band = claims(battle)
    best = [band for band, claim in by_band.items() if claim == max(by_band.values())]
    best = [band for band in best if battle.defender in band] or best
    battle.result = Result(ending, step.dice.choice(best) if best else ())
    for act in BATTLE_OVER:
        act(step)
    step.tell_all(BattleEnded(ending, battle.result.holders))
