"""Whether each preset keeps six factions in the war: `python -m benchmarks.wars.lasting`.

Every seat is the admiral's, but is asked about battles as a player who had set no least size
would be. Where a battle holds up only its system, such a battle ends one or two turns late.
"""

import json
from collections import Counter
from functools import partial
from random import Random
from statistics import mean, median
from typing import NamedTuple

import msgspec

from benchmarks.wars.playing import Battles, War, arguments, played, share
from campaign.presets import PRESETS
from campaign.simulation import computer_founders
from rulebook.strategy import locks
from rulebook.strategy.asking import askings
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import PendingBattle, State
from rulebook.strategy.victory import table
from rulebook.terms import Tag

FACTIONS, EARLY_TURN = 6, 10
IN_THE_RUNNING = 0.5  # of the leader's income


class Course(NamedTuple):
    leader_won: bool
    in_the_running: int  # at half time
    asked: list[int]  # the battles of each faction in each turn that it played
    turns_with_battles: float  # the share in which anyone was asked
    turns: int
    reason: str


class PlayersWar(War):
    def __init__(self, options: CampaignOptions, seed: str, battles: Battles) -> None:
        super().__init__(computer_founders(FACTIONS, ["human"]), options, seed, battles)
        self.asked: dict[int, Counter[Tag]] = {}
        self._ends: dict[str, int] = {}
        self._delays = Random(seed)

    def _battles_that_end(self) -> list[PendingBattle]:
        state = self.state
        new = [battle for battle in state.battles if battle.key not in self._ends]
        asked = self.asked.setdefault(state.turn, Counter())
        for key, asking in askings(state, new, dict.fromkeys(state.factions, 0), asked).items():
            asked.update(asking.asked)
            delay = min(self._delays.randint(1, 2), state.options.hold_turns)
            self._ends[key] = state.turn + delay * bool(asking.asked)
        may_wait = locks.may_go_on(state)
        return [b for b in state.battles if not may_wait or self._ends[b.key] <= state.turn]


def course(options: CampaignOptions, seed: str, battles: Battles, run: int) -> Course:
    incomes: dict[int, dict[Tag, int]] = {}

    def note(state: State) -> None:
        incomes[state.turn] = {row.tag: row.income for row in table(state) if not row.out}

    war = PlayersWar(options, f"{seed}/{run}", battles)
    summary = war.run(note)
    # A war that is over by then is judged by its last turn.
    early, half = (
        incomes[min(turn, max(incomes))] for turn in (EARLY_TURN, options.max_turns // 2)
    )
    return Course(
        leader_won=summary.winner == next(iter(early)),
        in_the_running=sum(each >= IN_THE_RUNNING * max(half.values()) for each in half.values()),
        asked=[
            war.asked.get(turn, Counter())[tag] for turn in incomes if turn for tag in incomes[turn]
        ],
        turns_with_battles=sum(any(each.values()) for each in war.asked.values()) / summary.turns,
        turns=summary.turns,
        reason=summary.reason,
    )


def row(title: str, courses: list[Course]) -> str:
    running, turns = [c.in_the_running for c in courses], [c.turns for c in courses]
    asked = [count for each in courses for count in each.asked]
    endings = Counter(each.reason for each in courses).most_common()
    cells = (
        title,
        share(sum(each.leader_won for each in courses), len(courses)),
        f"{mean(running):.1f} ({min(running)} to {max(running)})",
        f"{mean(asked):.2f} (most {max(asked)})",
        f"{mean(each.turns_with_battles for each in courses):.0%}",
        f"{median(turns):g} ({min(turns)} to {max(turns)})",
        ", ".join(f"{reason} {count}" for reason, count in endings),
    )
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = arguments(__doc__, runs=24, battles="cadet")
    parser.add_argument("--presets", default=",".join(PRESETS))
    parser.add_argument("--change", type=json.loads, default={}, help="options, as JSON, to try")
    given = parser.parse_args()
    print(
        f"| Preset | The leader at turn {EARLY_TURN} wins | In the running at half time"
        " | Battles asked of a player in a turn | Turns with any | Turns played | Won by |"
        f"\n{'|---' * 7}|"
    )
    for name in given.presets.split(","):
        chosen = msgspec.to_builtins(PRESETS[name].options) | given.change
        play = partial(
            course, msgspec.convert(chosen, CampaignOptions), f"{given.seed}/{name}", given.battles
        )
        print(
            row(PRESETS[name].title, played(play, range(given.runs), given.processes)), flush=True
        )


if __name__ == "__main__":
    main()
