from argparse import Namespace

from backbone.commands import ActionsCommand, reading
from computer.assault import trials
from rulebook.assault.scenario import AssaultScenario, read_assault


class Command(ActionsCommand):
    help = "Fight a deck assault."

    def add_actions(self) -> None:
        run = self.add_action("run", self.run, "Fight it once and print the report.")
        run.add_argument(
            "scenario", nargs="?", metavar="SCENARIO", help="TOML or JSON; the stock ship if none"
        )
        run.add_argument("--seed", metavar="S", help="the same seed rolls the same dice")

    def run(self, options: Namespace) -> None:
        scenario = AssaultScenario()
        if options.scenario is not None:
            with reading(options.scenario) as data:
                scenario = read_assault(data)
        self.answer(options, *trials.run(scenario, self.seed(options)))
