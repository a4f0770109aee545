"""Fleet lists, by page and by API."""

import re

import pytest
from msgspec.structs import replace

from campaign.services.lobby import create_campaign
from players.deletion import delete_account
from players.tokens import make_token
from rulebook.ships.fleetlist import Squadron
from rulebook.ships.stock import stock_design
from rulebook.strategy.options import CampaignOptions
from shipyard import downloads, fleet_lists
from shipyard.fleet_lists import keep_list
from shipyard.library import shelve
from shipyard.models import SavedList
from shipyard.navies import keep_navy
from shipyard.sheets.pack import fleet_pack
from shipyard.sheets.roster import roster
from tests.api.test_token_limits import holding
from tests.shipyard.lists import DART, LANCER, MARCHES, PIKE, patrol
from tests.shipyard.test_packs import FONT
from tests.support.forms import forms_in

pytestmark = pytest.mark.django_db

NEW, API = "/shipyard/lists/new/", "/api/v1/library/fleet-lists/"


def editor(page):
    found = forms_in(page.text, page.wsgi_request.get_full_path())
    return next(form for form in found if form.attributes.get("id") == "fleet-list")


def save(client, page, typed=None):
    form = editor(page)
    return client.post(form.action, form.filled(typed or {}))


def ships():
    return [(design.name, name) for design, name in SavedList.objects.get().fleet.ships()]


def words(picture):
    return [text.text for text in picture.element.iter("text")]


@pytest.fixture
def printed(monkeypatch):
    """The title, sheets and covers of each pack. The packs are still drawn."""
    packs, draw = [], downloads._PRINTER.call

    def watched(work, title, sheets, paper, font, covers):
        packs.append((title, sheets, covers))
        return draw(work, title, sheets, paper, font, covers)

    monkeypatch.setattr(downloads._PRINTER, "call", watched)
    return packs


def test_a_list_from_a_navy_keeps_its_own_copies(alice, client_for):
    client, navy = client_for(alice), keep_navy(alice, MARCHES)
    save(client, client.get(NEW, {"navy": navy.pk}), {"quantity.Dart": "2"})
    navy.delete()
    names = [("Pike", "Hotspur"), ("Pike", "Lively"), ("Dart", "Sophie"), ("Dart", "Surprise")]
    assert ships() == names


def test_a_list_that_is_over_is_saved_and_says_by_how_much(alice, client_for):
    client = client_for(alice)
    typed = {"quantity.Lancer": "13", "points_limit": "1500"}
    page = client.get(save(client, client.get(NEW, {"stock": "aldermark"}), typed).url).text
    assert "It has 1521 points, 21 over its limit of 1500." in page
    assert "It is over 1 of the task-force limits" in page
    assert ships() == [("Lancer", "")] * 13


def test_ticked_designs_make_a_list_and_another_can_be_added(alice, client_for):
    client = client_for(alice)
    pike, dart = (each.blueprint.pk for each in shelve(alice, [PIKE, DART]))
    address = save(client, client.get(NEW, {"design": pike})).url
    for added in (dart, dart, pike):
        save(client, client.get(address), {"add": added})
    assert ships() == [("Pike", ""), ("Dart", "")]


def test_a_different_design_of_the_same_name_is_added_under_a_mark():
    fleet = fleet_lists.joined(patrol(), [Squadron(replace(DART, name="Pike"), 1)])
    assert [design.name for design in fleet.designs] == ["Pike", "Dart", "Pike Mk 2"]


def test_nobody_makes_a_list_of_anothers_ships(alice, bob, client_for, api_for):
    navy, saved = keep_navy(alice, MARCHES).pk, keep_list(alice, patrol()).pk
    design = shelve(alice, [PIKE])[0].blueprint.pk
    for query in ({"navy": navy}, {"design": design}, {"stock": f"list:{saved}"}, {"navy": "x"}):
        assert client_for(bob).get(NEW, query).url == "/shipyard/"
    for body in ({"source": f"navy:{navy}"}, {"source": f"list:{saved}"}, {"designs": [design]}):
        assert "Your library has no" in api_for(bob).post(API, body).text
    assert api_for(bob).get(API).json() == []


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"quantity.Pike": "two"}, "Enter a whole number"),
        ({"quantity.Pike": "200"}, "1 to 200 ships, and this has 201"),
        ({"names.Dart": "Fly\nGnat"}, "more names than the quantity of 1"),
        ({"names.Dart": "Fly", "quantity.Dart": "0"}, "more names than the quantity of 0"),
        ({"quantity.Pike": "1"}, "Delete Hector, or raise the quantity."),
        ({"quantity.Pike": "0", "print": ""}, "Delete Ajax, Hector, or raise"),
        ({"names.Dart": "Ajax"}, "Pike: 2 ships are called Ajax"),
    ],
)
def test_a_refused_list_keeps_what_was_typed(typed, problem, alice, client_for):
    client, saved = client_for(alice), keep_list(alice, patrol())
    page = save(client, client.get(saved.get_absolute_url()), typed)
    assert problem in page.text
    assert all(editor(page).values[field] == [value] for field, value in typed.items() if value)
    assert SavedList.objects.get().fleet == saved.fleet


