from argparse import Namespace

from backbone.commands import ActionsCommand, reading
from mailroom.reading.letter import MAX_MAIL, is_automatic, open_mail, orders_in
from rulebook.errors import BadInput
from rulebook.files import decode_text
from rulebook.orders.history import Numbered
from rulebook.orders.parser import orders_among_chat, parse


class Command(ActionsCommand):
    help = "Check the spelling of orders."

    def add_actions(self) -> None:
        parser = self.add_action("parse", self.parse, "Print a file's orders in canonical form.")
        parser.add_argument("file", metavar="FILE", help="a text file, or a mail saved as .eml")

    def parse(self, options: Namespace) -> None:
        with reading(options.file, MAX_MAIL) as data:
            lines = _orders(options.file, data)
            parsed = parse("\n".join(line for _, line in lines))
            if parsed.problems:
                raise BadInput(
                    [
                        f"bad order on line {lines[p.line - 1][0]}: {p.message}"
                        for p in parsed.problems
                    ]
                )
            if not parsed.lines:
                raise BadInput(["no orders"])
        orders = [str(line.order) for line in parsed.lines]
        self.answer(options, orders, "\n".join(orders))


def _orders(name: str, data: bytes) -> list[Numbered]:
    if not name.lower().endswith(".eml"):
        return orders_among_chat(decode_text(data))
    mail = open_mail(data)
    if is_automatic(mail):
        raise BadInput(["automatic: no person wrote this mail, so it is not read for orders"])
    return orders_in(mail)
