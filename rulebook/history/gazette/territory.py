"""The gazette's news of systems that changed hands."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from rulebook.history.facts import Action, ChangedHands, Entry
from rulebook.history.gazette.newsroom import Newsroom, Story, in_words, prose
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

_HOME_LOST, _HOME_FREED, _CONQUEST, _CLAIM = 2000, 1200, 100, 5
_LINES, _RUMOURED_LINES, _PLACES_BY_NAME = 6, 2, 5


class Conquest(NamedTuple):
    taker: Tag
    loser: Tag
    entry: Entry


def homes(room: Newsroom) -> Iterator[Story]:
    """No rumour tells of these, since rivals may know where a home is."""
    if room.as_rumours:
        return
    for entry, change in room.those(ChangedHands):
        if change.ceded or not (change.owner and change.home_of and room.turn > 1):
            continue
        place, taker, founder = (
            room.place(entry.hex),
            *map(room.name, (change.owner, change.home_of)),
        )
        if change.former_owner == change.home_of:
            left = room.figures[change.home_of].systems
            rest = f"That left {founder} with {in_words(left, 'system')}." if left else ""
            text = prose(f"The flag of {taker} was raised over the home of {founder}.", rest)
            yield Story(f"The fall of {place}", text, _HOME_LOST, is_turning_point=True)
        elif change.owner == change.home_of and change.former_owner:
            text = f"{founder} drove {room.name(change.former_owner)} out, and came home."
            yield Story(f"{place} freed", text, _HOME_FREED, is_turning_point=True)


def cessions(room: Newsroom) -> Iterator[Story]:
    """No rumour tells of these, since they would give a truce away."""
    for entry, change in room.those(ChangedHands) if not room.as_rumours else ():
        if change.ceded:
            place, giver = room.place(entry.hex), room.name(change.former_owner)
            text = f"{giver} handed {place} to {room.name(change.owner)} without a shot."
            yield Story(f"{place} changed hands", text, _CONQUEST)


def conquests(room: Newsroom) -> Iterator[Story]:
    taken: list[Conquest] = []
    claimed: dict[Tag, list[Entry]] = {}
    for entry, change in room.those(ChangedHands) if room.turn > 1 else ():
        if change.ceded:
            continue
        if change.owner and change.former_owner and _may_name_the_loser(room, entry, change):
            taken.append(Conquest(change.owner, change.former_owner, entry))
        elif change.owner:
            claimed.setdefault(change.owner, []).append(entry)
    if taken:
        yield _taken(room, sorted(taken, key=lambda each: each[:2]))
    if claimed:
        yield _claimed(room, sorted(claimed.items(), key=lambda it: (-len(it[1]), it[0])))


def _may_name_the_loser(room: Newsroom, entry: Entry, change: ChangedHands) -> bool:
    """A faction that lost a system unseen would learn from a rumour who has ships there (C4)."""
    fought_there = (battle for battle, _ in room.those(Action) if battle.hex == entry.hex)
    return not room.as_rumours or any(
        {change.owner, change.former_owner} <= set(battle.witnesses) for battle in fought_there
    )


def _systems(room: Newsroom, entries: list[Entry]) -> str:
    if room.as_rumours or len(entries) > _PLACES_BY_NAME:
        return in_words(len(entries), "system") if len(entries) > 1 else "a system"
    return listed(room.place(entry.hex) for entry in entries)


def _taken(room: Newsroom, taken: list[Conquest]) -> Story:
    """Those who gained most are told of, and then who came off worst."""
    net = Counter(each.taker for each in taken)
    net.subtract(each.loser for each in taken)
    (best, gain), *_, (worst, loss) = net.most_common()
    takers = [tag for tag, _ in net.most_common() if any(each.taker == tag for each in taken)]
    told = takers[: _RUMOURED_LINES if room.as_rumours else _LINES]
    sentences = [_taken_by(room, [each for each in taken if each.taker == tag]) for tag in told]
    if untold := sum(each.taker not in told for each in taken):
        sentences.append(f"{in_words(untold)} more changed hands.")
    if loss < -1 and len({each.taker for each in taken if each.loser == worst}) > 1:
        sentences.append(f"{room.name(worst)} came off worst, {in_words(-loss, 'system')} down.")
    if gain > 1 and gain >= -loss:
        name = room.name(best)
        headline = room.one_of(f"{name} on the march", f"Gains for {name}", topic="march")
    elif loss < -1:
        name = room.name(worst)
        headline = room.one_of(f"{name} pushed back", f"Hard times for {name}", topic="pushed")
    elif len(taken) > 2:
        headline = room.one_of("Ground won and lost", "Blow for blow", topic="even")
    else:
        headline = "The border moved"
    return Story(headline, prose(*sentences), _CONQUEST * (1 + max(gain, -loss)))


def _taken_by(room: Newsroom, taken: list[Conquest]) -> str:
    taker = taken[0].taker
    lost_by = (room.memory.lost_by.get(each.entry.hex) for each in taken if each.entry.hex)
    verb = "won back" if not room.as_rumours and set(lost_by) == {taker} else "took"
    parts = [
        f"{_systems(room, [each.entry for each in group])} from {room.name(loser)}"
        for loser, group in groupby(taken, key=lambda each: each.loser)
    ]
    return f"{room.name(taker)} {verb} {', and '.join(parts) if len(parts) < 3 else listed(parts)}."


def _claimed(room: Newsroom, claimed: list[tuple[Tag, list[Entry]]]) -> Story:
    total = sum(len(entries) for _, entries in claimed)
    told = claimed[: _RUMOURED_LINES if room.as_rumours else _LINES]
    sentences = []
    for tag, entries in told:
        verb = room.one_of("claimed", "occupied", "raised a flag over", topic="claim")
        sentences.append(f"{room.name(tag)} {verb} {_systems(room, entries)}.")
    if untold := total - sum(len(entries) for _, entries in told):
        sentences.append(f"Others took {in_words(untold)} more.")
    free = room.systems - sum(each.systems for each in room.figures.values())
    if total >= max(3, len(room.figures) // 2):
        left = f"That left {in_words(free)} unclaimed." if free else "Every star now had an owner."
        sentences.append(left)
        headline = room.one_of("The scramble for the stars", "A rush of claims", topic="rush")
    else:
        headline = room.one_of("New flags", "Quiet gains", topic="quiet")
    return Story(headline, prose(*sentences), _CLAIM * total)
