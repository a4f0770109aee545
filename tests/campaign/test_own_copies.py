"""A running campaign uses its own copies of the stock navies, however the files change (C22)."""

import hashlib
from importlib.resources import files

import pytest
from msgspec.structs import replace

from advice.questions import ImaginedQuestion, imagined
from campaign.archive.exporting import export_campaign
from campaign.moderation import timekeeping
from campaign.pages.moderation_forms import design_choices
from campaign.services import lobby, lobby_navies
from campaign.services.designs import dossier
from campaign.simulation import computer_founders
from computer.campaign.admiral import campaign_orders
from rulebook.dice import KeyedDice
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.first_edition import first_edition
from rulebook.ships.roll import navies
from rulebook.strategy.drawing_office import DoctrineChoice, Submission, doctrine_of
from rulebook.strategy.founding import Founder, Founding, begin
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.turn import OrdersClosed, Resignation, Succession, step
from rulebook.strategy.view import views
from tests.campaign.table import fresh, url
from tests.support.navies import marches

RETUNED_DOCTRINE = Doctrine("fragile", screens=True, armour=True, primary=("beams",))


def retune(monkeypatch):
    """As a release might: every design is dearer and breaks C23, and the first is dropped."""
    for id, navy in navies().items():
        designs = tuple(replace(d, mass=9 * d.mass, notes="Retuned.") for d in navy.designs[1:])
        doctrine = navy.doctrine and RETUNED_DOCTRINE
        changed = replace(navy, name="Retuned", designs=designs, doctrine=doctrine)
        monkeypatch.setitem(navies(), id, replace(changed, ship_names=("Retuned",)))


def history(founding):
    """Each state and its views, through everything that reads a faction's navy."""
    dice = KeyedDice.from_seed("copies")
    state, _ = begin(founding, dice)
    first, faction = next(iter(state.factions.items()))
    own = replace(state.designs["Lancer"], name="Pike")
    inputs = [DoctrineChoice(first, doctrine_of(faction)), Submission(first, (own,)), None]
    inputs += [Resignation(first), Succession(first), None]
    seen = []
    for input in inputs:
        orders = {tag: campaign_orders(known) for tag, known in views(state).items()}
        state, events = step(state, input or OrdersClosed(orders), dice)
        seen.append((state, views(state), events, design_choices(state)))
    return seen


@pytest.mark.parametrize("logged", [Founding.with_stock, Founding.as_logged])
def test_c22_a_campaign_plays_the_same_after_its_stock_navies_are_changed(logged, monkeypatch):
    options = CampaignOptions(designs="player", systems_per_player=4, starting_mothership=True)
    founders = (*computer_founders(2, ["human"]), Founder("OWN", "Own", marches()))
    founding = logged(Founding(options, founders))
    before = history(founding)
    retune(monkeypatch)
    assert history(founding) == before


def test_c22_a_new_campaign_takes_the_changed_navies_and_keeps_them(monkeypatch):
    with monkeypatch.context() as release:
        retune(release)
        founding = Founding(CampaignOptions(), tuple(computer_founders(2, ["human"]))).with_stock()
    state, _ = begin(founding, KeyedDice.from_seed("copies"))
    faction = state.copy().factions["AUR"]
    assert {design.notes for design in state.navy_designs(faction)} == {"Retuned."}
    assert doctrine_of(faction) == RETUNED_DOCTRINE
    assert faction.stock_list().ship_names == ("Retuned",)


def test_c22_pages_odds_and_exports_keep_to_the_campaigns_copies(
    moderator, alice, bob, client_for, monkeypatch
):
    game = lobby.create_campaign(moderator, "T", CampaignOptions(systems_per_player=4), play=False)
    for player in (alice, bob):
        lobby.add_seat(moderator, game.slug, player=player)
    offered = lobby_navies.offer(moderator, game.slug, marches())
    lobby.start_campaign(moderator, game.slug)
    timekeeping.run_now(moderator, game.slug, 0)

    def shown():
        meeting = imagined(alice, game.slug, ImaginedQuestion(against={"DD": 2})).matchup
        guessed = meeting.imagine(KeyedDice.from_seed(1), 0)
        lent = client_for(alice).get(url(game, f"navies/{offered}/")).json()["lent"]
        return dossier(alice, game.slug), [ship.design for ship in guessed.ships], lent

    before = shown()
    retune(monkeypatch)
    assert shown() == before
    timekeeping.run_now(moderator, game.slug, 1)
    assert verify(read_export(export_campaign(fresh(game)))).not_replayed == []


def test_the_first_edition_never_changes():
    stored = (files("rulebook.ships") / "first_edition.json").read_bytes()
    digest = "ec2a223b529e303db673b95e6be50c31f319f801b9e75fb375625a48a4a10c26"
    assert hashlib.sha256(stored).hexdigest() == digest
    assert {"aldermark", "windward"} <= set(first_edition())
