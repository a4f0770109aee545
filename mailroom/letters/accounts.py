"""Letters about getting back in: a password reset, and a game's letter sent afresh."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign.services.outbox_records import JudgeNeeded, TurnOpened
from mailroom import addresses, preferences
from mailroom.letters import battles, layout, personal, reports, tabletop
from mailroom.letters.layout import Draft
from mailroom.letters.writers import Writer, by_kind
from mailroom.outbox_records import Invitation, OnLeave, Replacement
from players import resets
from players.models import User
from players.replies import ReplyTarget
from tactical.services.outbox_records import BattleMovedOn, TabletopMovedOn


def _on_leave(reader: User, record: OnLeave) -> Draft | None:
    faction = reader.leaves.select_related("campaign").filter(pk=record.faction).first()
    if faction is None:
        return None
    campaign = faction.campaign
    return Draft(
        subject=f"{campaign.name}: you are on leave",
        blocks=[layout.paragraph(f"To take {faction.tag} back early, reply with just BACK.")],
        campaign=campaign,
        reply_target=ReplyTarget("campaign", campaign.slug, campaign.turn),
    )


_ANSWERABLE = by_kind(
    Writer(TurnOpened, reports.opening_report),
    Writer(OnLeave, _on_leave),
    Writer(BattleMovedOn, battles.battle),
    Writer(TabletopMovedOn, tabletop.to_side),
    Writer(JudgeNeeded, tabletop.to_judge),
    Writer(Invitation, personal.invitation),
)


def reset(reader: User, record: resets.ResetAsked) -> Draft | None:
    """An address that is not yet confirmed gets no reset, but a way to be confirmed first."""
    address = reader.addresses.filter(address=record.address).first()
    if address is None:
        return None
    if address.verified:
        subject, words = resets.SUBJECT, resets.reset_words(reader)
        link = layout.link("Choose a new password", resets.reset_link(reader, address.address))
    else:
        subject = "Confirm your address, to reset your password"
        words = (
            f"Someone asked to reset the password of {reader.username} on Admiralty, but this"
            " address has not been confirmed. If that account is yours, confirm it, and a second"
            " mail will bring the reset. If it is not, do nothing."
        )
        path = reverse("mailroom:verify", args=[addresses.proof(address)], query={"then": "reset"})
        link = layout.link("Confirm this address", absolute_url(path))
    blocks = [layout.paragraph(words), link]
    return Draft(subject=subject, blocks=blocks, weight="answer", address=address.address)


def replacement(reader: User, record: Replacement) -> Draft | None:
    """It goes at once, and in no digest, to all but those who want no mail about that game."""
    draft = _ANSWERABLE[record.of_kind].draft(reader, record.record)
    if draft is None or draft.reply_target is None or not draft.awaits_reply:
        return None
    words = (
        "Your earlier letters can no longer be answered, so reply to this one instead. Any orders"
        " that you have already given still stand."
    )
    draft.blocks = [layout.paragraph(words), *draft.blocks]
    if preferences.level_for(reader, draft.campaign) != "none":
        draft.weight = "answer"
    return draft
