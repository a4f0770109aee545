"""Words that orders, battles and campaigns share."""

from typing import Literal

Stance = Literal["aggressive", "balanced", "cautious", "evade"]
HowFought = Literal["command", "auto", "tabletop"]
Place = Literal["space", "world", "giant", "belt"]
