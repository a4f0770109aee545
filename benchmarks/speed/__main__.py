"""Measure a private server's speed and scale: `python -m benchmarks.speed [MEASURE ...]`."""

from importlib import import_module

from benchmarks.rig import command_line, rig

MEASURES = ("war", "stalls", "turn", "ageing", "api", "sockets", "rush")


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("measures", nargs="*", help=f"of {', '.join(MEASURES)} (default: all)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.measures if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    with rig(arguments.profile, settings="benchmarks.speed.settings") as site:
        for name in arguments.measures or MEASURES:
            print(f"\n## {name}, {arguments.profile}\n", flush=True)
            import_module(f"benchmarks.speed.{name}").measure(site)
            site.clear()


if __name__ == "__main__":
    main()
