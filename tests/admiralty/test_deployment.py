"""The settings of a public server. Nothing here connects to its services."""

import pytest

from tests.support.server import admiralty

PUBLIC = {
    "ADMIRALTY_URL": "https://games.example.org",
    "DATABASE_URL": "postgres://admiralty@127.0.0.1/unused",
    "REDIS_URL": "redis://127.0.0.1/0",
}
VISITS = """
from django.test import Client
client = Client(headers={"Host": "localhost"})
print(client.get("/manual/").get("Location"), client.get("/metrics").status_code)
proxied = client.get("/static/js/site.js", headers={"X-Forwarded-Proto": "https"})
print(proxied.status_code, proxied["Strict-Transport-Security"])
"""


@pytest.mark.lengthy
@pytest.mark.parametrize(("preload", "silenced"), [("", 2), ("1", 0)])
def test_check_deploy_is_clean_on_the_scaled_profile(preload, silenced):
    done = admiralty("check", "--deploy", ADMIRALTY_HSTS_PRELOAD=preload, **PUBLIC)
    assert (done.stdout.strip(), done.stderr) == (
        f"System check identified no issues ({silenced} silenced).",
        "",
    )


def test_plain_http_is_sent_to_the_public_address_but_a_proxy_and_a_monitor_are_not():
    done = admiralty("shell", "--no-imports", "-c", VISITS, **PUBLIC)
    assert done.stdout.splitlines() == [
        "https://games.example.org/manual/ 404",
        "200 max-age=31536000",
    ]
