"""Design files attached to a reply: for its campaign if that takes them, or else the library."""

from email.message import Message
from types import NoneType, UnionType
from typing import NamedTuple

from django.db import transaction

from backbone.errors import Conflict, NotFound, Refused
from campaign.models import Campaign
from campaign.services import designs
from mailroom.inbound.navies import navy_among, take_in_navy
from mailroom.inbound.tokens import campaign_of
from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.reading.parts import attachments
from players.models import ReplyToken
from rulebook.errors import BadInput
from rulebook.orders.immediate import DeclareDoctrine, Ready
from rulebook.orders.lines import tidy
from rulebook.orders.names import Refusal
from rulebook.orders.syntax import Order
from rulebook.ships.classes import class_name
from rulebook.ships.navyfile import NavyDraft
from rulebook.ships.pricing import npv
from shipyard import library
from shipyard.files import Delivery, File, Inspection, inspect_files
from shipyard.sheets import design_sheet

Attached = Inspection | NavyDraft


class Docket(NamedTuple):
    taken: bool
    blocks: list[Block]
    picture: str
    used: type | UnionType  # the commands that are not to be acted on with the rest of the mail


def inspect_attached(mail: Message, token: ReplyToken) -> Attached | None:
    """None if the mail has no design file."""
    named = (File(tidy(each.name), each.data) for each in attachments(mail))
    files = [file for file in named if file.name.lower().endswith((".toml", ".json"))]
    if not files:
        return None
    if _takes_designs(token):
        return designs.inspect_for(token.user, token.game, files)
    return navy_among(files, for_a_lobby=_takes_navies(token)) or inspect_files(files)


def take_designs(token: ReplyToken, sent: Attached, orders: list[Order]) -> Docket:
    """With the mail's doctrine, all or nothing, and before its other orders, which may use them."""
    if isinstance(sent, NavyDraft):
        navy, told = take_in_navy(token.user, sent)
        return Docket(navy is not None, told, "", NoneType)
    for_campaign = _takes_designs(token)
    doctrines = [order for order in orders if for_campaign and isinstance(order, DeclareDoctrine)]
    blocks = [layout.heading("Your designs")]
    try:
        with transaction.atomic():
            declared = [note for order in doctrines for note in _declare(token, order)]
            delivery = _deliver(token, sent, for_campaign)
    except (BadInput, Refused) as error:
        problems = error.problems if isinstance(error, BadInput) else [error.message]
        what = "None was taken, and nor was your doctrine." if doctrines else "None was taken."
        blocks += [layout.paragraph(f"{what} Mend these, and send them all again.")]
        blocks.append(Block("bullets", problems))
        if for_campaign and Ready() in orders:
            blocks.append(layout.paragraph("Your READY was not taken either."))
        return Docket(False, blocks, "", DeclareDoctrine | Ready if for_campaign else NoneType)
    blocks += map(layout.paragraph, declared)
    prices = [f"{d.name}: {class_name(d)}, {npv(d)} points" for d in delivery.designs]
    news, *warnings = delivery.notes
    first = delivery.designs[0]
    blocks += [layout.paragraph(news), Block("bullets", prices + warnings)]
    blocks.append(layout.picture(f"The sheet of {first.name}"))
    return Docket(True, blocks, design_sheet(first), DeclareDoctrine if doctrines else NoneType)


def _takes_designs(token: ReplyToken) -> bool:
    in_campaign = token.kind in ("campaign", "message")
    try:
        return in_campaign and designs.dossier(token.user, token.game).may_design
    except (Conflict, NotFound):
        return False


def _takes_navies(token: ReplyToken) -> bool:
    campaign = campaign_of(token) if token.kind == "invitation" else None
    if campaign is None or campaign.phase != Campaign.Phase.LOBBY:
        return False
    return campaign.options.own_navies != "no"


def _declare(token: ReplyToken, order: DeclareDoctrine) -> list[str]:
    try:
        return designs.declare_doctrine(token.user, token.game, order.doctrine())
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None


def _deliver(token: ReplyToken, sent: Inspection, for_campaign: bool) -> Delivery:
    if for_campaign:
        return designs.submit_inspected(token.user, token.game, sent)
    saved, notes = library.import_delivery(token.user, sent.delivery(sent.stray_navies()))
    news = f"{library.import_news(saved)} These are now in your library, and in no campaign."
    return Delivery([each.blueprint.design for each in saved], [news, *notes])
