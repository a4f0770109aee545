"""The crew's plan: guard the bridge, picket the catwalk, and meet one party at its breach."""

from collections.abc import Iterator

from computer.assault.situation import Situation
from rulebook.assault.routes import field_to, helm
from rulebook.assault.state import Group

SORTIE_SHARE = 0.5
PICKET_AT = 8  # squares along the catwalk


def goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    view, deck = situation.view, situation.deck
    boarded = view.held or any(map(deck.on_bridge, situation.enemies))
    sortie = situation.groups[len(situation.groups) - int(SORTIE_SHARE * len(situation.groups)) :]
    # One breach is met in force: the nearest, since groups that go singly are beaten singly.
    nearest = min(
        view.breaches, key=lambda b: situation.to_bridge(deck.landings[b.at]), default=None
    )
    picket = (
        situation.groups[0]
        if len(situation.groups) > 3 and _catwalk_is_threatened(situation)
        else None
    )
    for group in situation.groups:
        places = situation.places(group)
        on_bridge = all(map(deck.on_bridge, places))
        if situation.all_can_fire(group) and (on_bridge or not boarded):
            yield group, Group(group.number, "hold")
        elif group is picket and not boarded:
            post = deck.catwalk[min(PICKET_AT, len(deck.catwalk) - 1)]
            yield group, Group(group.number, "square", post, catwalk=True)
        elif group in sortie and nearest and not boarded and not _too_late(situation, group):
            yield group, Group(group.number, "breach", breach=nearest.party, catwalk=True)
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _catwalk_is_threatened(situation: Situation) -> bool:
    """The quickest way to the bridge from some breach is along it."""
    deck = situation.deck
    aloft = field_to(deck, helm(deck), True)
    landings = (deck.landings[breach.at] for breach in situation.view.breaches)
    return any(aloft[landing] // 2 < situation.to_bridge(landing) for landing in landings)


def _too_late(situation: Situation, group: Group) -> bool:
    """Every breach is open and it sees nobody, so the boarders are on their way to the bridge."""
    return all(breach.open for breach in situation.view.breaches) and not situation.in_sight_of(
        group
    )
