import json
import stat

from django.contrib.auth import authenticate

from campaign.demo import ensure_demo
from campaign.models import Campaign


def test_the_demo_is_made_once_at_turn_1_with_its_fleets_built(db, settings, tmp_path, client, rf):
    settings.DATA_DIR = tmp_path
    links = ensure_demo(2)
    assert [label for label, _ in ensure_demo(2)] == [label for label, _ in links]
    assert stat.S_IMODE((tmp_path / "demo.json").stat().st_mode) == 0o600

    demo = json.loads((tmp_path / "demo.json").read_text())
    campaign = Campaign.objects.get()
    assert (campaign.slug, campaign.turn, campaign.factions.count()) == (demo["campaign"], 1, 5)
    assert len(demo["players"]) == 2
    for player in demo["players"]:
        user = authenticate(rf.get("/"), username=player["username"], password=player["password"])
        assert user.addresses.get(address=player["email"]).verified
        headers = {"Authorization": f"Token {player['token']}"}
        view = client.get(f"/api/v1/campaigns/{campaign.slug}/view/", headers=headers).json()
        assert view["faction"]["tag"] == player["tag"]
        assert view["fleets"]
