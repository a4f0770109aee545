"""Pass every limit by each way in, under a memory cap: `python -m benchmarks.limits`.

It fails if a refusal does not name its limit. The times are in processor seconds.
"""

import argparse
import re
import sys
from time import process_time

from benchmarks.fuzz.private import cap_memory, set_up_a_private_server


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="leave out those that take seconds")
    quick = parser.parse_args().quick
    set_up_a_private_server()
    from benchmarks.limits.excesses import EXCESSES
    from benchmarks.limits.ways import WAYS

    cap_memory()
    misses = 0
    print("| Input | Refused by |\n|---|---|")
    for excess in (each for each in EXCESSES if not (quick and each.slow)):
        data, times = excess.make(), []
        for name, way in WAYS[excess.kind].items():
            began, answer = process_time(), way(data)
            times.append(f"{name} {process_time() - began:.2f} s")
            # A page may state the limit anyway, which is no refusal.
            usual = way(b"?") if name == "page" and excess.kind != "seat" else ""
            if len(re.findall(excess.refusal, answer)) <= len(re.findall(excess.refusal, usual)):
                misses += 1
                print(f"{excess.kind}, {excess.what}, by {name}: {answer[:400]}", file=sys.stderr)
        print(f"| {excess.kind}: {excess.what} | {', '.join(times)} |", flush=True)
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main())
