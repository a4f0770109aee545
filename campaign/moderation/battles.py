"""A moderator who does not play rules on a battle. The log says so, and names no side."""

from django.db import transaction

from backbone.errors import Conflict, Forbidden
from campaign.models import Campaign
from campaign.moderation.access import require_moderator
from campaign.moderation.rulings import give_to_computer, unfinished_battle
from campaign.services.disputes import referee_of
from campaign.services.log import note
from players.models import User
from rulebook.battle.tabletop.results import TableResult
from tactical.models import Battle
from tactical.services import tabletop
from tactical.services.access import sides_of
from tactical.services.results import check_version


@transaction.atomic
def battle_to_rule_on(moderator: User, slug: str, battle_slug: str) -> Battle:
    return _locked_battle(moderator, slug, battle_slug)[1]


@transaction.atomic
def battle_to_finish(moderator: User, slug: str, battle_slug: str) -> Battle:
    """Even a moderator who is a proxy in it may have the computer finish it."""
    return _locked(require_moderator(moderator, slug, sighted=True), battle_slug)


@transaction.atomic
def enter_result(
    moderator: User, slug: str, battle_slug: str, result: TableResult, version: int | None = None
) -> None:
    """Of any open battle, however it was being fought. It stands at once."""
    campaign, battle = _locked_battle(moderator, slug, battle_slug)
    check_version(battle, version)
    tabletop.impose(battle, result)
    note(campaign, moderator, "entered the result of a battle")


@transaction.atomic
def rule(moderator: User, slug: str, battle_slug: str, version: int, upholds: bool) -> None:
    """On the result that a side has entered. If it is thrown out, the computer fights."""
    campaign, battle = _locked_battle(moderator, slug, battle_slug)
    if not battle.version or battle.phase != Battle.Phase.TABLETOP:
        raise Conflict("No side has entered a result.")
    if version != battle.version:
        raise Conflict("A new result has been entered since you looked. Read that one first.")
    if upholds:
        tabletop.let_stand(battle, Battle.Settled.RULING)
    else:
        give_to_computer(campaign, battle, "The result that was entered is thrown out.")
    note(campaign, moderator, f"{'upheld' if upholds else 'threw out'} a tabletop result")


def _locked_battle(moderator: User, slug: str, battle_slug: str) -> tuple[Campaign, Battle]:
    campaign = require_moderator(moderator, slug, sighted=True)
    battle = _locked(campaign, battle_slug)
    if referee_of(campaign, battle) is None:
        raise Forbidden("You are a proxy in this battle, so you cannot rule on it.")
    battle.settle_place(sides_of(battle))
    return campaign, battle


def _locked(campaign: Campaign, battle_slug: str) -> Battle:
    list(Battle.objects.select_for_update().filter(slug=battle_slug).values_list("pk"))
    return unfinished_battle(campaign, battle_slug).battle
