import re
import zlib
from unittest.mock import Mock

import pytest
from fpdf import FPDF

from backbone import turnstiles
from backbone.svg import PRINT, canvas
from rulebook.ships.stock import navies
from shipyard import downloads, library
from shipyard.sheets import design_display
from shipyard.sheets.pack import fleet_pack
from shipyard.sheets.plotter import plot
from shipyard.sheets.sheet import draw_sheet
from tests.campaign.table import give, start
from tests.rulebook.ships.yard import part, ship
from tests.shipyard.test_packs import FONT
from tests.tactical.arena import meet, say

STOCK = [design for navy in navies().values() for design in navy.designs]


def printed(client, player, designs):
    ticked = [each.blueprint.pk for each in library.shelve(player, designs, again=True)]
    return client.get("/shipyard/selection/", {"as": "pdf", "design": ticked})


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (
            ship(part("pds", count=300), mass=1000, hull=100),
            "12,000 systems, and this would have 12,300",
        ),
        (
            ship(mass=1000, hull=990, ftl=False),
            "40,000 boxes of hull and armour, and this would have 40,590",
        ),
    ],
)
def test_a_pack_of_too_much_work_is_refused_undrawn(monkeypatch, client_for, alice, design, words):
    monkeypatch.setattr(downloads, "design_display", drawn := Mock())
    answer = printed(client_for(alice), alice, [design] * 41)
    assert (answer.status_code, drawn.called) == (400, False)
    assert words in answer.text


def test_200_of_any_stock_ship_are_within_the_limits():
    for design in STOCK:
        downloads._check_size([design] * 200)


def test_every_route_s_pack_waits_for_the_one_being_drawn(
    monkeypatch, client_for, moderator, alice, bob
):
    game, battle = start(moderator, [alice, bob], starting_rp=600), meet(alice, bob)
    for player in (alice, bob):
        give(player, game, "BUILD 1 scout")
        say(player, battle, "FIGHT TABLETOP" + "\nDEFEND AT SPACE" * (player == bob))
    [kept] = library.shelve(alice, STOCK[:1])
    routes = [
        (alice, f"/shipyard/selection/?as=pdf&design={kept.blueprint.pk}"),
        (
            bob,
            f"/shipyard/shared/{library.share(alice, kept.blueprint.pk, True).share_token}/?as=pdf",
        ),
        (alice, f"/campaigns/{game.slug}/sheets.pdf"),
        (moderator, f"/campaigns/{game.slug}/desk/views/AUR/sheets.pdf"),
        (alice, f"/battles/{battle}/pack.pdf"),
    ]
    monkeypatch.setattr(turnstiles, "PATIENCE_SECONDS", 0)
    with downloads.PACKS.turn("somebody else"):
        for player, path in routes:
            answer = client_for(player).get(path)
            assert (answer.status_code, answer.get("Retry-After")) == (429, "5"), path


def test_no_sheet_goes_through_the_slow_svg_reader(monkeypatch):
    monkeypatch.setattr(FPDF, "image", image := Mock())
    fleet_pack("Trial", list(map(design_display, STOCK)), "a4", FONT)
    assert image.call_count == 2  # the template and the key


def test_sheets_use_nothing_that_the_plotter_would_pass_over():
    known = {
        "title": "",
        "g": "transform class font-weight",
        "text": "x y font-size fill text-anchor",
        "path": "d fill stroke stroke-width stroke-dasharray class",
        "rect": "x y width height rx fill stroke",
    }
    for design in STOCK:
        sheet = draw_sheet(design_display(design), PRINT, tabletop=True)
        for element in sheet.element.iterfind(".//*"):
            assert element.attrib.keys() <= set(known[element.tag].split())


def test_the_plotter_puts_a_shape_where_its_groups_say():
    pen = canvas("Trial", PRINT)
    pen.at(10, 20, 2).at(5, 0).line("M0 0H3", "#fff", 1.5)
    pdf = FPDF(unit="pt", format=(500, 500))
    pdf.add_page()
    plot(pdf, pen.sized(100, 100), 7, 9, 300)
    page = zlib.decompress(re.search(rb"stream\n(.*?)\nendstream", pdf.output(), re.DOTALL)[1])
    # 7 + 3 * (10 + 2 * 5) across, and 9 + 3 * 20 down from the top.
    assert b"q 6.0000 0 0 -6.0000 67.00 431.00 cm 1.5 w" in page
    assert b"1 1 1 RG 0.00 0.00 m 3.00 0.00 l S Q" in page
