"""The answer to DICE: one turn's log with every die, as far as the side saw it."""

from rulebook.assault.events import log_lines
from rulebook.battle.model.events import Fired, Intercepted
from rulebook.battle.views.report import dice_lines
from rulebook.orders.immediate import Dice
from rulebook.orders.names import Refusal
from tactical.models import Side
from tactical.services import board
from tactical.services.assaults import turns_seen

MOST_TURNS = 5  # that one submission may ask for
MOST_LINES = 400  # of one turn, so that those five make a mail of ordinary size


def dice_told(side: Side, order: Dice) -> list[str]:
    """Raises `Refusal`. In a deck assault the turns are the assault's."""
    battle = side.battle
    if battle.is_by_hand:
        raise Refusal("this battle's dice are rolled on the tabletop")
    if not battle.step:
        raise Refusal("no dice are rolled until the battle starts")
    on_deck = battle.engagement.assault or battle.stage == "assault"
    logs, latest = _deck_logs(side) if on_deck else _table_logs(side)
    turn = latest if order.turn is None else order.turn
    if not logs.get(turn):
        played = f"; the last with any is turn {max(logs)}" if logs else ""
        raise Refusal(f"there are no dice for turn {turn}{played}")
    lines = [f"The dice of turn {turn}:", *logs[turn][:MOST_LINES]]
    if (more := len(logs[turn]) - MOST_LINES) > 0:
        lines.append(f"({more} more lines are on the site.)")
    return lines


def _table_logs(side: Side) -> tuple[dict[int, list[str]], int]:
    """The lines by turn, and the last turn with any fire."""
    events = board.events_since(board.as_side(side))
    logs: dict[int, list[str]] = {}
    for event in events:
        for line in dice_lines([event]):
            logs.setdefault(event.turn, []).append(line)
    fought = [event.turn for event in events if isinstance(event, Fired | Intercepted)]
    return logs, max(fought or logs, default=0)


def _deck_logs(side: Side) -> tuple[dict[int, list[str]], int]:
    fights = [fight for _, fight in turns_seen(side)]
    latest = (fight for fight in fights if fight.number == fights[-1].number)
    logs = {fight.view.turn: lines for fight in latest if (lines := log_lines(fight.events))}
    return logs, max(logs, default=1)
