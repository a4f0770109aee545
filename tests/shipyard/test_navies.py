"""A navy once it is in a library."""

import json
import tomllib

import pytest
from django.template.loader import render_to_string
from msgspec.structs import replace

from players.deletion import delete_account
from rulebook.ships.classes import class_of
from rulebook.ships.navyfile import read_navy
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_design
from shipyard import library, navies
from shipyard.models import SavedNavy
from shipyard.pages.navies import navy_context
from tests.shipyard.files import ARK, CRUISER, PICKET, PICKET_POINTS
from tests.support.forms import form_in
from tests.support.navies import builder_fleet


@pytest.fixture
def browser(alice, client_for):
    return client_for(alice)


@pytest.fixture
def rim(alice):
    return navies.keep_navy(
        alice, read_navy(builder_fleet(PICKET, PICKET, ARK, name="Rim").encode())
    )


def now(saved):
    return SavedNavy.objects.get(pk=saved.pk).navy


def names(navy):
    return [design.name for design in navy.designs]


def edit_form(browser, saved):
    return form_in(browser.get(f"{saved.get_absolute_url()}edit/"))


def send(browser, form, **typed):
    return browser.post(form.action, form.filled(typed))


def opened(browser, saved, name=""):
    """What saves a design from the designer."""
    data = browser.get(f"{saved.get_absolute_url()}designer/", {"name": name}).context["data"]
    return lambda **keys: browser.put(data["save"]["url"], json.dumps(data["table"] | keys))


def test_c38_its_page_shows_what_it_is_lent_and_the_limits_that_it_breaks(browser, rim):
    page = browser.get(rim.get_absolute_url()).text
    for lack in ("a scout", "an auxiliary", "a base", "a mothership"):
        assert f"It lacks {lack}" in page
    assert "all kept" in page
    ark = rim.navy.designs[1]
    navies.replace_navy(
        rim.owner, rim.pk, replace(rim.navy, designs=(ark, replace(ark, name="Twin")))
    )
    assert "1 broken" in browser.get(rim.get_absolute_url()).text
    assert rim.get_absolute_url() in browser.get("/shipyard/").text


def test_the_table_that_others_see_has_no_link_and_no_notes(rim):
    picket = replace(rim.navy.designs[0], name="<i>Picket", notes="Secret")
    navy = replace(rim.navy, designs=(picket,), quantities={picket.name: 2})
    table = render_to_string("shipyard/navy_table.html", navy_context(navy))
    for shown in ("&lt;i&gt;Picket", "×2", f">{PICKET_POINTS}<", "class-2 beam", "Sutler"):
        assert shown in table
    assert "href" not in table
    assert "Secret" not in table


@pytest.mark.parametrize("form", ["toml", "json"])
def test_d27_an_edited_navy_is_exported_whole(alice, browser, rim, form):
    namesake = replace(stock_design("Tern"), name="Picket")
    [mine] = library.shelve(alice, [namesake])
    typed = {"class-Picket": "CT", "quantity-Picket": "7", "without-Ark": "on"}
    send(
        browser,
        edit_form(browser, rim),
        name="Far Rim",
        motto="Onward",
        description="Fast.\r\n" + "x" * 994,
        ship_names="Hotspur\r\n\r\n  Lively \r\nHotspur",
        add=[mine.blueprint.pk, "aldermark:Sutler"],
        **typed,
    )
    navy = now(rim)
    assert (navy.name, navy.motto, len(navy.description)) == ("Far Rim", "Onward", 1000)
    assert navy.ship_names == ("Hotspur", "Lively")
    assert names(navy) == ["Picket", "Picket Mk 2", "Sutler"]
    assert class_of(navy.designs[0]) == "CT"
    assert navy.quantities == {"Picket": 7}
    assert read_navy(browser.get(rim.get_absolute_url(), {"as": form}).content) == navy


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"name": "aldermark navy"}, "You have another navy called"),
        ({"ship_names": "x" * 61}, "1 to 60 characters"),
        ({"ship_names": "\n".join(map(str, range(501)))}, "these are 501"),
        ({"add": "0"}, "in your library no longer"),
        ({"without-Ark": "on", "without-Picket": "on"}, "and has 0"),
    ],
)
def test_a_refused_edit_changes_nothing_and_keeps_what_was_typed(alice, browser, rim, typed, said):
    navies.keep_navy(alice, usual_navy(0))
    page = send(browser, edit_form(browser, rim), motto="Onward", **typed)
    assert said in page.text
    assert form_in(page).values["motto"] == ["Onward"]
    assert now(rim) == rim.navy


def test_a_stale_edit_shows_what_changed_and_then_undoes_none_of_it(browser, rim):
    stale = edit_form(browser, rim)
    meanwhile = {"quantity-Picket": "5", "without-Ark": "on", "add": "windward:Tern"}
    send(browser, edit_form(browser, rim), ship_names="A\r\nB", **meanwhile)
    page = send(browser, stale, motto="Onward", add="aldermark:Sutler")
    assert "Quantity of Picket has changed from “2” to “5”" in page.text
    assert now(rim).motto == ""
    send(browser, form_in(page))
    navy = now(rim)
    assert (navy.motto, navy.ship_names, navy.quantities) == ("Onward", ("A", "B"), {"Picket": 5})
    assert names(navy) == ["Picket", "Tern", "Sutler"]


