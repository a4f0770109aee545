"""Putting a change to the others, and their votes (C45). `moderation.enacting` carries it out."""

from datetime import datetime, timedelta

from celery import signature
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from msgspec import Struct

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from backbone.jobs import enqueue
from campaign.models import Campaign, Proposal
from campaign.services.access import campaign_for, factions_of
from campaign.services.changes import checked_words
from campaign.services.log import note
from campaign.services.notices import everyone, of_campaign, tell
from players import notices, outbox
from players.models import User
from players.notices import Notice
from rulebook.orders.proposals import (
    Change,
    ProposalCommand,
    ProposeHandicap,
    ProposeLength,
    ProposeRollback,
    Rejoin,
    VoteOnProposal,
)

TIME_TO_AGREE = timedelta(days=14)
MOST_A_TURN = 5  # from one person

# By name, because the tasks call this module.
_COUNT = signature("campaign.tasks.count_proposals")


class Motion(Struct):
    """A proposal. It names those who agree but not those awaited, who would show who is out."""

    number: int
    by: str | None
    words: str  # what it would do
    turn: int
    closes_at: datetime
    outcome: str | None  # one of `Proposal.Outcome`; null while it is open
    agreed: list[str]
    yours: bool  # so that voting no takes it back
    awaits_you: bool


def proposals_for(user: User, slug: str) -> list[Motion]:
    """The newest first."""
    campaign = campaign_for(user, slug)
    made = campaign.proposals.select_related("by").prefetch_related("agreed").reverse()
    return [_motion(proposal, user) for proposal in made]


def may_propose(campaign: Campaign, user: User) -> bool:
    """A moderator who does not play needs nobody's leave. With no moderator, any player may ask."""
    if campaign.moderator_id:
        return campaign.blind and campaign.moderator_id == user.pk
    return user in everyone(campaign)


def check(campaign: Campaign, user: User, change: Change) -> str:
    """Gives its words."""
    if not (isinstance(change, Rejoin) or may_propose(campaign, user)):
        if campaign.moderator_id == user.pk:
            raise Forbidden("You do not play, so you can make that change yourself, at your desk.")
        raise Forbidden("Only the organiser can propose that. You can ask them in a message.")
    words = checked_words(campaign, user, change)
    own = campaign.proposals.filter(by=user)
    if same := own.open().filter(words=words).first():
        raise Conflict(f"You have proposed that already, as {same}.")
    if own.filter(turn=campaign.turn).count() >= MOST_A_TURN:
        raise Refused(f"You may make {MOST_A_TURN} proposals a turn, and have made them.")
    return words


@transaction.atomic
def propose(user: User, slug: str, change: Change) -> Motion:
    campaign, now = campaign_for(user, slug, lock=True), timezone.now()
    proposal = Proposal.objects.create(
        campaign=campaign,
        words=check(campaign, user, change),
        number=campaign.proposals.count() + 1,
        by=user,
        change=change,
        turn=campaign.turn,
        closes_at=now + TIME_TO_AGREE,
        due_at=now,
        counted_on=campaign.turn,
        counted_in=campaign.phase,
    )
    note(campaign, user, f"proposed to {proposal.words} ({proposal})")
    ask(proposal, voters(proposal))
    enqueue(_COUNT, campaign.pk)
    return _motion(proposal, user)


def check_vote(campaign: Campaign, user: User, number: int, agrees: bool) -> Proposal:
    proposal = campaign.proposals.filter(number=number).first()
    if proposal is None:
        raise NotFound(f"There is no proposal {number}.")
    if proposal.outcome:
        raise Conflict(f"Proposal {number} is no longer open: it {_OUTCOMES[proposal.outcome]}.")
    if user not in voters(proposal) and (agrees or user != proposal.by):
        raise Forbidden(f"You have no vote on proposal {number}.")
    return proposal


@transaction.atomic
def vote(user: User, slug: str, number: int, agrees: bool) -> Motion:
    """One no is enough to stop it, and from its proposer takes it back."""
    campaign = campaign_for(user, slug, lock=True)
    proposal = check_vote(campaign, user, number, agrees)
    if agrees and proposal.agreed.contains(user):
        return _motion(proposal, user)
    if agrees:
        proposal.agreed.add(user)
        notices.settle(campaign.slug, _matter(proposal), reader=user)
        note(campaign, user, f"agreed to {proposal}")
        recount(campaign)
    elif user == proposal.by:
        close(proposal, Proposal.Outcome.WITHDRAWN, by=user)
    else:
        close(proposal, Proposal.Outcome.REFUSED, f"{user.username} did not agree.", by=user)
    return _motion(proposal, user)


def obey(campaign: Campaign, user: User, command: ProposalCommand, *, act: bool) -> list[str]:
    """What to tell the writer of a command."""
    if not isinstance(command, VoteOnProposal):
        if not act:
            return [f"Sending that proposes to {check(campaign, user, command)}."]
        motion = propose(user, campaign.slug, command)
        return [f"You have proposed to {motion.words}. That is proposal {motion.number}."]
    agrees = command.answer == "yes"
    words = check_vote(campaign, user, command.number, agrees).words
    if act:
        vote(user, campaign.slug, command.number, agrees)
    return [f"You {'agree to' if agrees else 'stop'} the proposal to {words}."]


