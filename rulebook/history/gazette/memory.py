"""What the gazette carries from one edition to the next, so that it need not read them all."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, msgpack

from rulebook.history.facts import Action, ChangedHands, Entry, Honoured
from rulebook.history.figures import Figures, ranked
from rulebook.strategy.hexes import Hex
from rulebook.terms import ShipId, Tag

# Points. A battle is notable if this much was lost in it, or if each side brought twice as much.
NOTABLE = 250
_FIRST_LEAD = 4  # Until this turn a lead is only a matter of whose neighbours are richer.


class Feud(Struct):
    """The notable battles between two factions."""

    battles: int = 0
    last_winner: Tag | None = None
    last_turn: int = 0
    run: int = 0  # of wins by the last winner


class Memory(Struct):
    feuds: dict[str, Feud] = {}
    battles_at: dict[Hex, int] = {}  # notable ones
    bloodiest: int = 0  # the most points lost in one battle
    lost_by: dict[Hex, Tag] = {}  # the last faction from which each system was taken
    leader: Tag | None = None  # the last to have had a clear lead
    peaks: dict[Tag, tuple[int, int]] = {}  # the most systems that each has held, and on which turn
    honours: dict[ShipId, list[str]] = {}

    def is_famous(self, ship: ShipId) -> bool:
        titles = self.honours.get(ship, ())
        return "Ace" in titles or len(titles) > 2

    def feud_in(self, action: Action) -> Feud:
        return self.feuds.get(_parties(action), Feud())

    def after(self, turn: int, entries: Iterable[Entry], figures: Sequence[Figures]) -> "Memory":
        memory = msgpack.decode(msgpack.encode(self), type=Memory)
        for entry in entries:
            if entry.hex and isinstance(entry.fact, Action) and is_notable(entry.fact):
                memory._note_battle(turn, entry.hex, entry.fact)
            elif entry.hex and isinstance(entry.fact, ChangedHands) and entry.fact.former_owner:
                memory.lost_by[entry.hex] = entry.fact.former_owner
            elif entry.ship and isinstance(entry.fact, Honoured):
                memory.honours.setdefault(entry.ship.number, []).append(entry.fact.title)
        for each in figures:
            if each.systems > memory.peaks.get(each.tag, (0, 0))[0]:
                memory.peaks[each.tag] = each.systems, turn
        memory.leader = clear_leader(turn, figures) or memory.leader
        return memory

    def _note_battle(self, turn: int, hex: Hex, action: Action) -> None:
        self.battles_at[hex] = self.battles_at.get(hex, 0) + 1
        self.bloodiest = max(self.bloodiest, action.points_lost)
        feud = self.feuds.setdefault(_parties(action), Feud())
        winner = action.winners[0].tag if action.winners else None
        feud.run = feud.run + 1 if winner == feud.last_winner else 1
        feud.battles, feud.last_winner, feud.last_turn = feud.battles + 1, winner, turn


def is_notable(action: Action) -> bool:
    smallest = min(side.points for side in action.sides)
    return action.points_lost >= NOTABLE or smallest >= 2 * NOTABLE


def clear_leader(turn: int, figures: Iterable[Figures]) -> Tag | None:
    """One whose rumoured income is a tenth more than any other's, so that a rumour may say so."""
    (_, first), (_, second), *_ = ranked(each.rumoured() for each in figures)
    return first.tag if first.income > 1.1 * second.income and turn >= _FIRST_LEAD else None


def _parties(action: Action) -> str:
    return " ".join(sorted(side.tag for side in action.sides))
