"""Handing a turn's battles to `tactical`, and collecting their outcomes."""

from campaign.models import Campaign, CampaignBattle, Faction
from players.models import User
from rulebook.battle.model.engagement import Outcome
from rulebook.strategy.asking import is_small, standing_answers
from rulebook.strategy.keys import battle_key
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import PendingBattle, State
from rulebook.terms import Tag
from tactical.models import Side
from tactical.services import opening
from tactical.services.access import sides_played_by
from tactical.terms import Answer, Terms


def open_battles(campaign: Campaign, factions: list[Faction], state: State) -> None:
    battles = opening.open_battles(
        (_contact(campaign, factions, state, pending) for pending in state.battles),
        origin=(campaign.name, campaign.get_absolute_url()),
    )
    CampaignBattle.objects.bulk_create(
        CampaignBattle(campaign=campaign, key=pending.key, turn=state.turn, battle=battle)
        for pending, battle in zip(state.battles, battles, strict=True)
    )


def _contact(
    campaign: Campaign, factions: list[Faction], state: State, pending: PendingBattle
) -> opening.Contact:
    seats = {faction.tag: faction.seat for faction in factions}
    away = [faction.tag for faction in factions if faction.is_left_empty]
    tags = [force.tag for force in pending.engagement.forces]
    answers = {tag: Answer(*standing_answers(state, tag, pending.hex)) for tag in tags}
    answers |= {tag: Answer("auto", answers[tag].defend_at) for tag in away if tag in tags}
    insisted = all(answer.fight in ("command", "tabletop") for answer in answers.values())
    skipped = state.options.skip_small_battles and is_small(pending) and not insisted
    return opening.Contact(
        title=f"Battle of {state.systems[pending.hex].name}",
        engagements=pending.engagements(),
        key=battle_key(campaign.key, pending.key),
        seats={tag: seats[tag] for tag in tags},
        terms=_terms(state.options, skipped, tuple(seats)),
        answers=answers,
        is_heavy=campaign.is_heavy,
    )


def _terms(options: CampaignOptions, skipped: bool, tags: tuple[Tag, ...]) -> Terms:
    return Terms(
        mode="auto" if skipped else options.battles,
        choice_minutes=60 * options.choice_time,
        turn_minutes=60 * options.battle_turn_time,
        limit_days=options.battle_limit,
        factions=tags,
    )


def outcomes(campaign: Campaign) -> dict[str, Outcome | None]:
    """Of this turn's battles, by key; None for one that is still being fought."""
    return dict(campaign.battles.filter(turn=campaign.turn).values_list("key", "battle__outcome"))


def sides_in_action(user: User, slug: str) -> list[Side]:
    """The player's sides in a campaign's unfinished battles; those that are awaited come first."""
    sides = sides_played_by(user).filter(
        battle__campaign_battle__campaign__slug=slug, battle__outcome__isnull=True
    )
    return sorted(sides, key=lambda side: not side.is_holding_up)
