"""Cheap tricks against two campaign admirals: `python -m benchmarks.wars.tricks`.

All three have the same navy, and the trickster takes the seats in turn, so a fair share is a third.
"""

from functools import partial

from benchmarks.wars.playing import Battles, War, arguments, played, share
from benchmarks.wars.tricksters import HELD_OUT, TUNED_ON, Trickster
from campaign.simulation import founders_with
from computer.campaign.admiral import Level
from computer.campaign.diplomacy import answer
from rulebook.ships.roll import usual_navy
from rulebook.strategy.diplomacy import TruceChange
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import OrdersClosed
from rulebook.strategy.view import View, view
from rulebook.terms import Tag

TRICKS = TUNED_ON | HELD_OUT
FACTIONS = 3


class TrickedWar(War):
    def __init__(self, trickster: Trickster, seed: str, battles: Battles, run: int) -> None:
        founders = founders_with(FACTIONS, [usual_navy(run // FACTIONS).id])
        super().__init__(founders, CampaignOptions(), f"{seed}/{run}", battles)
        self.trickster, self.tag = trickster, founders[run % FACTIONS].tag

    def _level(self, tag: Tag) -> Level:
        """As a caretaker, the trickster's seat makes no overtures but its script's."""
        return "caretaker" if tag == self.tag else "admiral"

    def _orders_of(self, known: View) -> str:
        is_scripted = known.faction.tag == self.tag
        return self.trickster.orders(known) if is_scripted else super()._orders_of(known)

    def _orders(self) -> OrdersClosed:
        if not self.state.factions[self.tag].out:
            self._parley(view(self.state, self.tag))
        return super()._orders()

    def _parley(self, known: View) -> None:
        """As on the server, an offer is answered at once."""
        own, enemies = known.faction, self.trickster.enemies(known)
        for other in [
            tag for tag in self.state.factions if tag not in (own.tag, *own.truces_ending)
        ]:
            if (other in enemies) == (other in own.partners):
                self._step(TruceChange(own.tag, other, other not in enemies))
            if own.tag in (theirs := view(self.state, other)).faction.offers_received:
                self._step(answer(theirs, own.tag, "admiral"))


def trick_wins(trick: str, seed: str, battles: Battles, run: int) -> bool:
    war = TrickedWar(TRICKS[trick](), seed, battles, run)
    return war.run().winner == war.tag


def main() -> None:
    parser = arguments(__doc__, runs=18, battles="admiral")
    parser.add_argument("--tricks", nargs="+", choices=list(TRICKS), default=list(TRICKS))
    given = parser.parse_args()
    print(f"| Trick | It wins, against a fair share of {1 / FACTIONS:.0%} |\n|---|---|")
    for trick in given.tricks:
        play = partial(trick_wins, trick, given.seed, given.battles)
        won = sum(played(play, range(given.runs), given.processes))
        name = f"{trick} (held out of tuning)" if trick in HELD_OUT else trick
        print(f"| {name} | {share(won, given.runs)} |", flush=True)


if __name__ == "__main__":
    main()
