"""Letters about a campaign between its reports: reminders, messages and news."""

from collections.abc import Container, Iterator

from django.utils.text import capfirst

from backbone.links import absolute_url
from campaign.models import Campaign, Faction, Message
from campaign.services import clock, messages, proposals, reports
from campaign.services.access import campaigns_of
from campaign.services.bargains import open_offers
from campaign.services.outbox_records import (
    AboutFaction,
    MessageSent,
    News,
    Reminder,
    TurnFailed,
    Unseated,
)
from campaign.services.waiting import waiting_line
from mailroom.letters import layout
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.notices import Notice
from players.replies import ReplyTarget
from rulebook.orders.immediate import BreakTruce, Ready, Truce
from rulebook.strategy.view import View
from rulebook.terms import Tag


def notice(reader: User, record: Notice) -> Draft:
    """One who may give orders, or choose for a seat in a lobby, can do so by replying."""
    campaign = campaigns_of(reader).filter(slug=record.game).first()
    blocks = [layout.paragraph(words) for words in (record.headline, *record.lines)]
    if record.answers:
        blocks.append(layout.buttons({label: [line] for label, line in record.answers.items()}))
    if record.path:
        blocks.append(layout.link("On the site", absolute_url(record.path)))
    topic = record.headline.rstrip(".")
    if record.game_name:
        topic = f"{record.game_name}: {layout.clipped(topic, layout.LONGEST_TOPIC)}"
    draft = Draft(subject=topic, blocks=blocks, weight=record.weight, campaign=campaign)
    if campaign and campaign.phase in Campaign.UNDER_WAY:
        playing = campaign.factions.filter(seat__user=reader, seat__computer="", out=False)
        if record.answers or playing.exists():
            draft.reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn)
    elif campaign and campaign.phase == Campaign.Phase.LOBBY:
        draft.reply_target, draft.awaits_reply = seat_in_lobby(reader, campaign), False
    return draft


def seat_in_lobby(reader: User, campaign: Campaign) -> ReplyTarget | None:
    own = campaign.factions.filter(seat__user=reader).first()
    return ReplyTarget("invitation", number=own.pk) if own else None


def reminder(reader: User, record: Reminder) -> Draft | None:
    faction = faction_of(reader, record)
    if faction is None or not faction.is_awaited or faction.campaign.turn != record.turn:
        return None
    campaign = faction.campaign
    if campaign.deadline is None:
        return None
    why = "Everyone else is ready." if record.last else "Time is running short."
    if campaign.paused or clock.is_overdue(campaign):
        why = "Your orders are still wanted."
    blocks = [
        layout.paragraph(f"{why} {waiting_line(campaign, reader)}"),
        layout.paragraph("If the orders that you have saved will do, reply with just READY."),
        layout.shortcuts({"Ready": [str(Ready())]}),
        site_link(campaign),
    ]
    return _about(campaign, f"turn {campaign.turn} is waiting for you", blocks)


def message(reader: User, record: MessageSent) -> Draft | None:
    sent = Message.objects.select_related("campaign").filter(pk=record.message).first()
    if sent is None:
        return None
    to = {"ALL": "everyone", "MODERATOR": "you as moderator"}.get(sent.to, "you alone")
    sender = messages.named(sent.campaign, sent.sender)
    whom, readers = sent.sender, f"{sender} alone"
    if "+" in sent.to:
        to, whom = messages.named(sent.campaign, sent.to), messages.reply_to(reader, sent)
        readers = messages.named(sent.campaign, whom)
    blocks = [
        layout.paragraph(f"{capfirst(sender)} says, to {to}:"),
        Block("quote", sent.text.split("\n")),
    ]
    advice = (
        f"Reply to this mail, and your words go to {readers}. In any other mail, write"
        f" TELL {whom} and then your words."
    )
    return Draft(
        subject=f"{sent.campaign.name}: a message from {sender}",
        blocks=[*blocks, layout.paragraph(advice)],
        campaign=sent.campaign,
        reply_target=ReplyTarget("message", sent.campaign.slug, sent.pk),
    )


def news(reader: User, record: News) -> Draft | None:
    faction = faction_of(reader, record)
    if faction is None:
        return None
    blocks = [layout.paragraph(line) for line in record.news]
    view = reports.faction_view(reader, faction.campaign.slug)
    blocks += [*map(truce_buttons, view.faction.offers_received), *offer_blocks(view, record.news)]
    topic = layout.clipped(record.news[0].rstrip("."), layout.LONGEST_TOPIC)
    return _about(faction.campaign, topic, [*blocks, site_link(faction.campaign)])


def unseated(reader: User, record: Unseated) -> Draft:
    words = (
        f"The moderator of {record.campaign} has taken back the seat of {record.tag}, so you"
        " will get no more of its reports. If that is a mistake, ask them to give it to you again."
    )
    subject = f"{record.campaign}: you no longer play {record.tag}"
    return Draft(subject=subject, blocks=[layout.paragraph(words)], weight="report")


def fault(reader: User, record: TurnFailed) -> Draft | None:
    campaign = Campaign.objects.filter(pk=record.campaign).first()
    if campaign is None:
        return None
    words = (
        f"The server could not run turn {record.turn}, so the campaign is paused with nothing"
        " changed. The server's log has the cause. You can try the turn again on the site."
    )
    blocks = [layout.paragraph(words), site_link(campaign)]
    return Draft(
        subject=f"{campaign.name}: paused", blocks=blocks, weight="report", campaign=campaign
    )


def faction_of(reader: User, record: AboutFaction) -> Faction | None:
    factions = Faction.objects.select_related("campaign", "seat")
    return factions.filter(pk=record.faction, seat__user=reader).first()


def _about(campaign: Campaign, title: str, blocks: list[Block]) -> Draft:
    reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn)
    subject = f"{campaign.name}: {title}"
    return Draft(subject=subject, blocks=blocks, campaign=campaign, reply_target=reply_target)


def truce_buttons(suitor: Tag) -> Block:
    answers = {f"Accept {suitor}'s truce": Truce(suitor), "Decline it": BreakTruce(suitor)}
    return layout.buttons({label: [str(order)] for label, order in answers.items()})


def offer_blocks(view: View, said: Container[str] = ()) -> Iterator[Block]:
    """Each offer that waits for the reader, with its terms unless the letter has `said` them."""
    for each in (each for each in open_offers(view) if each.offer.to == view.faction.tag):
        if each.terms not in said or each.obstacle:
            yield layout.paragraph(f"{each.title}: {each.terms} {each.obstacle}".strip())
        name = f"{each.offer.by}'s offer {each.offer.number}"
        yield layout.buttons({f"{verb} {name}": [line] for verb, line in each.answers.items()})


def awaited_answers(reader: User, slug: str) -> list[Block]:
    """The offers and proposals that a player has yet to answer, with their buttons."""
    blocks = list(offer_blocks(reports.faction_view(reader, slug)))
    for motion in (each for each in proposals.proposals_for(reader, slug) if each.awaits_you):
        answers = {label: [line] for label, line in proposals.answers_to(motion.number).items()}
        blocks += [
            layout.paragraph(f"{motion.by} proposes to {motion.words}."),
            layout.buttons(answers),
        ]
    return [layout.heading("Still waiting for your answer"), *blocks] if blocks else []


def site_link(campaign: Campaign) -> Block:
    return layout.link("The campaign on the site", absolute_url(campaign.get_absolute_url()))
