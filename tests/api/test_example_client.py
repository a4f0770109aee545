import os
import subprocess
import sys

import pytest
import requests

from tests.support.server import ROOT, wait_until

# Two homes one jump apart, so that the fleets meet at once.
MAP = "hex,name,bodies,home\n0101,Sol,habitable,yes\n0102,Vega,habitable,yes"


@pytest.mark.lengthy
def test_the_example_client_joins_a_campaign_and_plays_it_to_its_end(serve):
    server = serve("--demo")
    session = requests.Session()
    session.trust_env = False
    session.headers["Authorization"] = f"Token {server.demo['moderator']['token']}"

    def call(method, route, **body):
        response = session.request(method, f"{server.url}/api/v1/campaigns/{route}", **body)
        assert response.ok, response.text
        return response.json() if response.content else None

    options = {"max_turns": 3, "starting_rp": 300, "battles": "command"}
    slug = call("POST", "", json={"name": "Duel", "play": False, "options": options})["slug"]
    invitation = call("POST", f"{slug}/seats/", json={})["invitation"]
    call("POST", f"{slug}/seats/", json={"holder": "computer"})
    call("PUT", f"{slug}/chart/", data=MAP)
    server.python("from campaign.models import Campaign; Campaign.objects.update(secret='11' * 32)")

    environment = {"ADMIRALTY_TOKEN": server.demo["players"][0]["token"], "POLL_SECONDS": "0.1"}
    with subprocess.Popen(
        [sys.executable, ROOT / "examples/play.py", server.url, invitation],
        env=os.environ | environment | {"no_proxy": "*"},
        stdout=subprocess.PIPE,
        text=True,
    ) as client:
        try:
            wait_until(lambda: call("GET", f"{slug}/")["seats"][0]["player"])
            call("POST", f"{slug}/start/")
            told, _ = client.communicate(timeout=150)
        finally:
            client.kill()
    assert client.returncode == 0
    assert call("GET", f"{slug}/")["phase"] == "ended"
    assert told.splitlines()[-1].startswith("The campaign has ended")
    given = server.python(
        "from tactical.models import OrderSet; print(*OrderSet.objects.values_list('text'))"
    )
    assert "PURSUE AUR-" in given
