"""What some tests need from outside the project, and what happens when it is absent."""

import os
from pathlib import Path

import pytest

# Other people's work, which the project may not distribute.
SAMPLES = Path(__file__).resolve().parents[3] / "shared" / "samples"


def missing(reason):
    """Skip for want of a program, service or sample, or fail where all should be present."""
    if os.environ.get("ADMIRALTY_TEST_EVERYTHING"):
        pytest.fail(f"{reason}, and ADMIRALTY_TEST_EVERYTHING allows no such skip")
    pytest.skip(reason)


def read_sample(name):
    if os.environ.get("ADMIRALTY_TEST_NO_SAMPLES"):
        pytest.skip("it reads a sample, and ADMIRALTY_TEST_NO_SAMPLES is set")
    if not (SAMPLES / name).exists():
        missing(f"../shared/samples/{name} is absent: the samples are not distributed")
    return (SAMPLES / name).read_bytes()
