from uuid import uuid4

import pytest

from backbone import rates
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401


@pytest.fixture(autouse=True)
def own_counts(settings):
    """Players in different tests share ids, and so would share an allowance."""
    settings.REDIS_PREFIX += uuid4().hex
    rates.counts.cache_clear()
    yield
    rates.counts.cache_clear()
