"""Pictures in mail are small, and show what a full SVG renderer would."""

import io
from itertools import cycle

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter

from backbone.plots import BRIGHT, label, night_sky, trace
from campaign.models import Report
from campaign.pictures import star_map
from campaign.services import lobby
from mailroom import sending
from mailroom.letters import raster
from mailroom.letters.pictures import _arrowhead
from mailroom.letters.raster import as_png
from mailroom.models import Letter
from rulebook.strategy.options import CampaignOptions


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def greatest_difference_from_resvg(drawing):
    """Of 255, after a blur that forgives a mark for being moved to a whole pixel."""
    ours, theirs = (
        opened(png).filter(ImageFilter.GaussianBlur(3))
        for png in (as_png(drawing), raster._by_resvg(drawing))
    )
    return max(high for _, high in ImageChops.difference(ours, theirs).getextrema())


def parts_of(mail):
    return [part.get_content_type() for part in mail.walk() if not part.is_multipart()]


def with_every_system_held(view):
    owners = cycle(banner.tag for banner in view.factions)
    systems = tuple(
        replace(system, owner=next(owners), yard=n % 4 == 0, seen=view.turn - n % 2)
        for n, system in enumerate(view.systems)
    )
    return replace(view, systems=systems)


@pytest.mark.parametrize(("factions", "limit"), [(6, 150_000), (32, 300_000)])
def test_a_report_with_the_picture_of_a_crowded_map_is_small(moderator, alice, factions, limit):
    campaign = lobby.create_campaign(moderator, "War", CampaignOptions(), play=False)
    lobby.add_seat(moderator, campaign.slug, player=alice)
    for _ in range(factions - 1):
        lobby.add_seat(moderator, campaign.slug, computer="cadet")
    lobby.start_campaign(moderator, campaign.slug)
    letter = Letter.objects.get(subject__contains="turn 0 report")
    view = Report.objects.get(faction__seat__user=alice).view
    letter.picture = star_map(with_every_system_held(view))
    mail = sending.message(letter).message()
    assert parts_of(mail) == ["text/plain", "text/html", "image/png"]
    assert len(mail.as_bytes(linesep="\r\n")) <= limit


@pytest.mark.parametrize(("lines", "html"), [(2000, ["text/html"]), (3500, [])])
def test_a_great_empires_report_keeps_its_text_and_picture_within_300_kb(game, lines, html):
    letter = Letter.objects.filter(subject__contains="report").last()
    letter.text = "* Vega (0312): 40 RP, yours, yard, AUR has 3 DD.\n" * lines
    letter.html = letter.text.replace("\n", "</li><li>")
    mail = sending.message(letter).message()
    assert parts_of(mail) == ["text/plain", *html, "image/png"]
    sent = mail.as_bytes(linesep="\r\n")
    assert sent.count(b"AUR has 3 DD.\r\n") == lines
    assert len(sent) <= 300_000


def test_a_star_map_looks_as_resvg_draws_it(game):
    view = with_every_system_held(Report.objects.filter(faction__campaign=game).last().view)
    assert greatest_difference_from_resvg(star_map(view)) < 32


def test_the_largest_map_is_at_most_2600_pixels_high_and_needs_no_resvg(game, monkeypatch):
    view = replace(Report.objects.filter(faction__campaign=game).last().view, width=99, height=99)
    monkeypatch.delattr(raster, "resvg_py")
    assert 2400 <= max(opened(as_png(star_map(view))).size) <= 2600


def test_ships_and_tracks_lie_over_terrain_as_resvg_draws_them():
    pen = night_sky(200, 200)
    pen.at(100, 100, 2).add("circle", r=30, fill="#3070c0")
    trace(pen, [(-20, 10), (100, 100), (100, 100), (180, 90)], "#ff5d5d")
    for facing in range(1, 13):
        pen.add("path", d=_arrowhead((15 * facing, 40 + 10 * facing), facing), fill="#ffe14d")
    label(pen, (100, 30), "∴6 × 12", BRIGHT, 16)
    assert greatest_difference_from_resvg(pen.markup()) < 32


def test_faint_terrain_is_not_lost_in_the_sky():
    pen = night_sky(100, 100)
    pen.at(50, 50).add("circle", r=30, fill="#a583ff", fill_opacity=0.05)
    picture = opened(as_png(pen.markup()))
    assert picture.getpixel((0, 0)) == (0x0B, 0x12, 0x22)
    assert picture.getpixel((50, 50)) == pytest.approx((19, 24, 45), abs=3)


def test_names_that_run_leftward_are_shaped_by_resvg_in_one_layer(monkeypatch):
    pen = night_sky(200, 200)
    for row in range(5):
        label(pen, (100, 30 + 35 * row), "النسر الواقع", BRIGHT, 24)
        label(pen, (20, 30 + 35 * row), str(row), BRIGHT, 14)
    assert greatest_difference_from_resvg(pen.markup()) < 16
    layers = []
    monkeypatch.setattr(raster._Plot, "overlay", lambda _, marks: layers.append(len(marks)))
    as_png(pen.markup())
    assert layers == [5]


def test_a_plot_that_0_1_0_left_unsent_is_drawn_whole():
    pen = night_sky(100, 100)
    pen.line("M21 0V100M0 35H100", "#25324f", width=1)
    pen.add("path", d="M0-13 8 9 0 4-8 9z", transform="translate(60 60) rotate(90)", fill="#4db5ff")
    assert greatest_difference_from_resvg(pen.markup()) < 8
