"""The boarders' plan once aboard: gather unseen and storm together, or rush a weak bridge."""

from collections.abc import Iterator

from computer.assault.posts import take_posts
from computer.assault.situation import Situation
from rulebook.assault.deck import Square
from rulebook.assault.state import ACTION_POINTS, Group

GATHER_WITHIN = 8  # action points from the bridge
STORM_BY = 24  # the turn after which nobody is waited for
RUSHING_ODDS = 1.5  # which a turn or two of fire makes into the two to one that takes it (K9)


def goals(situation: Situation) -> Iterator[tuple[Group, Group]]:
    view, deck = situation.view, situation.deck
    # Groups that waited by a breach this near would shut out those behind them.
    landings = (deck.landings[party.at] for party in view.own.parties)
    cut_into_it = any(situation.to_bridge(at) <= GATHER_WITHIN for at in landings)
    rushing = cut_into_it or _can_carry_the_bridge(situation)
    storming = (
        rushing
        or any(map(deck.on_bridge, view.places_of("attacker")))
        or view.turn >= STORM_BY
        or _all_gathered(situation)
    )
    entering = []
    for group in situation.groups:
        near = situation.way_to_go(group) <= GATHER_WITHIN
        waits = near and not storming and situation.places(group)
        fires = situation.all_can_fire(group) and not _blocks_the_way(situation, group)
        catwalk = not _shut_out(situation, group)
        if near and rushing:
            entering.append(group)
        elif waits or (fires and not rushing):
            yield group, Group(group.number, "hold", catwalk=catwalk)
        else:
            yield group, Group(group.number, "bridge", catwalk=catwalk)
    yield from take_posts(situation, entering)


def _all_gathered(situation: Situation) -> bool:
    """A strong party counts those queued behind it. An even one does better to wait for them."""
    behind = [situation.places(group) for group in situation.groups]
    gathered: list[Square] = []
    strength = situation.view.strength
    strong = strength["attacker"] >= 1.5 * strength["defender"]

    def is_up(place: Square) -> bool:
        near = situation.to_bridge(place) <= GATHER_WITHIN + ACTION_POINTS
        return near or (strong and any(place.steps_to(friend) <= 1 for friend in gathered))

    while arrived := [places for places in behind if any(map(is_up, places))]:
        gathered += [place for places in arrived for place in places]
        behind = [places for places in behind if places not in arrived]
    return not behind


def _can_carry_the_bridge(situation: Situation) -> bool:
    """Defenders out of sight are taken to be on it, until a squad is there to count them."""
    view, to_bridge = situation.view, situation.to_bridge
    own, seen = view.places_of("attacker"), view.squads_of("defender")
    guards = sum(not s.disrupted and to_bridge(s.at) <= ACTION_POINTS for s in seen if s.at)
    if not any(map(situation.deck.on_bridge, own)):
        guards += view.strength["defender"] - view.dead["defender"] - len(seen)
    return sum(to_bridge(place) <= GATHER_WITHIN for place in own) >= max(1, RUSHING_ODDS * guards)


def _shut_out(situation: Situation, group: Group) -> bool:
    """The crew holds the catwalk, or did: a goal of ours with no leave to take it records that."""
    if any(place.aloft for place in situation.places(group)):
        return False
    own = sum(place.aloft for place in situation.view.places_of("attacker"))
    return sum(at.aloft for at in situation.enemies) > own or (group.walls and not group.catwalk)


def _blocks_the_way(situation: Situation, group: Group) -> bool:
    """A group that stands and fires from a door, a ramp or the catwalk holds up all behind it."""
    return any(place.aloft or situation.deck.cost(place) > 1 for place in situation.places(group))
