"""The campaign admiral against the campaign cadet: `python -m benchmarks.campaign_admiral`."""

from functools import partial

from benchmarks.wars.playing import Battles, War, arguments, played, share
from campaign.simulation import founders_with
from rulebook.ships.roll import usual_navy
from rulebook.strategy.options import CampaignOptions


def admiral_wins(options: CampaignOptions, seed: str, battles: Battles, run: int) -> bool:
    """Both have the same navy. They swap seats, and take the human navies in turn."""
    founders = founders_with(2, [usual_navy(run // 2).id])
    admiral, cadet = founders[run % 2].tag, founders[1 - run % 2].tag
    return War(founders, options, f"{seed}/{run}", battles, [cadet]).run().winner == admiral


def main() -> None:
    parser = arguments(__doc__, runs=40, battles="cadet")
    parser.add_argument("--modes", nargs="+", default=["resource", "resource-free"])
    given = parser.parse_args()
    print("| Mode | The admiral wins |\n|---|---|")
    for mode in given.modes:
        play = partial(admiral_wins, CampaignOptions(mode=mode), given.seed, given.battles)
        won = sum(played(play, range(given.runs), given.processes))
        print(f"| {mode} | {share(won, given.runs)} |", flush=True)


if __name__ == "__main__":
    main()
