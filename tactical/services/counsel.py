"""ODDS is given among orders but answered by an app above, which registers here."""

from collections.abc import Callable

from players.models import User
from rulebook.orders.immediate import Odds, OddsFor

Adviser = Callable[[User, str, Odds | OddsFor, bool], str]
_advisers: list[Adviser] = []


def answers_odds(adviser: Adviser) -> Adviser:
    _advisers.append(adviser)
    return adviser


def ask_odds(player: User, slug: str, command: Odds | OddsFor, *, act: bool) -> list[str]:
    """What to tell the player. Raises `Refusal`."""
    return [adviser(player, slug, command, act) for adviser in _advisers]
