"""A reply to an invitation, or to news of its lobby: taking the seat, and choosing for it."""

from backbone.errors import Conflict, Refused
from campaign.models import Campaign, Faction
from campaign.services import lobby_navies
from campaign.services.enquiries import rules_in_words
from mailroom import invitations
from mailroom.inbound.answers import Answer, Reply
from mailroom.inbound.navies import take_in_navy
from mailroom.inbound.tokens import first_sent_to
from mailroom.letters import layout, receipts
from mailroom.letters.layout import Block
from mailroom.letters.personal import choices_in_lobby
from mailroom.models import IncomingMail
from mailroom.reading.letter import Written
from players.models import User
from players.replies import ReplyTarget
from rulebook.errors import BadInput
from rulebook.orders.enquiries import AskRules
from rulebook.orders.immediate import Join
from rulebook.orders.parser import parsed_from
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import NavyDraft

Fate = IncomingMail.Fate


def answer_invitation(reply: Reply, written: Written) -> Answer:
    parsed, token = parsed_from(written.meant), reply.token
    again = ReplyTarget("invitation", number=token.number)
    attached = reply.designs if isinstance(reply.designs, NavyDraft) else None
    join = next((line.order for line in parsed.lines if isinstance(line.order, Join)), None)
    seated = Faction.objects.filter(pk=token.number, seat__user=token.user).first()
    if join is None and attached and seated and not parsed.problems:
        join = Join()  # The file says enough.
    if join and join.ships and reply.designs is None:
        raise Refused("WITHOUT leaves ships out of a navy file, so attach the file as well.")
    navy, shelved = None, list[Block]()
    if attached:
        navy, shelved = take_in_navy(token.user, attached, join or Join())
    asks = any(isinstance(line.order, AskRules) for line in parsed.lines)
    rules = _rules(token.user, token.number) if asks else []
    if join is None:
        wanted = Join(navy=navy.name if navy else None)
        advice = [layout.paragraph(f"To take the seat, reply with {wanted} on a line of its own.")]
        if seated:
            advice = [layout.paragraph("You have your seat. Keep it as it is,")]
            advice += choices_in_lobby(seated)
        faults = layout.section("Problems", [problem.message for problem in parsed.problems])
        fate = Fate.ACCEPTED if rules and not faults else Fate.NO_ORDERS
        return Answer(fate, [*advice, *faults, *shelved, *rules], again)
    if attached:
        join = Join(join.name, join.tag)  # The file wins over a NAVY left in the quoted example.
    faction = invitations.accept(token.user, first_sent_to(token), token.number, join)
    refusals = _bring(token.user, faction, navy) if navy else []
    campaign = faction.campaign
    if campaign.phase != Campaign.Phase.LOBBY:
        again = ReplyTarget("campaign", campaign.slug, campaign.turn)
    fate = Fate.PROBLEMS if refusals or (attached and navy is None) else Fate.ACCEPTED
    joined = layout.paragraph(_joined(token.user, faction))
    return Answer(fate, [joined, *refusals, *shelved, *rules], again)


def _rules(guest: User, faction_id: int) -> list[Block]:
    faction = Faction.objects.select_related("seat", "campaign").filter(pk=faction_id).first()
    if faction is None or not faction.seat.is_open_to(guest):
        raise Conflict("That seat has been taken or withdrawn.")
    return receipts.sections(rules_in_words(faction.campaign))


def _bring(player: User, faction: Faction, navy: Navy) -> list[Block]:
    """Why it could not be brought, if it could not."""
    title = f"{navy.name} cannot be your navy here"
    try:
        lobby_navies.bring(player, faction.campaign.slug, faction.tag, navy)
    except BadInput as error:
        return layout.section(title, error.problems)
    except (Conflict, Refused) as error:
        return layout.section(title, [error.message])
    faction.refresh_from_db()
    return []


def _joined(player: User, faction: Faction) -> str:
    campaign = faction.campaign
    words = (
        f"You have joined {campaign.name} as {faction.name} ({faction.tag}). Your navy is"
        f" {faction.navy_title}."
    )
    if campaign.phase != Campaign.Phase.LOBBY:
        words += " The campaign is under way, so those cannot be changed."
        return f"{words} Your report follows."
    listings = lobby_navies.listings_in(campaign, player)
    if any(each.id == faction.navy and each.status == "waiting" for each in listings):
        words += " It awaits the moderator's approval."
    return f"{words} Your first report comes when the moderator starts the campaign."