def test_a_lower_quantity_gives_its_navys_names_back(alice, client_for):
    client, navy = client_for(alice), keep_navy(alice, MARCHES)
    typed = {"quantity.Pike": "1", "quantity.Dart": ""}
    address = save(client, client.get(NEW, {"navy": navy.pk}), typed).url
    assert ships() == [("Pike", "Hotspur")]
    save(client, client.get(address), {"quantity.Pike": "2"})
    assert ships() == [("Pike", "Hotspur"), ("Pike", "Lively")]


def test_c18_four_breaches_are_told_in_one_sentence(alice, client_for):
    client = client_for(alice)
    answer = save(client, client.get(NEW, {"stock": "aldermark"}), {"quantity.Castellan": "13"})
    told = [str(each) for each in client.get(answer.url).context["messages"]]
    assert told[1:] == ["It is over 4 of the task-force limits (C18)."]


def test_c18_empty_bays_are_counted_as_bays_and_not_as_fighters(alice, client_for):
    carrier = replace(stock_design("Kittiwake"), fighters=())
    saved = keep_list(alice, patrol(squadrons=(Squadron(carrier, 3),)))
    page = client_for(alice).get(saved.get_absolute_url()).text
    assert "Fighter bays" in page
    assert "Fighter groups" not in page
    assert "9 fighter bays, 1 over the limit of 8" in words(roster(saved.fleet)[0])[-1]


def test_the_ways_to_a_pack_and_a_skirmish_save_first(alice, client_for):
    client, saved = client_for(alice), keep_list(alice, patrol())
    page = client.get(saved.get_absolute_url())
    assert "/pack" not in page.text
    assert "?fleet=" not in page.text
    # The first button is the one that Enter presses.
    assert [each.get("name") for each in editor(page).buttons] == [None, "print", "fight"]
    answer = save(client, page, {"names.Dart": "Fly", "fight": ""})
    assert answer.url == f"/skirmish/?fleet=list%3A{saved.pk}"
    assert ships()[-1] == ("Dart", "Fly")


def test_a_stale_tab_is_told_and_then_undoes_nothing(alice, client_for):
    client, address = client_for(alice), keep_list(alice, patrol()).get_absolute_url()
    old = client.get(address)
    added = {"add": shelve(alice, [LANCER])[0].blueprint.pk, "names.Pike": "Ajax\r\nParis"}
    save(client, client.get(address), added)
    refused = save(client, old, {"names.Dart": "Fly"})
    assert "Names of Pike has changed" in refused.text
    assert refused.text.count("Nothing was") == 1
    save(client, refused)
    assert ships() == [("Pike", "Ajax"), ("Pike", "Paris"), ("Dart", "Fly"), ("Lancer", "")]


def test_what_was_typed_is_given_back_if_the_list_or_its_navy_was_deleted(alice, client_for):
    client, navy, saved = client_for(alice), keep_navy(alice, MARCHES), keep_list(alice, patrol())
    pages = client.get(NEW, {"navy": navy.pk}), client.get(saved.get_absolute_url())
    navy.delete()
    saved.delete()
    for page in pages:
        answer = save(client, page, {"names.Pike": "Ajax\n<Paris>"})
        assert "Names of Pike" in answer.text
        assert "Ajax\n&lt;Paris&gt;</textarea>" in answer.text
    assert not SavedList.objects.exists()


def test_a_new_list_goes_on_without_a_ticked_design_that_was_deleted(alice, client_for):
    client = client_for(alice)
    pike, dart = (each.blueprint for each in shelve(alice, [PIKE, DART]))
    page = client.get(NEW, {"design": [pike.pk, dart.pk]})
    dart.delete()
    refused = save(client, page, {"names.Pike": "Ajax"})
    assert "Number of Dart is gone" in refused.text
    save(client, refused)
    assert ships() == [("Pike", "Ajax")]


