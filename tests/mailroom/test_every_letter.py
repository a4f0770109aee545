"""Every kind of letter can be written, for every race, way of moving and stage of a battle."""

from datetime import timedelta
from typing import get_args
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from advice.models import OddsRequest
from backbone.svg import DARK, canvas
from campaign import pictures
from campaign.moderation import rulings, seats, timekeeping
from campaign.services import lobby, reports, turns
from campaign.services.messages import send_message
from campaign.services.outbox_records import News
from campaign.services.press import publish
from mailroom import bouncing, invitations, preferences, revoking, writing
from mailroom.letters import battle_orders, layout
from mailroom.letters.raster import as_png
from mailroom.models import Letter
from players import outbox, resets
from players.accounts import create_player
from rulebook.battle.engine.flight import MODES
from rulebook.battle.model.engagement import Engagement, Force, Placement
from rulebook.battle.model.options import BattleOptions, Movement
from rulebook.battle.model.state import Stage
from rulebook.battle.scenario import combatant
from rulebook.battle.tabletop.results import TableResult
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies, stock_task_force
from rulebook.strategy.founding import Founder
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission
from tactical.services import orders, results, skirmishes, status
from tactical.terms import Terms
from tests.advice.test_odds import work_out_the_odds
from tests.campaign.table import fresh, give
from tests.mailroom.post import last_to, reply_to, template_in
from tests.mailroom.relay import tell
from tests.tactical.arena import LANCER, say

ANSWERS = {"fire": "CEASE ALL", "prizes": "PRIZE BLU-1 BOARD", "assault": "CONSULT COMPUTER"}
FORBIDDEN = "\x00\x01\x0b\x1b\x85\u2028\ufffe\uffff"


@pytest.fixture(autouse=True)
def written_at_once(monkeypatch):
    monkeypatch.setattr(writing, "_PAUSE", timedelta())


def faults(caplog):
    return [record.exc_info for record in caplog.records if record.levelname == "ERROR"]


def test_every_way_of_moving_has_its_advice():
    assert set(battle_orders._PLOTS) == set(battle_orders._SPEEDING_UP) == set(MODES)


def battles():
    for race in RACES:
        for movement in get_args(Movement):
            is_quick = (race, movement) == ("splaarg", "cinematic")
            yield pytest.param(race, movement, marks=() if is_quick else pytest.mark.lengthy)


@pytest.mark.parametrize(("race", "movement"), list(battles()))
def test_each_stage_of_a_battle_has_its_letter(alice, caplog, race, movement):
    """The enemy is unarmed and cannot move, so at the turn limit it is left to be boarded."""
    own, hulk = stock_task_force(race, 600)[0], replace(LANCER, systems=(), ftl=False, thrust=0)
    near = replace(combatant("RED-1", own), placement=Placement(0, 0))
    enemy = replace(combatant("BLU-1", hulk), placement=Placement(0, 3))
    forces = (Force("RED", (near, combatant("RED-2", own))), Force("BLU", (enemy,)))
    options = BattleOptions(battle_turns=1, pace="two-step", movement=movement, boarding="deck")
    engagement = Engagement(forces, "RED", options=options)
    slug = skirmishes.gather(alice, engagement, {"BLU": "cadet"}, Terms(), "Trial").slug
    stages = []
    while stage := (now := status.battle_status(alice, slug)).stage:
        assert not faults(caplog)
        stages.append(stage)
        lines = template_in(last_to(alice).body).splitlines()
        plots = "\n".join(line[2:] for line in lines if line.startswith("# PLOT"))
        assert not orders.check_orders(alice, slug, now.step, plots).problems
        say(alice, slug, ANSWERS.get(stage, ""))
    assert "the end" in last_to(alice).subject
    never = {"prizes", "assault"} if race == "savasku" else set()  # They have no crews to send.
    assert set(stages) == set(get_args(Stage)) - never


def campaign_of_every_race(moderator, **options):
    name = "W\uffff" + "a" * 58
    chosen = CampaignOptions(systems_per_player=4, **options)
    campaign = lobby.create_campaign(moderator, name, chosen, play=False)
    players = {}
    for race in RACES:
        player = create_player(race, f"{race}@example.org", None, verified=True)
        faction = lobby.add_seat(moderator, campaign.slug, player=player)
        navy = next(navy.id for navy in navies().values() if navy.race == race)
        founder = Founder(faction.tag, f"The\uffff {race}", navy)
        lobby.change_faction(player, campaign.slug, faction.tag, founder)
        players[faction.tag] = player
    lobby.start_campaign(moderator, campaign.slug)
    return fresh(campaign), players


