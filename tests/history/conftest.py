import pytest

from tests.campaign.table import fresh, give, start
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.support.snapshots import snapshotted

SMALL = {"systems_per_player": 4, "starting_rp": 400}


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    """Alice (AUR), Bob (BOR) and the computer (CAS) at turn 1, with small fleets."""
    campaign = start(moderator, [alice, bob], computers=1, battles="auto", **SMALL)
    give(alice, campaign)
    give(bob, campaign)
    return fresh(campaign)
