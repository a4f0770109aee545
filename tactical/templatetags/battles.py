"""Lets the home page list a player's battles without its view knowing of them."""

from django import template

from players.models import User
from tactical.services.status import BattleStatus, battles_of

register = template.Library()


@register.simple_tag
def open_battles(user: User) -> list[BattleStatus]:
    """Those that wait for the player come first."""
    return sorted(battles_of(user, ended=False), key=lambda battle: not battle.your_turn)


@register.simple_tag
def recent_battles(user: User) -> list[BattleStatus]:
    return battles_of(user, ended=True, most=6)
