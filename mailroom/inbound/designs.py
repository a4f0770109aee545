"""Design files attached to a reply: for its campaign if that takes them, or else the library."""

from contextlib import suppress
from email.message import Message
from typing import NamedTuple

from django.db import transaction

from backbone.errors import Conflict, NotFound, Refused
from campaign.services import designs
from mailroom.letters import layout
from mailroom.letters.layout import Block
from mailroom.reading.parts import attachments
from players.models import ReplyToken
from rulebook.errors import BadInput
from rulebook.orders.immediate import DeclareDoctrine
from rulebook.orders.names import Refusal
from rulebook.orders.parser import parse, tidy
from rulebook.ships.classes import class_name
from rulebook.ships.pricing import npv
from shipyard import library
from shipyard.files import Delivery, File
from shipyard.sheets import design_sheet


class Docket(NamedTuple):
    taken: bool
    blocks: list[Block]
    picture: str
    orders: str  # what is left of the mail's orders


def design_files(mail: Message) -> list[File]:
    named = (File(tidy(each.name), each.data) for each in attachments(mail))
    return [file for file in named if file.name.lower().endswith((".toml", ".json"))]


def take_designs(token: ReplyToken, files: list[File], orders: str) -> Docket:
    """After the mail's doctrine and before its other orders, so that one mail can do it all."""
    for_campaign = _takes_designs(token)
    orders, declared = _declare_doctrine(token, orders) if for_campaign else (orders, [])
    blocks = [layout.heading("Your designs"), *map(layout.paragraph, declared)]
    try:
        with transaction.atomic():
            delivery = _deliver(token, files, for_campaign)
    except (BadInput, Refused) as error:
        problems = error.problems if isinstance(error, BadInput) else [error.message]
        blocks.append(layout.paragraph("None was taken. Mend these, and send them all again."))
        return Docket(False, [*blocks, Block("bullets", problems)], "", orders)
    prices = [f"{d.name}: {class_name(d)}, {npv(d)} points" for d in delivery.designs]
    news, *warnings = delivery.notes
    first = delivery.designs[0]
    blocks += [layout.paragraph(news), Block("bullets", prices + warnings)]
    blocks.append(layout.picture(f"The sheet of {first.name}"))
    return Docket(True, blocks, design_sheet(first), orders)


def _takes_designs(token: ReplyToken) -> bool:
    try:
        return token.kind == "campaign" and designs.dossier(token.user, token.game).may_design
    except (Conflict, NotFound):
        return False


def _declare_doctrine(token: ReplyToken, orders: str) -> tuple[str, list[str]]:
    """A line that is refused stays among the orders, whose receipt will say why."""
    lines, notes = orders.split("\n"), []
    for line in parse(orders).lines:
        if isinstance(line.order, DeclareDoctrine):
            with suppress(BadInput, Refusal):
                notes += designs.declare_doctrine(token.user, token.game, line.order.doctrine())
                lines[line.number - 1] = ""
    return "\n".join(filter(None, lines)), notes


def _deliver(token: ReplyToken, files: list[File], for_campaign: bool) -> Delivery:
    if for_campaign:
        return designs.submit_files(token.user, token.game, files)
    saved, notes = library.import_files(token.user, files)
    news = "These are now in your library, and in no campaign."
    return Delivery([each.design for each in saved], [news, *notes])
