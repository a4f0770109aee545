"""The boarders' plan: cut in at three places, gather unseen, and storm the bridge together."""

from collections.abc import Iterator

from admirals.assault.survey import Survey
from rulebook.assault.deck import RAMP, Square
from rulebook.assault.state import EXPLOSIVES, DeckView, Group
from rulebook.orders.assault import CutIn

GATHER_WITHIN = 12  # action points from the bridge
STORM_BY = 24  # the turn after which nobody is waited for


def breaches(view: DeckView) -> Iterator[CutIn]:
    """The main party by a ramp of the catwalk, and the others across the ship from it."""
    if view.turn:
        return
    deck, whim = view.deck, view.own.whim
    ramps = sorted(deck.squares(RAMP))
    aft = ramps[1:3]
    ramp = aft[whim % len(aft)]
    far_side = len(deck.rows) - 1 if ramp.y < len(deck.rows) // 2 else 0
    wanted = [ramp, Square(ramps[0].x + 3 + whim % 5, far_side), Square(ramps[0].x + 3, ramp.y)]
    numbers = [group.number for group in view.own.groups]
    # Under Zeno's rule only a roll of over 100 counts, and one big charge makes that likeliest.
    charge = EXPLOSIVES if view.zeno else 30
    for party, near in enumerate(wanted[: len(numbers)], 1):
        square = min(deck.landings, key=near.steps_to)
        yield CutIn(party, str(square), tuple(numbers[party - 1 :: len(wanted)]), charge)


def goals(survey: Survey) -> Iterator[tuple[Group, Group]]:
    view = survey.view
    far = {
        group.number: min(map(survey.to_bridge, survey.places(group)), default=None)
        for group in survey.groups
    }
    close = [n for n, points in far.items() if points is not None and points <= GATHER_WITHIN + 4]
    storming = 4 * len(close) >= 3 * len(far) or view.turn >= STORM_BY
    storming = storming or any(map(survey.deck.on_bridge, view.places_of("attacker")))
    for group in survey.groups:
        points = far[group.number]
        waits = not storming and points is not None and points <= GATHER_WITHIN
        if waits or (survey.all_can_fire(group) and not _blocks_the_way(survey, group)):
            yield group, Group(group.number, "hold")
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _blocks_the_way(survey: Survey, group: Group) -> bool:
    """A group that stands and fires from a door, a ramp or the catwalk holds up all behind it."""
    return any(place.aloft or survey.deck.cost(place) > 1 for place in survey.places(group))
