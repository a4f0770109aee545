"""How often each cheap trick beats the admiral: `python -m benchmarks.sparring`."""

from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.sparring import styles
from benchmarks.sparring.bouts import (
    Corner,
    Series,
    mean_of,
    print_head,
    print_row,
    series_of,
    series_parser,
    stock,
    win_rate,
)
from benchmarks.sparring.released import released_admiral
from computer.battle import computer_orders
from computer.battle.fighting import Player
from rulebook.ships.designfile import read_designs
from rulebook.ships.pricing import npv

STYLES = styles.TUNED_ON | styles.HELD_OUT
POINTS = 1500


def same_navy(series: Series, admiral: Player, names: Sequence[str], navies: Sequence[str]) -> None:
    print_head("Style", "Beats the admiral", *(navy.title() for navy in navies))
    for name in names:
        by_navy = [
            [verdict.beaten for verdict in series(Corner(ships, admiral), script, f"{name}/{navy}")]
            for navy in navies
            for ships in [stock(navy, POINTS)]
            for script in [Corner(ships, STYLES[name])]
        ]
        overall = win_rate([beaten for each in by_navy for beaten in each])
        print_row(name, overall, *(f"{sum(each)}/{len(each)}" for each in by_navy))


def min_maxed(series: Series, admiral: Player, navies: Sequence[str]) -> None:
    turret, parthian = read_designs(Path(__file__).with_name("min_maxed.toml").read_bytes())
    fleets = {
        "Turrets, left to the computer": Corner([turret] * 4, computer_orders),
        "Turrets that pivot": Corner([turret] * 4, styles.pivot),
        "Stern guns that keep the range": Corner([parthian] * 5, styles.stern_chase),
    }
    print_head(
        "Fleet", "Points", "Beats the admiral", "The admiral loses, %", *map(str.title, navies)
    )
    for name, fleet in fleets.items():
        by_navy = [series(Corner(stock(n, POINTS), admiral), fleet, f"{name}/{n}") for n in navies]
        verdicts = [verdict for each in by_navy for verdict in each]
        print_row(
            name,
            sum(map(npv, fleet.ships)),
            win_rate([verdict.beaten for verdict in verdicts]),
            mean_of([100 * verdict.lost for verdict in verdicts]),
            *(f"{sum(verdict.beaten for verdict in each)}/{len(each)}" for each in by_navy),
        )


def main() -> None:
    parser = series_parser(__doc__, runs=20)
    every = [*STYLES, "min-maxed"]
    parser.add_argument("--styles", nargs="+", choices=every, default=every)
    parser.add_argument("--released", action="store_true", help="spar with 0.1.0's admiral")
    given = parser.parse_args()
    admiral = released_admiral() if given.released else computer_orders
    with ProcessPoolExecutor(given.jobs) as pool:
        series = series_of(given, pool)
        same_navy(series, admiral, [name for name in given.styles if name in STYLES], given.navies)
        if "min-maxed" in given.styles:
            print()
            min_maxed(series, admiral, given.navies)


if __name__ == "__main__":
    main()
