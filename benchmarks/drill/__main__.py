"""Kill a server's processes while campaigns are played on it, and check that nothing was lost.

The same campaigns are then played again in peace, and must come to the same digests.
"""

import random
import sys

from backbone.commands import whole_number
from benchmarks.drill.sink import mail_sink
from benchmarks.rig import command_line, free_port, rig


def main() -> None:
    parser = command_line(__doc__)
    parser.set_defaults(profile="scaled")
    parser.add_argument("--kills", type=whole_number(1, 1000), default=100)
    parser.add_argument("--tables", type=whole_number(1, 8), default=3, help="campaigns at a time")
    parser.add_argument("--turns", type=whole_number(1, 40), default=8, help="in each campaign")
    parser.add_argument("--seed", default="drill", help="for the dice and the order of the kills")
    options = parser.parse_args()

    with (
        mail_sink() as sink,
        rig(options.profile, EMAIL_URL=sink.url, ADMIRALTY_LOG_FORMAT="json") as server,
    ):
        from benchmarks.drill.exercise import Exercise  # Django is set up only now.

        exercise = Exercise(server, sink, free_port(), options.tables, options.turns)
        faults = exercise.run(options.kills, options.seed, random.Random(options.seed))
    print("\n".join(f"FAILED: {fault}" for fault in faults) or "Passed.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
