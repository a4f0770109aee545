"""A campaign's rows, as they are packed into an export and put back."""

import base64
import hashlib
import io
import lzma
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

import msgspec
from django.db import models
from msgspec import Struct

from backbone.fields import StructField, stored_text
from campaign import models as campaigns
from campaign.models import Campaign
from players.models import Seat, User
from rulebook.errors import BadInput
from tactical import models as battles

Row = dict[str, Any]

_MAX_UNPACKED = 2 * 1024**3
_AT_A_TIME = 1024**2
_BATTLE = "battle__campaign_battle__campaign"
# Links that would let their reader in, and what is one server's own business.
_LEFT_BEHIND = ("token", "replay_token", "leased_until", "founder")

# Each table comes after those that it refers to, with its way to the campaign. History is left
# out, since an import draws it from the log again, and so is the spectators' link.
TABLES: dict[type[models.Model], str] = {
    Seat: "faction__campaign",
    Campaign: "pk",
    campaigns.Faction: "campaign",
    campaigns.CampaignNavy: "campaign",
    campaigns.OrderSet: "faction__campaign",
    campaigns.Step: "campaign",
    campaigns.Report: "faction__campaign",
    campaigns.LogEntry: "campaign",
    campaigns.Message: "campaign",
    campaigns.Press: "campaign",
    campaigns.Note: "faction__campaign",
    campaigns.Proposal: "campaign",
    campaigns.Assent: "proposal__campaign",
    battles.Battle: "campaign_battle__campaign",
    battles.Side: _BATTLE,
    battles.OrderSet: f"side__{_BATTLE}",
    battles.Step: _BATTLE,
    battles.Claim: _BATTLE,
    campaigns.CampaignBattle: "campaign",
    campaigns.Vote: "faction__campaign",
}

# The export format keeps the names that these tables had in 0.1.0.
_NAMES: dict[type[models.Model], str] = {
    campaigns.LogEntry: "campaign.Deed",
    campaigns.CampaignBattle: "campaign.Clash",
}

# Columns of earlier versions' exports that no longer exist.
_RETIRED = {(campaigns.Faction, "messages_read")}


class Person(Struct):
    """Addresses are hashed: enough to know a player again, without handing them round."""

    username: str
    addresses: list[str]


class Records(Struct):
    exported_at: datetime
    people: dict[int, Person]
    tables: dict[str, list[Row]]
    rules: int = 1  # the version whose shape the rows' documents have


def name_of(model: type[models.Model]) -> str:
    return _NAMES.get(model, model._meta.label)


def address_mark(slug: str, address: str) -> str:
    return hashlib.sha256(f"{slug} {address}".encode()).hexdigest()


def columns(model: type[models.Model]) -> "list[models.Field[Any, Any]]":
    return [field for field in model._meta.concrete_fields if field.name not in _LEFT_BEHIND]


def rows_of(model: type[models.Model], campaign: Campaign) -> list[Row]:
    """Undone rows too. A structure stays the very text that was stored, which digests cover."""
    fields = columns(model)
    wanted = [stored_text(f) if isinstance(f, StructField) else f.attname for f in fields]
    found = model._base_manager.filter(**{TABLES[model]: campaign.pk}).order_by("pk")
    names = [field.name for field in fields]
    return [dict(zip(names, values, strict=True)) for values in found.values_list(*wanted)]


def people_in(tables: dict[str, list[Row]]) -> Iterator[int]:
    for model in TABLES:
        named = [field.name for field in columns(model) if field.related_model is User]
        yield from filter(None, (row[n] for row in tables[name_of(model)] for n in named))


def pack(records: Records) -> str:
    return base64.b64encode(lzma.compress(msgspec.json.encode(records), preset=1)).decode()


def unpack(packed: str) -> Records:
    try:
        compressed = base64.b64decode(packed)
        if _unpacks_within(compressed, _MAX_UNPACKED):
            return msgspec.json.decode(lzma.decompress(compressed), type=Records)
    except (ValueError, EOFError, RecursionError, lzma.LZMAError, msgspec.DecodeError) as error:
        raise BadInput(f"the export's records are damaged: {error}") from None
    raise BadInput("the export's records unpack to more than the limit of 2 GB")


def _unpacks_within(compressed: bytes, limit: int) -> bool:
    """Measured a piece at a time, since a small file can unpack to more than memory holds."""
    with lzma.open(io.BytesIO(compressed)) as stream:
        while stream.read(_AT_A_TIME):
            if stream.tell() > limit:
                return False
    return True


def restored(
    model: type[models.Model], row: Row, new_key: Callable[[type[models.Model], int], int | None]
) -> models.Model:
    """A row, unsaved. A column that the export's version did not have takes its default."""
    fields, values = {field.name: field for field in columns(model)}, dict[str, Any]()
    for name, value in row.items():
        if (model, name) in _RETIRED:
            continue
        field = fields[name]
        if field.primary_key:
            continue
        if value is not None and isinstance(field.related_model, type):
            value = new_key(field.related_model, value)
        elif value is not None and isinstance(field, StructField):
            field.to_python(value)  # to see that it opens
            value = msgspec.Raw(value)
        elif value not in (None, ""):
            value = field.clean(value, None)  # SQLite itself would take any length or choice
        values[field.attname] = value
    return model(**values)
