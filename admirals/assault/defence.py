"""The crew's plan: keep a guard on the bridge, and meet the boarders as they climb through."""

from collections.abc import Iterator

from admirals.assault.survey import Survey
from rulebook.assault.state import Group

SORTIE_SHARE = 0.5


def goals(survey: Survey) -> Iterator[tuple[Group, Group]]:
    view, deck = survey.view, survey.deck
    boarded = view.held or any(map(deck.on_bridge, survey.enemies))
    sortie = survey.groups[len(survey.groups) - int(SORTIE_SHARE * len(survey.groups)) :]
    # One breach is met in force, since groups that go singly are beaten singly.
    nearest = min(view.breaches, key=lambda b: survey.to_bridge(deck.landings[b.at]), default=None)
    for group in survey.groups:
        places = survey.places(group)
        on_bridge = all(map(deck.on_bridge, places))
        if survey.all_can_fire(group) and (on_bridge or not boarded):
            yield group, Group(group.number, "hold")
        elif group in sortie and nearest and not boarded and not _too_late(survey, group):
            yield group, Group(group.number, "breach", breach=nearest.party, catwalk=True)
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _too_late(survey: Survey, group: Group) -> bool:
    """Every breach is open and it sees nobody, so the boarders are on their way to the bridge."""
    return all(breach.open for breach in survey.view.breaches) and not survey.in_sight_of(group)
