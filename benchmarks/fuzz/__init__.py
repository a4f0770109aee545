"""A seeded mutation fuzzer for every reader of what people send."""