def test_a_pack_has_the_lists_name_its_roster_and_a_sheet_a_ship(alice, client_for, printed):
    client, saved = client_for(alice), keep_list(alice, patrol(points_limit=250))
    answer = save(client, client.get(saved.get_absolute_url()), {"print": "", "paper": "letter"})
    pdf = client.get(client.get(answer.url)["Refresh"].removeprefix("0; url=")).content
    [(title, sheets, [cover])] = printed
    assert title == "Patrol"
    assert [(s.id, s.name) for s in sheets] == [("1", "Ajax"), ("2", "Hector"), ("3", "Dart 1")]
    assert words(cover)[11:16] == ["2", "Hector", "Pike", "DD", "117"]
    assert words(cover)[-2:] == ["Total 258", "It has 258 points, 8 over its limit of 250."]
    assert b"/MediaBox [0 0 612 792" in pdf


def test_the_page_that_printing_leaves_open_goes_on_with_the_same_list(alice, client_for):
    client, navy = client_for(alice), keep_navy(alice, MARCHES)
    page = client.get(save(client, client.get(NEW, {"navy": navy.pk}), {"print": ""}).url)
    answer = save(client, page, {"names.Dart": "Fly"})
    assert ships()[-1] == ("Dart", "Fly")
    assert "Refresh" not in client.get(answer.url)


def test_a_long_roster_runs_on_and_ends_with_the_total():
    pages = [words(page) for page in roster(patrol(squadrons=(Squadron(DART, 200),)))]
    named = [word for page in pages for word in page if re.fullmatch(r"Dart \d+", word)]
    assert named == [f"Dart {number}" for number in range(1, 201)]
    assert ["Total 4800" in page for page in pages] == [False] * 4 + [True]


def test_a_broad_name_shrinks_to_fit_the_roster():
    [page] = roster(patrol(name="W" * 60))
    fleet_pack("Trial", [], "a4", FONT, [page])
    # DejaVu Sans sets a W 0.989 of its size wide.
    assert 700 < float(page.element.find("text").get("font-size")) * 0.989 * 60 < 721


def test_a_pack_of_ticked_designs_is_titled_after_them(alice, client_for, printed):
    ticked = [each.blueprint.pk for each in shelve(alice, [PIKE, DART])]
    client_for(alice).get("/shipyard/selection/", {"as": "pdf", "design": ticked})
    assert printed[0][0] == "Dart and Pike"


def test_a_list_is_made_changed_copied_printed_and_deleted_by_api(alice, api_for):
    api, navy = api_for(alice), keep_navy(alice, MARCHES)
    made = api.post(API, {"source": f"navy:{navy.pk}", "points_limit": 250}).json()
    assert made["breaches"] == ["It has 258 points, 8 over its limit of 250."]
    address = f"{API}{made['id']}/"
    change = {"ships": [{"design": "pike", "quantity": 3}], "version": made["version"]}
    changed = api.patch(address, change).json()
    assert [each["names"] for each in changed["squadrons"]] == [["Hotspur", "Lively", "Sophie"], []]
    assert (changed["points"], changed["points_limit"]) == (351, 250)
    assert api.patch(address, change).status_code == 409
    assert api.patch(address, {"points_limit": None}).json()["breaches"] == []
    assert api.post(f"{address}copies/").json()["name"] == "Marches Mk 2"
    assert "another fleet list" in api.patch(address, {"name": "marches mk 2"}).text
    pack = api.get(f"{address}pack/", headers={"Accept": "application/pdf"})
    assert pack.content.startswith(b"%PDF")
    assert api.delete(address).status_code == 204
    assert [each["name"] for each in api.get(API).json()] == ["Marches Mk 2"]


def test_the_api_tells_every_bad_entry_and_saves_nothing(alice, api_for):
    entries = [{"design": "Lancr"}, {"design": "Vedette", "names": ["A", "B"]}]
    answer = api_for(alice).post(API, {"source": "aldermark", "ships": entries})
    assert "Lancer" in answer.text
    assert "Vedette: it has more names than its quantity of 1" in answer.text
    assert not SavedList.objects.exists()


def test_a_full_library_takes_no_more_lists(alice, api_for, monkeypatch):
    monkeypatch.setattr(fleet_lists, "MAX_LISTS", 1)
    answer = api_for(alice).post(f"{API}{keep_list(alice, patrol()).pk}/copies/")
    assert "A library holds 1 fleet lists" in answer.text
    assert SavedList.objects.count() == 1


def test_limited_tokens_reach_lists_as_they_do_designs(alice):
    game = create_campaign(alice, "Soon", CampaignOptions())
    address = f"{API}{keep_list(alice, patrol()).pk}/"
    reader = holding(make_token(alice, "reader", read_only=True))
    assert reader.get(address).status_code == 200
    assert reader.delete(address).status_code == 403
    assert holding(make_token(alice, "bot", campaign=game.slug)).get(address).status_code == 404


def test_lists_go_with_their_account(alice, bob):
    for player in (alice, bob):
        keep_list(player, patrol())
    delete_account(alice)
    assert SavedList.objects.get().owner == bob
