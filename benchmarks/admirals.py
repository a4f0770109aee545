"""The admiral against the cadet, and against 0.1.0's: `python -m benchmarks.admirals`."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks.sparring.bouts import (
    Corner,
    cadet,
    print_head,
    print_row,
    series_of,
    series_parser,
    stock,
    win_rate,
)
from benchmarks.sparring.released import released_admiral

# The name of each match, and the admiral's share of its rival's points.
MATCHES = {
    "cadet": ("Against the cadet", 1.0),
    "short": ("With 15 % fewer points, against the cadet", 0.85),
    "0.1.0": ("Against the admiral of 0.1.0", 1.0),
}


def main() -> None:
    parser = series_parser(__doc__, runs=10)
    parser.add_argument("--points", type=int, nargs="+", default=[1000, 1500, 2500])
    parser.add_argument("--matches", nargs="+", choices=MATCHES, default=list(MATCHES))
    given = parser.parse_args()
    print_head("The admiral", "Wins", *(navy.title() for navy in given.navies))
    with ProcessPoolExecutor(given.jobs) as pool:
        series = series_of(given, pool)
        for match in given.matches:
            name, share = MATCHES[match]
            rival = released_admiral() if match == "0.1.0" else cadet
            by_navy = [
                [
                    verdict.won
                    for points in given.points
                    for verdict in series(
                        Corner(stock(navy, round(points * share))),
                        Corner(stock(navy, points), rival),
                        f"{match}/{navy}/{points}",
                    )
                ]
                for navy in given.navies
            ]
            overall = win_rate([won for each in by_navy for won in each])
            print_row(name, overall, *(f"{sum(each)}/{len(each)}" for each in by_navy))


if __name__ == "__main__":
    main()
