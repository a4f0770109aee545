"""The games that are kept, and how each is first played.

Only `record` plays them. Tests replay the logs, so a better computer player moves no digest.
"""

from functools import partial
from random import Random
from typing import get_args

from msgspec.structs import replace

from campaign.simulation import computer_founders
from computer.battle import computer_orders
from computer.battle.fighting import play_on
from computer.campaign.admiral import campaign_orders
from rulebook.assault.state import Setup
from rulebook.battle import machine
from rulebook.battle.model.engagement import Engagement, Force, Placement
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions, Movement
from rulebook.battle.orders.check import check
from rulebook.battle.scenario import combatant, force_of
from rulebook.battle.terrain.battlezone import PHENOMENA
from rulebook.dice import KeyedDice, key_from_seed
from rulebook.orders.parser import canonical, parse
from rulebook.proof.export import plain
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies, stock_task_force
from rulebook.strategy import turn as campaign
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.keys import founding_dice, turn_dice
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning import forecast
from rulebook.strategy.view import view
from rulebook.terms import Place
from tests.rulebook.battle import table
from tests.rulebook.battle.chaos import (
    alien_engagement,
    random_engagement,
    random_line,
    random_options,
    random_terrain,
)
from tests.rulebook.strategy.chaos import random_orders, random_outcome

# Random ships, options and orders reach rules that the computer never uses. Each of these seeds
# is here because it runs rules that the other games do not.
MELEES = (5, 6, 15, 20, 26, 30, 34, 36, 44, 45, 51, 57, 58, 59, 64, 69, 70, 71, 74, 81, 83, 85)
MELEES += (91, 104, 105, 107, 108, 111, 115, 116, 128, 205, 286, 356)
ALIEN_MELEES = (0, 5, 14, 15, 32)
SAUCER_MELEES = (1, 6, 22, 29, 46)


def games():
    """Each game's name, with the function that plays it under that name and gives its log."""
    for race in RACES:
        for movement in get_args(Movement):
            yield f"race {race}, {movement}", stock_battle(race, 1500, movement=movement)
    for place in get_args(Place):
        yield f"place {place}", stock_battle("human", 900, place)
    yield "place world, true scale", stock_battle("human", 900, "world", planets="true-scale")
    for name in sorted(PHENOMENA):
        yield f"phenomenon {name}", stock_battle("human", 600, ground=Ground(phenomena=(name,)))
    yield "deck", partial(battle, Engagement((Force("RED", ()), Force("BLU", ())), assault=Setup()))
    for seed in MELEES:
        yield f"melee {seed}", partial(melee, random_engagement)
    for seed in ALIEN_MELEES:
        yield f"alien melee {seed}", partial(melee, alien_engagement)
    for seed in SAUCER_MELEES:
        yield f"saucer melee {seed}", partial(melee, saucer_engagement)
    for mode in ("resource", "resource-free"):
        yield f"campaign {mode}", partial(war, mode)


def stock_battle(race, points, place="space", ground=None, **options):
    forces = tuple(
        force_of(tag, stock_task_force(each, points))
        for tag, each in (("RED", race), ("BLU", "human"))
    )
    chosen = BattleOptions(battle_turns=10, **options)
    return partial(battle, Engagement(forces, "BLU", place, chosen, ground or Ground()))


def saucer_engagement(chance):
    """Saucers lying abreast, near enough to dock, against any navy and over any ground."""
    options, rival = random_options(chance), navies()[chance.choice(sorted(navies()))]
    ships = [
        replace(combatant(f"{tag}-{n}", design), placement=Placement(n, y, course))
        for tag, navy, y, course in (("RED", navies()["splaarg"], 0, 12), ("BLU", rival, 20, 6))
        for n, design in enumerate(chance.choices(navy.designs[1:9], k=4), 1)
    ]
    return table.engagement(*ships, **random_terrain(chance, options), **options)


def battle(engagement, name, player=computer_orders):
    dice = KeyedDice.from_seed(name)
    state, _ = machine.start(engagement, dice)
    return {"engagement": plain(engagement), "inputs": play_on(state, dice, player).inputs}


def melee(draw_engagement, name):
    chance = Random(name)

    def player(seen):
        lines = [random_line(chance, seen) for _ in range(chance.choice([0, 4, 12]))]
        return computer_orders(seen, given=check(seen, "\n".join(lines)).orders)

    return battle(draw_engagement(chance), name, player)


def war(mode, name):
    """A faction of each race. Some turns' orders, and all battles' outcomes, are random."""
    chance, secret = Random(name), key_from_seed(name)
    options = CampaignOptions(mode=mode, max_turns=14, systems_per_player=4)
    founding = Founding(options, tuple(computer_founders(len(RACES), list(RACES)))).with_stock()
    state, inputs = begin(founding, founding_dice(secret))[0], []

    def orders(seen):
        if chance.random() < 0.75:
            return campaign_orders(seen, "admiral")
        accepted = forecast.check(seen, parse(random_orders(seen, chance))).accepted
        return canonical(line.order for line in accepted)

    while state.result is None:
        if state.phase == "orders":
            playing = [tag for tag, faction in state.factions.items() if not faction.out]
            input = campaign.OrdersClosed({tag: orders(view(state, tag)) for tag in playing})
        else:
            input = campaign.BattlesFought(
                {b.key: random_outcome(b, chance) for b in state.battles}
            )
        state, _ = campaign.step(state, input, turn_dice(secret, state.turn))
        inputs.append(plain(input))
    return {"founding": plain(founding), "inputs": inputs}
