"""From a file, ticked designs or a stock navy, by way of the review, to a navy in the library."""

import json

import pytest

from rulebook.ships.classes import class_of
from rulebook.ships.roll import navies as stock_navies
from rulebook.ships.stock import stock_design
from shipyard import library, navies
from tests.shipyard.files import ARK, CRUISER, MODERN, PICKET, PICKET_POINTS, upload
from tests.support.forms import form_in
from tests.support.navies import builder_fleet, builder_ship

IMPORT = "/shipyard/navies/import/"


@pytest.fixture
def browser(alice, client_for):
    return client_for(alice)


def review(browser, text, address=IMPORT, name="Home_Fleet.json", **options):
    return browser.post(address, {"files": upload(text, name, **options)})


def save(browser, page, **typed):
    form = form_in(page, IMPORT, content=None)
    return browser.post(form.action, form.filled(typed))


def classes(navy):
    return {design.name: class_of(design) for design in navy.designs}


def test_d27_a_builder_fleet_is_saved_only_after_its_review_and_as_corrected(alice, browser):
    sloop = builder_ship("Sloop", thrust=4, points=1)
    page = review(browser, builder_fleet(PICKET, ARK, PICKET, sloop, name="Unnamed"))
    shown = form_in(page).values
    assert shown["name"] == ["Home Fleet"]
    assert shown["quantity-Picket"] == ["2"]
    assert shown["class-Ark"] == ["CVL"]
    assert f"{PICKET_POINTS} points" in page.text
    assert "The file says 1 points" in page.text
    assert "It lacks an auxiliary" in page.text
    assert not alice.navies.exists()

    typed = {"class-Picket": "CT", "quantity-Ark": "3", "without-Sloop": "on"}
    answer = save(browser, page, name="Outer  Marches", **typed)
    saved = alice.navies.get()
    assert answer["Location"] == saved.get_absolute_url()
    assert saved.navy.name == "Outer Marches"
    assert classes(saved.navy) == {"Picket": "CT", "Ark": "CVL"}
    assert saved.navy.quantities == {"Picket": 2, "Ark": 3}
    assert not alice.blueprints.exists()


def test_faulty_ships_are_named_with_all_their_problems_and_left_out_only_on_request(
    alice, browser
):
    alien = {"name": "Stray", "race": "kravak", "mass": 10, "hull": 3}
    twice = {"name": "Dud", "mass": 2, "hull": 0}
    page = review(browser, builder_fleet(PICKET, MODERN, alien, twice, race="human"))
    faulty = dict(page.context["faulty"])
    assert "graser" in faulty["Modern"][0]
    assert faulty["Stray"] == ["it is a Kra'Vak ship, in a Human navy (D27)"]
    assert len(faulty["Dud"]) == 2
    assert "Save the navy without those ships" in page.text
    assert save(browser, page).status_code == 400
    assert not alice.navies.exists()
    save(browser, page, without_faulty="")
    assert list(classes(alice.navies.get().navy)) == ["Picket"]


def test_a_refusal_shows_every_fault_and_keeps_the_file_and_what_was_typed(alice, browser):
    page = review(browser, builder_fleet(PICKET, ARK), encoding="utf-16")
    typed = {"name": "Mine", "class-Ark": "MER", "quantity-Picket": "201", "class-Picket": "CT"}
    page = save(browser, page, **typed)
    assert page.status_code == 400
    assert set(page.context["form"].errors) == {"class-Ark", "quantity-Picket"}
    assert "too well armed to be a civilian" in page.text
    assert {key: form_in(page).values[key][0] for key in typed} == typed
    assert not alice.navies.exists()
    save(browser, page, **{"class-Ark": "CVE", "quantity-Picket": "200"})
    assert classes(alice.navies.get().navy) == {"Picket": "CT", "Ark": "CVE"}


def test_a_full_library_keeps_the_review(alice, browser, monkeypatch):
    monkeypatch.setattr(navies, "MAX_NAVIES", 0)
    page = save(browser, review(browser, builder_fleet(PICKET)), name="Mine")
    assert "Delete one, and then try again" in page.text
    monkeypatch.undo()
    save(browser, page)
    assert alice.navies.get().navy.name == "Mine"


def test_a_navy_needs_a_ship(alice, browser):
    page = save(browser, review(browser, builder_fleet(PICKET)), **{"without-Picket": "on"})
    assert "1 to 100 designs, and has 0" in page.text
    page = review(browser, builder_fleet(MODERN))
    assert "That leaves no ships" in page.text
    assert save(browser, page, without_faulty="").status_code == 400
    assert not alice.navies.exists()


def test_another_race_is_shown_before_it_is_saved(alice, browser):
    page = review(browser, builder_fleet(PICKET, builder_ship("Hulk", weapons=[])))
    page = save(browser, page, name="Clan", race="phalon", **{"quantity-Hulk": "5"})
    assert list(dict(page.context["faulty"])) == ["Picket"]
    assert not alice.navies.exists()
    save(browser, page, without_faulty="")
    navy = alice.navies.get().navy
    assert (navy.name, navy.race, navy.quantities) == ("Clan", "phalon", {"Hulk": 5})


def test_c38_checking_again_shows_a_class_that_a_campaign_would_refuse(alice, browser):
    page = review(browser, builder_fleet(ARK))
    assert "would refuse it" not in page.text
    page = save(browser, page, check="", **{"class-Ark": "SC"})
    assert "too far from class SC" in page.text
    assert not alice.navies.exists()


@pytest.mark.parametrize("own", ["", "x" * 99, 7])
def test_a_faulty_name_is_mended_on_the_page(alice, browser, own):
    save(browser, review(browser, builder_fleet(PICKET, name=own)), name="Mine")
    assert alice.navies.get().navy.name == "Mine"


