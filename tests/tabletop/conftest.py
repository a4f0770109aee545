from types import SimpleNamespace

import pytest

from campaign.services import reports
from players.accounts import create_player
from tests.campaign.table import fresh, give, start
from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet, say

SEED = "club"  # No onlooker's home lies on the way from Alice's to Bob's.


@pytest.fixture
@snapshotted
def table(alice, bob):
    """The slug of a battle on the tabletop: Alice has RED-1 and RED-2, and Bob has BLU-1."""
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT TABLETOP")
    say(bob, slug, "FIGHT TABLETOP\nDEFEND AT SPACE")
    return slug


@pytest.fixture
def club(moderator, alice, bob):
    """`club(others)`: Alice (AUR) attacks Bob (BOR), two destroyers each, as others look on."""

    @snapshotted
    def meet_at_bob_s(others=0, count=2, tactics="DEFEND AT SPACE", **options):
        names = ["carol", "dave"][:others]
        onlookers = [create_player(n, f"{n}@example.org", None, verified=True) for n in names]
        options = {"battles": "tabletop", "systems_per_player": 4, "jump_range": 6} | options
        campaign = start(moderator, [alice, bob, *onlookers], seed=SEED, **options)
        views = {p: reports.faction_view(p, campaign.slug) for p in (alice, bob, *onlookers)}
        orders = {
            player: f'BUILD {count} "{_destroyer(view)}" AT {view.faction.home}'
            for player, view in views.items()
        }
        while not campaign.battles.exists():
            for player in views:
                assert not give(player, campaign, orders.get(player, "")).problems
            orders = dict.fromkeys(views, f"TACTICS ALL BALANCED {tactics}")
            orders[alice] += f"\nMOVE ALL TO {views[bob].faction.home}"
            assert campaign.turn < 8
        battle = campaign.battles.get().battle
        ships = {force.tag: [s.id for s in force.ships] for force in battle.engagement.forces}
        assert list(ships) == ["AUR", "BOR"]
        return SimpleNamespace(
            campaign=fresh(campaign), battle=battle, others=onlookers, ships=ships
        )

    return meet_at_bob_s


def _destroyer(view):
    return next(name for name, design in view.designs.items() if design.ship_class == "DD")
