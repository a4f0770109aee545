"""Win rates for every pair of stock navies, at equal points: `python -m benchmarks.races`."""

from concurrent.futures import ProcessPoolExecutor
from itertools import combinations

from benchmarks.sparring.bouts import (
    Corner,
    print_head,
    print_row,
    series_of,
    series_parser,
    stock,
    win_rate,
)
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies


def main() -> None:
    parser = series_parser(__doc__, runs=60)
    parser.add_argument("--points", type=int, nargs="+", default=[1500, 2500])
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--against", choices={*RACES, *navies()}, help="a race or a navy")
    given = parser.parse_args()
    chosen = [navy for navy in given.navies if navies()[navy].race in given.races]
    pairs = [(navy, rival) for rival, navy in combinations(chosen, 2)]
    if given.against:
        rivals = [each.id for each in navies().values() if given.against in (each.id, each.race)]
        pairs = [(navy, rival) for rival in rivals for navy in chosen if navy not in rivals]
    print_head("Navy", "Against", *(f"{points} points" for points in given.points))
    with ProcessPoolExecutor(given.jobs) as pool:
        series = series_of(given, pool)
        for pair in pairs:
            rates = []
            for points in given.points:
                ours, theirs = (Corner(stock(navy, points)) for navy in pair)
                verdicts = series(ours, theirs, f"{'/'.join(pair)}/{points}")
                rates.append(win_rate([verdict.won for verdict in verdicts]))
            print_row(*(navy.title() for navy in pair), *rates)


if __name__ == "__main__":
    main()
