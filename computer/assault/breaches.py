"""Where the boarders cut in: into a weak bridge after a feint, or else out of its reach."""

from collections.abc import Iterator

from rulebook.assault.deck import BRIDGE, RAMP, Square
from rulebook.assault.state import EXPLOSIVES, DeckView
from rulebook.orders.assault import CutIn

SWAMPING_ODDS = 1.5
SMALL_CREW = 15  # squads; more shoot the boarders down as fast as they climb in
FEINT_TURNS = 6


def breaches(view: DeckView) -> Iterator[CutIn]:
    if not view.turn:
        return _opening(view)
    feinting = all(not p.charge and p.explosives == EXPLOSIVES for p in view.own.parties)
    if feinting and _can_swamp_the_bridge(view) and not any(b.open for b in view.breaches):
        if view.turn < FEINT_TURNS:
            return _cuts(view, _at_the_stern(view), 0)
        return _cuts(view, _at_the_bridge(view), EXPLOSIVES)
    return _joining(view)


def _can_swamp_the_bridge(view: DeckView) -> bool:
    """Squads that climb in under fire lose an even fight, but soon make two to one of odds (K9)."""
    crew = view.strength["defender"]
    return crew <= SMALL_CREW and view.strength["attacker"] >= SWAMPING_ODDS * crew


def _opening(view: DeckView) -> Iterator[CutIn]:
    if _can_swamp_the_bridge(view):
        return _cuts(view, _at_the_stern(view), 0)
    # Under Zeno's rule only a roll of over 100 counts, and one big charge makes that likeliest.
    return _cuts(view, _behind_the_lobby(view), EXPLOSIVES if view.zeno else EXPLOSIVES // 2)


def _cuts(view: DeckView, wanted: list[Square], charge: int) -> Iterator[CutIn]:
    """On the first turn the groups are dealt among the parties."""
    numbers = [group.number for group in view.own.groups]
    parties = [party.number for party in view.own.parties] or range(1, len(numbers) + 1)
    for party, near in zip(parties, wanted, strict=False):
        square = min(view.deck.landings, key=near.steps_to)
        groups = () if view.turn else tuple(numbers[party - 1 :: len(wanted)])
        yield CutIn(party, str(square), groups, charge)


def _at_the_stern(view: DeckView) -> list[Square]:
    """A noise to draw the crew aft. It moves on each turn, so as not to open the hull."""
    return [Square(view.layout.length, 1 + 4 * party + view.turn % 3) for party in range(3)]


def _at_the_bridge(view: DeckView) -> list[Square]:
    """Its two after corners, where no defender starts, and the lobby behind one of them."""
    x, beam = max(square.x for square in view.deck.squares(BRIDGE)), len(view.deck.rows) - 1
    side = beam * (view.own.whim % 2)
    return [Square(x, side), Square(x, beam - side), Square(x + 2, side)]


def _behind_the_lobby(view: DeckView) -> list[Square]:
    """One party by a ramp of the catwalk, and one on each side of the ship near the bridge."""
    deck, whim = view.deck, view.own.whim
    ramps = sorted(deck.squares(RAMP))
    aft = ramps[1:3]
    ramp = aft[whim % len(aft)]
    far_side = len(deck.rows) - 1 if ramp.y < len(deck.rows) // 2 else 0
    return [ramp, Square(ramps[0].x + 3 + whim % 5, far_side), Square(ramps[0].x + 3, ramp.y)]


def _joining(view: DeckView) -> Iterator[CutIn]:
    """A party follows one that is through, if the fight will not wait or it cannot get in."""
    landings = view.deck.landings
    holes = [breach.at for breach in view.breaches if breach.open]
    fighting = any(view.deck.on_bridge(landings[breach.at]) for breach in view.breaches)
    for party in view.own.parties:
        spent = view.zeno and not party.explosives
        if holes and party.at not in holes and (fighting or spent):
            yield CutIn(party.number, str(min(holes, key=party.at.steps_to)))
