"""Exports and backups. Most are sealed again once spoilt, to get past their checksums."""

import base64
import io
import json
import lzma
import sqlite3
import zipfile
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.db import transaction
from django.test import Client, override_settings

from admiralty import backups, data_folder
from benchmarks import seeding
from benchmarks.fuzz.mutations import TEXTS, as_json, of_bytes, of_structure, of_text
from benchmarks.fuzz.running import Target, queued_work
from campaign.archive import tables
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.models import Campaign
from campaign.moderation import rulings, timekeeping
from campaign.services.records import latest_step
from players.tokens import make_token
from rulebook.errors import BadInput
from rulebook.proof.battles import Difference
from rulebook.proof.export import read_export, write_export
from rulebook.proof.verification import verify
from rulebook.strategy.keys import link
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission
from tactical.models import Battle
from tactical.services.exports import export_battle
from tests.campaign.table import fresh, give
from tests.tactical.arena import say

_BACKUP = Path(__file__).parents[2] / "tests" / "releases" / "0.1.0" / "backup.zip"


def _exports() -> list[Any]:
    """Of a short campaign and of its battle, which are not left in the database."""
    options = CampaignOptions(starting_rp=200, systems_per_player=4, skip_small_battles=False)
    with transaction.atomic():
        seated = seeding.players(2)
        with queued_work():
            campaign = seeding.campaign(seated, "archive", options)
            for player in seated:
                give(player, campaign, 'TELL ALL "Grüße"')
        battle = _first_battle(campaign)
        with queued_work():
            for player in seated:
                say(player, battle.slug, "FIGHT AUTO")
        battle.refresh_from_db()
        files = export_campaign(campaign), export_battle(battle)
        transaction.set_rollback(True)
    return [json.loads(file) for file in files]


def _first_battle(campaign: Campaign) -> Battle:
    state = latest_step(campaign).state
    hex = next(hex for hex, system in state.systems.items() if not system.owner)
    with queued_work():
        for tag in state.factions:
            design = next(iter(state.designs_of(tag)))
            rulings.adjust(campaign.moderator, campaign.slug, Commission(tag, design, 1, hex))
        timekeeping.run_now(campaign.moderator, campaign.slug, fresh(campaign).turn)
    return campaign.battles.get().battle


def _sealed(document: Any) -> bytes:
    """As far as it can be: new digests for a campaign's steps, and a new checksum."""
    with suppress(Exception):
        secret, previous = bytes.fromhex(document["secrets"][0]), ""
        for step in document["steps"]:
            previous = link(secret, previous, step["rules"], step["input"], step["state"])
            step["digest"] = previous
    with suppress(Exception):
        return write_export(read_export(as_json(document)))
    return as_json(document)


def _spoilt(chance: Random, document: Any) -> bytes:
    if chance.random() < 0.15:
        return of_text(chance, as_json(document))
    return chance.choice([as_json, _sealed, _sealed])(of_structure(chance, document))


def exports_verified() -> Target:
    campaign, battle = _exports()
    documents = [campaign | {"records": ""}, battle]

    def replay(data: bytes) -> None:
        try:
            msgspec.json.encode(verify(read_export(data)))
        except Difference as difference:
            raise BadInput(str(difference)) from None

    return Target(lambda chance: _spoilt(chance, chance.choice(documents)), replay)


def exports_imported() -> Target:
    export, _ = _exports()
    records = json.loads(msgspec.json.encode(tables.unpack(export["records"])))
    [keeper] = seeding.players(1, "keeper")
    client = Client(headers={"Authorization": f"Token {make_token(keeper, 'fuzz')}"})

    def spoil(chance: Random) -> bytes:
        if chance.random() < 0.15:
            return _spoilt(chance, export)
        packed = lzma.compress(as_json(of_structure(chance, records)), preset=0)
        packed = of_bytes(chance, packed) if chance.random() < 0.1 else packed
        return _sealed(json.loads(as_json(export)) | {"records": base64.b64encode(packed).decode()})

    def take_in_and_open(data: bytes) -> None:
        campaign = import_campaign(data, keeper)
        for route in ("", "desk/", "export/"):
            answer = client.get(f"/api/v1/campaigns/{campaign.slug}/{route}")
            assert answer.status_code in (200, 403), answer.content

    return Target(spoil, take_in_and_open)


def backups_restored() -> Target:
    with zipfile.ZipFile(_BACKUP) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def spoil(chance: Random) -> bytes:
        database, key = members[backups.DATABASE], members[data_folder.KEY_FILE]
        match chance.choice(["database", "database", "key", "directory", "directory"]):
            case "database":
                at, length = chance.randrange(chance.choice([100, 8192, len(database)])), 4
                database = database[:at] + chance.randbytes(length) + database[at + length :]
            case "key":
                key = chance.choice(TEXTS).encode(errors="surrogatepass")
            case "directory":  # which is at the end, and says how to read the rest
                packed = bytearray(_BACKUP.read_bytes())
                packed[-chance.randint(1, 150)] = chance.randrange(256)
                return chance.choice([bytes(packed), of_bytes(chance, bytes(packed))])
        with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
            archive.writestr(backups.DATABASE, database)
            archive.writestr(data_folder.KEY_FILE, key)
        return file.getvalue()

    @override_settings(SCALED=False)
    def restore_and_open(data: bytes) -> None:
        with TemporaryDirectory() as name:
            data_folder.prepare(folder := Path(name))
            (folder / "backup.zip").write_bytes(data)
            backups.restore(folder, folder / "backup.zip", folder / "before.zip")
            data_folder.prepare(folder)
            with closing(sqlite3.connect(folder / backups.DATABASE)) as database:
                assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
                database.execute("DELETE FROM django_session")

    return Target(spoil, restore_and_open)
