import pytest

from tests.campaign.table import fresh, give, start
from tests.support.snapshots import snapshotted


@pytest.fixture
@snapshotted
def game(moderator, alice, bob):
    """Alice (AUR) and Bob (BOR) at turn 1. She has three Lancers, and he the stock fleet."""
    campaign = start(moderator, [alice, bob])
    home = campaign.steps.get().state.factions["AUR"].home
    give(alice, campaign, f"BUILD 3 Lancer AT {home}")
    give(bob, campaign)
    return fresh(campaign)
