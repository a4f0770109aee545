"""Players' pieces for the gazette, and the moderator's column (C40)."""

from typing import Literal

from django.db import transaction
from django.db.models import Q, QuerySet

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from campaign.history.gate import Reader
from campaign.history.gazette import PressPiece, gazette_of, piece_of
from campaign.models import Campaign, Faction, Press
from campaign.services.outbox_records import GazettePrinted
from campaign.services.readers import reader_for
from players import outbox
from players.models import User
from rulebook.orders.lines import tidy_paragraphs
from rulebook.orders.names import Refusal

Byline = Literal["faction", "anonymous", "moderator"]

MAX_CHARACTERS, MAX_PER_EDITION = 1500, 3


def next_edition(campaign: Campaign) -> int:
    """Once the war is over, last words go straight into its final edition."""
    return campaign.latest_edition + (campaign.phase != Campaign.Phase.ENDED)


@transaction.atomic
def publish(user: User, slug: str, text: str, by: Byline | None = None) -> PressPiece:
    """Unless `by` says otherwise it is signed by the caller's faction, or else is the column."""
    reader = reader_for(user, slug, lock=True)
    allowed = bylines(user, reader)
    if not allowed:
        raise Conflict("Your stand-in speaks for your faction until you are back.")
    if (by := by or allowed[0]) not in allowed:
        whose = "the moderator" if by == "moderator" else "a faction's player"
        raise Forbidden(f"Only {whose} can publish that.")
    author = None if by == "moderator" else reader.faction
    try:
        return send_in(reader.campaign, author, text, signed=by != "anonymous")
    except Refusal as refusal:
        raise Refused(f"Not sent: {refusal}.") from None


def bylines(user: User, reader: Reader) -> list[Byline]:
    own: list[Byline] = ["faction", "anonymous"] if reader.faction else []
    return [*own, "moderator"] if reader.campaign.moderator_id == user.pk else own


def check_piece(campaign: Campaign, author: Faction | None, text: str) -> str:
    """The text as it would be printed. Raises `Refusal`."""
    text = tidy_paragraphs(text)
    if not 1 <= len(text) <= MAX_CHARACTERS:
        raise Refusal(f"a piece has 1 to {MAX_CHARACTERS:,} characters, not {len(text):,}")
    sent = campaign.press.filter(author=author, edition=next_edition(campaign))
    if sent.count() >= MAX_PER_EDITION:
        raise Refusal(f"a gazette takes {MAX_PER_EDITION} pieces from you, and this one has them")
    return text


def send_in(campaign: Campaign, author: Faction | None, text: str, *, signed: bool) -> PressPiece:
    """The caller holds the campaign's lock. Raises `Refusal`."""
    text, edition = check_piece(campaign, author, text), next_edition(campaign)
    return piece_of(campaign.press.create(edition=edition, author=author, signed=signed, text=text))


def receipt(piece: PressPiece) -> str:
    how = {"faction": "signed", "anonymous": "unsigned", "moderator": "as your column"}[piece.by]
    return f"Your piece goes in the gazette of turn {piece.edition}, {how}."


def waiting_for(user: User, reader: Reader) -> list[PressPiece]:
    """The caller's own. A moderator who does not play reads everyone's, as they will be printed."""
    waiting = _unprinted(reader.campaign).select_related("author")
    if not reader.sees_all:
        return list(map(piece_of, waiting.filter(_written_by(user, reader))))
    return list(map(piece_of, waiting.order_by("slug")))


@transaction.atomic
def withdraw(user: User, slug: str, piece: str | None = None) -> int:
    """One of the caller's pieces that is not yet printed, or else all. It gives how many."""
    reader = reader_for(user, slug, lock=True)
    own = reader.campaign.press.filter(_written_by(user, reader))
    if piece is not None and not (own := own.filter(slug=piece)).exists():
        raise NotFound("You have no such piece. It may have been taken back already.")
    gone, _ = own.filter(pk__in=_unprinted(reader.campaign)).delete()
    if piece is not None and not gone:
        raise Conflict("That piece has been printed, so only the moderator can take it down.")
    return gone


def withdraw_all(faction: Faction, *, act: bool) -> None:
    """The caller holds the campaign's lock. Raises `Refusal`."""
    waiting = _unprinted(faction.campaign).filter(author=faction)
    if not waiting.exists():
        raise Refusal("you have nothing waiting to be printed")
    if act:
        waiting.delete()


def reschedule(campaign: Campaign, turn: int) -> None:
    """Before a rollback to that turn. Press that tells of undone turns is undone with them."""
    latest = campaign.latest_edition
    campaign.press.filter(edition__gt=turn + 1, edition__lte=latest).update(
        undone=campaign.reopenings
    )
    campaign.press.filter(edition__gt=turn).update(edition=turn + 1)


def print_the_rest(campaign: Campaign) -> None:
    """The war has ended between two editions, so what was waiting goes in the last."""
    _unprinted(campaign).update(edition=campaign.turn)


def deliver_edition(campaign: Campaign, factions: list[Faction]) -> None:
    """To every webhook. Those who get no report get it as a letter too."""
    is_the_first = not campaign.turn and campaign.phase != Campaign.Phase.ENDED
    if is_the_first or gazette_of(Reader(campaign), campaign.turn).is_empty:
        return
    people = {campaign.moderator, *(faction.seat.user for faction in factions)}
    record = GazettePrinted(campaign.pk, campaign.turn)
    key = f"{record.kind}:{campaign.pk}:{campaign.reopenings}:{campaign.turn}:{campaign.phase}"
    outbox.post_all(outbox.entry(each, record, key=f"{key}:{each.pk}") for each in people if each)


def _unprinted(campaign: Campaign) -> QuerySet[Press]:
    return campaign.press.filter(edition__gt=campaign.latest_edition, taken_down=False)


def _written_by(user: User, reader: Reader) -> Q:
    own = Q(author=reader.faction) if reader.faction else Q(pk=None)
    return own | Q(author=None) if reader.campaign.moderator_id == user.pk else own
