"""A new version of the rules: telling players of it, and moving stored documents forward."""

import sys

import msgspec
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from backbone.documents import stored_version, upgrade_database
from backbone.fields import StructField
from backbone.models import StoredRules
from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.models import Campaign, Step
from campaign.moderation import rollback, rulings
from campaign.services import reports, turns
from rulebook import versions
from rulebook.errors import BadInput
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.strategy.rulings import Grant
from tactical import models as tactical
from tactical.services import play
from tactical.services.status import battle_status
from tests.campaign.table import fresh, give, start
from tests.mailroom.conftest import mail_is_set_up  # noqa: F401
from tests.mailroom.post import last_to, words
from tests.proof.test_archive import remove
from tests.support.snapshots import snapshotted
from tests.tactical.arena import say, to_turn_one

NOW = versions.RULES_VERSION
YARDS, BEAMS = "Yards cost <b>less</b>.", "Beams reach farther."


def set_version(number):
    for module in list(sys.modules.values()):
        if "RULES_VERSION" in getattr(module, "__dict__", ()):
            module.RULES_VERSION = number


@pytest.fixture
def change_the_rules(db, monkeypatch):
    def change(**upgrades):
        documents = {name.replace("_", " "): upgrade for name, upgrade in upgrades.items()}
        version = versions.Version(campaign=(YARDS,), battle=(BEAMS,), upgrades=documents)
        number = versions.RULES_VERSION + 1
        monkeypatch.setitem(versions.VERSIONS, number, version)
        set_version(number)

    yield change
    set_version(NOW)  # also in any module that was first imported meanwhile


@pytest.fixture
@snapshotted
def game(moderator, alice):
    return start(moderator, [alice], computers=1, systems_per_player=4, starting_rp=100)


def told(player, game):
    sections = reports.turn_report(player, game.slug).sections
    return [line.text for each in sections if "rules" in each.title for line in each.lines]


def richer(state):
    state["factions"]["AUR"]["treasury"] += 1
    return state


def test_the_next_report_says_what_changed_once(game, alice, moderator, change_the_rules):
    change_the_rules()
    rulings.adjust(moderator, game.slug, Grant("AUR", 5))
    assert told(alice, game) == []
    give(alice, game)
    assert told(alice, game) == [YARDS, BEAMS]
    assert BEAMS in words(last_to(alice, "turn 1 report"))
    give(alice, game)
    assert told(alice, game) == []


def test_a_rollback_past_the_change_has_it_told_again(game, alice, moderator, change_the_rules):
    change_the_rules()
    give(alice, game)
    rollback.roll_back(moderator, game.slug, 0)
    give(alice, game)
    assert told(alice, game) == [YARDS, BEAMS]


def test_a_campaign_begun_after_the_change_is_not_told(moderator, alice, change_the_rules):
    change_the_rules()
    game = start(moderator, [alice], computers=1, systems_per_player=4)
    assert told(alice, game) == []


def test_a_running_battle_says_what_changed_in_battles(
    alice, bob, change_the_rules, client_for, later
):
    def next_letter():
        say(alice, slug)
        say(bob, slug)
        later(minutes=6)
        return words(last_to(alice, f"turn {battle_status(alice, slug).turn}"))

    slug = to_turn_one(alice, bob)
    change_the_rules()
    assert battle_status(alice, slug).rule_changes == [BEAMS]
    assert BEAMS in client_for(alice).get(f"/battles/{slug}/").text
    assert BEAMS in next_letter()
    assert BEAMS not in next_letter()


def test_an_export_verifies_and_moves_after_two_upgrades_and_a_rollback(
    game, alice, moderator, change_the_rules
):
    give(alice, game)
    first = reports.turn_report(alice, game.slug)
    give(alice, game)
    for _ in range(2):
        change_the_rules(campaign_state=richer)
        upgrade_database()
        upgrade_database()
    rollback.roll_back(moderator, game.slug, 1)
    assert reports.turn_report(alice, game.slug).treasury == first.treasury + 2
    give(alice, game)
    file = export_campaign(fresh(game))
    assert verify(read_export(file), [first.digest]).not_replayed == [0]
    states = [step.state for step in game.steps.all()]
    remove(game)
    assert [step.state for step in import_campaign(file).steps.all()] == states


def test_rulings_are_counted_though_their_turns_are_not_replayed(game, moderator, change_the_rules):
    rulings.adjust(moderator, game.slug, Grant("AUR", 5))
    change_the_rules()
    findings = verify(read_export(export_campaign(fresh(game))))
    assert findings.not_replayed == [0]
    assert findings.rulings == 1


