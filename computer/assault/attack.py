"""The boarders' plan: cut in at three places, gather unseen, and storm the bridge together."""

from collections.abc import Iterator

from computer.assault.situation import Situation
from rulebook.assault.deck import RAMP, Square
from rulebook.assault.state import ACTION_POINTS, EXPLOSIVES, DeckView, Group
from rulebook.orders.assault import CutIn

GATHER_WITHIN = 8  # action points from the bridge
STORM_BY = 24  # the turn after which nobody is waited for


def breaches(view: DeckView) -> Iterator[CutIn]:
    """One party by a ramp of the catwalk, and one on each side of the ship near the bridge."""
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


def goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    view = situation.view
    far = {
        group.number: min(map(situation.to_bridge, situation.places(group)), default=None)
        for group in situation.groups
    }
    storming = _all_gathered(situation) or view.turn >= STORM_BY
    storming = storming or any(map(situation.deck.on_bridge, view.places_of("attacker")))
    rushing = _can_carry_the_bridge(situation)
    for group in situation.groups:
        points = far[group.number]
        waits = not storming and points is not None and points <= GATHER_WITHIN
        in_place = not rushing or all(map(situation.deck.on_bridge, situation.places(group)))
        if waits or (
            situation.all_can_fire(group) and in_place and not _blocks_the_way(situation, group)
        ):
            yield group, Group(group.number, "hold")
        else:
            yield group, Group(group.number, "bridge", catwalk=True)


def _all_gathered(situation: Situation) -> bool:
    """A strong party counts those queued behind it. An even one does better to wait for them."""
    strength = situation.view.strength
    strong = strength["attacker"] >= 1.5 * strength["defender"]
    behind = [situation.places(group) for group in situation.groups]
    gathered: list[Square] = []

    def is_up(place: Square) -> bool:
        near = situation.to_bridge(place) <= GATHER_WITHIN + ACTION_POINTS
        return near or (strong and any(place.steps_to(friend) <= 1 for friend in gathered))

    while arrived := [places for places in behind if any(map(is_up, places))]:
        gathered += [place for places in arrived for place in places]
        behind = [places for places in behind if places not in arrived]
    return not behind


def _can_carry_the_bridge(situation: Situation) -> bool:
    """It has a foot on the bridge, and enough squads a move away to be two to one there (K9)."""
    view, on_bridge = situation.view, situation.deck.on_bridge
    own = view.places_of("attacker")
    guards = [s for s in view.squads_of("defender") if s.at and on_bridge(s.at) and not s.disrupted]
    near = sum(situation.to_bridge(place) <= ACTION_POINTS for place in own)
    return any(map(on_bridge, own)) and near >= 2 * len(guards)


def _blocks_the_way(situation: Situation, group: Group) -> bool:
    """A group that stands and fires from a door, a ramp or the catwalk holds up all behind it."""
    return any(place.aloft or situation.deck.cost(place) > 1 for place in situation.places(group))
