from argparse import Namespace

from backbone.commands import ActionsCommand, reading
from rulebook.errors import BadInput
from rulebook.ships.races import RACES
from shipyard.quotes import Quote, Refusal, printed, quote_file


class Command(ActionsCommand):
    help = "Price ship designs."

    def add_actions(self) -> None:
        parser = self.add_action("price", self.price, "Price the ships in design files.")
        parser.add_argument("files", nargs="+", metavar="FILE", help="a design in TOML or JSON")
        parser.add_argument("--race", choices=list(RACES), help="of Ship Builder files' ships")

    def price(self, options: Namespace) -> None:
        answers = [answer for file in options.files for answer in _answers(file, options.race)]
        bills = [printed(answer) for answer in answers if isinstance(answer, Quote)]
        if bills or options.json:
            self.answer(options, answers, "\n\n".join(bills))
        if problems := [problem for answer in answers for problem in answer.problems]:
            raise BadInput(problems)


def _answers(file: str, race: str | None) -> list[Quote | Refusal]:
    try:
        with reading(file) as data:
            return quote_file(file, data, race)
    except BadInput as error:
        return [Refusal(file, None, error.problems)]
