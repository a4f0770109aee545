"""What happened on the deck, in order. The board, the log and the mail are drawn from these."""

from typing import Literal

from msgspec import Struct

from rulebook.assault.deck import Square
from rulebook.assault.state import LAST_TURN, Ending, Role, foe

Effect = Literal["destroyed", "disrupted", "forced back", "unharmed"]


class DeckHappening(Struct, kw_only=True, tag_field="event", tag=str.lower):
    audience: tuple[Role, ...] = ()
    dice: tuple[int, ...] = ()  # in the order rolled

    def words(self) -> str:
        raise NotImplementedError


class Unheeded(DeckHappening):
    text: str
    reason: str

    def words(self) -> str:
        return f"{self.text} was not carried out: {self.reason}"


class Cut(DeckHappening):
    party: int
    at: Square
    explosives: int
    total: int
    armour: int  # left

    def words(self) -> str:
        charge = f" with {self.explosives} explosive points" if self.explosives else ""
        result = f"{self.armour} armour points are left" if self.armour else "the hull gives way"
        return f"Party {self.party} cuts at {self.at}{charge} and scores {self.total}: {result}"


class Heard(DeckHappening):
    party: int
    at: Square
    open: bool

    def words(self) -> str:
        return f"Breach {self.party} is {'open' if self.open else 'being cut'} at {self.at}"


class Marched(DeckHappening):
    squad: str
    path: tuple[Square, ...]  # from where it stood; a hull square is a breach that it passes

    def words(self) -> str:
        return f"Squad {self.squad} moves to {self.path[-1]}"


class Volley(DeckHappening):
    group: str
    origins: tuple[Square, ...]
    at: Square
    target: str | None  # a squad, or else the wall there
    points: int
    hits: int

    def words(self) -> str:
        target = f"squad {self.target}" if self.target else "the wall"
        hits = {0: "no hits", 1: "1 hit"}.get(self.hits, f"{self.hits} hits")
        return f"Group {self.group} fires {self.points} points at {target} at {self.at}: {hits}"


class Shrapnel(DeckHappening):
    squad: str
    at: Square
    chance: int
    hits: int

    def words(self) -> str:
        caught = {0: "misses", 1: "hits"}.get(self.hits, f"scores {self.hits} hits on")
        return f"Shrapnel {caught} squad {self.squad}, at a chance of {self.chance} %"


class Casualty(DeckHappening):
    squad: str
    at: Square
    total: int
    effect: Effect

    def words(self) -> str:
        return f"Squad {self.squad} at {self.at} tests at {self.total}, and is {self.effect}"


class BridgeHeld(DeckHappening):
    def words(self) -> str:
        return "The attackers have the bridge, and win if they keep it for another turn"


class Decided(DeckHappening):
    winner: Role
    ending: Ending

    def words(self) -> str:
        how = {
            "bridge": "The bridge is taken",
            "broken": f"The {foe(self.winner)}s break, with half of their squads dead",
            "withdrawn": "The attackers withdraw",
            "time": f"The ship has held out for {LAST_TURN} turns",
        }[self.ending]
        return f"{how}: the {self.winner}s win"


DeckEvent = Unheeded | Cut | Heard | Marched | Volley | Shrapnel | Casualty | BridgeHeld | Decided


def log_lines(events: list[DeckEvent]) -> list[str]:
    """With their dice. Moves are left out, since the plan shows where they ended."""
    return [
        f"{event.words()}." + (f" [{' '.join(map(str, event.dice))}]" if event.dice else "")
        for event in events
        if not isinstance(event, Marched)
    ]


# The rule to read about each.
RULES: dict[type, str] = {
    Cut: "K5",
    Volley: "K6",
    Casualty: "K6",
    Shrapnel: "K7",
    BridgeHeld: "K9",
    Decided: "K9",
}
