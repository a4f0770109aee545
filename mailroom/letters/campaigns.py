"""Letters about a campaign: reports, reminders, messages and news."""

from django.urls import reverse
from django.utils.text import capfirst

from backbone.links import absolute_url
from campaign import pictures
from campaign.models import Campaign, Faction, Message
from campaign.services import clock, messages, orders, reports
from campaign.services.access import campaigns_of, report_for
from campaign.services.outbox_records import (
    AboutFaction,
    AboutTurn,
    BattlesOpened,
    MessageSent,
    News,
    Reminder,
    TurnFailed,
    TurnOpened,
    Unseated,
)
from campaign.services.saved import saved_for
from campaign.services.waiting import waiting_line
from mailroom.letters import layout
from mailroom.letters.briefing import briefing, means, order_template
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.notices import Notice
from players.replies import ReplyTarget
from rulebook.strategy.state import Result
from rulebook.strategy.view import View


def notice(reader: User, record: Notice) -> Draft:
    """One who may give orders can do so by replying."""
    campaign = campaigns_of(reader).filter(slug=record.game).first()
    blocks = [layout.paragraph(words) for words in (record.headline, *record.lines)]
    if record.path:
        blocks.append(layout.link("On the site", absolute_url(record.path)))
    topic = record.headline.rstrip(".")
    if record.game_name:
        topic = f"{record.game_name}: {layout.clipped(topic, layout.LONGEST_TOPIC)}"
    draft = Draft(subject=topic, blocks=blocks, weight=record.weight, campaign=campaign)
    if campaign and campaign.phase in Campaign.UNDER_WAY:
        playing = campaign.factions.filter(seat__user=reader, seat__computer="", out=False)
        if playing.exists():
            draft.reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn)
    return draft


def turn_report(reader: User, record: AboutTurn) -> Draft | None:
    faction = _faction(reader, record)
    if faction is None or record.turn > faction.campaign.turn:
        return None
    campaign, turn = faction.campaign, record.turn
    report, view = reports.report_of(faction, turn), report_for(faction, turn).view
    blocks = [] if report.result else [layout.paragraph(_opening(faction, report, view, reader))]
    if (campaign.turn, campaign.phase) == (turn, Campaign.Phase.ORDERS) and not view.faction.out:
        blocks += _saved_already(faction)
    blocks.append(layout.picture(f"The star map as {faction.tag} knows it"))
    for section in report.sections:
        blocks += layout.section(section.title, [line.text for line in section.lines])
    if report.result:
        blocks += _standings(report.result)
    else:
        blocks += briefing(view)
    blocks += [_site_link(campaign), *_dice_note(campaign, report)]
    if not (report.result or view.faction.out):
        blocks += order_template(view)
    title = "the result" if report.result else f"turn {turn} report for {faction.tag}"
    return Draft(
        subject=f"{campaign.name}: {title}" + " (provisional)" * report.provisional,
        blocks=blocks,
        weight="notice" if report.provisional else "report",
        campaign=campaign,
        reply_target=None if report.result else ReplyTarget("campaign", campaign.slug, turn),
        draw=lambda: pictures.star_map(view),
    )


def provisional_report(reader: User, record: BattlesOpened) -> Draft | None:
    """Only if its battles are still going on."""
    faction = _faction(reader, record)
    fighting = faction and (faction.campaign.turn, faction.campaign.phase)
    return turn_report(reader, record) if fighting == (record.turn, "battles") else None


def opening_report(reader: User, record: TurnOpened) -> Draft | None:
    """Not if the campaign has since ended on that turn, since the result tells it all."""
    draft = turn_report(reader, record)
    return draft if draft and draft.reply_target else None


def reminder(reader: User, record: Reminder) -> Draft | None:
    faction = _faction(reader, record)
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
        _site_link(campaign),
    ]
    return _about(campaign, f"turn {campaign.turn} is waiting for you", blocks)


