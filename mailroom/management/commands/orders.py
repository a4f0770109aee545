from argparse import Namespace

from backbone.commands import ActionsCommand, reading
from rulebook.errors import BadInput
from rulebook.files import decode_text
from rulebook.orders.parser import parse


class Command(ActionsCommand):
    help = "Check the spelling of orders."

    def add_actions(self) -> None:
        parser = self.add_action("parse", self.parse, "Print a file's orders in canonical form.")
        parser.add_argument("file", metavar="FILE", help="a text file")

    def parse(self, options: Namespace) -> None:
        with reading(options.file) as data:
            parsed = parse(decode_text(data))
            if parsed.problems:
                raise BadInput([f"bad order on {problem}" for problem in parsed.problems])
            if not parsed.lines:
                raise BadInput(["no orders"])
        orders = [str(line.order) for line in parsed.lines]
        self.answer(options, orders, "\n".join(orders))
