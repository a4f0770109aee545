"""Time whole simulated campaigns, and count who wins them.

Run from the repository's root: .venv/bin/python -m benchmarks.campaign
"""

from collections import Counter
from statistics import median

from campaign.simulation import Simulation, computer_founders
from rulebook.strategy.options import CampaignOptions

SEEDS = 6


def main() -> None:
    founders = computer_founders(6, ["human"])
    runs = [Simulation(founders, CampaignOptions(), str(seed)).run() for seed in range(SEEDS)]
    navies = {founder.tag: founder.navy for founder in founders}
    print(f"{SEEDS} campaigns of 6 players and up to 40 turns; medians:")
    print(f"  turns: {median(run.turns for run in runs)}")
    print(f"  battles: {median(run.battles for run in runs)}")
    for part in runs[0].seconds:
        print(f"  seconds in {part}: {median(run.seconds[part] for run in runs):.1f}")
    print(f"refused orders: {sum(run.refused_orders for run in runs)}")
    print(f"wins: {dict(Counter(navies.get(run.winner or '', 'draw') for run in runs))}")


if __name__ == "__main__":
    main()