def test_what_was_typed_is_given_back_if_the_navy_was_deleted(browser, rim):
    form = edit_form(browser, rim)
    rim.delete()
    page = send(browser, form, description="Fast & few", ship_names="Hotspur\nLively").text
    assert "Fast &amp; few</textarea>" in page
    assert "Hotspur\nLively</textarea>" in page
    assert not SavedNavy.objects.exists()


def test_a_stock_navy_s_doctrine_is_kept_until_it_is_unticked(alice, browser):
    saved = navies.keep_navy(alice, usual_navy(0))
    send(browser, edit_form(browser, saved))
    assert now(saved) == saved.navy
    send(browser, edit_form(browser, saved), doctrine=[])
    assert now(saved).doctrine is None


def test_the_designer_changes_the_navy_s_copy_and_keeps_what_a_stale_tab_never_saw(browser, rim):
    first, second, third = (opened(browser, rim, "Picket") for _ in range(3))
    assert first(name="Ark").json()["message"] == "The navy has another design called Ark."
    first(hull=5)
    second(hull=4, name="Scout")
    third(hull=3, name="Late")
    opened(browser, rim)(**tomllib.loads(CRUISER))
    navy = now(rim)
    hulls = {design.name: design.hull for design in navy.designs}
    assert hulls == {"Scout": 4, "Ark": 42, "Picket": 5, "Late": 3, "Outrider": 15}
    assert navy.quantities == {"Scout": 2}


def test_d27_the_designer_cannot_put_another_race_in_it(browser, rim):
    answer = opened(browser, rim)(name="Stray", race="kravak")
    assert "in a Human navy" in answer.json()["message"]
    assert now(rim) == rim.navy


def test_it_is_copied_whole_or_by_design_and_deleted_alone(alice, browser, rim):
    page = rim.get_absolute_url()
    browser.post(f"{page}designs/copy/", {"design": "Ark"})
    assert alice.blueprints.get().design == rim.navy.designs[1]
    gone = browser.post(f"{page}designs/copy/", {"design": "Sloop"}, follow=True)
    assert (gone.status_code, alice.blueprints.count()) == (200, 1)
    assert "no design of that name" in gone.text
    browser.post(f"{page}designs/copy/")
    browser.post(f"{page}copy/")
    browser.post(f"{page}delete/")
    assert alice.navies.get().navy == replace(rim.navy, name="Rim Mk 2")
    assert alice.blueprints.count() == 2


def test_a_shared_link_can_be_read_and_copied_until_it_is_withdrawn(
    bob, browser, client_for, client, rim
):
    share = f"{rim.get_absolute_url()}share/"
    link = browser.post(share, follow=True).context["link"]
    assert "Picket" in client.get(link).text
    assert read_navy(client.get(f"{link}?as=toml").content) == rim.navy
    client_for(bob).post(f"{link}copy/")
    assert (bob.navies.get().navy, bob.navies.get().share_token) == (rim.navy, "")
    browser.post(share, {"stop": ""})
    browser.post(share)
    assert client.get(link).status_code == 404


def test_a_deleted_account_takes_its_navies(alice, rim):
    delete_account(alice)
    assert not SavedNavy.objects.exists()


def told(browser, saved):
    return [str(each) for each in browser.get(saved.get_absolute_url()).context["messages"]]


def test_a_tab_whose_design_was_renamed_is_told_that_it_added_one(browser, rim):
    first, second = (opened(browser, rim, "Picket") for _ in range(2))
    first(name="Scout")
    first(name="Scout")
    assert "renamed or removed" not in " ".join(told(browser, rim))
    second(hull=5)
    assert "Picket had been renamed or removed since you opened it" in told(browser, rim)[1]
    assert names(now(rim)) == ["Scout", "Ark", "Picket"]


def test_only_a_changed_navy_is_said_to_leave_a_lobby_s_copy_behind(browser, rim):
    send(browser, edit_form(browser, rim))
    assert told(browser, rim) == ["Rim is saved."]
    send(browser, edit_form(browser, rim), motto="Onward")
    assert " ".join(told(browser, rim)).count("lobby") == 1
    opened(browser, rim, "Picket")(hull=5)
    assert " ".join(told(browser, rim)).count("lobby") == 1


def test_d13_the_editor_fills_only_the_empty_bays_and_the_row_shows_their_cost(browser, rim):
    opened(browser, rim, "Ark")(fighters=["torpedo"])
    send(browser, edit_form(browser, rim), **{"fighters-Ark": "standard"})
    assert now(rim).designs[1].fighters == ("torpedo", "standard", "standard", "standard")
    page = browser.get(rim.get_absolute_url()).text
    assert f"+{36 + 3 * 18} for fighters" in page
    assert f"{PICKET_POINTS} points each" in page
