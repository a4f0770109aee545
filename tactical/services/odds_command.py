"""ODDS is given among orders but answered by an app above, which registers here."""

from collections.abc import Callable

from players.models import User
from rulebook.orders.immediate import Odds, OddsFor

Handler = Callable[[User, str, Odds | OddsFor, bool], str]
_handlers: list[Handler] = []


def answers_odds(handler: Handler) -> Handler:
    _handlers.append(handler)
    return handler


def ask_odds(player: User, slug: str, command: Odds | OddsFor, *, act: bool) -> list[str]:
    """What to tell the player. Raises `Refusal`."""
    return [handler(player, slug, command, act) for handler in _handlers]