@pytest.mark.lengthy
def test_every_kind_of_letter_is_written(moderator, alice, later, caplog):
    """A new kind fails this until the story here has one."""
    game, players = campaign_of_every_race(moderator, skip_small_battles=False)
    slug, (first, second, *_, last) = game.slug, players.values()
    timekeeping.remind(moderator, slug)
    publish(first, slug, "Hello")
    for player in players.values():
        later(seconds=10)
        give(player, game)
    state = game.steps.last().state
    hex = next(hex for hex, system in state.systems.items() if not system.owner)
    for tag in players:
        ships = {d.mass: name for name, d in state.designs_of(tag).items() if d.role == "warship"}
        rulings.adjust(moderator, slug, Commission(tag, ships[sorted(ships)[1]], 2, hex))
    reply_to(last_to(first, "turn 1 report"), 'ODDS FOR ALL AGAINST "1 SC"')
    OddsRequest.objects.update(runs=1)
    work_out_the_odds()
    timekeeping.run_now(moderator, slug, 1)
    battle = game.battles.get().battle
    later(hours=40)
    for player in players.values():
        say(player, battle.slug, "FIGHT TABLETOP")
    results.enter_result(first, battle.slug, TableResult(("AUR",), ()))
    results.dispute(second, battle.slug, 1, "No")
    rulings.finish_battle(moderator, slug, battle.slug)
    revoking.revoke_and_replace(first)
    resets.ask_for_reset(first.email, "127.0.0.1")
    preferences.set_level(last, game, "digest")
    send_message(first, slug, "ALL", "Hello")
    later(hours=25)
    turns._pause_for_fault(game.pk, fresh(game).revision)
    seats.seat_computer(moderator, slug, "BOR")
    rulings.end_campaign(moderator, slug)
    later(days=15)  # A draw stands by then.
    invitations.invite(
        alice, lobby.create_campaign(alice, "New", CampaignOptions()).slug, "g@x.net"
    )
    alice.addresses.create(address="alice@example.net")
    bouncing.mark_bouncing(alice.email)
    tell((moderator, "An alert"))

    assert not faults(caplog)
    written = Letter.objects.exclude(state="dropped")
    assert set(written.values_list("entry__kind", flat=True)) == set(writing._WRITERS)
    for kind in ("report", "provisional report", "reminder", "battle", "tabletop"):
        readers = written.filter(entry__kind=kind).values_list("entry__recipient__username")
        assert {name for (name,) in readers} == set(RACES)
    assert max(len(letter.subject) for letter in written) <= layout.LONGEST_SUBJECT


@pytest.mark.lengthy
def test_every_race_gets_its_reports_in_a_resource_free_campaign(moderator, caplog):
    game, players = campaign_of_every_race(moderator, mode="resource-free")
    rulings.end_campaign(moderator, game.slug)
    assert not faults(caplog)
    assert Letter.objects.filter(state="sent", entry__notice="").count() == 2 * len(players)


@pytest.mark.parametrize("character", [*FORBIDDEN, "\ud800"], ids=ascii)
def test_no_character_makes_a_drawing_unreadable(character):
    sheet = canvas(f"A{character}", DARK).sized(9, 9)
    sheet.add("g", f"B{character}", aria_label=f"C{character}")
    assert ElementTree.fromstring(sheet.markup().encode())[1].get("aria-label").startswith("C")


def test_a_system_with_forbidden_characters_in_its_name_has_its_picture(game, alice):
    view = reports.faction_view(alice, game.slug)
    systems = tuple(replace(each, name=f"Vega{FORBIDDEN}\ud800") for each in view.systems)
    drawing = pictures.star_map(replace(view, systems=systems))
    assert "Vega" in "".join(ElementTree.fromstring(drawing.encode()).itertext())
    assert as_png(drawing).startswith(b"\x89PNG")


def test_forbidden_characters_stop_no_letter(relay, alice):
    said = outbox.Alert(subject=f"A\r\nBcc: {FORBIDDEN}B", paragraphs=[f"C{FORBIDDEN}D"])
    outbox.post(alice, said, key="odd")
    [letter] = relay.letters
    assert letter["Subject"] == "A Bcc: B"
    assert "\x00" not in letter.get_body(["plain"]).get_content()


@pytest.mark.parametrize("step", ["mailroom.letters.reports.own_space", "mailroom.sending.as_png"])
def test_a_map_that_cannot_be_drawn_does_not_stop_its_report(game, alice, bob, monkeypatch, step):
    monkeypatch.setattr(step, lambda *_: 1 / 0)
    give(alice, game)
    give(bob, game)
    html = last_to(alice, "turn 2 report").alternatives[0].content
    assert "The map of your space could not be drawn." in html
    assert "cid:" not in html


def test_a_long_subject_keeps_its_start_its_topic_and_its_token(game, alice):
    news = News(game.factions.get(tag="AUR").pk, ["You gain " + "a ship, " * 90])
    type(game).objects.update(name="The " + "long " * 11 + "x")
    outbox.post(alice, news, key="long")
    subject = last_to(alice).subject
    assert subject.startswith("The long long")
    assert ": You gain a ship" in subject
    assert subject.endswith(f" [{Letter.objects.latest('pk').token}]")
    assert len(subject) <= layout.LONGEST_SUBJECT + 23
