"""Commands that act when they arrive, rather than when the turn runs."""

from typing import Literal

from rulebook.battle.engagement import Place
from rulebook.orders.syntax import Order


class Ready(Order, frozen=True):
    """Let the turn run as soon as everyone else is ready too."""

    syntax = "READY"


class Unready(Order, frozen=True):
    """Take READY back."""

    syntax = "UNREADY"


class Clear(Order, frozen=True):
    """Drop all of this turn's saved orders."""

    syntax = "CLEAR"


class Also(Order, frozen=True):
    """As the first line: add what follows to the saved orders, rather than replace them."""

    syntax = "ALSO"


class PressOn(Order, frozen=True):
    """Once the deadline has passed, vote to run the turn without those who are late."""

    syntax = "PRESS ON"


class Fight(Order, frozen=True):
    """Command a battle turn by turn, or hand it to the computer. You may change your mind."""

    syntax = "FIGHT {how:COMMAND|AUTO}"
    how: Literal["command", "auto"]


class DefendAt(Order, frozen=True):
    """As the system's owner, choose where the battle is fought."""

    syntax = "DEFEND AT {place:SPACE|WORLD|GIANT|BELT}"
    place: Place


class Proxy(Order, frozen=True):
    """Let another player see this battle and fight it for you. With no name, dismiss them."""

    syntax = "PROXY [{username:name}]"
    username: str | None = None


CampaignCommand = PressOn
BattleCommand = Fight | DefendAt | Proxy
Immediate = Ready | Unready | Clear | Also | CampaignCommand | BattleCommand
