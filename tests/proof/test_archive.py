"""Who gets an export, and that a campaign comes back from one whole."""

import json

import pytest
from msgspec.structs import replace

from backbone.errors import Conflict, Forbidden
from campaign.archive import tables
from campaign.archive.exporting import export_campaign, export_for
from campaign.archive.importing import import_campaign
from campaign.models import (
    Campaign,
    Edition,
    Fleet,
    FormerChart,
    HistoryEntry,
    SavedPreset,
    Ship,
    Spectating,
    System,
)
from campaign.moderation import rollback, rulings
from campaign.services import reports, turns
from campaign.services.log import log_for
from players.models import EmailAddress, Seat
from players.seats import claim_seat
from rulebook.battle.model.engagement import Tactics
from rulebook.errors import BadInput
from rulebook.proof.export import read_export, write_export
from rulebook.proof.verification import verify
from rulebook.strategy.rulings import Grant
from tactical.models import Battle
from tactical.services.status import battle_status
from tests.campaign.table import fight, fresh, give, start, url
from tests.support.snapshots import snapshotted
from tests.tactical.arena import meet, say


@pytest.fixture
@snapshotted
def war(moderator, alice, bob):
    """It has had a rollback, a ruling, a message and a battle, and a second battle is open."""
    campaign = start(moderator, [alice, bob], starting_rp=300, skip_small_battles=False)
    Campaign.objects.update(description="Über <b>", house_rules="No ramming.\n\nNo mines.")
    for _ in range(2):
        give(alice, campaign, 'TELL BOR "Grüße"')
        give(bob, campaign)
    rollback.roll_back(moderator, campaign.slug, 1)
    rulings.adjust(moderator, campaign.slug, Grant("AUR", 50))
    battle = fight(campaign, moderator)
    say(alice, battle.slug, "FIGHT COMMAND")
    say(bob, battle.slug, "FIGHT AUTO")
    say(alice, battle.slug)
    say(alice, battle.slug, "CEASE ALL")
    return fresh(campaign), battle.slug


def remove(campaign):
    """As if this were another server, with the same accounts."""
    keys = {
        model: [row["id"] for row in tables.rows_of(model, campaign)] for model in tables.TABLES
    }
    for model in reversed(keys):
        model._base_manager.filter(pk__in=keys[model]).delete()


def contents(campaign):
    """Every table, without the keys and clocks that an import is meant to change."""
    moved = ("id", "group", "paused", "revision", "deadline", "due_at", "opened_at")
    return {
        model._meta.label: [
            {
                f.name: row[f.name]
                for f in tables.columns(model)
                if not (f.is_relation or f.name in moved)
            }
            for row in tables.rows_of(model, campaign)
        ]
        for model in tables.TABLES
    }


def play_on(campaign, battle, alice, bob):
    say(alice, battle, "FIGHT AUTO")
    give(alice, campaign)
    give(bob, campaign)
    return list(campaign.steps.values_list("digest", flat=True))


def test_an_import_is_whole_and_goes_on_to_the_same_digests(war, moderator, alice, bob):
    campaign, battle = war
    file, before = export_campaign(campaign), contents(campaign)
    expected = play_on(campaign, battle, alice, bob)
    remove(campaign)

    arrived = import_campaign(file)
    assert (contents(arrived), arrived.paused) == (before, "moved")
    turns.resume(moderator, arrived.slug)
    assert play_on(arrived, battle, alice, bob) == expected
    findings = verify(read_export(export_campaign(arrived)), [expected[2]])
    assert (findings.battles, findings.rollbacks, findings.rulings) == (1, 1, 3)


def test_every_table_of_a_campaign_is_in_its_export():
    own = {model for app in (Campaign, Battle) for model in app._meta.app_config.get_models()}
    lobby_only = {FormerChart}  # Deleted at the start, before there is anything to export.
    drawn_from_the_log = {System, Fleet, Ship, HistoryEntry, Edition}
    this_servers = {Spectating, SavedPreset}
    assert own - lobby_only - drawn_from_the_log - this_servers | {Seat} == set(tables.TABLES)


def test_a_seat_goes_by_confirmed_address_and_never_by_username(war, alice, bob):
    file = export_campaign(war[0])
    remove(war[0])
    EmailAddress.objects.filter(user=bob).update(verified=False)
    seats = [faction.seat for faction in import_campaign(file).factions.all()]
    assert [(seat.user, seat.is_open) for seat in seats] == [(alice, False), (None, True)]
    claim_seat(seats[1].token, bob)
    assert battle_status(bob, war[1]).you == "BOR"


