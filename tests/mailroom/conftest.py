import pytest

from tests.campaign.table import fresh, give, start
from tests.mailroom.provider_mock import provider  # noqa: F401
from tests.mailroom.relay import relay  # noqa: F401
from tests.support.snapshots import snapshotted


@pytest.fixture(autouse=True)
def mail_is_set_up(settings):
    settings.MAIL_IS_SET_UP = True
    settings.DEFAULT_FROM_EMAIL = settings.MAIL_REPLY_TO = "Admiralty <turns@example.org>"


@pytest.fixture(autouse=True)
def quick_pictures(request, monkeypatch):
    """Rasterising takes a tenth of a second, so only tests about pictures do it."""
    if "picture" not in request.node.name:
        monkeypatch.setattr("mailroom.sending.as_png", lambda svg: b"")


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    """Alice (AUR) and Bob (BOR) at turn 1, with small stock fleets."""
    campaign = start(moderator, [alice, bob], starting_rp=600)
    give(alice, campaign)
    give(bob, campaign)
    return fresh(campaign)
