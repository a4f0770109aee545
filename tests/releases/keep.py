"""Keep what this version stores: `python -m tests.releases.keep`, just before a release.

It needs DATABASE_URL and REDIS_URL, as the scaled tests do. Files of a version that has been
released are never made again.
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

from admiralty.cli import main
from tests.support.server import admiralty, own_services

HERE = Path(__file__).parent
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}
MAIL = {
    "ADMIRALTY_URL": "http://127.0.0.1:8000",
    "ADMIRALTY_MAIL_FROM": "turns@example.org",
    "EMAIL_URL": "memorymail://",
}


def command(*arguments):
    sys.argv = ["admiralty", *map(str, arguments)]
    main()


def play_to(turn):
    """Every campaign, with the computer for whoever has given no orders."""
    from django.utils import timezone

    from campaign.models import Campaign
    from campaign.services import turns
    from tactical.models import Battle
    from tactical.services import play

    for campaign in Campaign.objects.exclude(phase="ended"):
        while campaign.phase == "battles" or (campaign.phase == "orders" and campaign.turn < turn):
            due = timezone.now() if campaign.phase == "orders" else None
            Campaign.objects.filter(pk=campaign.pk).update(paused="", due_at=due)
            for battle in Battle.objects.filter(campaign_battle__campaign=campaign, outcome=None):
                Battle.objects.filter(pk=battle.pk).update(due_at=timezone.now())
                play.advance(battle.pk)
            turns.advance(campaign.pk)
            campaign.refresh_from_db()
            assert campaign.paused != "fault"


def fill():
    """A little of everything that people store. Gives the campaign's slug."""
    from campaign.models import Campaign
    from campaign.moderation import rollback, rulings
    from campaign.services import lobby, orders
    from players.accounts import create_player
    from rulebook.battle.model.options import BattleOptions
    from rulebook.ships.stock import stock_design
    from rulebook.strategy.options import CampaignOptions
    from rulebook.strategy.rulings import Grant
    from shipyard import library
    from tactical.services import assaults, play, skirmishes

    moderator, player = (
        create_player(name, f"{name}@example.org", None, verified=True)
        for name in ("moderator", "player")
    )
    battle = BattleOptions(phenomena=True)
    options = CampaignOptions(starting_rp=600, systems_per_player=4, battle=battle)
    slug = lobby.create_campaign(moderator, "The Kept War", options, play=False).slug
    lobby.add_seat(moderator, slug, player=player)
    for _ in range(2):
        lobby.add_seat(moderator, slug, computer="admiral")
    lobby.start_campaign(moderator, slug)
    play_to(3)
    rollback.roll_back(moderator, slug, 2)
    rulings.adjust(moderator, slug, Grant("AUR", 100))
    orders.submit_orders(player, slug, 2, 'TELL ALL "Grüße"\nHOLD ALL', ready=False)
    play_to(7)
    assert Campaign.objects.get().battles.exists()

    skirmish = skirmishes.Skirmish(points=400, place="world", rival_race="phalon")
    play.advance(skirmishes.start_skirmish(player, skirmish).pk)
    play.advance(assaults.start_assault(player, assaults.NewAssault()).pk)
    library.shelve(player, [stock_design("Lancer")])
    return slug


def run(*arguments, **environment):
    done = admiralty(*arguments, **environment)
    assert done.returncode == 0, done.stderr


def leave_mid_battle(note, **profile):
    """In a process of its own, since a process has one profile."""
    run("migrate", **profile)
    code = f"from tests.releases.mid_battle import leave; leave({str(note)!r})"
    run("shell", "--no-imports", "-c", code, **MAIL, **profile)


def keep_mid_battle(folder):
    folder.mkdir()
    with TemporaryDirectory() as data:
        leave_mid_battle(folder / "embedded.json", ADMIRALTY_DATA=data, **EMBEDDED)
        run("backup", folder / "embedded.zip", ADMIRALTY_DATA=data, **EMBEDDED)
    with TemporaryDirectory() as data, own_services() as services:
        leave_mid_battle(folder / "scaled.json", ADMIRALTY_DATA=data, **services)
        dump = ["pg_dump", "--format=custom", "--no-owner", f"--file={folder / 'scaled.dump'}"]
        subprocess.run([*dump, services["DATABASE_URL"]], check=True)


if __name__ == "__main__":
    if not (os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL")):
        sys.exit("Set DATABASE_URL and REDIS_URL, since both profiles are kept.")
    version = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text())["project"]["version"]
    (HERE / version).mkdir()
    keep_mid_battle(HERE / version / "mid-battle")
    with TemporaryDirectory() as data:
        os.environ |= {"ADMIRALTY_DATA": data, **EMBEDDED}
        command("migrate", "-v0")
        command("export", fill(), HERE / version / "campaign.json")
        command("backup", HERE / version / "backup.zip")
