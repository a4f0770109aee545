"""Why a mail's orders are not taken: it has none, their turn is gone, or newer ones have come."""

from collections.abc import Collection
from datetime import datetime, timedelta

from campaign.models import OrderSet as CampaignOrderSet
from mailroom.inbound.answers import Answer, Reply, plain_answer
from mailroom.letters import layout, receipts
from mailroom.models import IncomingMail
from mailroom.reading.headers import button_offered
from mailroom.reading.letter import Written
from players.replies import ReplyTarget
from rulebook.orders import immediate
from rulebook.orders.bargains import Answering
from rulebook.orders.chronicle import ChronicleCommand
from rulebook.orders.enquiries import Enquiry
from rulebook.orders.parser import parsed_from
from rulebook.orders.proposals import VoteOnProposal
from rulebook.terms import Tag
from tactical.models import OrderSet as BattleOrderSet

Fate = IncomingMail.Fate
Saved = CampaignOrderSet | BattleOrderSet

# A sender's clock is trusted to be this close to ours, when a mail is set against the site.
CLOCK_SLACK = timedelta(minutes=1)

# These mean the same whenever they come, so a reply to an old mail may carry them.
_TIMELESS = (
    immediate.Status
    | immediate.Help
    | immediate.Suggest
    | immediate.Odds
    | immediate.Dice
    | immediate.OddsFor
    | immediate.Tell
    | immediate.Truce
    | immediate.BreakTruce
    | immediate.DeclareDoctrine
    | immediate.DesignCommand
    | immediate.Resign
    | immediate.Away
    | immediate.Back
    | immediate.Fight
    | immediate.Proxy
    | immediate.SkipBattles
    | Answering
    | VoteOnProposal
    | ChronicleCommand
    | Enquiry
)
_NO_ORDERS = (
    "There were no orders in your mail, so nothing has changed. Write them at the top, one to a"
    " line: quoted text is never read. Reply HELP for the list of orders."
)


def no_orders(written: Written, reply_target: ReplyTarget) -> Answer:
    blocks = [layout.paragraph(_NO_ORDERS), *receipts.skipped(written.skipped)]
    return Answer(Fate.NO_ORDERS, blocks, reply_target)


def refusal_of(
    reply: Reply, written: Written, now: ReplyTarget, saved: Saved | None, late: str
) -> Answer | None:
    """`saved` is the newest set for the present turn, and `late` says which turn that is."""
    if all(entry.is_chat for entry in written.entries):
        return no_orders(written, now)
    parsed = parsed_from(written.entries)
    if not parsed.problems and all(isinstance(line.order, _TIMELESS) for line in parsed.lines):
        return None
    if reply.token.number != now.number:
        words = f"Your orders came too late, and nothing has changed. {late}"
        words += " Orders in a reply to this mail will be for the present turn."
        return Answer(Fate.LATE, [layout.paragraph(words)], now)
    if saved and _is_overtaken(reply, saved.saved_at):
        words = (
            "This mail was written before the orders that you now have saved, so those stand."
            " If you do want these instead, send them again, and check your computer's clock."
        )
        blocks = [layout.paragraph(words), layout.verbatim([written.orders])]
        return Answer(Fate.OVERTAKEN, blocks, now)
    if saved and _is_stale_button(reply, written, saved):
        return Answer(Fate.OVERTAKEN, _offered_again(written, saved), now)
    reply.incoming.written_at = reply.written
    return None


def closed_offer(
    reply: Reply, written: Written, now: ReplyTarget, suitors: Collection[Tag]
) -> Answer | None:
    """Once an offer is settled, its buttons would break the truce or make an offer of their own."""
    match [entry.order for entry in written.meant]:
        case [immediate.Truce(faction=tag) | immediate.BreakTruce(faction=tag)] if (
            button_offered(reply.mail) and tag not in suitors
        ):
            words = (
                f"{tag}'s offer has been answered or withdrawn, so nothing has changed."
                f" If you do mean {written.orders}, write that in a reply to this mail."
            )
            return plain_answer(Fate.LATE, words, now)
    return None


def _is_overtaken(reply: Reply, saved_at: datetime) -> bool:
    taken = reply.token.user.incoming_mail.filter(
        game=reply.token.game, fate__in=[Fate.ACCEPTED, Fate.PROBLEMS], written_at__isnull=False
    )
    newest = taken.order_by("written_at", "pk").last()
    if newest and newest.written_at and newest.handled_at and newest.handled_at >= saved_at:
        return (newest.written_at, newest.pk) > (reply.written, reply.incoming.pk)
    return saved_at > reply.written + CLOCK_SLACK


def _is_stale_button(reply: Reply, written: Written, saved: Saved) -> bool:
    """Its orders would replace some that its letter knew nothing of, or be added a second time."""
    offered = button_offered(reply.mail)
    has_orders = any(not isinstance(entry.order, immediate.Immediate) for entry in written.meant)
    return bool(offered and has_orders and saved.text.strip() and saved.saved_at > offered)


def _offered_again(written: Written, saved: Saved) -> list[layout.Block]:
    lines = written.orders.split("\n")
    adds = written.meant[0].order == immediate.Also()
    words = (
        "Nothing has changed, since you have saved orders after the letter with that button was"
        " written. If you sent it twice, the first was taken. You now have:"
    )
    advice = f"To {'add' if adds else 'replace them with'} these all the same, send them again:"
    button = {"Add these too" if adds else "Use these instead": lines}
    return [
        layout.paragraph(words),
        layout.verbatim(saved.text.strip().splitlines()),
        layout.paragraph(advice),
        layout.verbatim(lines),
        *([layout.shortcuts(button)] if layout.fits_a_link(lines) else []),
    ]
