"""Backups and moves, by the commands and against real servers."""

import json
import zipfile
from urllib.request import urlopen

import pytest
from django.conf import settings

from tests.support.server import admiralty

pytestmark = pytest.mark.lengthy

PLAY = """
import json
from campaign.models import Campaign
from tests.releases.keep import play_to
play_to({turn})
campaign = Campaign.objects.get()
print(json.dumps([campaign.slug, list(campaign.steps.values_list("digest", flat=True))]))
"""
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


def run(*arguments, **environment):
    done = admiralty(*arguments, **environment)
    assert done.returncode == 0, done.stderr
    return done.stdout


def played_to(turn, **environment):
    code = PLAY.format(turn=turn)
    return json.loads(run("shell", "--no-imports", "-c", code, **environment))


def test_a_campaign_moved_from_sqlite_to_this_profile_goes_on_to_the_same_digests(serve, tmp_path):
    old = EMBEDDED | {"ADMIRALTY_DATA": tmp_path / "old"}
    run("migrate", "-v0", **old)
    run("shell", "-c", "from campaign.demo import ensure_demo; ensure_demo(1)", **old)
    slug, _ = played_to(3, **old)
    run("export", slug, tmp_path / "war.json", **old)

    server = serve()
    server.stop()
    run("administrator", "keeper", **server.environment)
    said = run("import", tmp_path / "war.json", "--moderator", "keeper", **server.environment)
    assert "/join/" in said
    assert played_to(6, **server.environment) == played_to(6, **old)


@pytest.mark.skipif(settings.SCALED, reason="backups are for the embedded profile")
def test_a_backup_is_taken_and_restored_while_the_server_runs(serve, tmp_path):
    server, file = serve("--demo"), tmp_path / "club.zip"
    count = "from players.models import User; print(User.objects.count())"
    before = server.python(count)
    run("backup", file, **server.environment)
    run("administrator", "latecomer", **server.environment)

    spoilt = tmp_path / "spoilt.zip"
    spoilt.write_bytes(file.read_bytes()[:-2000])
    refused = admiralty("restore", spoilt, **server.environment)
    assert (refused.returncode, "is damaged" in refused.stderr) == (1, True)
    assert int(server.python(count)) == int(before) + 1

    run("restore", file, **server.environment)
    assert server.python(count) == before
    assert zipfile.is_zipfile(*server.data.glob("before-restore-*.zip"))
    assert urlopen(f"{server.url}/healthz").status == 200
