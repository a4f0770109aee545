"""Handing a turn's battles to `tactical`, and collecting their outcomes."""

from collections import Counter
from collections.abc import Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import Campaign, CampaignBattle, Faction
from campaign.services.notices import tell
from players.models import User
from players.notices import Notice
from rulebook.strategy import locks
from rulebook.strategy.asking import Asking, askings, standing_answers
from rulebook.strategy.keys import battle_key
from rulebook.strategy.state import PendingBattle, State
from rulebook.strategy.turn import BattlesFought
from rulebook.terms import Tag
from tactical.models import Side
from tactical.services import opening
from tactical.services.access import sides_played_by
from tactical.services.rulings import call_off, cut_short
from tactical.terms import Answer, Terms


def follow_step(
    campaign: Campaign, factions: list[Faction], before: State | None, state: State
) -> None:
    """Bring the battles that are being fought into line with the rules' new state."""
    if before and before.battles and state.result:
        for link in campaign.battles.filter(battle__outcome__isnull=True):
            call_off(link.battle_id, "campaign over")
    if before and before.turn < state.turn:
        _call_in_results(campaign, state)
    _open(campaign, factions, state, [b for b in state.battles if b.last_turn is None])


def _open(
    campaign: Campaign, factions: list[Faction], state: State, new: Sequence[PendingBattle]
) -> None:
    if not new:
        return
    # One who is on leave with no stand-in is not asked, unless the campaign leaves no choice.
    is_free = state.options.battles == "choice"
    players = [f for f in factions if f.is_human and not (is_free and f.is_left_empty)]
    least = {faction.tag: faction.least_battle for faction in players}
    asked = askings(state, new, least, _given_already(campaign, state))
    battles = opening.open_battles(
        (_contact(campaign, factions, state, pending, asked[pending.key]) for pending in new),
        origin=(campaign.name, campaign.get_absolute_url()),
    )
    holds = not locks.may_go_on(state)
    CampaignBattle.objects.bulk_create(
        CampaignBattle(campaign=campaign, key=each.key, turn=state.turn, battle=battle, holds=holds)
        for each, battle in zip(new, battles, strict=True)
    )
    for pending, battle in zip(new, battles, strict=True):
        if capped := [each.seat.user for each in players if each.tag in asked[pending.key].capped]:
            notice = Notice(
                topic="battle",
                headline=f"The computer fights the {battle.title} for you.",
                lines=("You have as many battles by hand this turn as the campaign allows.",),
                path=battle.get_absolute_url(),
                weight="site",
            )
            tell(campaign, notice, capped)


def _given_already(campaign: Campaign, state: State) -> Counter[Tag]:
    """The battles by hand of this turn's earlier rounds, such as one before an assault on bases."""
    if state.options.battles_by_hand is None:
        return Counter()
    links = campaign.battles.filter(turn=state.turn).values("battle")
    sides = Side.objects.filter(battle__in=links).exclude(choice="auto")
    return Counter(sides.values_list("tag", flat=True))


def _contact(
    campaign: Campaign,
    factions: list[Faction],
    state: State,
    pending: PendingBattle,
    asking: Asking,
) -> opening.Contact:
    options, seats = state.options, {faction.tag: faction.seat for faction in factions}
    tags = [force.tag for force in pending.engagement.forces]
    unasked = [tag for tag in tags if tag not in asking.asked]
    answers = {tag: Answer(*standing_answers(state, tag, pending.hex)) for tag in tags}
    return opening.Contact(
        title=f"Battle of {state.systems[pending.hex].name}",
        engagements=pending.engagements(),
        key=battle_key(campaign.key, pending.key),
        seats={tag: seats[tag] for tag in tags},
        terms=Terms(
            mode="auto" if asking.is_skipped else options.battles,
            choice_minutes=60 * options.choice_time,
            turn_minutes=60 * options.battle_turn_time,
            limit_days=options.battle_limit,
            factions=tuple(seats),
            # Under a cap, one who was not asked could otherwise take command of any number.
            left_to_computer=tuple(unasked) if options.battles_by_hand else (),
            last_turn=locks.last_turn_of(state, pending) if locks.may_go_on(state) else None,
        ),
        answers={tag: said._replace(is_asked=tag in asking.asked) for tag, said in answers.items()},
        is_heavy=campaign.is_heavy,
    )


def _call_in_results(campaign: Campaign, state: State) -> None:
    """As orders close, for the battles of earlier turns (C42)."""
    if not (locked := {b.key: b.last_turn for b in state.battles if b.last_turn is not None}):
        return
    links = campaign.battles.filter(key__in=locked)
    links.update(holds=not locks.may_go_on(state))
    for link in links.filter(battle__outcome__isnull=True):
        if locked[link.key] < state.turn:
            cut_short(link.battle_id)


def reopen_battles(campaign: Campaign, factions: list[Faction], state: State) -> None:
    """After a rollback. A battle that was open then stands, unless it has been called off since."""
    links = campaign.battles.filter(key__in=[battle.key for battle in state.battles])
    links.filter(battle__called_off=True).update(undone=campaign.reopenings)
    standing = set(links.values_list("key", flat=True))
    _open(campaign, factions, state, [b for b in state.battles if b.key not in standing])


def awaited_battles() -> QuerySet[CampaignBattle]:
    """Those that hold their campaign up. One that need not does so only while it waits for nobody,
    so that what the computer can fight at once comes in at once."""
    unfinished = CampaignBattle.objects.filter(battle__outcome__isnull=True)
    return unfinished.filter(Q(holds=True) | Q(battle__due_at__lte=timezone.now()))


def results(campaign: Campaign, state: State) -> BattlesFought:
    """Of the battles that are over."""
    links = campaign.battles.filter(key__in=[battle.key for battle in state.battles])
    outcomes = dict(links.values_list("key", "battle__outcome"))
    return BattlesFought({b.key: outcome for b in state.battles if (outcome := outcomes[b.key])})


def sides_in_action(user: User, slug: str) -> list[Side]:
    """The player's sides in a campaign's unfinished battles; those that are awaited come first."""
    sides = sides_played_by(user).filter(
        battle__campaign_battle__campaign__slug=slug, battle__outcome__isnull=True
    )
    return sorted(sides, key=lambda side: not side.is_holding_up)
