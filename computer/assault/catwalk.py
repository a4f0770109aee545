"""The crew's use of the catwalk: shutting it against boarders who count on it (K8).

A fight along it is an even one, which the crew can seldom afford. At the head of a ramp it is not:
nobody can pass, the whole catwalk fires at the one squad on the ramp, and no shrapnel comes back.
"""

from computer.assault.situation import Situation
from rulebook.assault.deck import Deck, Square
from rulebook.assault.routes import field_to, helm
from rulebook.assault.state import ACTION_POINTS, Group

CUTTING_TIME = 3 * ACTION_POINTS  # how far a picket can expect to go before a hull gives way
FEWEST_GROUPS = 4  # of a crew that can spare a picket
AT_HAND = 2  # action points
GROUP_LENGTH = 3  # squares


def posts(situation: Situation) -> dict[int, Square]:
    """By group: a picket at the head of a ramp and, once it is engaged, half of the crew behind."""
    view, deck = situation.view, situation.deck
    aloft = [at for at in view.places_of("defender") if at.aloft]
    climbers = [at for at in situation.enemies if at.aloft]
    alarm = view.held or any(situation.to_bridge(at) <= AT_HAND for at in situation.enemies)
    if alarm or len(climbers) > len(aloft) or not _worth_the_risk(situation):
        return {}
    picket = len(view.own.groups)  # K1: the last group starts amidships
    guards = [group for group in situation.groups if group.number != picket]
    sent, engaged = {}, any(group.aim == "square" for group in guards)
    last = situation.groups[-1]
    if last.number == picket and (head := _ramp_to_shut(situation, last)):
        sent[picket] = head
        engaged = engaged or bool(aloft and (climbers or _foot(deck, head) in situation.enemies))
    support = guards[: len(view.own.groups) // 2] if engaged else []
    # They stop at the forward end, from where they see all of it and are soonest home.
    for rank, group in enumerate(reversed(support)):
        sent[group.number] = deck.catwalk[min(1 + GROUP_LENGTH * rank, len(deck.catwalk) - 1)]
    return sent


def is_clear(situation: Situation, group: Group) -> bool:
    """It is this group's way home, and every boarder who takes it will be behind."""
    deck = situation.deck
    own = _way_up(deck, max(situation.places(group)))
    heads = (_way_up(deck, deck.landings[b.at]) for b in situation.view.breaches if b.open)
    return own is not None and all(head is None or head.x > own.x for head in heads)


def _worth_the_risk(situation: Situation) -> bool:
    """The crew is outnumbered but can spare a group, and shutting the catwalk stops every party."""
    view, deck = situation.view, situation.deck
    outnumbered = view.strength["attacker"] > view.strength["defender"]
    needed = all(_way_up(deck, deck.landings[breach.at]) for breach in view.breaches)
    return outnumbered and needed and len(view.own.groups) >= FEWEST_GROUPS


def _ramp_to_shut(situation: Situation, picket: Group) -> Square | None:
    """The nearest that boarders need and that it can reach first, unless it has turned for home."""
    view, deck = situation.view, situation.deck
    if not view.turn:
        return _heads(deck)[1]
    if picket.aim != "square":
        return None
    reachable = []
    for breach in view.breaches:
        landing = deck.landings[breach.at]
        if head := _way_up(deck, landing):
            ours = min(_way_to(deck, at, head) for at in situation.places(picket))
            theirs = _way_to(deck, landing, head)
            there = head == picket.square and ours <= AT_HAND
            if there or ours <= theirs + (0 if breach.open else CUTTING_TIME):
                reachable.append((ours, head))
    return min(reachable)[1] if reachable else None


def _way_to(deck: Deck, start: Square, head: Square) -> int:
    """In action points, by the best ramp."""
    if start.aloft:
        return start.steps_to(head)
    return min(
        field_to(deck, (_foot(deck, up),), False)[start] // 2 + 1 + up.steps_to(head)
        for up in _heads(deck)
    )


def _heads(deck: Deck) -> list[Square]:
    """The squares of the catwalk that its ramps lead to, from the bow."""
    return [s for s in deck.catwalk if any(not way.aloft for way in deck.ways[s])]


def _foot(deck: Deck, head: Square) -> Square:
    return next(way for way in deck.ways[head] if not way.aloft)


def _way_up(deck: Deck, start: Square) -> Square | None:
    """Where a group that is free to take the catwalk to the bridge would step onto it."""
    field, at = field_to(deck, helm(deck), True), start
    while field[at] and not at.aloft:
        at = min(deck.ways[at], key=field.__getitem__)
    return at if at.aloft else None
