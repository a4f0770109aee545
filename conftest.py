import gc
import secrets

import pytest
from django.conf import settings

from tests.support.forks import collect_garbage_seldom
from tests.support.luck import SeededTokenBytes

pytest_plugins = [
    "tests.support.snapshots",  # Before the plug-ins that import it.
    "tests.support.browser",
    "tests.support.cast",
    "tests.support.certificates",
    "tests.support.clock",
    "tests.support.commits",
    "tests.support.server",
]


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    monkeypatch.setattr(secrets, "token_bytes", SeededTokenBytes())


def pytest_configure():
    collect_garbage_seldom()


def pytest_collection_finish():
    gc.freeze()  # What is loaded by now lasts to the end, so the collector need not look at it.


def pytest_addoption(parser):
    parser.addoption("--lengthy", action="store_true", help="also run the tests marked lengthy")


def pytest_runtest_setup(item):
    if item.get_closest_marker("lengthy") and not item.config.getoption("--lengthy"):
        pytest.skip("lengthy: pass --lengthy to run it")


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(
        "Tested on the scaled profile: PostgreSQL and Redis."
        if settings.SCALED
        else "Tested on the embedded profile. Skipped the scaled one, for want of "
        "DATABASE_URL and REDIS_URL."
    )
