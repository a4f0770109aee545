"""When a campaign ends, and who has won it (C11). A team is judged by its totals (C25)."""

from typing import NamedTuple

from rulebook.strategy.events import Dominant, Event
from rulebook.strategy.fleets import ship_points, ships_of
from rulebook.strategy.state import Dominion, Faction, Reason, Result, Standing, State, System
from rulebook.terms import Tag


class _Camp(NamedTuple):
    """A team, or a faction on its own, less any that have resigned. Greater is better."""

    in_play: bool
    income: int
    planets: int
    points: int
    systems: int
    tags: tuple[Tag, ...]


def result(state: State) -> Result | None:
    first, second = _camps(state)[:2]
    # A system that is being fought for is nobody's to win by (C42).
    has_conquered = first.systems == len(state.systems) and not state.locked
    decided = has_conquered or not second.in_play or _has_held_its_share(state)
    return final_result(state) if decided or state.turn > state.options.max_turns else None


def watch_the_leader(state: State) -> list[Event]:
    """Everyone is warned each turn while the winning share is held, and told when it is lost."""
    if state.options.victory_share is None:
        return []
    first, second = _camps(state)[:2]
    before, tags = state.dominion, tuple(sorted(first.tags))
    if not (first.in_play and first.income > second.income and _is_enough(state, first.income)):
        state.dominion = None
    elif before is None or before.tags != tags:
        state.dominion = Dominion(tags, state.turn + state.options.victory_turns)
    share, now = state.options.victory_share, state.dominion
    news: list[tuple[tuple[Tag, ...], int | None]] = (
        [(before.tags, None)] if before and not (now and now.tags == before.tags) else []
    )
    if now and not _has_held_its_share(state):
        news.append((now.tags, max(now.wins_on, state.turn + 1)))
    return [
        Dominant(tag, None, whose, share, turn) for whose, turn in news for tag in state.factions
    ]


def _is_enough(state: State, income: int) -> bool:
    galaxy = state.income_from(state.systems.values())
    return 100 * income >= (state.options.victory_share or 0) * galaxy


def _has_held_its_share(state: State) -> bool:
    if state.dominion is None or state.turn < state.dominion.wins_on:
        return False
    tags = [tag for tag in state.dominion.tags if not state.factions[tag].resigned]
    held = (system for system in state.systems.values() if system.owner in tags)
    return _is_enough(state, state.income_from(state.working(held)))


def has_rivals(state: State) -> bool:
    """Two camps or more are neither out nor resigned. The computer's factions count too."""
    return _camps(state)[1].in_play


def final_result(state: State) -> Result:
    """The result if the campaign ends now."""
    first, second = _camps(state)[:2]
    tests: dict[Reason, bool] = {
        "conquest": first.systems == len(state.systems),
        "last standing": not second.in_play,
        "share": _has_held_its_share(state),
        "income": first.income > second.income,
        "planets": first.planets > second.planets,
        "points": first.points > second.points,
    }
    reason = next((reason for reason, holds in tests.items() if holds and first.in_play), None)
    if reason is None:
        return Result(None, "draw", table(state))
    return Result(first.tags[0], reason, table(state), first.tags[1:], state.options.resource_free)


def table(state: State) -> tuple[Standing, ...]:
    rows = [_standing(state, state.factions[tag], held) for tag, held in state.holdings().items()]
    rows.sort(key=lambda row: (row.out or row.resigned, -row.income, -row.planets, -row.points))
    return tuple(rows)


def _camps(state: State) -> list[_Camp]:
    teams: dict[tuple[str, ...], list[Standing]] = {}
    for row in table(state):
        members = teams.setdefault(tuple(sorted((row.tag, *state.allies_of(row.tag)))), [])
        if not row.resigned:
            members.append(row)
    camps = (
        _Camp(
            in_play=any(not row.out for row in rows),
            income=sum(row.income for row in rows),
            planets=sum(row.planets for row in rows),
            points=sum(row.points for row in rows),
            systems=sum(row.systems for row in rows),
            tags=tuple(row.tag for row in rows),
        )
        for rows in teams.values()
    )
    return sorted(camps, reverse=True)


def _standing(state: State, faction: Faction, systems: list[System]) -> Standing:
    designs = state.designs_of(faction.tag)
    navy = sum(ship_points(ship, designs) for ship in ships_of(faction.fleets))
    return Standing(
        tag=faction.tag,
        income=state.income_from(systems),
        planets=sum(body != "belt" for system in systems for body in system.bodies),
        points=navy + faction.treasury + faction.salvage,
        systems=len(systems),
        out=faction.out,
        resigned=faction.resigned,
    )
