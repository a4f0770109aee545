"""Kill a server's processes while campaigns are played on it, and check that nothing was lost.

The same campaigns are then played again in peace, and must come to the same digests.
"""

import logging
import random
import shutil
import sys
import tempfile

from backbone.commands import whole_number
from benchmarks.rig import command_line, free_port, rig
from benchmarks.sink import mail_sink

VICTIMS = ("worker", "serve", "redis", "postgres")


def main() -> None:
    parser = command_line(__doc__)
    parser.set_defaults(profile="scaled")
    parser.add_argument("--kills", type=whole_number(1, 1000), default=100)
    parser.add_argument("--tables", type=whole_number(1, 8), default=3, help="campaigns at a time")
    parser.add_argument("--turns", type=whole_number(1, 40), default=8, help="in each campaign")
    parser.add_argument("--seed", default="drill", help="for the dice and the order of the kills")
    parser.add_argument("--only", nargs="+", choices=VICTIMS, default=VICTIMS, help="what to kill")
    options = parser.parse_args()
    victims = list(options.only) if options.profile == "scaled" else ["serve"]

    with (
        mail_sink() as sink,
        rig(
            options.profile,
            EMAIL_URL=sink.url,
            ADMIRALTY_MAIL_FROM="turns@example.org",
            ADMIRALTY_LOG_FORMAT="json",
        ) as server,
    ):
        # Django is set up only now.
        from benchmarks.drill.exercise import Exercise
        from benchmarks.drill.havoc import Havoc

        logging.disable(logging.INFO)  # That of the tasks that this process repeats.
        havoc = Havoc(server, victims, random.Random(options.seed))
        exercise = Exercise(server, sink, free_port(), options.tables, options.turns)
        faults = exercise.run(havoc, options.kills, options.seed)
        if faults:
            kept = tempfile.mkdtemp(prefix="admiralty-drill-")
            for log in server.folder.glob("*.log"):
                shutil.copy(log, kept)
            print(f"The logs are in {kept}")
    print("\n".join(f"FAILED: {fault}" for fault in faults) or "Passed.")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
