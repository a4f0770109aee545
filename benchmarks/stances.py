"""What each stance comes to against a balanced admiral: `python -m benchmarks.stances`."""

from concurrent.futures import ProcessPoolExecutor

from benchmarks.sparring.bouts import (
    Corner,
    mean_of,
    print_head,
    print_row,
    series_of,
    series_parser,
    stock,
    win_rate,
)
from rulebook.terms import Stance

STANCES: tuple[Stance, ...] = ("cautious", "balanced", "aggressive")
RIVAL_POINTS = 1500


def main() -> None:
    parser = series_parser(__doc__, runs=16)
    parser.add_argument("--points", type=int, nargs="+", default=[1000, 1500, 2000])
    given = parser.parse_args()
    print_head("Points", "Stance", "Wins", "Loses, %", "Destroys, %", "Turns")
    with ProcessPoolExecutor(given.jobs) as pool:
        series = series_of(given, pool)
        for points in given.points:
            for stance in STANCES:
                verdicts = [
                    verdict
                    for navy in given.navies
                    for verdict in series(
                        Corner(stock(navy, points), stance=stance),
                        Corner(stock(navy, RIVAL_POINTS)),
                        f"stances/{navy}/{points}",
                    )
                ]
                print_row(
                    points,
                    stance.title(),
                    win_rate([verdict.won for verdict in verdicts]),
                    mean_of([100 * verdict.lost for verdict in verdicts]),
                    mean_of([100 * verdict.destroyed for verdict in verdicts]),
                    mean_of([verdict.turns for verdict in verdicts], digits=1),
                )


if __name__ == "__main__":
    main()
