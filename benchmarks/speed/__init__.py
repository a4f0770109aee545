"""The server's speed and scale, each figure beside its baseline. See docs/benchmarks.md."""
