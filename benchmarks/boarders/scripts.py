"""Cheap ways to fight a deck assault, such as a player might try."""

from msgspec.structs import replace

from computer.assault import deck_orders
from computer.assault.posts import take_posts
from computer.assault.situation import Situation
from computer.assault.trials import Player
from rulebook.assault.deck import Square
from rulebook.assault.orders import goal_order
from rulebook.assault.state import EXPLOSIVES, DeckView
from rulebook.orders.assault import AssaultOrder, CutIn, Goal, GoalAtBreach, GoalOrder
from rulebook.orders.terms import ALL


def _charge(view: DeckView, squares: list[Square], explosives: int | None) -> list[AssaultOrder]:
    """One message fights the whole action."""
    if view.turn:
        return []
    cuts = [
        CutIn(party, str(min(view.deck.landings, key=near.steps_to)), (), explosives)
        for party, near in enumerate(squares, 1)
    ]
    return [*cuts, Goal(groups=ALL, aim="bridge", catwalk=True, walls=True)]


def rush(view: DeckView) -> list[AssaultOrder]:
    """Blow in both sides of the bridge at once."""
    return _charge(view, [Square(4, 0), Square(4, len(view.deck.rows) - 1)], EXPLOSIVES)


def aft(view: DeckView) -> list[AssaultOrder]:
    """Cut in two thirds of the way aft, and come forward by the catwalk."""
    return _charge(view, [Square(2 * view.layout.length // 3, 0)], None)


def sit(view: DeckView) -> list[AssaultOrder]:
    return [] if view.turn else [Goal(groups=ALL, aim="hold", walls=True)]


def meet(view: DeckView) -> list[AssaultOrder]:
    """Each group makes for the nearest breach."""
    return [] if view.turn else [GoalAtBreach(groups=ALL, catwalk=True, walls=True)]


def spread(view: DeckView) -> list[AssaultOrder]:
    """Everyone stands on the bridge, clear of its walls."""
    situation = Situation(view)
    posts = take_posts(situation, situation.groups)
    return [goal_order(replace(wanted, walls=True)) for _, wanted in posts]


def grounded(view: DeckView) -> list[AssaultOrder]:
    """The computer's defence, but a group that would take the catwalk goes home on foot."""
    situation = Situation(view)
    home = {(group.number,) for group in situation.groups if situation.on_bridge(group)}
    return [
        Goal(groups=order.groups, aim="hold" if order.groups in home else "bridge", walls=True)
        if isinstance(order, GoalOrder) and order.catwalk
        else order
        for order in deck_orders(view)
    ]


def without(tactic: str) -> Player:
    """The computer, but no goal has leave for this tactic, which is `catwalk` or `walls`."""

    def player(view: DeckView) -> list[AssaultOrder]:
        return [
            replace(order, **{tactic: False}) if isinstance(order, GoalOrder) else order
            for order in deck_orders(view)
        ]

    return player
