"""What each release stored must open, whole, in this version, and be playable."""

from pathlib import Path

import pytest
from django.apps import apps
from django.test import Client

from campaign.archive.importing import import_campaign
from campaign.models import Campaign
from players.accounts import create_player
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from tactical.models import Side
from tests.history.test_rows import in_rows, in_state
from tests.releases.keep import play_to
from tests.support.server import admiralty

KEPT = pytest.mark.parametrize(
    "kept",
    sorted(path.parent for path in Path(__file__).parent.glob("*/campaign.json")),
    ids=lambda path: path.name,
)


def open_everything():
    """Decode every row, show every turn and battle to its player, and play on."""
    for model in apps.get_models():
        list(model._base_manager.all())
    campaign = Campaign.objects.get()
    client = Client(headers={"host": "localhost"})
    client.force_login(campaign.factions.get(tag="AUR").seat.user)
    routes = [f"campaigns/{campaign.slug}/turns/{n}/report/" for n in range(campaign.turn + 1)]
    for side in Side.objects.filter(seat__user__username="player"):
        routes += [f"battles/{side.battle.slug}/{part}/" for part in ("steps", "report")]
    assert {client.get(f"/api/v1/{route}").status_code for route in routes} == {200}
    assert in_rows(campaign) == in_state(campaign.steps.last().state)
    assert campaign.editions.count() == campaign.turn + (campaign.phase != "battles")
    assert campaign.ships.filter(damage__gt=0).exists()
    play_to(campaign.turn + 1)
    assert Campaign.objects.get().options.publicity == "nothing"
    assert client.get(f"/api/v1/campaigns/{campaign.slug}/gazette/").json()["articles"] == []
    assert Campaign.objects.get().turn == campaign.turn + 1


@KEPT
def test_its_export_verifies(kept):
    """If this fails, a rule or the state's shape has changed: raise RULES_VERSION."""
    findings = verify(read_export((kept / "campaign.json").read_bytes()))
    assert (findings.turns >= 6, findings.rollbacks) == (True, 1)


@KEPT
def test_its_export_is_imported(kept, db):
    for name in ("moderator", "player"):
        create_player(name, f"{name}@example.org", None, verified=True)
    import_campaign((kept / "campaign.json").read_bytes())
    open_everything()


@KEPT
@pytest.mark.lengthy
def test_its_database_is_restored_and_migrated(kept, tmp_path):
    embedded = {"ADMIRALTY_DATA": tmp_path, "DATABASE_URL": "", "REDIS_URL": ""}
    restored = admiralty("restore", kept / "backup.zip", **embedded)
    assert restored.returncode == 0, restored.stderr
    assert "its players will be told" in restored.stdout
    opened = admiralty("shell", "-c", f"from {__name__} import *; open_everything()", **embedded)
    assert opened.returncode == 0, opened.stderr
