"""The end of a turn, and of the battle (C30)."""

from collections.abc import Iterator
from itertools import combinations

from rulebook.battle.engine.effects import EFFECTS
from rulebook.battle.engine.field import claims, leaders, tie_break
from rulebook.battle.engine.hooks import Hook
from rulebook.battle.engine.order_rules import WARNINGS, Draft, order_rule
from rulebook.battle.engine.standing import gaps, sides_in_play
from rulebook.battle.engine.step import Rule, Step, during
from rulebook.battle.model.events import BattleEnded, Noted, TurnBegan, counted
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


@WARNINGS.add()
def ceasefire_that_loses_the_field(draft: Draft) -> Iterator[str]:
    view = draft.view
    holders = view.field.holders if view.field else None
    if holders and view.tag not in holders and OfferCeasefire() in draft.book.orders:
        yield f"a ceasefire now would leave the field to {' and '.join(holders)}"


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
    """A side is nearer to its enemies than it was, or has a ship on the way or coming back."""
    if any(ship.status in ("inbound", "returning") for ship in battle.ships):
        return True
    if any(ship.conduct.coming_back for ship in battle.active_ships()):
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
    step.battle.result = result = Result(ending, _award_field(step))
    for act in BATTLE_OVER:
        act(step)
    step.tell_all(BattleEnded(ending, result.holders))


def _award_field(step: Step) -> tuple[Tag, ...]:
    """With enemies still in play, every side is told the points and whatever broke a tie."""
    ranks = claims(step.battle, sides_in_play(step.battle))
    if len(ranks) < 2:
        return next((claim.sides for claim in ranks), ())
    for claim in ranks:
        points = counted(claim.points, "point")
        _tell_of_band(step, claim.sides, f"contests the field with {points}")
    best = leaders(step.battle, ranks)
    if len(best) > 1:
        winner = best[step.roll(len(best)) - 1]
        faces = ", ".join(f"{n} for {' and '.join(c.sides)}" for n, c in enumerate(best, 1))
        _tell_of_band(step, winner.sides, f"wins the tie on a die, with {faces}")
        return winner.sides
    if reason := tie_break(ranks, best[0]):
        _tell_of_band(step, best[0].sides, f"takes the field, since {reason}")
    return best[0].sides


def _tell_of_band(step: Step, band: tuple[Tag, ...], note: str) -> None:
    first, *allies = band
    step.tell_all(Noted(first, "C30", f"(with {' and '.join(allies)}) {note}" if allies else note))
