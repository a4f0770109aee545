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


@transaction.atomic
def battle_to_rule_on(moderator: User, slug: str, battle_slug: str) -> Battle:
    return _locked_battle(moderator, slug, battle_slug)[1]


@transaction.atomic
def enter_result(moderator: User, slug: str, battle_slug: str, result: TableResult) -> None:
    """Of any open battle, however it was being fought. It stands at once."""
    campaign, battle = _locked_battle(moderator, slug, battle_slug)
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
    list(Battle.objects.select_for_update().filter(slug=battle_slug).values_list("pk"))
    battle = unfinished_battle(campaign, battle_slug).battle
    if referee_of(campaign, battle) is None:
        raise Forbidden("You are a proxy in this battle, so you cannot rule on it.")
    battle.settle_place(sides_of(battle))
    return campaign, battle