def test_any_design_file_will_do(alice, browser):
    save(browser, review(browser, CRUISER, name="Patrol.toml"))
    navy = alice.navies.get().navy
    assert (navy.name, classes(navy)) == ("Patrol", {"Outrider": "CL"})


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("{", ["not valid JSON"]),
        ("x" * 1_100_000, ["limit of 1 MB"]),
        (builder_fleet(MODERN, motto=3, colour="red"), ["motto", "colour", "graser"]),
        (
            builder_fleet(*(builder_ship(f"Ship {n}") for n in range(101))),
            ["100 designs, and these are 101"],
        ),
    ],
    ids=["cut short", "too large", "heading", "too many"],
)
def test_what_the_review_cannot_mend_is_refused_with_every_problem(browser, text, said):
    page = review(browser, text, f"{IMPORT}?next=/there/")
    assert page.status_code == 400
    assert [words for words in said if words not in " ".join(page.context["problems"])] == []
    assert form_in(page).action == f"{IMPORT}?next=/there/"


@pytest.mark.parametrize(
    ("wanted", "reached"),
    [
        ("/campaigns/rim/%3Fseat=AUR%26navy=0%23own", "/campaigns/rim/?seat=AUR&navy={}#own"),
        ("//example.org/", "/shipyard/navies/{}/"),
    ],
)
def test_saving_leads_to_the_page_that_asked_if_that_is_on_this_site(
    alice, browser, wanted, reached
):
    address = form_in(browser.get(f"{IMPORT}?next={wanted}")).action
    answer = save(browser, review(browser, builder_fleet(PICKET), address))
    assert answer["Location"] == reached.format(alice.navies.get().pk)


def test_the_library_s_import_sends_a_navy_to_its_review(alice, browser):
    files = [upload(builder_fleet(PICKET), "fleet.json"), upload(CRUISER)]
    assert "fleet.json: it is a navy file" in browser.post("/shipyard/", {"files": files}).text
    save(browser, review(browser, builder_fleet(PICKET), "/shipyard/"))
    assert alice.navies.count() == 1
    assert not alice.blueprints.exists()


def test_an_import_never_overwrites_or_repeats(alice, browser):
    def imported(*ships):
        answer = save(browser, review(browser, builder_fleet(*ships, name="Rim")))
        return str(list(browser.get(answer["Location"]).context["messages"])[-1])

    assert imported(PICKET) == "Rim is saved in your library."
    assert imported(PICKET) == "Rim is in your library already."
    assert imported(ARK).endswith("is saved as Rim Mk 2.")
    assert imported(ARK) == "Rim is in your library already, as Rim Mk 2."
    assert alice.navies.count() == 2


def test_a_navy_is_made_of_ticked_designs_of_one_race(alice, bob, browser):
    alien = next(navy for navy in stock_navies().values() if navy.race == "kravak").designs[0]
    own = library.shelve(alice, [stock_design("Lancer"), stock_design("Tern"), alien])
    his = library.shelve(bob, [stock_design("Skua")])
    ticked = {"design": [each.blueprint.pk for each in own + his]}
    page = browser.get("/shipyard/navies/new/", ticked)
    assert list(dict(page.context["faulty"])) == [alien.name]
    save(browser, page, name="Mixed", without_faulty="")
    assert alice.navies.get().navy.designs == (stock_design("Tern"), stock_design("Lancer"))
    assert "Tick at least one" in browser.get("/shipyard/navies/new/", follow=True).text


@pytest.mark.parametrize("stock", stock_navies().values(), ids=stock_navies())
def test_a_stock_navy_is_a_start(alice, browser, stock):
    save(browser, browser.get("/shipyard/navies/new/", {"from": stock.id}))
    navy = alice.navies.get().navy
    assert navy.name == f"{stock.name} Mk 2"
    assert (navy.id, navy.designs, navy.doctrine) == ("", stock.designs, stock.doctrine)


def test_the_largest_file_with_the_most_designs_fits_in_the_review_s_form(alice, browser):
    ships = [{"name": f"Ship {n}", "mass": 10, "hull": 3} for n in range(100)]
    save(browser, review(browser, json.dumps({"ships": ships}).ljust(1024 * 1024)))
    assert len(alice.navies.get().navy.designs) == 100


def test_d13_empty_bays_are_warned_of_and_filled_on_the_review(alice, browser):
    page = review(browser, builder_fleet(PICKET, ARK))
    assert "Its 4 fighter bays are empty" in page.text
    assert "fighters-Picket" not in form_in(page).values
    page = save(browser, page, check="", **{"fighters-Ark": "heavy"})
    assert "bays are empty" not in page.text
    assert "+120 for fighters" in page.text
    save(browser, page)
    assert alice.navies.get().navy.designs[1].fighters == ("heavy",) * 4


@pytest.mark.parametrize("address", [IMPORT, "/shipyard/"])
@pytest.mark.parametrize(
    "text",
    [json.dumps({"ships": [{"npv": 21, "design": {}}] * 40}), 'turns = 3\n[[sides]]\ntag = "RED"'],
    ids=["wrapped", "scenario"],
)
def test_a_file_of_another_kind_is_called_that_and_its_problems_are_folded(browser, address, text):
    page = review(browser, text, address)
    assert page.status_code == 400
    notice = page.text.partition("Nothing was changed.")[2].partition("</div>")[0]
    shown = notice.partition("<details")[0]
    assert "does not look like a navy or design file" in shown.split("<li>")[1]
    assert shown.count("<li>") <= 10
    assert notice.count("<li>") == len(page.context["problems"])
