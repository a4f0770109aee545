"""Words that orders, battles and campaigns share."""

from typing import Literal, NewType

Tag = NewType("Tag", str)
"""What a faction, or a side in a battle, goes by: two to four capitals, such as RED."""
NO_TAG = Tag("")

ShipId = NewType("ShipId", str)
"""The tag that a ship was built under, and a number, such as RED-12."""

Stance = Literal["aggressive", "balanced", "cautious", "evade"]
HowFought = Literal["command", "auto", "tabletop"]
Place = Literal["space", "world", "giant", "belt"]


def id_for(tag: Tag, number: int) -> ShipId:
    return ShipId(f"{tag}-{number}")
