"""A reply to a rival's or the moderator's message, which goes back to them unless it is orders."""

from campaign.models import Message
from campaign.services import messages
from mailroom.letters import layout
from mailroom.letters.layout import Block
from players.models import User
from rulebook.orders.reading import Entry


def holds_orders(entries: list[Entry]) -> bool:
    """ "Done!" and "I will keep First Fleet at Sol" are said to the rival, and are no orders."""
    return not all(entry.is_chat or entry.sayable for entry in entries)


def send_back(writer: User, received: Message, text: str, entries: list[Entry]) -> list[Block]:
    messages.reply(writer, received, text)
    whom = messages.reply_to(writer, received) if "+" in received.to else received.sender
    reader = messages.named(received.campaign, whom)
    unheeded = [str(entry.order) for entry in entries if entry.order]
    advice = "Not taken as orders. If you meant them so, reply to this mail with these lines"
    return [
        layout.paragraph(f"Your message to {reader} is sent, and your orders stand:"),
        Block("quote", text.split("\n")),
        *layout.section(advice, unheeded),
    ]


def not_sent_back(received: Message, entries: list[Entry]) -> list[Block]:
    """Why words that came with orders did not reach the sender."""
    if all(entry.order for entry in entries):
        return []
    words = (
        "Your reply had orders in it, so its other lines were not sent as a message. To send"
        f" them, write TELL {received.sender} and then your words."
    )
    return [layout.paragraph(words)]
