"""A ship may flee only to an uncontested system of its own (C35)."""

from rulebook.strategy.hexes import Hex, distance
from rulebook.strategy.state import State


def is_cornered(state: State, tag: str, hex: Hex) -> bool:
    if not state.options.resource_free:
        return False
    presence = state.presence()
    return not any(
        0 < distance(hex, system.hex) <= state.options.jump_range
        and not state.enemies_among(tag, presence.get(system.hex, ()))
        for system in state.systems_of(tag)
    )
