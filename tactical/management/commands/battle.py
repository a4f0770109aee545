from argparse import Namespace
from functools import partial

from backbone.commands import ActionsCommand, reading, whole_number
from backbone.processes import cores, spread
from computer.battle import trials
from rulebook.battle.scenario import Scenario, read_scenario


class Command(ActionsCommand):
    help = "Fight a scenario file."

    def add_actions(self) -> None:
        run = self.add_action("run", self.run, "Fight it once and print the report.")
        odds = self.add_action("odds", self.odds, "Fight it many times and print the chances.")
        odds.add_argument("--runs", type=whole_number(1, 1_000_000), required=True, metavar="N")
        odds.add_argument(
            "--cores",
            type=whole_number(1, 256),
            metavar="N",
            help="how many to use; all by default",
        )
        for parser in (run, odds):
            parser.add_argument("scenario", metavar="SCENARIO", help="a file in TOML or JSON")
            parser.add_argument("--seed", metavar="S", help="the same seed rolls the same dice")

    def run(self, options: Namespace) -> None:
        result, report = trials.run(_scenario(options), self.seed(options))
        self.answer(options, result, report)

    def odds(self, options: Namespace) -> None:
        def tell(done: int) -> None:
            if done % max(10, options.runs // 10) == 0:
                self.progress(f"{done} of {options.runs} fought")

        mapper = partial(spread, workers=min(options.cores or cores(), options.runs))
        result = trials.odds(_scenario(options), options.runs, self.seed(options), tell, mapper)
        self.answer(options, result, trials.odds_as_text(result))


def _scenario(options: Namespace) -> Scenario:
    with reading(options.scenario) as data:
        return read_scenario(data)
