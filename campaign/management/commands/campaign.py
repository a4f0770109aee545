import secrets
from argparse import Namespace
from pathlib import Path

from backbone.commands import ActionsCommand, whole_number, write_private
from campaign.simulation import Simulation, Summary, computer_founders, founders_with, navies_named
from rulebook.proof.export import write_export
from rulebook.strategy.founding import Founder
from rulebook.strategy.galaxy import MAX_FACTIONS, MIN_FACTIONS
from rulebook.strategy.modes import mode_of
from rulebook.strategy.options import CampaignOptions


class Command(ActionsCommand):
    help = "Have computer players fight a whole campaign."

    def add_actions(self) -> None:
        parser = self.add_action("simulate", self.simulate, "Play a campaign, with no database.")
        players = whole_number(MIN_FACTIONS, MAX_FACTIONS)
        parser.add_argument("--players", type=players, required=True, metavar="N")
        parser.add_argument(
            "--turns", type=whole_number(1, 500), default=CampaignOptions().max_turns, metavar="T"
        )
        parser.add_argument("--mode", choices=["resource", "resource-free"], default="resource")
        sides = parser.add_mutually_exclusive_group()
        sides.add_argument("--races", metavar="A,B", help="taken in turn; human, unless you say")
        sides.add_argument(
            "--navies", metavar="A,B", help="stock navies' ids or navy files, taken in turn"
        )
        parser.add_argument("--seed", metavar="S", help="the same seed plays the same campaign")
        parser.add_argument("--export", metavar="FILE", help="write its log, for `verify`")

    def simulate(self, options: Namespace) -> None:
        rules = CampaignOptions(mode=options.mode, max_turns=options.turns)
        simulation = Simulation(
            _founders(options, rules),
            rules,
            secrets.token_hex(4) if options.seed is None else options.seed,
            keep_battles=bool(options.export),
        )
        if options.export:
            Path(options.export).parent.stat()  # Now, rather than after the whole campaign.
        summary = simulation.run(
            lambda state: self.progress(f"Turn {state.turn}: {simulation.battles} battles so far")
        )
        if options.export:
            write_private(options.export, write_export(simulation.export()))
        worth = mode_of(simulation.state.options).words.short_total
        self.answer(options, summary, _printed(summary, worth))


def _founders(options: Namespace, rules: CampaignOptions) -> list[Founder]:
    if options.navies is not None:
        return founders_with(options.players, navies_named(options.navies.split(","), rules))
    races = "human" if options.races is None else options.races
    return computer_founders(options.players, [race.strip().lower() for race in races.split(",")])


def _printed(summary: Summary, worth: str) -> str:
    reason = summary.reason.replace("income", worth)
    verdict = f"{summary.winner} wins ({reason})" if summary.winner else "A draw"
    rows = [
        f"{row.tag:<5}{row.systems:>8}{row.income:>8}{row.planets:>9}{row.points:>8}"
        + ("  out" if row.out else "")
        for row in summary.standings
    ]
    return "\n".join(
        [
            f"{verdict} after {summary.turns} turns and {summary.battles} battles.",
            "",
            f"Tag   Systems{worth.title():>8}  Planets  Points",
            *rows,
            "",
            f"Refused orders: {summary.refused_orders}",
            f"Seed: {summary.seed}",
            f"Digest: {summary.digest}",
        ]
    )
