"""When a campaign ends, and who has won it (C11)."""

from rulebook.strategy.fleets import ship_points, ships_of
from rulebook.strategy.state import Faction, Result, Standing, State


def result(state: State) -> Result | None:
    table = tuple(sorted((_standing(state, f) for f in state.factions.values()), key=_rank))
    first, second = table[:2]
    if first.systems == len(state.systems):
        return Result(first.tag, "conquest", table)
    if first.out:
        return Result(None, "draw", table)
    if second.out:
        return Result(first.tag, "last standing", table)
    if state.turn <= state.options.max_turns:
        return None
    if first.income != second.income:
        return Result(first.tag, "income", table)
    if first.planets != second.planets:
        return Result(first.tag, "planets", table)
    if first.points != second.points:
        return Result(first.tag, "points", table)
    return Result(None, "draw", table)


def _standing(state: State, faction: Faction) -> Standing:
    systems = state.systems_of(faction.tag)
    navy = sum(ship_points(ship, state.designs) for ship in ships_of(faction.fleets))
    return Standing(
        tag=faction.tag,
        income=state.income_of(faction.tag),
        planets=sum(body != "belt" for system in systems for body in system.bodies),
        points=navy + faction.treasury + faction.salvage,
        systems=len(systems),
        out=faction.out,
    )


def _rank(standing: Standing) -> tuple[bool, int, int, int]:
    return standing.out, -standing.income, -standing.planets, -standing.points
