"""Inputs that pass a limit, or that are small and would grow, with what the refusal must say."""

import base64
import io
import json
import lzma
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from admiralty.backups import DATABASE
from admiralty.data_folder import KEY_FILE
from backbone.limits import KB, MB
from benchmarks.limits.ways import HOME
from campaign.simulation import Simulation, computer_founders
from rulebook.proof.export import write_export
from rulebook.strategy.options import CampaignOptions


class Excess(NamedTuple):
    kind: str  # one of `WAYS`
    what: str
    make: Callable[[], bytes]
    refusal: str  # a pattern
    slow: bool = False


def _fixed(kind: str, what: str, text: str, refusal: str) -> Excess:
    return Excess(kind, what, text.encode, refusal)


def _repeated(kind: str, what: str, parts: tuple[str, str, str], size: int, refusal: str) -> Excess:
    """The middle part is repeated to fill `size`."""
    head, piece, tail = (part.encode() for part in parts)
    return Excess(kind, what, lambda: head + piece * (size // len(piece)) + tail, refusal)


def _sides(count: int, **side: object) -> str:
    tags = ("S" + chr(65 + n // 26) + chr(65 + n % 26) for n in range(count))
    return json.dumps({"sides": [{"tag": tag, **side} for tag in tags]})


def _packed_zeros() -> bytes:
    export = Simulation(computer_founders(2, ["human"]), CampaignOptions(), "limits").export()
    zeros = lzma.compress(bytes(16 * MB), preset=0) * 1024
    return write_export(replace(export, records=base64.b64encode(zeros).decode()))


def _backup(database: bytes, stated_size: int = 0) -> bytes:
    with zipfile.ZipFile(
        file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
    ) as backup:
        backup.writestr(KEY_FILE, "key")
        backup.writestr(DATABASE, database)
        backup.getinfo(DATABASE).file_size = stated_size or len(database)
    return file.getvalue()


_NEARLY = MB - KB
_LONG = "x" * 61
_SHIP = 'name = "Dud"\nmass = 50\nhull = 15\n'
_MAP = "hex,name,bodies\n"
_PARTS = "Content-Type: multipart/mixed; boundary=a\n\n"
_NESTED = "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(400))
_COVER = '{"format": "admiralty-battle", "version": 1, "outcome": ['

EXCESSES = [
    _fixed("orders", "65 KB", f'TELL ALL "{"x" * 90}"\n' * 660, "at most 64 KB"),
    _fixed("orders", "1,001 lines", "HOLD ALL\n" * 1001, "at most 1,000 lines"),
    _fixed("campaign order", "BUILD 999999999", f"BUILD 999999999 Lancer AT {HOME}", "6 digits"),
    _fixed(
        "campaign order", "BUILD 999999", f"BUILD 999999 Lancer AT {HOME}", "would cost [0-9]+ RP"
    ),
    _fixed("campaign order", "a long name", f"BUILD 1 Lancer AT {HOME} INTO {_LONG}", "60 char"),
    _repeated("mail", "over 10 MB", ("\n", "x" * 75 + "\n", ""), 11 * MB, "10 MB"),
    _repeated("mail", "9 million lines", ("\n", "\n", ""), 9 * MB, "500,000 lines"),
    _repeated("mail", "200,000 parts", (_PARTS, "--a\n\n", ""), MB, "500 parts"),
    _fixed("mail", "400 parts deep", _NESTED, "nested too deeply"),
    _repeated("mail", "9 MB of tags", ("Content-Type: text/html\n\n", "<a ", ""), 9 * MB, "2 MB"),
    _repeated("design", "over 1 MB", (_SHIP, "#", ""), MB, "limit of 1 MB"),
    _fixed(
        "design", "count = 10⁹", _SHIP + 'systems = [{type="pds", count=1000000000}]', "to 1000"
    ),
    _repeated(
        "design",
        "350,000 ships",
        ('{"ships":[', "{},", "{}]}"),
        _NEARLY,
        "1,000 problems|500 designs",
    ),
    _repeated("design", "500,000 accents", ('name = "a', "\u0301\u0316", '"'), _NEARLY, "60 char"),
    _fixed("design", "a long name", _SHIP.replace("Dud", _LONG), "60 char"),
    _repeated("scenario", "over 1 MB", ("", "#", "\n\n"), MB, "limit of 1 MB"),
    _fixed("scenario", "points = 10¹²", _sides(2, stock={"points": 1e12}), "to 100000"),
    _fixed("scenario", "202 ships", _sides(2, ships=[{"design": "Lancer"}] * 101), "200 ships"),
    _fixed("scenario", "32 stock fleets", _sides(32, stock={"points": 2500}), "200 ships"),
    _fixed("scenario", "33 sides", _sides(33, ships=[{"design": "Lancer"}]), "32 sides"),
    _fixed(
        "scenario", "a long name", _sides(2, ships=[{"design": "Lancer", "name": _LONG}]), "60 c"
    ),
    _fixed("scenario", "200,000 bad orders", _sides(2, orders=["x"] * 100_000), "1,000 problems"),
    _repeated("assault", "over 1 MB", ("", "#", "\n\n"), MB, "limit of 1 MB"),
    _fixed("assault", "attackers = 10⁹", "attackers = 1000000000", "1 to 12"),
    _repeated("map", "over 1 MB", (_MAP, "\n", ""), MB, "limit of 1 MB"),
    _fixed("map", "column 100", _MAP + "10001,Far,belt", "99 × 99"),
    _fixed("map", "a long name", f"{_MAP}0101,{_LONG},belt", "60 char"),
    _repeated("map", "95,000 bad rows", (_MAP, "101,a,gian\n", ""), _NEARLY, "row 51: "),
    _repeated("export", "over 200 MB", ("{", " ", "}"), 200 * MB, "limit of 200 MB"),
    _repeated(
        "export", "20 million lists", (_COVER, "[],", "[]]}"), 60 * MB, "not enough memory"
    )._replace(slow=True),
    Excess("records", "16 GB of zeros, packed", _packed_zeros, "limit of 2 GB", slow=True),
    Excess("backup", "50 MB of zeros, packed", lambda: _backup(bytes(50 * MB)), "not SQLite's"),
    Excess("backup", "said to be 1 PB", lambda: _backup(b"SQLite format 3\0", 2**50), "of disk"),
    _fixed("seat", "the 33rd", "computer", "at most 32 factions|from 2 to 32"),
    _fixed("campaign name", "61 characters", _LONG, "60 char"),
]
