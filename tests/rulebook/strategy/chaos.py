"""Campaigns played at random: orders good and bad, and battles that end anyhow."""

from random import Random

from rulebook.battle.model.engagement import Outcome, ShipOutcome
from rulebook.dice import KeyedDice
from rulebook.orders.parser import canonical, parse
from rulebook.ships.condition import Condition, Damage, FighterGroup
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.founding import found
from rulebook.strategy.galaxy import generate
from rulebook.strategy.keys import chained_digest
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.planning.forecast import check
from rulebook.strategy.routes import reach
from rulebook.strategy.turn import BattlesFought, OrdersClosed, step
from rulebook.strategy.view import view
from tests.rulebook.strategy.table import FOUNDERS

SWITCHES = (
    "starting_mothership",
    "charted",
    "deep_space",
    "comms_blackout",
    "garrisons",
    "lasting_damage",
    "auxiliaries",
)


def random_orders(known, random):
    pick = random.choice
    ids = [ship.id for ship in ships_of(known.fleets)] + ["RED-1"]
    names = [fleet.name for fleet in known.fleets] + ["Alpha", "Beta"]
    here = [fleet.hex for fleet in known.fleets] + [known.faction.home]

    def ships():
        return pick(
            [f'"{pick(names)}"'] * 5 + [pick(ids)] * 3 + [f"{pick(ids)}, {pick(ids)}", "ALL"]
        )

    def place():
        return pick(
            [pick(known.systems).hex] * 3 + [pick(here), pick(reach(known, pick(here)) or here)]
        )

    def build():
        into = pick(["", f'INTO "{pick(names)}"', "WITH NONE"])
        yard = pick(known.workshops or here)
        return f'BUILD {pick([1, 1, 2, 5])} "{pick(known.faction.catalogue)}" AT {yard} {into}'

    writers = [
        *[build] * 5,
        *[lambda: f"MOVE {ships()} TO {place()}"] * 6,
        lambda: f"MOVE {ships()} TO {place()} VIA {place()}",
        lambda: f"HOLD {ships()}",
        lambda: f"SCRAP {pick(ids)}",
        lambda: f"REARM {ships()}",
        lambda: f"BUILD YARD AT {pick(here)}",
        lambda: f'TRANSFER {ships()} TO "{pick(names)}"',
        lambda: f'NAME "{pick(names)}" "{pick(names)}"',
        lambda: f"TACTICS {ships()} {pick(['EVADE', 'BALANCED'])} RETREAT TO {place()}",
        lambda: "MOVE nowhere",
    ]
    if known.options.resource_free:
        held = [system.hex for system in known.systems if known.holds(system.hex)] or here

        def lots():
            return pick(["", f'WITH {pick([1, 2, 4])} "{pick(known.faction.catalogue)}"'])

        writers = [
            *writers[5 * bool(known.turn) :],
            *[lambda: f"MOVE {ships()} TO {pick(here)}"] * 3,
            *[lambda: f"REINFORCE AT {pick(held)} {lots()}"] * 3,
            lambda: f"START AT {place()}",
            lambda: "REQUEST AOE",
        ]
    return "\n".join(pick(writers)() for _ in range(random.randrange(16)))


def random_outcome(battle, random):
    forces = battle.engagement.forces
    winner = random.choice(forces).tag
    ships = []
    for force in forces:
        for ship in force.ships:
            damage = Damage(hull=1, drive_hits=random.randrange(3), ftl_out=random.random() < 0.2)
            wing = tuple(
                FighterGroup(g.kind, random.randint(0, g.strength)) for g in ship.condition.fighters
            )
            leaving = "retreating" if ship.design.ftl and not damage.ftl_out else "stranded"
            fate = random.choice(
                ["destroyed", leaving, *["holding" if force.tag == winner else leaving] * 3]
            )
            ships.append(ShipOutcome(ship.id, fate, Condition(damage, {"rack": 1}, wing)))
    return Outcome((winner,), 3, tuple(ships))


def random_steps(seed, moderated=True, **chosen):
    """Each step as (before, input, dice, after, events, the answers to the orders as typed)."""
    random, dice = Random(seed), KeyedDice.from_seed(seed)
    options = CampaignOptions(
        max_turns=12,
        systems_per_player=4,
        starting_rp=10_000,
        lost_chance=random.choice([0.0, 0.0, 0.2]),
        **{switch: random.random() < 0.5 for switch in SWITCHES},
        **chosen,
    )
    state, _ = found(generate(3, options, dice), FOUNDERS, options, dice, moderated=moderated)
    while state.phase != "ended":
        answers = {}
        if state.phase == "orders":
            for known in (view(state, tag) for tag, f in state.factions.items() if not f.out):
                answers[known.faction.tag] = check(known, parse(random_orders(known, random)))
            input = OrdersClosed(
                {
                    tag: canonical(line.order for line in answer.accepted)
                    for tag, answer in answers.items()
                }
            )
        else:
            input = BattlesFought({b.key: random_outcome(b, random) for b in state.battles})
        after, events = step(state, input, dice.fork(state.turn))
        yield state, input, dice.fork(state.turn), after, events, answers
        state = after


def fingerprint(seed):
    digest = ""
    for _, input, _, after, events, answers in random_steps(seed):
        digest = chained_digest(b"secret", digest, (input, events, answers), after)
    return digest
