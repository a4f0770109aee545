"""The gazette by mail: in brief within a report, and whole for those who get no report."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign.history.gate import Reader
from campaign.history.gazette import Gazette, gazette_of
from campaign.models import Campaign
from campaign.services.access import campaigns_of
from campaign.services.outbox_records import GazettePrinted
from mailroom.letters import layout
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.replies import ReplyTarget
from rulebook.battle.model.events import counted

_HEADLINES, _PIECES, _LONGEST_PIECE = 3, 3, 200


def in_brief(gazette: Gazette | None) -> list[Block]:
    """The start of the leading article and of the first pieces of press, and two headlines."""
    if gazette is None or gazette.is_empty or not gazette.turn:
        return []
    blocks = [layout.heading("The gazette")]
    if gazette.articles:
        lead, *others = gazette.articles[:_HEADLINES]
        also = f" Also: {'; '.join(each.headline for each in others)}." if others else ""
        age = f"Rumours of turn {gazette.news_of}. " if gazette.news_of != gazette.turn else ""
        blocks.append(layout.paragraph(f"{age}{lead.headline}. {_opening(lead.text)}{also}"))
    for piece in gazette.press[:_PIECES]:
        words = layout.clipped(" ".join(piece.text.split()), _LONGEST_PIECE)
        blocks.append(Block("quote", [f"{piece.byline}: {words}"]))
    if (more := len(gazette.press) - _PIECES) > 0:
        blocks.append(layout.paragraph(f"It has {counted(more, 'more piece')} of press."))
    return [*blocks, layout.note('Reply GAZETTE for all of it, or PUBLISH "text" to write in it.')]


def _opening(text: str) -> str:
    """As many whole sentences as fit."""
    whole = f"{text} "[:_LONGEST_PIECE].rpartition(". ")[0]
    return f"{whole}." if whole else layout.clipped(text, _LONGEST_PIECE)


def letter(reader: User, record: GazettePrinted) -> Draft | None:
    """Not for one who has it in a report. At the end, everyone has the result instead."""
    campaign = campaigns_of(reader).filter(pk=record.campaign, phase__in=Campaign.UNDER_WAY).first()
    if campaign is None or record.turn > Reader(campaign).latest_edition:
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
