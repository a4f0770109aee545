"""The rows of systems, fleets and ships are the state, whatever has happened to the campaign."""

import pytest
from msgspec.structs import replace

from campaign.archive.exporting import export_campaign
from campaign.archive.importing import import_campaign
from campaign.history import filling, ships, writing
from campaign.history.gate import Reader
from campaign.models import Campaign, Fleet, Ship, Step, System
from campaign.moderation import rulings
from campaign.moderation.rollback import roll_back
from campaign.services import notes, press
from rulebook.history.steps import Played
from rulebook.ships.classes import class_of
from rulebook.strategy.fleets import ship_points
from rulebook.strategy.rulings import Commission
from tests.campaign.table import fresh, play_as_the_computer_would, start
from tests.history.annals import campaign_for, catch_up
from tests.proof.test_archive import remove
from tests.rulebook.strategy.chaos import random_steps

pytestmark = pytest.mark.django_db


def in_rows(campaign, step=None):
    def rows(model):
        every = model.objects.filter(campaign=campaign)
        return every.current() if step is None else every.after_step(step)

    return (
        sorted((s.hex, s.name, s.bodies, s.owner or None, s.yard) for s in rows(System)),
        sorted((f.tag, f.name, f.hex, f.route, f.points) for f in rows(Fleet)),
        sorted(
            (s.tag, s.fleet, s.number, s.name, s.design, s.ship_class)
            for s in rows(Ship).filter(fate="serving")
        ),
    )


def in_state(state):
    fleets = [
        (tag, f, state.designs_of(tag)) for tag, it in state.factions.items() for f in it.fleets
    ]
    return (
        sorted((s.hex, s.name, s.bodies, s.owner, s.yard) for s in state.systems.values()),
        sorted(
            (tag, f.name, f.hex, f.route, sum(ship_points(ship, designs) for ship in f.ships))
            for tag, f, designs in fleets
        ),
        sorted(
            (tag, f.name, s.id, s.name, s.design, class_of(designs[s.design]))
            for tag, f, designs in fleets
            for s in f.ships
        ),
    )


def whole_history(campaign):
    """Every row, without its keys."""
    tables = campaign.systems, campaign.fleets, campaign.ships, campaign.history, campaign.editions
    return [
        sorted(
            str({k: v for k, v in row.items() if not k.endswith("id")}) for row in table.values()
        )
        for table in tables
    ]


@pytest.fixture
def checked_steps(monkeypatch):
    """The numbers of the steps after which the rows were found equal to the state."""
    checked, record = [], writing.record

    def record_and_check(campaign, number, played):
        has_news = record(campaign, number, played)
        assert in_rows(campaign) == in_state(played.after)
        checked.append(number)
        return has_news

    monkeypatch.setattr(writing, "record", record_and_check)
    return checked


def test_a_war_with_a_rollback_and_a_move_to_another_server(moderator, alice, checked_steps):
    options = {"systems_per_player": 4, "starting_rp": 400, "battles": "auto"}
    war = start(moderator, [alice], computers=2, **options)

    def play_until(turn):
        while fresh(war).turn < turn:
            play_as_the_computer_would(alice, war)

    play_until(3)
    home = war.steps.last().state.factions["AUR"].home
    rulings.adjust(moderator, war.slug, Commission("AUR", "Lancer", 1, home))
    at_turn_3 = whole_history(war)
    play_until(5)
    assert whole_history(war) != at_turn_3
    roll_back(moderator, war.slug, 3)
    assert in_rows(war) == in_state(war.steps.last().state)
    assert whole_history(war) == at_turn_3
    play_until(6)

    assert len(checked_steps) == Step.with_undone.count() > war.steps.count()
    for step in war.steps.all():
        assert in_rows(war, step.number) == in_state(step.state)
    assert war.ships.filter(kills__gt=0).exists()

    press.publish(alice, war.slug, "We are moving house", "anonymous")
    notes.write_note(alice, war.slug, "BOR", "Shifty")
    as_played, file = whole_history(war), export_campaign(war)
    remove(war)
    arrived = import_campaign(file)
    assert whole_history(arrived) == as_played
    assert list(arrived.press.values_list("text", "signed")) == [("We are moving house", False)]
    assert arrived.factions.get(tag="AUR").notes.get().text == "Shifty"


@pytest.mark.parametrize(("seed", "mode"), [(12, "resource"), (3, "resource-free")])
def test_in_random_play_every_ship_that_leaves_has_its_end(seed, mode):
    campaign, gone = None, set()
    for number, (before, input, _, after, events, _) in enumerate(random_steps(seed, mode=mode), 1):
        if campaign is None:
            campaign = campaign_for(before)
            writing.record(campaign, 0, Played(None, None, before, []))
        writing.record(campaign, number, Played(before, input, after, events))
        assert in_rows(campaign) == in_state(after)
        ends = [e for e in events if type(e).__name__ in ("Scrapped", "ShipsLost")]
        gone |= {ship for event in ends for ship in event.ships}
    ended = campaign.ships.current().exclude(fate="serving")
    assert set(ended.values_list("number", flat=True)) == gone != set()
    catch_up(campaign, replace(after, phase="orders"))
    listed = ships.fleets_of(Reader(campaign, sees_all=True))
    assert sum(len(fleet.ships) for fleet in listed) == len(in_state(after)[2])


def test_a_campaign_with_no_rows_is_filled_in_and_one_that_cannot_be_read_stops_no_other(
    game, moderator, alice, monkeypatch, caplog
):
    other = start(moderator, [alice], computers=1)
    wanted, fill_in = whole_history(game), filling.fill_in
    for campaign in (game, other):
        writing.forget_after(campaign, -1)
    monkeypatch.setattr(filling, "fill_in", lambda each: fill_in(each) if each == game else 1 / 0)
    filling.fill_in_stored()
    assert whole_history(game) == wanted
    assert "could not be filled in" in caplog.text
    assert list(Campaign.objects.filter(editions=None)) == [other]
