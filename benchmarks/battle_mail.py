"""How long each letter of a battle of ten ships a side is: `python -m benchmarks.battle_mail`.

Each race fights each seed against another race, with the admiral's suggestions for its orders.
Words are those of the whole plain-text part, split at white space. Heights need Chromium.
"""

import argparse
import os
import shutil
from base64 import b64encode
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

import django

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

SHIPS, POINTS, TARGET, PHONE = 10, 2000, 500, 390
TAGS = (Tag("RED"), Tag("BLU"))


class Size(NamedTuple):
    words: int
    pixels: int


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


def as_text(player: "User", draft: "Draft") -> str:
    """With the footer that is added as it is sent."""
    from mailroom import sending
    from mailroom.letters import layout
    from mailroom.models import Letter
    from players.models import OutboxEntry

    letter = Letter(entry=OutboxEntry(recipient=player), text=layout.as_text(draft))
    return str(sending.message(letter).body)


def as_page(draft: "Draft") -> str:
    from mailroom.letters import layout
    from mailroom.letters.raster import as_png

    png = as_png(drawing) if (drawing := draft.draw()) else b""
    picture = f"data:image/png;base64,{b64encode(png).decode()}"
    return layout.as_html(draft).replace("cid:picture", picture)


def row(name: str, sizes: list[Size]) -> str:
    words, pixels = zip(*sizes, strict=True)
    over = sum(count > TARGET for count in words)
    cells = [len(sizes), median(words), max(words), over, median(pixels), max(pixels)]
    return f"| {name} | {' | '.join(f'{cell:,.0f}' for cell in cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(10)))
    parser.add_argument("--races", nargs="+", choices=RACES, default=list(RACES))
    parser.add_argument("--keep", type=Path, help="a folder for each letter's text and page")
    given = parser.parse_args()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.core.management import call_command
    from playwright.sync_api import sync_playwright

    from benchmarks import seeding
    from tests.support.browser import NAMES

    call_command("migrate", verbosity=0)
    [player] = seeding.players(1)
    written = {
        (race, seed, number): (as_text(player, draft), as_page(draft))
        for race in given.races
        for seed in given.seeds
        for number, draft in enumerate(letters(player, race, seed))
    }
    sizes: dict[str, list[Size]] = {race: [] for race in given.races}
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)))
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": PHONE, "height": 100})
        for (race, seed, number), (text, html) in written.items():
            page.set_content(html)
            height = page.evaluate("document.documentElement.scrollHeight")
            sizes[race].append(Size(len(text.split()), height))
            if given.keep:
                given.keep.mkdir(parents=True, exist_ok=True)
                (given.keep / f"{race}-{seed}-{number:02}.txt").write_text(text)
                (given.keep / f"{race}-{seed}-{number:02}.html").write_text(html)
    print(f"| Race | Letters | Median words | Most | Over {TARGET} | Median px | Most |")
    print("|---" * 7 + "|")
    for race, found in sizes.items():
        print(row(RACES[race].name, found))
    print(row("All", [size for found in sizes.values() for size in found]))


if __name__ == "__main__":
    main()
