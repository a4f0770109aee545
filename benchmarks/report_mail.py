"""How long a turn's report is, and how much it asks for: `python -m benchmarks.report_mail`.

Three people and three computers play each seeded campaign, and the computer fights the battles.
In one kind the people send what each report suggests. In the other they give standing orders on
turn 1, and then send only READY unless the report lists a need.
"""

import argparse
import os
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import django
from django.conf import settings
from django.core import mail
from django.core.management import call_command
from django.test.utils import setup_test_environment

from rulebook.strategy.events import Contact, SystemLost
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.view import View

if TYPE_CHECKING:
    from campaign.services.reports import TurnReport

PEOPLE, COMPUTERS, TURNS = 3, 3, 20
AROUND_TURN_12, AROUND_20_FLEETS = range(10, 15), range(15, 26)


class Sent(NamedTuple):
    name: str
    view: View
    report: "TurnReport"
    mail: mail.EmailMessage


def suggested(view: View, report: "TurnReport") -> list[str]:
    return report.suggested


def chores_handed_over(view: View, report: "TurnReport") -> list[str]:
    if view.turn != 1:
        return report.suggested if report.needs else []
    home = view.faction.home
    by_class = {view.designs[name].ship_class: name for name in view.faction.catalogue}
    builds = [f'ALWAYS BUILD 9 "{by_class[code]}" AT {home}' for code in ("CH", "DD")]
    return ["DELEGATE ALL", "DELEGATE SCOUTING", "ALWAYS PICKET ALL", "ALWAYS REARM ALL", *builds]


Player = Callable[[View, "TurnReport"], list[str]]


def reports_of(seed: int, options: CampaignOptions, player: Player) -> Iterator[Sent]:
    from benchmarks import seeding
    from campaign.services import lobby, orders, reports

    game = f"{player.__name__}-{options.mode}-{seed}"
    people = seeding.players(PEOPLE, f"{game}-")
    campaign = seeding.unstarted(people, str(seed), options)
    for _ in range(COMPUTERS):
        lobby.add_seat(campaign.moderator, campaign.slug, computer="admiral")
    lobby.start_campaign(campaign.moderator, campaign.slug)
    for turn in range(TURNS + 1):
        letters = {m.to[0]: m for m in mail.outbox if f"turn {turn} report" in m.subject}
        mail.outbox.clear()
        for person in (each for each in people if each.email in letters):
            view = reports.faction_view(person, campaign.slug)
            if view.faction.out or view.turn != turn:
                continue
            report = reports.turn_report(person, campaign.slug)
            yield Sent(f"{game}-{view.faction.tag}-{turn:02}", view, report, letters[person.email])
            text = "\n".join(player(view, report))
            answer = orders.submit_orders(person, campaign.slug, turn, text, ready=True)
            assert not answer.problems, answer.problems


def is_quiet(sent: Sent) -> bool:
    """It fought no battle, lost no system and has no enemy in sight."""
    upsets = any(isinstance(event, Contact | SystemLost) for event in sent.report.events)
    return not upsets and not any(need.kind == "threat" for need in sent.report.needs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(6)))
    parser.add_argument("--keep", type=Path, help="a folder for each letter's text and page")
    given = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from benchmarks.letter_sizes import as_shown, measured, print_sizes

    setup_test_environment()  # Mail goes to `mail.outbox`.
    settings.MAIL_IS_SET_UP = True
    call_command("migrate", verbosity=0)

    def play(options: CampaignOptions, player: Player) -> list[Sent]:
        return [sent for seed in given.seeds for sent in reports_of(seed, options, player)]

    usual = play(CampaignOptions(battles="auto"), suggested)
    free = play(CampaignOptions(battles="auto", mode="resource-free"), suggested)
    sizes = measured({sent.name: as_shown(sent.mail) for sent in usual + free}, given.keep)
    like_the_aim = [
        sent
        for sent in usual
        if sent.view.turn in AROUND_TURN_12 and len(sent.view.fleets) in AROUND_20_FLEETS
    ]
    groups = {
        "Turns 10 to 14, with 15 to 25 fleets": like_the_aim,
        "Turn 12": [sent for sent in usual if sent.view.turn == 12],
        "Turns 1 to 20": [sent for sent in usual if sent.view.turn],
        "… with over 25 fleets": [sent for sent in usual if len(sent.view.fleets) > 25],
        "Resource-free, turns 1 to 20": [sent for sent in free if sent.view.turn],
        "Turn 0": [sent for sent in usual + free if not sent.view.turn],
    }
    print_sizes("Reports", {name: [sizes[s.name] for s in group] for name, group in groups.items()})

    later = [
        s for s in play(CampaignOptions(battles="auto"), chores_handed_over) if s.view.turn > 1
    ]
    quiet = list(filter(is_quiet, later))
    asking = [sent for sent in quiet if sent.report.needs]
    kinds = Counter(kind for sent in asking for kind in {need.kind for need in sent.report.needs})
    print(f"\nWith standing orders, {len(quiet)} of {len(later)} turns were quiet.")
    print(f"{len(asking)} of those listed a need: {dict(kinds)}")


if __name__ == "__main__":
    main()
