"""Inputs that are made to crash a reader, or to keep it busy for minutes."""

import base64
import lzma
import tracemalloc
import unicodedata
import zipfile

import pytest

from admiralty import backups, data_folder
from backbone.commands import reading
from backbone.limits import MB
from campaign.archive import tables
from mailroom.reading.headers import sender
from mailroom.reading.letter import orders_in_file
from mailroom.reading.mime import headers_of
from rulebook.assault.scenario import read_assault
from rulebook.battle.scenario import read_scenario
from rulebook.errors import BadInput
from rulebook.orders.parser import parse
from rulebook.ships.designfile import read_designs
from rulebook.strategy.chart import Star
from rulebook.strategy.chartfile import read_chart
from rulebook.text.unicode import normalised

HTML = "Content-Type: text/html\n\n"


@pytest.mark.parametrize(
    "mail",
    [
        f"From: {'(' * 5000}\n\nHOLD ALL",
        f'Content-Type: text/plain; a="{";" * 500_000}\n\nHOLD ALL',
        f"{HTML}<p>HOLD ALL</p>{'<a ' * 50_000}",
        f"{HTML}<p>HOLD ALL</p>{'<!--' * 200_000}",
        f"{HTML}<!--[if mso]><xml></xml><![endif]--><p>HOLD ALL</p>{'<br>' * 1000}",
        f"{HTML}<p>HOLD ALL</p><s>&#{'9' * 5000};</s>",
        f'{HTML}<img src="data:image/png;base64,{"A" * 3 * MB}"><p>HOLD ALL</p>',
    ],
    ids=[
        "comments",
        "parameters",
        "open tags",
        "open comments",
        "Word",
        "entity",
        "a large picture",
    ],
)
def test_the_orders_in_an_awkward_mail_are_read(mail):
    assert orders_in_file("a.eml", mail.encode()).orders == "HOLD ALL"


def test_a_sender_buried_in_comments_is_nobody():
    assert sender(headers_of(b"From: " + b"(" * 5000)) == ""


@pytest.mark.parametrize(
    "parameters", ["name*0=a; name*=b", "name*=idna''%ff", f"name*{'9' * 5000}=a", "name*=\0''x"]
)
def test_a_garbled_file_name_refuses_the_mail(parameters):
    with pytest.raises(BadInput, match="file name or character set is garbled"):
        orders_in_file("a.eml", f"Content-Type: text/plain; {parameters}\n\nHOLD ALL".encode())


@pytest.mark.parametrize("form", ["NFC", "NFKD"])
def test_text_is_normalised_as_unicode_says_unless_its_marks_are_piled_up(form):
    text = "Re\u0301union ｶﾞ か\u3099 " * 300 + "═" * 250 + "a\u0301\u0316"
    assert normalised(text, form) == unicodedata.normalize(form, text)
    assert len(normalised("x" + "\u0301\u0316" * 250_000, form)) == 500_001


KEYS = "".join(f"k{n} = 1\n" for n in range(3000))


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (read_designs, KEYS),
        (read_designs, f"fighters = {['x'] * 3000}"),
        (read_scenario, KEYS),
        (read_assault, f"attacker.orders = {['x'] * 3000}"),
    ],
    ids=["design", "fighters", "scenario", "assault"],
)
def test_reading_stops_after_a_thousand_problems(read, text):
    with pytest.raises(BadInput) as refusal:
        read(text.encode())
    assert refusal.value.problems[1000:] == ["reading stopped after 1,000 problems"]


def test_too_many_orders_in_an_assault_are_refused_by_their_place():
    with pytest.raises(BadInput, match=r"^attacker: orders for turn 1: .* at most 1,000 lines"):
        read_assault(f"attacker.orders = [{['CONSULT ME'] * 1001}]".encode())


@pytest.mark.parametrize("order", ["BUILD 999999999 Lancer AT Sol", "GOAL 1 HOLD PACE 1234567"])
def test_a_number_too_long_is_named_as_the_cause(order):
    assert "at most 6 digits" in parse(order).problems[0].message


def test_a_quote_left_open_in_a_long_map_is_refused_by_its_row():
    with pytest.raises(BadInput, match=r"row 3: .* closing quote"):
        read_chart(
            b'hex,name,bodies\n0101,Sol,belt\n0202,"Vega,belt\n' + b"0303,Io,belt\n" * 11_000
        )


@pytest.mark.parametrize(
    "text",
    [
        "hex,name,bodies\n0101,Sol,belt",
        '{"systems": [{"hex": 101, "name": "Sol", "bodies": "belt"}]}',
    ],
)
def test_a_map_copied_from_a_forum_reads_like_the_file(text):
    assert read_chart(f"```\n{text}\n```\n".encode()).stars == (Star("0101", "Sol", ("belt",)),)


def test_a_comment_above_a_json_map_is_named_as_the_cause():
    with pytest.raises(BadInput, match="JSON has no comments"):
        read_chart(b'// The rim\n{"systems": []}')


def test_records_that_unpack_past_the_limit_are_never_held(monkeypatch):
    monkeypatch.setattr(tables, "_MAX_UNPACKED", 32 * MB)
    packed = base64.b64encode(lzma.compress(bytes(MB), preset=0) * 33).decode()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="more than the limit"):
            tables.unpack(packed)
        assert tracemalloc.get_traced_memory()[1] < 8 * MB
    finally:
        tracemalloc.stop()


def test_a_file_that_memory_cannot_hold_is_refused_by_name():
    with (
        pytest.raises(BadInput, match=r"inputs\.py: there is not enough memory"),
        reading(__file__),
    ):
        bytearray(2**60)


@pytest.mark.parametrize(
    ("key", "header", "complaint"),
    [
        (" \n", {}, "secret key is empty"),
        ("key", {"compress_type": 99}, "another method"),
        ("key", {"flag_bits": 1}, "encrypted"),
    ],
)
def test_a_backup_that_cannot_be_used_leaves_the_key_alone(
    key, header, complaint, tmp_path, settings
):
    settings.SCALED = False
    data_folder.prepare(tmp_path)
    before = data_folder.secret_key(tmp_path)
    with zipfile.ZipFile(file := tmp_path / "backup.zip", "w") as backup:
        backup.writestr(data_folder.KEY_FILE, key)
        backup.writestr(backups.DATABASE, b"SQLite format 3\0")
        for name, value in header.items():
            setattr(backup.getinfo(backups.DATABASE), name, value)
    with pytest.raises(BadInput, match=complaint):
        backups.restore(tmp_path, file, tmp_path / "before.zip")
    assert data_folder.secret_key(tmp_path) == before
