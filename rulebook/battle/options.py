"""The options that a battle is fought under."""

from typing import Annotated

from msgspec import Meta, Struct


class BattleOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    battle_turns: Annotated[
        int,
        Meta(ge=1, le=200, title="Battle turns", description="A battle ends after this many turns."),
    ] = 30
