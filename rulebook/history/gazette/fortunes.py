"""The gazette's news of factions that rise and fall."""

from collections.abc import Iterator

from rulebook.history.facts import Entered, MadeAlliance, Withdrew
from rulebook.history.figures import ranked
from rulebook.history.gazette.memory import clear_leader
from rulebook.history.gazette.newsroom import Newsroom, Story, in_words, prose
from rulebook.strategy.modes import mode_of

_FALL, _RESIGNATION, _NEW_LEADER, _HALF_THE_STARS = 10_000, 2500, 1500, 5000
_ARRIVAL, _ALLIANCE = 2500, 4000


def withdrawals(room: Newsroom) -> Iterator[Story]:
    for entry, withdrew in room.those(Withdrew):
        assert entry.tag
        name = room.name(entry.tag)
        if withdrew.how == "resigned":
            text = f"The command of {name} resigned, and left the fleets to a caretaker."
            yield Story(f"{name} gave up the war", text, _RESIGNATION, is_turning_point=True)
            continue
        most, turn = room.memory.peaks.get(entry.tag, (0, 0))
        left = sum(not each.out for each in room.figures.values())
        text = prose(
            f"The last ship of {name} is gone, and so is the last system.",
            f"On turn {turn} that flag flew over {in_words(most, 'system')}." if most > 1 else "",
            f"{in_words(left)} factions were left in the war." if left > 1 else "",
        )
        yield Story(f"The end of {name}", text, _FALL, is_turning_point=True)


def arrivals(room: Newsroom) -> Iterator[Story]:
    for entry, entered in room.those(Entered):
        name = room.name(entry.tag)
        how = "came back from exile" if entered.returning else "entered the war"
        text = f"The fleets of {name} gathered among stars that had been on no chart."
        yield Story(f"{name} {how}", text, _ARRIVAL, is_turning_point=True)


def alliances(room: Newsroom) -> Iterator[Story]:
    for entry, alliance in room.those(MadeAlliance):
        names = f"{room.name(entry.tag)} and {room.name(alliance.ally)}"
        text = f"{names} swore to win or lose the war together."
        yield Story(f"{names} made an alliance", text, _ALLIANCE, is_turning_point=True)


def lead(room: Newsroom) -> Iterator[Story]:
    (_, first), (_, second), *_ = ranked(room.figures.values())
    name, rival = room.name(first.tag), room.name(second.tag)
    about, unit = "about " if room.as_rumours else "", mode_of(room.options).words.system_yield
    text = (
        f"{name} held {in_words(first.systems, 'system')} of {room.systems}, worth {about}"
        f"{first.income} {unit}. Next came {rival}, with {about}{second.income}."
    )
    former, peak = room.memory.leader, room.memory.peaks.get(first.tag, (0, 0))[0]
    if 2 * first.systems > room.systems >= 2 * peak and len(room.figures) > 2:
        warning = "Nobody could now stop that alone."
        headline = f"Half the stars under {name}"
        yield Story(headline, prose(text, warning), _HALF_THE_STARS, is_turning_point=True)
    elif clear_leader(room.turn, room.figures.values()) == first.tag != former:
        headline = f"{name} overtook {room.name(former)}" if former else f"{name} drew ahead"
        yield Story(headline, text, _NEW_LEADER, is_turning_point=True)