def recount(campaign: Campaign) -> None:
    """After a vote or a change of seat. The turn waits for the count."""
    if campaign.proposals.open().update(due_at=timezone.now()):
        enqueue(_COUNT, campaign.pk)


def voters(proposal: Proposal) -> list[User]:
    """A moderator who does not play decides alone. Otherwise the other players all do."""
    campaign = proposal.campaign
    if campaign.moderator and not campaign.blind:
        return [campaign.moderator]
    players = (faction.seat.user for faction in factions_of(campaign) if faction.is_human)
    return [player for player in players if player and player != proposal.by]


def is_agreed(proposal: Proposal) -> bool:
    """Nobody waits for a player who has vanished, but silence alone agrees to nothing."""
    electorate, agreed = set(voters(proposal)), set(proposal.agreed.all())
    vanished = {each.seat.user for each in factions_of(proposal.campaign) if each.has_vanished}
    return electorate - vanished <= agreed and (not electorate or bool(electorate & agreed))


def answers_to(number: int) -> dict[str, str]:
    yes, no = VoteOnProposal("yes", number), VoteOnProposal("no", number)
    return {"I agree": str(yes), "I do not agree": str(no)}


def ask(proposal: Proposal, people: list[User]) -> None:
    """Each of them once."""
    campaign = proposal.campaign
    lapses = "when this turn runs, or " if isinstance(proposal.change, ProposeRollback) else ""

    def question(reader: User) -> Notice:
        alone = reader == campaign.moderator and not campaign.blind
        needs = "It happens if you agree" if alone else "It happens if every other player agrees"
        return Notice(
            topic="vote",
            headline=f"{proposal.by} proposes to {proposal.words}.",
            lines=(f"{needs}. It lapses {lapses}on {reader.local_time(proposal.closes_at)}.",),
            answers=answers_to(proposal.number),
            path=_path(campaign),
            about=_matter(proposal),
            weight="report",
        )

    keys = {f"proposal:{proposal.pk}:{person.pk}": person for person in people}
    notices.post(
        notices.entry(keys[key], of_campaign(campaign, question(keys[key])), key=key)
        for key in outbox.unposted(keys)
    )


_OUTCOMES: dict[str, str] = {
    Proposal.Outcome.CARRIED: "was agreed and carried out",
    Proposal.Outcome.REFUSED: "was turned down",
    Proposal.Outcome.WITHDRAWN: "was taken back",
    Proposal.Outcome.LAPSED: "has lapsed",
    Proposal.Outcome.FAILED: "was agreed, but could not be carried out",
    Proposal.Outcome.UNDONE: "was carried out, and then undone by a rollback",
}


def close(
    proposal: Proposal, outcome: Proposal.Outcome, *reasons: str, by: User | None = None
) -> None:
    campaign = proposal.campaign
    proposal.outcome, proposal.counted_on = outcome, campaign.turn
    proposal.save(update_fields=["outcome", "counted_on"])
    headline = f"The proposal to {proposal.words} {_OUTCOMES[outcome]}."
    note(campaign, proposal.by, f"made {proposal}, which {_OUTCOMES[outcome]}")
    notice = Notice(
        topic="vote",
        headline=headline,
        lines=reasons,
        path=_path(campaign),
        about=_matter(proposal),
        # What is carried out has a letter of its own.
        weight="site" if outcome == Proposal.Outcome.CARRIED else "notice",
    )
    notices.settle(campaign.slug, notice.about)
    tell(campaign, notice, [each for each in (proposal.by, *voters(proposal)) if each != by])


def undo_after(campaign: Campaign, turn: int) -> None:
    """For a rollback, which leaves everyone in their seat and undoes any other change."""
    for proposal in campaign.proposals.filter(
        outcome=Proposal.Outcome.CARRIED, counted_on__gt=turn
    ):
        change = proposal.change
        if isinstance(change, ProposeLength | ProposeHandicap) or change == Rejoin():
            close(proposal, Proposal.Outcome.UNDONE)


def _matter(proposal: Proposal) -> str:
    return str(proposal)


def _path(campaign: Campaign) -> str:
    return reverse("campaign:proposals", args=[campaign.slug])


def _motion(proposal: Proposal, reader: User) -> Motion:
    agreed = list(proposal.agreed.all())
    return Motion(
        number=proposal.number,
        by=proposal.by.username if proposal.by else None,
        words=proposal.words,
        turn=proposal.turn,
        closes_at=proposal.closes_at,
        outcome=proposal.outcome or None,
        agreed=sorted(person.username for person in agreed),
        yours=reader == proposal.by,
        awaits_you=not proposal.outcome and reader not in agreed and reader in voters(proposal),
    )
