"""How long each letter of a battle of ten ships a side is: `python -m benchmarks.battle_mail`.

Each race fights each seed against another race, with the admiral's suggestions for its orders.
"""

import argparse
import os
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import django
from django.core.mail import EmailMessage
from django.utils.timezone import now

from rulebook.battle.model.engagement import Engagement
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import force_of
from rulebook.dice import key_from_seed
from rulebook.ships.races import RACES
from rulebook.ships.roll import usual_navy
from rulebook.ships.stock import stock_task_force
from rulebook.terms import Tag

if TYPE_CHECKING:
    from mailroom.letters.layout import Draft
    from players.models import User

SHIPS, POINTS = 10, 2000
TAGS = (Tag("RED"), Tag("BLU"))


def ten_a_side(race: str, seed: int) -> Engagement:
    """Stock task forces, cut or repeated to ten ships. The seed picks the rival, navy and pace."""
    races = list(RACES)
    rival = races[(races.index(race) + seed) % len(races)]
    forces = []
    for tag, each in zip(TAGS, (race, rival), strict=True):
        designs = stock_task_force(each, POINTS, usual_navy(seed + len(forces), each).id)
        forces.append(force_of(tag, list(islice(cycle(designs), SHIPS))))
    options = BattleOptions(pace="two-step" if seed % 2 else "one-step")
    return Engagement(tuple(forces), options=options)


def letters(player: "User", race: str, seed: int) -> Iterator["Draft"]:
    """From the deployment to the end."""
    from mailroom.letters import battles
    from players.seats import make_seat
    from tactical.services import orders
    from tactical.services.access import side_for
    from tactical.services.opening import Contact, open_battles
    from tactical.services.outbox_records import BattleMovedOn
    from tactical.terms import Terms

    name = f"{race}-{seed}"
    seats = {
        TAGS[0]: make_seat(group=name, title=name, url="/", user=player, computer=""),
        TAGS[1]: make_seat(group=name, title=name, url="/", user=None, computer="admiral"),
    }
    contact = Contact(
        engagements={"space": ten_a_side(race, seed)},
        key=key_from_seed(name),
        seats=seats,
        terms=Terms(mode="choice", choice_minutes=60),
        title="Battle of Vega",
        answers={},
    )
    [battle] = open_battles([contact], origin=("The War", "/"))
    orders.submit_orders(player, battle.slug, 0, "FIGHT COMMAND")
    while True:
        side = side_for(player, battle.slug)
        draft = battles.battle(player, BattleMovedOn(side.pk, side.battle.step))
        assert draft
        yield draft
        if side.battle.outcome:
            return
        text = orders.suggest_orders(player, battle.slug).text
        answer = orders.submit_orders(player, battle.slug, side.battle.step, text, ready=True)
        assert answer.ready, answer.problems


def as_mail(player: "User", draft: "Draft") -> EmailMessage:
    """With the footer and the picture that are added as it is sent."""
    from mailroom import sending
    from mailroom.letters import layout
    from mailroom.models import Letter
    from players.models import OutboxEntry

    text, html = layout.as_text(draft), layout.as_html(draft)
    entry = OutboxEntry(recipient=player)
    letter = Letter(entry=entry, text=text, html=html, picture=draft.draw(), written_at=now())
    return sending.message(letter)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(10)))
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--keep", type=Path, help="a folder for each letter's text and page")
    given = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command

    from benchmarks import seeding
    from benchmarks.letter_sizes import as_shown, measured, print_sizes

    call_command("migrate", verbosity=0)
    [player] = seeding.players(1)
    written = {
        f"{race}-{seed}-{number:02}": as_shown(as_mail(player, draft))
        for race in given.races
        for seed in given.seeds
        for number, draft in enumerate(letters(player, race, seed))
    }
    sizes = measured(written, given.keep)
    by_race = {
        RACES[race].name: [size for name, size in sizes.items() if name.startswith(race)]
        for race in given.races
    }
    print_sizes("Race", by_race | {"All": list(sizes.values())})


if __name__ == "__main__":
    main()
