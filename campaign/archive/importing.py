"""Taking in a campaign that another server exported. It all goes in, or nothing does."""

from datetime import timedelta

import msgspec
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from campaign.archive import tables
from campaign.archive.exporting import export_campaign
from campaign.archive.tables import Records
from campaign.archive.upgrading import upgrade
from campaign.history.filling import fill_in
from campaign.models import Campaign
from campaign.services.access import factions_of
from campaign.services.clock_notices import tell_paused
from campaign.services.records import save_change
from players.models import EmailAddress, Seat, User
from rulebook.errors import BadInput
from rulebook.proof.battles import Difference
from rulebook.proof.export import CampaignExport, Export, checksum, read_export
from rulebook.proof.verification import check_chain
from rulebook.versions import RULES_VERSION
from tactical.models import Battle

_DAMAGE = (
    *(LookupError, TypeError, ValueError, ArithmeticError, RecursionError, msgspec.DecodeError),
    *(AttributeError, ValidationError, ObjectDoesNotExist, IntegrityError, DataError),
)


def import_campaign(data: bytes, moderator: User | None = None) -> Campaign:
    """It arrives paused, with a seat open if its player has no account here. Raises `BadInput`."""
    export = _sound_export(data)
    records = tables.unpack(export.records)
    if max(records.rules, *(step.rules for step in export.steps)) > RULES_VERSION:
        raise BadInput("the campaign was played under newer rules than these: upgrade Admiralty")
    try:
        upgrade(records)
        with transaction.atomic():
            campaign = _insert(records, moderator)
            if _comparable(read_export(export_campaign(campaign, whole=False))) != _comparable(
                export
            ):
                raise BadInput("the export is damaged: its records do not match its log")
            fill_in(campaign)
            _finish_import(campaign, timezone.now() - records.exported_at)
    except BadInput:
        raise
    except _DAMAGE as error:
        raise BadInput(f"the export's records are damaged: {error!r}") from None
    return campaign


def _comparable(export: Export) -> object:
    """What any version would export alike from the same rows."""
    assert isinstance(export, CampaignExport)
    fought = [{key: log.steps for key, log in step.battles.items()} for step in export.steps]
    return export.secrets, [replace(step, battles={}) for step in export.steps], fought


def _sound_export(data: bytes) -> CampaignExport:
    export = read_export(data)
    if not isinstance(export, CampaignExport):
        raise BadInput("this is a battle's export, which can be verified but not imported")
    if checksum(export) != export.checksum:
        raise BadInput("the export is damaged: it does not match its checksum")
    try:
        check_chain(export)
    except Difference as difference:
        raise BadInput(f"the export is damaged: {difference}") from None
    if not export.records:
        raise BadInput(
            "this export has only the log, which can be verified but not imported."
            " The moderator's or the operator's has the rest"
        )
    return export


def _known_here(records: Records, slug: str) -> dict[int, int]:
    """By a confirmed address, since a username may be a stranger's here."""
    confirmed = EmailAddress.objects.filter(verified=True).values_list("address", "user")
    owners = {tables.address_mark(slug, address): user for address, user in confirmed}
    found: dict[int, int] = {}
    for key, person in records.people.items():
        user = next((owners[mark] for mark in person.addresses if mark in owners), None)
        if user and user not in found.values():
            found[key] = user
    return found


def _insert(records: Records, moderator: User | None) -> Campaign:
    own = records.tables[tables.name_of(Campaign)][0]
    if Campaign.objects.filter(slug=own["slug"]).exists():
        raise BadInput(f'the campaign "{own["name"]}" is already on this server')
    keys: dict[type[models.Model], dict[int, int]] = {User: _known_here(records, own["slug"])}
    _appoint(records, keys[User], moderator)

    def new_key(model: type[models.Model], old: int) -> int | None:
        return keys[model].get(old) if model is User else keys[model][old]

    for model in tables.TABLES:
        keys[model] = {}
        for row in records.tables.get(tables.name_of(model), ()):
            instance = tables.restored(model, row, new_key)
            if isinstance(instance, Seat):
                instance.group = f"import-{own['slug']}"
                instance.claimed_at = instance.claimed_at if instance.user_id else None
            instance.save_base(raw=True)  # which keeps the times at which things happened
            keys[model][row["id"]] = instance.pk
    return Campaign.objects.get(slug=own["slug"])


def _appoint(records: Records, users: dict[int, int], moderator: User | None) -> None:
    former = records.tables[tables.name_of(Campaign)][0]["moderator"]
    if moderator and former is None:
        raise BadInput("this campaign has no moderator, and cannot be given one")
    if moderator and moderator.pk != users.get(former) and moderator.pk in users.values():
        raise BadInput(f"{moderator.username} plays in this campaign, so cannot take it over")
    if moderator:
        users[former] = moderator.pk
    elif former and former not in users:
        name = records.people[former].username
        raise BadInput(f"its moderator, {name}, has no account here: name one with --moderator")


def _finish_import(campaign: Campaign, in_transit: timedelta) -> None:
    Seat.objects.filter(faction__campaign=campaign).update(group=campaign.group)
    campaign.factions.filter(absentee=None).update(away_until=None)
    later = {name: F(name) + in_transit for name in ("deadline", "due_at", "opened_at")}
    Battle.objects.filter(campaign_battle__campaign=campaign, outcome=None).update(**later)
    if campaign.phase != Campaign.Phase.ENDED:
        campaign.paused = Campaign.Pause.MOVED
    save_change(campaign, factions_of(campaign))
    if campaign.paused:
        tell_paused(campaign)
