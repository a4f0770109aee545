"""Whether six campaign admirals keep a war moving: `python -m benchmarks.wars.finishing`."""

from functools import partial
from itertools import groupby, pairwise
from statistics import median
from typing import NamedTuple

from benchmarks.wars.playing import Battles, War, arguments, played, share
from campaign.simulation import computer_founders
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import State
from rulebook.terms import Tag


class Course(NamedTuple):
    frozen: int  # the longest run of turns in which no system changed hands
    unspent: int  # the most RP that a leader had left after a turn's orders
    share: int  # the winner's, of all systems, in per cent
    battles: int
    milliseconds: float  # for one faction's orders in a mean turn
    conquered: bool


def course(factions: int, turns: int, seed: str, battles: Battles, run: int) -> Course:
    maps: list[list[Tag | None]] = []
    unspent: list[int] = []
    order_sets: list[int] = []

    def note(state: State) -> None:
        maps.append([system.owner for system in state.systems.values()])
        incomes = {tag: state.income_from(held) for tag, held in state.holdings().items()}
        leader = max(incomes, key=incomes.__getitem__)
        if state.turn > 1:
            unspent.append(state.factions[leader].treasury - incomes[leader])
        order_sets.append(sum(not faction.out for faction in state.factions.values()))

    options = CampaignOptions(max_turns=turns)
    summary = War(computer_founders(factions, ["human"]), options, f"{seed}/{run}", battles).run(
        note
    )
    unchanged = groupby(before == after for before, after in pairwise(maps[1:]))
    return Course(
        frozen=max((len(list(turns)) for same, turns in unchanged if same), default=0),
        unspent=max(unspent, default=0),
        share=round(100 * summary.standings[0].systems / len(maps[0])),
        battles=summary.battles,
        milliseconds=round(1000 * summary.seconds["admirals"] / sum(order_sets), 1),
        conquered=summary.reason in ("conquest", "last standing"),
    )


def main() -> None:
    parser = arguments(__doc__, runs=16, battles="admiral")
    parser.add_argument("--factions", type=int, default=6)
    parser.add_argument("--turns", type=int, default=CampaignOptions().max_turns)
    given = parser.parse_args()
    play = partial(course, given.factions, given.turns, given.seed, given.battles)
    courses = played(play, range(given.runs), given.processes)
    print("| In a campaign | Least | Median | Most |\n|---|---|---|---|")
    for measure, title in (
        ("frozen", "Longest run of turns with no system changing hands"),
        ("unspent", "Most RP left unspent by the leader"),
        ("share", "The winner's share of the systems, %"),
        ("battles", "Battles"),
        ("milliseconds", "Mean ms for a faction's orders"),
    ):
        values = [getattr(each, measure) for each in courses]
        print(f"| {title} | {min(values):,g} | {median(values):,g} | {max(values):,g} |")
    print(f"\nEnded by conquest: {share(sum(c.conquered for c in courses), given.runs)}")


if __name__ == "__main__":
    main()