def message(reader: User, record: MessageSent) -> Draft | None:
    sent = Message.objects.select_related("campaign").filter(pk=record.message).first()
    if sent is None:
        return None
    to = {"ALL": "everyone", "MODERATOR": "you as moderator"}.get(sent.to, "you alone")
    sender = messages.named(sent.campaign, sent.sender)
    blocks = [
        layout.paragraph(f"{capfirst(sender)} says, to {to}:"),
        Block("quote", sent.text.split("\n")),
    ]
    advice = (
        f"Reply to this mail, and your words go to {sender} alone. In any other mail, write"
        f" TELL {sent.sender} and then your words."
    )
    return Draft(
        subject=f"{sent.campaign.name}: a message from {sender}",
        blocks=[*blocks, layout.paragraph(advice)],
        campaign=sent.campaign,
        reply_target=ReplyTarget("message", sent.campaign.slug, sent.pk),
    )


def news(reader: User, record: News) -> Draft | None:
    faction = _faction(reader, record)
    if faction is None:
        return None
    blocks = [layout.paragraph(line) for line in record.news]
    for suitor in reports.faction_view(reader, faction.campaign.slug).faction.offers_received:
        blocks += [layout.paragraph("To accept, reply:"), layout.verbatim([f"TRUCE WITH {suitor}"])]
    topic = layout.clipped(record.news[0].rstrip("."), layout.LONGEST_TOPIC)
    return _about(faction.campaign, topic, [*blocks, _site_link(faction.campaign)])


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
    blocks = [layout.paragraph(words), _site_link(campaign)]
    return Draft(
        subject=f"{campaign.name}: paused", blocks=blocks, weight="report", campaign=campaign
    )


def _faction(reader: User, record: AboutFaction) -> Faction | None:
    factions = Faction.objects.select_related("campaign", "seat")
    return factions.filter(pk=record.faction, seat__user=reader).first()


def _about(campaign: Campaign, title: str, blocks: list[Block]) -> Draft:
    reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn)
    subject = f"{campaign.name}: {title}"
    return Draft(subject=subject, blocks=blocks, campaign=campaign, reply_target=reply_target)


def _opening(faction: Faction, report: reports.TurnReport, view: View, reader: User) -> str:
    campaign = faction.campaign
    words = f"{faction.name} ({faction.tag}), turn {report.turn} of {campaign.options.max_turns}."
    words += f" {means(view)}"
    if view.faction.out:
        return f"{words} You are out of the campaign."
    if campaign.turn != report.turn:
        return words
    if report.provisional:
        draft = "Battles are still being fought, but you may send a draft of your orders."
        return f"{words} {draft} {waiting_line(campaign, reader)}"
    if campaign.deadline and not (campaign.paused or clock.is_overdue(campaign)):
        return f"{words} Orders are due by {reader.local_time(campaign.deadline)}."
    return f"{words} {waiting_line(campaign, reader)}"


def _saved_already(faction: Faction) -> list[Block]:
    """Orders drafted during the battles (C5), or kept by a rollback, are checked again."""
    if not saved_for(faction, faction.campaign.turn).text:
        return []
    saved = orders.saved_by(faction)
    if faction.ready or not saved.text.strip():
        return []
    if saved.problems:
        return layout.section("Your saved orders need mending", list(map(str, saved.problems)))
    return [layout.paragraph("Your saved orders still hold. To use them, reply with just READY.")]


def _site_link(campaign: Campaign) -> Block:
    return layout.link("The campaign on the site", absolute_url(campaign.get_absolute_url()))


def _dice_note(campaign: Campaign, report: reports.TurnReport) -> list[Block]:
    lines = [f"The dice are committed to: {campaign.commitment}"] * (report.turn <= 1)
    lines.append(f"This turn's digest: {report.digest}")
    blocks = [layout.paragraph(line) for line in lines]
    if report.turn <= 1 or campaign.is_closed:
        blocks.append(layout.link("How to check the dice", absolute_url(reverse("campaign:dice"))))
    return blocks


def _standings(result: Result) -> list[Block]:
    rows = [
        f"{row.tag:<5}{row.systems:>8}{row.income:>8}{row.planets:>9}{row.points:>8}"
        + ("  resigned" if row.resigned else "  out" * row.out)
        for row in result.standings
    ]
    worth = "Score" if result.resource_free else "Income"
    table = layout.verbatim([f"Tag   Systems{worth:>8}  Planets  Points", *rows])
    return [layout.heading("Final standings"), table]
