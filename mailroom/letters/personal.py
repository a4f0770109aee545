"""Letters about a player's own mail: invitations, addresses, receipts and digests."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign.models import Campaign, Faction
from campaign.services.access import factions_of
from campaign.services.navies import choices_for
from campaign.services.summaries import summary_of
from mailroom import addresses
from mailroom.bouncing import MARK_LASTS
from mailroom.letters import layout
from mailroom.letters.campaigns import seat_in_lobby
from mailroom.letters.layout import Block, Draft
from mailroom.models import Letter
from mailroom.outbox_records import Bounced, Digest, Invitation, Receipt, Verification
from players.models import User
from players.outbox import Alert
from players.replies import ReplyTarget
from players.seats import invitation_link
from rulebook.text.history import REPLY_ABOVE


def receipt(reader: User, record: Receipt) -> Draft:
    return Draft(
        subject=record.subject,
        blocks=record.blocks,
        weight="answer",
        campaign=Campaign.objects.filter(pk=record.campaign or 0).first(),
        reply_target=record.reply_target,
        address=record.address,
        answers=record.answers,
        draw=lambda: record.picture,
    )


def invitation(reader: User, record: Invitation) -> Draft | None:
    factions = Faction.objects.select_related("seat", "campaign__moderator")
    faction = factions.filter(pk=record.faction).first()
    if faction is None or not faction.seat.is_open:
        return None
    campaign = faction.campaign
    in_lobby = campaign.phase == Campaign.Phase.LOBBY
    if not in_lobby and record.token != faction.seat.token:
        return None
    words = (
        f"{campaign.moderator} invites you to {campaign.name}, a campaign of the starship wargame"
        " Full Thrust. You can play all of it by replying to mail."
    )
    blocks = [
        layout.paragraph(words),
        *_summary(campaign),
        layout.heading("Joining"),
        layout.paragraph("To accept, reply with:"),
        layout.verbatim(["JOIN"]),
        *(choices_in_lobby(faction) if in_lobby else _taking_over(faction)),
        layout.link("Or take the seat on the site", invitation_link(faction.seat)),
        layout.paragraph("To read all of the campaign's options first, reply with RULES."),
        layout.paragraph("If you do not want to play, do nothing, and you will hear no more."),
    ]
    return Draft(
        subject=f"{campaign.name}: an invitation",
        blocks=blocks,
        weight="report",
        reply_target=ReplyTarget("invitation", number=faction.pk),
        address=record.address,
    )


def _summary(campaign: Campaign) -> list[Block]:
    """The moderator's words are quoted, so that they cannot pass for the server's."""
    summary = summary_of(campaign, factions_of(campaign))
    blocks = [Block("quote", summary.description.split("\n"))] if summary.description else []
    blocks.append(Block("bullets", [summary.pace, summary.playing]))
    if summary.house_rules:
        blocks += [layout.heading("House rules"), Block("quote", summary.house_rules.split("\n"))]
    return blocks + layout.section("Changed from the rules as written", summary.changes)


def choices_in_lobby(faction: Faction) -> list[Block]:
    options = faction.campaign.options
    on_offer = [
        f"{choice.key}: {layout.clipped(choice.navy.description, 200) or choice.navy.name}"
        for choice in choices_for(faction)
        if choice.source != "brought"
    ]
    blocks = [
        layout.paragraph("or choose your faction's name, its tag of 2 to 4 letters, and its navy:"),
        layout.verbatim([f'JOIN AS "{faction.name}" TAG {faction.tag} NAVY {faction.navy}']),
        *layout.section("The navies", on_offer),
    ]
    if options.own_navies != "no":
        limits = "must keep" if options.navy_limits else "need not keep"
        words = (
            "To bring your own navy, attach its file to your reply: ours, or the Ship Builder's"
            f" fleet export. It {limits} to the limits on players' designs."
        )
        blocks.append(layout.paragraph(words))
    return blocks


def _taking_over(faction: Faction) -> list[Block]:
    words = (
        f"The campaign is at turn {faction.campaign.turn}, and you would take over {faction.name}"
        f" ({faction.tag}). You get its report at once, and a full turn's time for your orders."
    )
    return [layout.paragraph(words)]


def verification(reader: User, record: Verification) -> Draft | None:
    address = reader.addresses.filter(pk=record.address).first()
    if address is None or (address.verified and not address.bounced_at):
        return None
    words = (
        f"{reader.username} wants to play Admiralty from this address. If that is you, reply to"
        " this mail, or use the link. If it is not, do nothing."
    )
    url = absolute_url(reverse("mailroom:verify", args=[addresses.proof(address)]))
    return Draft(
        subject="Confirm your address",
        blocks=[layout.paragraph(words), layout.link("Confirm this address", url)],
        weight="answer",
        reply_target=ReplyTarget("address", number=address.pk),
        address=address.address,
    )


def bounce(reader: User, record: Bounced) -> Draft:
    if record.player == reader.username:
        words = (
            f"Mail to {record.address} is bouncing: its server says that there is no such"
            " mailbox. Your letters go to another confirmed address if you have one, and are held"
            f" if not. We try this one again every {MARK_LASTS.days} days, or as soon as you write"
            " from it."
        )
    else:
        words = (
            f"Mail to {record.player}, who plays in a campaign that you moderate, is bouncing:"
            " its server says that there is no such mailbox. Ask them to add another address on the"
            f" site. Meanwhile their letters are held, and tried every {MARK_LASTS.days} days."
        )
    settings_link = layout.link("Your mail settings", absolute_url(reverse("mailroom:settings")))
    blocks = [layout.paragraph(words)]
    if record.player == reader.username:
        blocks.append(settings_link)
    return Draft(subject=f"Mail to {record.player} is bouncing", blocks=blocks, weight="report")


def alert(reader: User, record: Alert) -> Draft:
    blocks = [layout.paragraph(words) for words in record.paragraphs]
    if record.link:
        label, path = record.link
        blocks.append(layout.link(label, absolute_url(path)))
    return Draft(subject=record.subject, blocks=blocks, weight="answer", address=record.address)


def digest(reader: User, record: Digest) -> Draft:
    letters = list(Letter.objects.filter(pk__in=record.letters).order_by("pk"))
    blocks = []
    for letter in letters:
        lines = letter.text.removeprefix(REPLY_ABOVE).strip().split("\n")
        blocks += [layout.heading(letter.subject), layout.verbatim(lines)]
    campaign = letters[-1].campaign if letters else None
    reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn) if campaign else None
    if campaign and campaign.phase == Campaign.Phase.LOBBY:
        reply_target = seat_in_lobby(reader, campaign)
    return Draft(
        subject=f"{campaign.name if campaign else 'Skirmishes'}: your daily digest",
        blocks=blocks,
        weight="answer",
        campaign=campaign,
        reply_target=reply_target,
    )