def test_an_older_export_is_upgraded_as_the_database_is(game, change_the_rules):
    file, treasury = export_campaign(game), game.steps.get().state.factions["AUR"].treasury
    remove(game)
    change_the_rules(campaign_state=richer)
    assert import_campaign(file).steps.get().state.factions["AUR"].treasury == treasury + 1


def test_an_export_names_the_version_that_its_rows_are_in(game, change_the_rules):
    treasury = game.steps.get().state.factions["AUR"].treasury
    change_the_rules(campaign_state=richer)
    file = export_campaign(game)
    remove(game)
    upgrade_database()
    assert import_campaign(file).steps.get().state.factions["AUR"].treasury == treasury + 1


@pytest.mark.parametrize("rules", [NOW - 1, NOW + 1])
def test_export_refuses_another_versions_database(game, rules, tmp_path, monkeypatch):
    monkeypatch.setattr("campaign.management.commands.export.RULES_VERSION", rules)
    with pytest.raises(CommandError, match="another version of Admiralty"):
        call_command("export", game.slug, tmp_path / "war.json")


def upgrade_from_another_process():
    StoredRules.objects.update_or_create(pk=1, defaults={"version": NOW + 1})


def test_a_turn_that_an_upgrade_overtakes_is_not_saved(game):
    Campaign.objects.update(due_at=timezone.now())
    upgrade_from_another_process()
    assert not turns.advance(game.pk)
    assert game.steps.count() == 1
    StoredRules.objects.update(version=NOW)
    assert turns.advance(game.pk)


def test_a_battle_step_that_an_upgrade_overtakes_is_not_saved(alice, bob):
    battle = tactical.Battle.objects.get(slug=to_turn_one(alice, bob))
    tactical.Battle.objects.update(due_at=timezone.now())
    upgrade_from_another_process()
    assert not play.advance(battle.pk)
    assert battle.steps.count() == battle.step
    StoredRules.objects.update(version=NOW)
    assert play.advance(battle.pk)


def test_a_document_keeps_the_order_of_its_keys(alice, bob):
    steps = tactical.Step.objects.filter(battle__slug=to_turn_one(alice, bob), number=1)
    steps.update(orders={"ZULU": "", "AA": "", "MID": ""})
    assert list(steps.get().orders) == ["ZULU", "AA", "MID"]


def test_an_upgrade_that_fails_changes_nothing(game, change_the_rules):
    before = game.steps.get().state
    change_the_rules(campaign_state=richer, campaign_view=lambda view: {})
    with pytest.raises(BadInput, match=r"row \d+ of campaign_report cannot be moved to version"):
        upgrade_database()
    assert game.steps.get().state == before
    assert stored_version() == NOW


def holds_the_games_structs(shape):
    _, structs = msgspec.json.schema_components([shape])
    return bool(structs)


def test_every_column_that_holds_the_games_structs_says_which_document_it_is():
    fields = [field for model in apps.get_models() for field in model._meta.get_fields()]
    unnamed = {
        str(field)
        for field in fields
        if isinstance(field, StructField)
        and not field.document
        and holds_the_games_structs(field.shape)
    }
    not_the_games = {
        "advice.OddsRequest.prospects",
        "mailroom.Question.reply_target",
        "tactical.Battle.terms",
        "tactical.Step.stand_ins",
    }
    # To change their shape, a migration deletes the editions, and history is then filled in anew.
    drawn_from_the_log = {f"campaign.HistoryEntry.{column}" for column in ("fact", "ship")} | {
        f"campaign.Edition.{column}" for column in ("figures", "news", "rumours", "memory")
    }
    assert unnamed == not_the_games | drawn_from_the_log


@pytest.mark.parametrize(
    ("make_newer", "lacking"),
    [
        (lambda: MigrationRecorder(connection).record_applied("campaign", "9_x"), "campaign.9_x"),
        (
            lambda: StoredRules.objects.update_or_create(pk=1, defaults={"version": 99}),
            "version 99",
        ),
        (lambda: Step.objects.update(rules=98), "version 98"),
        (lambda: tactical.Step.objects.update(rules=97), "version 97"),
    ],
)
def test_a_newer_database_is_not_migrated(game, alice, bob, make_newer, lacking):
    to_turn_one(alice, bob)
    make_newer()
    with pytest.raises(CommandError, match=f"newer than this Admiralty, .* {lacking}"):
        call_command("migrate", verbosity=0)
