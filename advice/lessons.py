"""Which lesson a player has reached, judged by what they have really done in the game.

The words of each are in templates/advice/lessons/.
"""

import re
from typing import NamedTuple

from advice.models import FirstGame
from campaign.services import orders as campaign_orders
from campaign.services.access import faction_for, report_for
from rulebook.battle.orders.check import check
from rulebook.orders.battle import Fire, Plot
from rulebook.orders.parser import parse
from tactical.models import FightingStage
from tactical.services import orders as battle_orders
from tactical.services.access import side_for, view_for

BATTLE = ("plot", "move", "aim", "fire", "turn", "odds", "finish")
CAMPAIGN = ("build", "launch", "scout", "spend", "run", "report")


class Lesson(NamedTuple):
    kind: str
    name: str
    number: int
    of: int

    @property
    def template(self) -> str:
        return f"advice/lessons/{self.kind}.html"


def lesson_in(game: FirstGame) -> Lesson | None:
    """None once there is no more to teach."""
    course = BATTLE if game.kind == "battle" else CAMPAIGN
    name = _in_battle(game) if game.kind == "battle" else _in_campaign(game)
    if name is None:
        return None
    number = course.index(name) + 1 if name in course else len(course)
    return Lesson(game.kind, name, number, len(course))


def _in_battle(game: FirstGame) -> str | None:
    side = side_for(game.player, game.game)
    battle = side.battle
    if battle.outcome:
        return "over"
    if not battle.step:
        return None
    view = view_for(side)
    given = check(view, battle_orders.saved_orders(game.player, game.game).text).orders
    moves = [str(order).split()[2] for order in given if isinstance(order, Plot)]
    # Each lesson has its own step of the battle, so that one ignored does not come back.
    match battle.turn, battle.stage:
        case 1, FightingStage.ORDERS:
            return "move" if moves else "plot"
        case 1, FightingStage.FIRE:
            aimed = any(isinstance(order, Fire) for order in (*view.own.orders, *given))
            return "fire" if aimed else "aim"
        case 2, FightingStage.ORDERS if not any(re.match("[PS][1-9]", move) for move in moves):
            return "turn"
    return "finish" if game.player.odds_requests.filter(game=game.game).exists() else "odds"


def _in_campaign(game: FirstGame) -> str | None:
    faction = faction_for(game.player, game.game)
    view = report_for(faction).view
    if view.turn > 1 or view.phase != "orders":
        return "report" if view.turn <= 2 else None
    saved = campaign_orders.saved_by(faction)
    refused = {problem.line for problem in saved.problems}
    verbs = {line.order.verb() for line in parse(saved.text).lines if line.number not in refused}
    if view.turn == 0:
        return "launch" if "BUILD" in verbs else "build"
    if view.fleets and "MOVE" not in verbs:
        return "scout"
    return "run" if "BUILD" in verbs else "spend"
