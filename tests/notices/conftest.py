import pytest

from players.accounts import create_player
from tests.campaign.table import fresh, give, start
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.support.snapshots import snapshotted


@pytest.fixture
def carol(db):
    return create_player("carol", "carol@example.org", None, verified=True)


@pytest.fixture
@snapshotted
def game(moderator, alice, bob, carol):
    """Alice (AUR), Bob (BOR) and Carol (CAS) at turn 1, with small stock fleets."""
    options = {"starting_rp": 300, "systems_per_player": 4, "skip_small_battles": False}
    campaign = start(moderator, [alice, bob, carol], **options)
    for player in (alice, bob, carol):
        give(player, campaign)
    return fresh(campaign)