def test_a_refused_import_leaves_nothing(war, moderator, alice):
    campaign, _ = war
    file = export_campaign(campaign)
    with pytest.raises(BadInput, match="already on this server"):
        import_campaign(file)
    log_only, export = export_campaign(campaign, whole=False), read_export(file)
    remove(campaign)

    records = tables.unpack(export.records)
    records.tables["tactical.Step"][-1]["state"] = "{}"

    def with_row(table, **values):
        changed = tables.unpack(export.records)
        changed.tables[table][-1] |= values
        return write_export(replace(export, records=tables.pack(changed)))

    first_state = records.tables["campaign.Step"][0]["state"]
    for spoilt, complaint in [
        (with_row("campaign.Step", state=first_state), "do not match its log"),
        (with_row("campaign.Campaign", secret="00" * 32), "do not match its log"),
        (with_row("campaign.Campaign", phase="sunk"), "not a valid choice"),
        (with_row("campaign.Faction", name="x" * 61), "at most 60 characters"),
        (with_row("campaign.Faction", missed_turns=2**63), "records are damaged"),
        (file.replace(b"Test", b"Toast", 1), "does not match its checksum"),
        (file.replace(b'"version": 1', b'"version": 9'), "format 9"),
        (log_only, "only the log"),
        (write_export(replace(export, records=export.records[:-400])), "records are damaged"),
        (write_export(replace(export, records=tables.pack(records))), "records are damaged"),
    ]:
        with pytest.raises(BadInput, match=complaint):
            import_campaign(spoilt)
    with pytest.raises(BadInput, match="plays in this campaign"):
        import_campaign(file, alice)
    moderator.addresses.all().delete()
    with pytest.raises(BadInput, match="name one with --moderator"):
        import_campaign(file)
    assert [model.objects.count() for model in (Campaign, Seat, Battle)] == [0, 0, 0]


def test_turns_after_a_change_of_rules_are_replayed_from_a_checkpoint(
    moderator, alice, monkeypatch
):
    for module in ("rulebook.strategy.keys", "campaign.services.records"):
        monkeypatch.setattr(f"{module}.RULES_VERSION", 0)
    campaign = start(moderator, [alice], computers=1)
    give(alice, campaign)
    monkeypatch.undo()
    give(alice, campaign)
    assert verify(read_export(export_campaign(campaign))).not_replayed == [0]


def test_only_a_moderator_who_does_not_play_gets_a_running_campaign(war, moderator, alice):
    campaign, _ = war
    with pytest.raises(Forbidden, match="once the game is closed"):
        export_for(alice, campaign.slug)
    assert json.loads(export_for(moderator, campaign.slug))["records"]
    assert "took an export" in log_for(alice, campaign.slug)[0].text
    Campaign.objects.update(blind=True)
    with pytest.raises(Forbidden):
        export_for(moderator, campaign.slug)


def drawn(moderator, alice, bob):
    campaign = start(moderator, [alice, bob])
    rulings.end_campaign(moderator, campaign.slug)
    assert reports.campaign_status(alice, campaign.slug).result.winner is None
    return campaign


def test_c11_a_draw_shows_its_secret_only_when_it_can_no_longer_be_extended(
    moderator, alice, bob, client_for
):
    campaign = drawn(moderator, alice, bob)
    assert client_for(alice).get(url(campaign, "export/")).status_code == 403
    rulings.close_draw(moderator, campaign.slug)
    export = read_export(client_for(alice).get(url(campaign, "export/")).content)
    assert export.records == ""
    verify(export, [reports.turn_report(alice, campaign.slug).digest, fresh(campaign).commitment])
    with pytest.raises(Conflict, match="is closed"):
        rulings.extend_draw(moderator, campaign.slug, 5)


def test_c11_a_draw_closes_by_itself_after_14_days(moderator, alice, bob, later):
    campaign = drawn(moderator, alice, bob)
    later(days=13)
    assert not fresh(campaign).is_closed
    later(days=2)
    assert fresh(campaign).is_closed


def test_a_battle_is_exported_once_over_with_no_tactics_and_verifies(alice, client_for):
    battle = meet(alice, None)
    stored = Battle.objects.get(slug=battle)
    first, second = stored.engagement.forces
    wary = tuple(replace(ship, tactics=Tactics("cautious")) for ship in first.ships)
    stored.engagements["space"] = replace(
        stored.engagement, forces=(replace(first, ships=wary), second)
    )
    stored.place = "space"
    stored.save()
    say(alice, battle, "FIGHT COMMAND")
    say(alice, battle)
    say(alice, battle, "CEASE ALL")
    route = f"/api/v1/battles/{battle}/export/"
    assert client_for(alice).get(route).status_code == 409
    say(alice, battle, "FIGHT AUTO")
    file, status = client_for(alice).get(route).content, battle_status(alice, battle)
    assert b"CEASE ALL" in file
    assert b"cautious" not in file
    assert verify(read_export(file), [status.digest, status.commitment]).battles == 1
