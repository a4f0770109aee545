from argparse import Namespace

from backbone.commands import ActionsCommand, reading
from mailroom.reading.letter import orders_in_file
from mailroom.reading.mime import MAX_MAIL
from rulebook.errors import BadInput
from rulebook.orders.lines import split_lines
from rulebook.orders.parser import parsed_from


class Command(ActionsCommand):
    help = "Check the spelling of orders."

    def add_actions(self) -> None:
        parser = self.add_action("parse", self.parse, "Print a file's orders in canonical form.")
        parser.add_argument("file", metavar="FILE", help="a text file, or a mail saved as .eml")

    def parse(self, options: Namespace) -> None:
        with reading(options.file, MAX_MAIL) as data:
            written = orders_in_file(options.file, data)
            split_lines(written.orders)  # for its limits
            parsed = parsed_from(written.meant)
            if parsed.problems:
                raise BadInput([f"bad order on {problem}" for problem in parsed.problems])
            if not parsed.lines:
                raise BadInput(["no orders"])
        for entry in written.entries:
            if entry.aside and entry.question:
                self.stderr.write(f"line {entry.number}: {entry.question.message}")
        orders = [str(line.order) for line in parsed.lines]
        self.answer(options, orders, "\n".join(orders))
