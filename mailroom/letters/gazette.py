"""The gazette by mail: in brief within a report, and whole for those who get no report."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign.history.gate import Reader
from campaign.history.gazette import Gazette, PressPiece, gazette_of
from campaign.models import Campaign
from campaign.services.access import campaigns_of
from campaign.services.outbox_records import GazettePrinted
from mailroom.letters import layout
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.replies import ReplyTarget
from rulebook.battle.model.events import counted

_HEADLINES, _PIECES, _LONGEST_PIECE = 2, 3, 200


def in_brief(gazette: Gazette | None, room: int) -> list[Block]:
    """The start of its press, and as many articles as there is `room` for, in words.

    A report with no room has two headlines all the same.
    """
    if gazette is None or gazette.is_empty or not gazette.turn:
        return []
    press = [_start_of(piece) for piece in gazette.press[:_PIECES]]
    if (more := len(gazette.press) - _PIECES) > 0:
        press.append(layout.paragraph(f"It has {counted(more, 'more piece')} of press."))
    is_rumour = gazette.articles and gazette.news_of != gazette.turn
    title = f"The gazette: rumours of turn {gazette.news_of}" if is_rumour else "The gazette"

    def with_articles(count: int) -> list[Block]:
        told = [layout.paragraph(f"{a.headline}. {a.text}") for a in gazette.articles[:count]]
        rest = " ".join(f"{each.headline}." for each in gazette.articles[count:][:_HEADLINES])
        return [layout.heading(title), *told, *([layout.paragraph(rest)] if rest else []), *press]

    choices = map(with_articles, range(len(gazette.articles), 0, -1))
    return next((each for each in choices if layout.word_count(each) <= room), with_articles(0))


def _start_of(piece: PressPiece) -> Block:
    words = layout.clipped(" ".join(piece.text.split()), _LONGEST_PIECE)
    return Block("quote", [f"{piece.byline}: {words}"])


def letter(reader: User, record: GazettePrinted) -> Draft | None:
    """Not for one who has it in a report. At the end, everyone has the result instead."""
    campaign = campaigns_of(reader).filter(pk=record.campaign, phase__in=Campaign.UNDER_WAY).first()
    if campaign is None or record.turn > campaign.latest_edition:
        return None
    faction = campaign.factions.filter(seat__user=reader).select_related("seat").first()
    if faction and (faction.is_human or faction.seat.is_computer):
        return None  # One who has resigned has asked to hear no more.
    gazette = gazette_of(Reader(campaign), record.turn)
    blocks = [layout.note(gazette.dateline)]
    for article in gazette.articles:
        blocks += [layout.heading(article.headline), layout.paragraph(article.text)]
    for piece in gazette.press:
        blocks += [layout.heading(piece.byline), Block("quote", piece.text.split("\n"))]
    path = reverse("campaign:gazette", args=[campaign.slug, record.turn])
    draft = Draft(
        subject=f"{campaign.name}: the gazette, turn {record.turn}",
        blocks=[*blocks, layout.link("The gazette on the site", absolute_url(path))],
        campaign=campaign,
    )
    if faction is None:
        draft.blocks.append(
            layout.note('For a column in the next one, reply PUBLISH "your words".')
        )
        draft.reply_target = ReplyTarget("campaign", campaign.slug, campaign.turn)
    return draft
