import os

import pytest


def missing(reason):
    """Skip for want of a program or service, or fail where all of them should be present."""
    if os.environ.get("ADMIRALTY_TEST_EVERYTHING"):
        pytest.fail(f"{reason}, and ADMIRALTY_TEST_EVERYTHING allows no such skip")
    pytest.skip(reason)
