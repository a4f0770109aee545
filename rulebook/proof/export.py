"""The export file: a log of inputs with the digests that they came to, sealed by a checksum."""

import hashlib
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.files.encoding import exact_text
from rulebook.terms import Place, Tag

FORMAT_VERSION = 1
MAX_EXPORT_BYTES = 200 * 1024 * 1024

Json = Any
"""Kept as it was stored, since digests cover its very keys and a later version's may differ."""


class Record(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class BattleStep(Record, kw_only=True):
    turn: int
    rules: int
    orders: dict[Tag, str]  # canonical text, by tag; none for the set-up
    rolls: str  # every die that the report shows, in order
    state: str  # the digest of the table afterwards
    digest: str  # of all the above, and of the step before


class BattleLog(Record, kw_only=True):
    place: Place
    close: bool = False
    band: int | None = None
    steps: list[BattleStep]


class CampaignStep(Record, kw_only=True):
    turn: int  # in which the input was given
    rules: int
    secret: int  # which of the campaign's secrets was in force, from 0
    input: Json
    battles: dict[str, BattleLog] = {}  # by key: those that the input reports, unless by hand
    state: str  # the fingerprint of the state afterwards
    digest: str
    checkpoint: Json = None  # that state itself, where the next step has other rules


class Sealed(Record, kw_only=True, tag_field="format"):
    version: int
    checksum: str = ""


class CampaignExport(Sealed, kw_only=True, tag="admiralty-campaign"):
    name: str
    commitments: list[str]  # one more for each rollback
    secrets: list[str]
    steps: list[CampaignStep]
    records: str = ""  # what a server needs besides, packed


class BattleExport(Sealed, kw_only=True, tag="admiralty-battle"):
    commitment: str
    key: str
    engagement: Json
    steps: list[BattleStep]
    outcome: Json


Export = CampaignExport | BattleExport
T = TypeVar("T")


def checksum(export: Export) -> str:
    content = msgspec.json.encode(replace(export, checksum=""), order="sorted")
    return hashlib.sha256(content).hexdigest()


def write_export(export: Export) -> bytes:
    sealed = replace(export, checksum=checksum(export))
    return msgspec.json.format(msgspec.json.encode(sealed), indent=1) + b"\n"


def plain(value: object) -> Json:
    return msgspec.json.decode(msgspec.json.encode(value))


def typed(value: Json, shape: type[T]) -> T:
    return msgspec.json.decode(msgspec.json.encode(value), type=shape)


class _Cover(Struct):
    """Read first, so that what is no export is refused without being held in memory."""

    format: str = ""
    version: int = 0


def read_export(data: bytes) -> Export:
    """Raises `BadInput` for a file that is no export, is damaged, or is from a later version."""
    text = exact_text(data)
    try:
        _check_cover(text)
        export: Export = msgspec.json.decode(text, type=Export)
    except msgspec.ValidationError as error:
        raise BadInput(f"the export is damaged: {error}") from None
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(f"the file is damaged, or is not an export: {error}") from None
    return export


def _check_cover(text: str) -> None:
    try:
        cover = msgspec.json.decode(text, type=_Cover)
    except msgspec.ValidationError as error:
        raise BadInput(
            f"the file is damaged, or is not an export from Admiralty: {error}"
        ) from None
    if not cover.format.startswith("admiralty-"):
        raise BadInput("the file is not an export from Admiralty")
    if cover.version > FORMAT_VERSION:
        raise BadInput(
            f"the export is in format {cover.version}, and this Admiralty reads up to"
            f" {FORMAT_VERSION}: upgrade it"
        )
