"""Feed spoilt inputs to every reader: `python -m benchmarks.fuzz`. It fails if any is a fault."""

import argparse
import sys
from pathlib import Path

from benchmarks.fuzz.private import cap_memory, set_up_a_private_server


def main() -> int:
    set_up_a_private_server()
    from benchmarks.fuzz.running import fuzz
    from benchmarks.fuzz.targets import TARGETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=TARGETS, metavar="READER")
    parser.add_argument("--seed", default="1")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of inputs")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="for the inputs at fault")
    options, faults = parser.parse_args(), 0
    cap_memory()
    print("| Reader | Inputs | Taken | Refused | Faults | Slowest |\n" + "|---" * 6 + "|")
    for name in options.only:
        make, usual = TARGETS[name]
        tally = fuzz(make(), options.seed, inputs := round(usual * options.scale))
        counts = inputs, tally.results, tally.refusals, len(tally.faults)
        print(f"| {name} | {' | '.join(map(str, counts))} | {tally.slowest:.2f} s |", flush=True)
        faults += len(tally.faults)
        # One for each place at which something went wrong.
        for fault in {
            each.trace.rpartition("  File")[2][:150]: each for each in tally.faults
        }.values():
            print(f"{name}, input {fault.number}:\n{fault.trace[-1500:]}", file=sys.stderr)
            if options.keep:
                options.keep.mkdir(parents=True, exist_ok=True)
                (options.keep / f"{name}-{fault.number}").write_bytes(fault.data)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
