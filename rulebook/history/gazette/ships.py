"""The gazette's news of ships that are honoured, and of the famous ones that are lost."""

from collections.abc import Iterator

from rulebook.history.facts import Honoured, Lost, Surrendered, Vessel
from rulebook.history.gazette.newsroom import FILLER, Newsroom, Story, prose
from rulebook.history.honours import HONOURS
from rulebook.strategy.wording import listed
from rulebook.terms import Tag

_SHIPS_HONOURED, _OBITUARIES = 2, 2
_OBITUARY = 400


def honours(room: Newsroom) -> Iterator[Story]:
    """A Veteran is too common to be news. A rumour of the odds could give a truce away."""
    untold = ("Veteran", "Against the Odds") if room.as_rumours else ("Veteran",)
    earned: dict[tuple[Vessel, Tag], list[str]] = {}
    for entry, honoured in room.those(Honoured):
        if entry.ship and entry.tag and room.may_name(entry.ship) and honoured.title not in untold:
            earned.setdefault((entry.ship, entry.tag), []).append(honoured.title)
    by_size = sorted(earned, key=lambda whose: (whose[0].points, whose[0].number))
    # The largest ship stands for all that did the same.
    deeds = {tuple(earned[whose]): whose for whose in by_size}
    order = list(HONOURS)
    sentences = []
    for titles in sorted(deeds, key=lambda it: (-len(it), order.index(it[0])))[:_SHIPS_HONOURED]:
        ship, tag = deeds[titles]
        citation = ", and ".join(f"{title}, for {HONOURS[title].deed}" for title in titles)
        sentences.append(f"{ship} of {room.name(tag)} was named {citation}.")
    if sentences:
        yield Story("Mentioned in dispatches", prose(*sentences), weight=FILLER)


def obituaries(room: Newsroom) -> Iterator[Story]:
    ends = [*room.those(Lost), *room.those(Surrendered)]
    famous = [
        (entry.ship, entry, end)
        for entry, end in ends
        if entry.ship and room.may_name(entry.ship) and room.memory.is_famous(entry.ship.number)
    ]
    for ship, entry, end in sorted(famous, key=lambda it: it[0].number)[:_OBITUARIES]:
        is_taken = isinstance(end, Surrendered)
        text = prose(
            f"{ship} of {room.name(entry.tag)} {'was taken' if is_taken else 'was lost'}"
            f"{room.at(entry.hex)}.",
            f"It bore the honours {listed(room.memory.honours[ship.number])}."
            if len(room.memory.honours[ship.number]) > 1
            else f"It was an Ace, with {HONOURS['Ace'].deed} or more.",
        )
        headline = (
            f"The {ship.name} struck its colours" if is_taken else f"The last of the {ship.name}"
        )
        yield Story(headline, text, _OBITUARY)
