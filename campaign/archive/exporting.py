"""Writing a campaign's export."""

import msgspec
from django.db import transaction
from django.utils import timezone

from backbone.documents import stored_version
from backbone.errors import Conflict, Forbidden
from campaign.archive import tables
from campaign.archive.tables import Person, Records, Row
from campaign.models import Campaign, Step
from campaign.moderation.access import require_moderator
from campaign.services.access import campaign_for, factions_of, sees_all
from campaign.services.clock_notices import tell_paused
from campaign.services.log import note
from campaign.services.records import save_change
from players.models import User
from rulebook.dice import commitment
from rulebook.proof.battles import battle_log
from rulebook.proof.export import (
    FORMAT_VERSION,
    BattleLog,
    CampaignExport,
    CampaignStep,
    write_export,
)
from rulebook.strategy.keys import fingerprint
from tactical.models import Battle
from tactical.services.exports import steps_of

_TAKEN = "took an export, which holds every secret and the dice"


def export_for(user: User, slug: str) -> bytes:
    """All of it for a moderator who sees all; for the others the log, once it is closed."""
    campaign = campaign_for(user, slug)
    whole = sees_all(user, campaign)
    if not (whole or campaign.is_closed):
        raise Forbidden("The export shows every secret, so players get it once the game is closed.")
    content = export_campaign(campaign, whole)
    if not (
        campaign.is_closed or campaign.log_entries.filter(turn=campaign.turn, text=_TAKEN).exists()
    ):
        note(campaign, user, _TAKEN)
    return content


def export_to_move(moderator: User, slug: str) -> bytes:
    """It is paused first, so that no turn runs here that the file does not have."""
    pause_to_move(require_moderator(moderator, slug, sighted=True, lock=False), moderator)
    return export_for(moderator, slug)


@transaction.atomic
def pause_to_move(campaign: Campaign, by: User | None) -> None:
    """With nobody, it is the host's doing. A second time changes nothing."""
    campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update())
    if plays_on(campaign):
        campaign.interrupt()
        campaign.paused = Campaign.Pause.MODERATOR
        note(campaign, by, "paused the campaign, to move it to another server")
        save_change(campaign, factions_of(campaign))
        tell_paused(campaign, by)


def plays_on(campaign: Campaign) -> bool:
    """One that is paused for want of orders wakes when any come."""
    return campaign.phase in Campaign.UNDER_WAY and campaign.paused in ("", Campaign.Pause.IDLE)


def export_campaign(campaign: Campaign, whole: bool = True) -> bytes:
    with transaction.atomic():
        # Held only while rows are read, so that they are all of one moment.
        campaign = Campaign.objects.select_for_update().get(pk=campaign.pk)
        if campaign.phase == Campaign.Phase.LOBBY:
            raise Conflict("The campaign has not started yet.")
        links = campaign.battles.values("battle")
        list(Battle.objects.filter(pk__in=links, outcome=None).select_for_update().values("pk"))
        wanted = tables.TABLES if whole else [Step]
        rows = {tables.name_of(model): tables.rows_of(model, campaign) for model in wanted}
        fought = dict(campaign.battles.values_list("key", "battle"))
    secrets = [*campaign.former_secrets, campaign.secret]
    export = CampaignExport(
        version=FORMAT_VERSION,
        name=campaign.name,
        commitments=[commitment(bytes.fromhex(secret)) for secret in secrets],
        secrets=secrets,
        steps=_log(rows[tables.name_of(Step)], secrets, fought),
        records=tables.pack(_records(campaign, rows)) if whole else "",
    )
    return write_export(export)


def _log(rows: list[Row], secrets: list[str], fought: dict[str, int]) -> list[CampaignStep]:
    live = sorted((row for row in rows if not row["undone"]), key=lambda row: row["number"])
    steps = []
    for before, row, after in zip([live[0], *live], live, [*live[1:], live[-1]], strict=False):
        input = msgspec.json.decode(row["original_input"] or row["input"])
        state = msgspec.json.decode(row["original_state"] or row["state"])
        logs = {key: _battle_log(fought[key]) for key in input.get("outcomes", ())}
        steps.append(
            CampaignStep(
                turn=before["turn"],
                rules=row["rules"],
                secret=row["secret"],
                input=input,
                battles={key: log for key, log in logs.items() if log},
                state=fingerprint(bytes.fromhex(secrets[row["secret"]]), state),
                digest=row["digest"],
                checkpoint=None if after["rules"] == row["rules"] else state,
            )
        )
    return steps


def _battle_log(battle_id: int) -> BattleLog | None:
    battle = Battle.objects.get(pk=battle_id)
    return None if battle.settled else battle_log(battle.engagement, steps_of(battle))


def _records(campaign: Campaign, rows: dict[str, list[Row]]) -> Records:
    users = User.objects.filter(pk__in=set(tables.people_in(rows))).prefetch_related("addresses")
    people = {
        user.pk: Person(
            user.username,
            [
                tables.address_mark(campaign.slug, a.address)
                for a in user.addresses.all()
                if a.verified
            ],
        )
        for user in users
    }
    return Records(timezone.now(), people, rows, stored_version())
