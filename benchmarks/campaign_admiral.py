"""The campaign admiral against the campaign cadet: `python -m benchmarks.campaign_admiral`."""

import argparse
from functools import partial

from msgspec.structs import replace

from campaign.simulation import Simulation, computer_founders
from computer.advice.odds import wilson_interval
from computer.battle import computer_orders
from computer.battle.fighting import Record, play_on
from rulebook.battle.aftermath import outcome
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement
from rulebook.dice import Dice
from rulebook.strategy.options import CampaignOptions


class EvenBattles(Simulation):
    """Cadets fight both sides of every battle, so that only strategy tells."""

    def _fight(self, engagement: Engagement, dice: Dice) -> Record:
        played = play_on(start(engagement, dice)[0], dice, partial(computer_orders, level="cadet"))
        return Record(played.state, played.events, played.inputs, outcome(played.state))


def admiral_wins(options: CampaignOptions, seed: str, run: int) -> bool:
    """Both have the same navy. They swap seats, and take the human navies in turn."""
    founders = computer_founders(2, ["human"])
    founders = [replace(each, navy=founders[run // 2 % 2].navy) for each in founders]
    admiral, cadet = founders[run % 2].tag, founders[1 - run % 2].tag
    return EvenBattles(founders, options, f"{seed}/{run}", cadets=[cadet]).run().winner == admiral


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40, help="campaigns in each mode")
    parser.add_argument("--modes", nargs="+", default=["resource", "resource-free"])
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    print("| Mode | The admiral wins |\n|---|---|")
    for mode in given.modes:
        options = CampaignOptions(mode=mode)
        won = sum(admiral_wins(options, given.seed, run) for run in range(given.runs))
        low, high = wilson_interval(won, given.runs)
        print(f"| {mode} | {won / given.runs:.0%} ({low:.0%} to {high:.0%}) |", flush=True)


if __name__ == "__main__":
    main()
