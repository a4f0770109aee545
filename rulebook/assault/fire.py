"""Fire, shrapnel and what they do. Both sides fire, and then the results apply (K6, K7)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from rulebook.assault.deck import HULL, WALL, Deck, Square, between
from rulebook.assault.events import Casualty, Effect, Marched, Shrapnel, Volley
from rulebook.assault.routes import within_reach
from rulebook.assault.state import ACTION_POINTS, ROLES, Group, Role, Squad, foe
from rulebook.assault.step import Step, in_sight

SHRAPNEL = {1: 60, 2: 30}  # the chance of a hit, by distance from the wall
HITS_ON = 5
FORCED_BACK = 4


class Shot(NamedTuple):
    worth: int  # firing points, times the percentage of a hit that each hit is expected to give
    at: Square
    target: Squad | None
    firers: dict[Square, int]  # the action points that each has left


def firing_points(unspent: Iterable[int]) -> int:
    """Of squads with these action points left."""
    return sum(30 + 5 * points for points in unspent)


def effect_of(total: int) -> Effect:
    if total > 100:
        return "destroyed"
    return "disrupted" if total > 70 else "forced back" if total > 40 else "unharmed"


def shrapnel_chance(wall: Square, square: Square) -> int:
    """By distance alone."""
    return SHRAPNEL.get(max(abs(wall.x - square.x), abs(wall.y - square.y)), 0)


@lru_cache(maxsize=2_000)
def shrapnel(deck: Deck, origin: Square, wall: Square) -> dict[Square, int]:
    """The chance of a hit in each square. It flies back from the face hit, and through no wall."""
    line = list(between(origin, wall)) if origin < wall else list(between(wall, origin))[::-1]
    return _spray(deck, line[-1] if line else origin, wall)


@lru_cache(maxsize=1_000)
def _spray(deck: Deck, face: Square, wall: Square) -> dict[Square, int]:
    return {
        square: shrapnel_chance(wall, square)
        for square in _around(wall)
        if square in deck.ways and deck.sees(face, square)
    }


def _around(square: Square) -> Iterator[Square]:
    return (Square(square.x + dx, square.y + dy) for dx, dy in product(range(-2, 3), repeat=2))


def fire(step: Step) -> None:
    assault = step.assault
    hits, sources = Counter[str](), dict[str, Square]()
    for role in ROLES:
        aboard = {squad.at: squad for squad in assault.squads_of(foe(role)) if squad.at}
        seen = {at: squad for at, squad in aboard.items() if in_sight(assault, role, at)}
        walls = sorted({wall for at in seen for wall in walls_near(step.deck, at)})
        for group in assault.commands[role].groups if seen else ():
            if shot := max(_shots(step, role, group, seen, walls), key=_merit, default=None):
                for squad, count in _shoot(step, role, group, shot):
                    hits[squad.id] += count
                    sources[squad.id] = next(iter(shot.firers))
    _apply(step, +hits, sources)


def _merit(shot: Shot) -> tuple[int, bool, int]:
    """The most hits expected; then a squad that can fire back; then the nearest."""
    dangerous = bool(shot.target and not shot.target.disrupted)
    return shot.worth, dangerous, -min(firer.steps_to(shot.at) for firer in shot.firers)


def _shots(
    step: Step, role: Role, group: Group, seen: dict[Square, Squad], walls: list[Square]
) -> Iterator[Shot]:
    deck = step.deck
    able = {
        squad.at: ACTION_POINTS - step.spent[squad.id]
        for squad in step.assault.squads_of(role, group.number)
        if squad.at and not squad.disrupted
    }

    def bearing_on(square: Square) -> dict[Square, int]:
        return {at: left for at, left in able.items() if deck.sees(at, square)}

    for at, target in seen.items():
        if firers := bearing_on(at):
            yield Shot(100 * firing_points(firers.values()), at, target, firers)
    friends = set(step.assault.places_of(role))
    for wall in walls if group.walls and able else ():
        if firers := bearing_on(wall):
            spray = shrapnel(deck, next(iter(firers)), wall).items()
            share = sum(chance * ((at in seen) - (at in friends)) for at, chance in spray)
            if share > 0:
                yield Shot(share * firing_points(firers.values()), wall, None, firers)


@lru_cache(maxsize=1_000)
def walls_near(deck: Deck, square: Square) -> list[Square]:
    return [] if square.aloft else [s for s in _around(square) if deck.at(s) in (WALL, HULL)]


def _shoot(step: Step, role: Role, group: Group, shot: Shot) -> Iterator[tuple[Squad, int]]:
    points = firing_points(shot.firers.values())
    dice, chance = divmod(points, 100)
    dice += bool(chance) and step.roll(100) <= chance
    hits = sum(step.roll(10) <= HITS_ON for _ in range(dice))
    name, target = f"{role[0].upper()}{group.number}", shot.target.id if shot.target else None
    volley = Volley(name, tuple(shot.firers), shot.at, target, points, hits)
    shown = tuple(at for at in shot.firers if in_sight(step.assault, foe(role), at))
    step.tell(volley, *(ROLES if shown == volley.origins else (role,)))
    if shown and shown != volley.origins:
        step.events.append(replace(volley, origins=shown, audience=(foe(role),)))
    if shot.target:
        yield shot.target, hits
        return
    for squad in step.assault.squads if hits else ():
        at = squad.at
        if at and (chance := shrapnel(step.deck, volley.origins[0], shot.at).get(at, 0)):
            caught = sum(step.roll(100) <= chance for _ in range(hits))
            step.tell(Shrapnel(squad.id, at, chance, caught), *step.witnesses(squad))
            yield squad, caught


def _apply(step: Step, hits: Counter[str], sources: dict[str, Square]) -> None:
    assault = step.assault
    effects: dict[str, Effect] = {}
    for squad in assault.squads:
        if squad.at and squad.id in hits:
            total = step.roll(100) + 20 * hits[squad.id]
            effects[squad.id] = effect_of(total)
            step.tell(Casualty(squad.id, squad.at, total, effect_of(total)), *step.witnesses(squad))
    for squad in list(assault.squads):
        squad.disrupted = effects.get(squad.id) == "disrupted"
        if effects.get(squad.id) == "destroyed":
            assault.squads.remove(squad)
            assault.dead[squad.role] += 1
    for squad in assault.squads:
        if squad.at and effects.get(squad.id) == "forced back":
            _fall_back(step, squad, squad.at, sources[squad.id])


def _fall_back(step: Step, squad: Squad, at: Square, source: Square) -> None:
    """To the free square within four that is farthest from the last group to hit it."""
    enemies = set(step.assault.places_of(foe(squad.role)))
    taken = set(step.assault.places_of(squad.role)) - {at}
    reached = within_reach(step.deck, at, 2 * FORCED_BACK, enemies, climb=False)
    paths = [p for end, (_, p) in reached.items() if len(p) <= FORCED_BACK + 1 and end not in taken]
    path = max(paths, key=lambda path: path[-1].steps_to(source))
    if len(path) > 1:
        squad.at = path[-1]
        step.tell(Marched(squad.id, path), squad.role)
