"""Random battles, and random orders for them, legal and not."""

import re

import msgspec
from msgspec.structs import replace

from rulebook.battle.engine.flight import MODES
from rulebook.battle.model.engagement import Placement
from rulebook.battle.model.features import Ground
from rulebook.battle.model.options import BattleOptions
from rulebook.battle.scenario import combatant
from rulebook.battle.terrain.battlezone import PHENOMENA
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.battle import BattleOrder
from rulebook.ships.races.common import FIGHTER_COSTS
from rulebook.ships.stock import navies
from tests.rulebook.battle.table import (
    FIRECON,
    PDS,
    RACK,
    TORPEDO,
    beam,
    engagement,
    fit,
    screen,
    ship,
)

SYSTEMS = [
    *(FIRECON, PDS, RACK, TORPEDO, beam(1), beam(2), beam(3, arcs=["F", "FS"]), screen(1)),
    *(fit(name) for name in ("adfc", "nova_cannon", "wave_gun", "minesweeper", "ortillery")),
    *(fit(name) for name in ("cloak", "cloak", "reflex_field")),
    *(fit("mt_missile", warhead=warhead) for warhead in ("normal", "emp", "needle")),
    *(fit(name, arcs=["F"]) for name in ("needle_beam", "submunition", "salvo_launcher")),
    fit("magazine", salvos=2, er_salvos=1),
    fit("minelayer", mines=2),
    fit("sensors", grade="superior"),
    fit("ecm", area=True),
    fit("weasel", mimics="capital"),
    fit("tender_bay", capacity=60),
    fit("tug", tow=60),
    fit("hold", mass=9, kind="cargo"),
]
ALIEN_NAVIES = ("redhost", "concord", "shoal", "shoal")
POOLS = ("movement", "attack", "defence", "repair")
USES = ["", "", "CHARGE", "FIRE", "DUMP", "ABANDON", "2", "3 THEN P1", "DRIVE", "NONSENSE"]
USES += ["", "PASS", "PORT 5", "RANDOM", "LAY", "SYSTEMS", "LEECHES", "LEECH", "LANCE"]
SAUCER_SYSTEMS = [
    *(PDS, beam(1), screen(1), fit("retro_rocket", mass=4), fit("cloak"), fit("nova_cannon")),
    *(fit(name) for name in ("acid_cloud", "alkaline_cloud", "electro_leeches", "nova_disc")),
    *(fit(name) for name in ("electromagnomine", "infraball")),
]


def random_options(chance):
    options = {"battle_turns": 10}
    for field in msgspec.inspect.type_info(BattleOptions).fields:
        kind = field.type.type
        if isinstance(kind, msgspec.inspect.BoolType):
            options[field.name] = chance.random() < 0.7
        elif isinstance(kind, msgspec.inspect.LiteralType):
            options[field.name] = chance.choice(kind.values)
    return options


def random_engagement(chance):
    options, placed = random_options(chance), chance.random() < 0.7
    tags = ["RED", "BLU", "GRN"][: chance.choice([2, 2, 3])]
    ships = []
    for tag in tags:
        ships += [
            _random_ship(chance, f"{tag}-{n}", placed) for n in range(1, chance.randint(2, 4))
        ]
        if ships[-1].design.fitted("tender_bay"):
            ships.append(
                ship(f"{tag}-7", FIRECON, beam(1), at=None, extra={"aboard": ships[-1].id})
            )
        if options["sensors"] and chance.random() < 0.3:
            ships.append(ship(f"{tag}-8", at=(60, 60), thrust=4, extra={"dummy": True}))
    allies = {"GRN": ("RED",)} if len(tags) == 3 and chance.random() < 0.5 else None
    return engagement(*ships, allies=allies, **random_terrain(chance, options), **options)


def random_terrain(chance, options):
    """Half of all battles are in open space, where ships live long enough to use their systems."""
    if chance.random() < 0.5:
        options["phenomena"] = False
        return {}
    ground = Ground(
        habitable=chance.random() < 0.5,
        close=chance.random() < 0.5,
        phenomena=tuple(chance.sample(sorted(PHENOMENA), chance.choice([0, 2, 6]))),
    )
    place = chance.choice(["space", "world", "giant", "belt"])
    return {"place": place, "ground": ground, "defender": chance.choice(["RED", None])}


def alien_engagement(chance):
    """Stock warships of the three Fleet Book races, near enough to fight at once."""
    ships, placed = [], chance.random() < 0.7
    for tag, navy in zip(("RED", "BLU"), chance.choices(ALIEN_NAVIES, k=2), strict=True):
        for n, design in enumerate(chance.sample(navies()[navy].designs[3:12], 2), 1):
            place = Placement(*_point(chance), chance.randint(1, 12), 4) if placed else None
            ships.append(replace(combatant(f"{tag}-{n}", design), placement=place))
    return engagement(*ships, **random_options(chance))


def _random_ship(chance, ship_id, placed):
    role = chance.choice(["warship"] * 6 + ["merchant", "base"])
    mobile = role != "base"
    race, systems = chance.choice([("human", SYSTEMS)] * 4 + [("splaarg", SAUCER_SYSTEMS)])
    return ship(
        ship_id,
        FIRECON,
        beam(2),
        *chance.sample(systems, 9),
        at=_point(chance) if placed else None,
        course=chance.randint(1, 12),
        speed=chance.choice([0, 0, 4, 9]) * mobile,
        fighters=chance.choices(
            list(FIGHTER_COSTS), k=chance.choice([0, 1, 3]) * (race == "human")
        ),
        extra={"arrives": 2} if placed and mobile and chance.random() < 0.1 else None,
        race=race,
        role=role,
        mass=chance.choice([20, 50, 120]),
        hull=chance.choice([2, 9, 30, 50]),
        armour=(chance.randint(0, 5),),
        thrust=chance.randint(0, 8) * mobile,
        ftl=mobile,
    )


def _point(chance):
    spread = chance.choice([2, 15, 40])
    return chance.randint(-spread, spread), chance.randint(-spread, spread)


def random_line(chance, view):
    """One order of any kind, filled in from its own template with plausible values."""
    own = chance.choice([each for each in view.ships if each.side == view.tag])
    anyone = [each.id for each in (*view.ships, *view.ships, *view.groups)] + ["XYZ-9"]
    group = chance.choice([g.id for g in view.groups if g.side == view.tag] or [own.id])
    system = chance.choice([each.name for each in own.systems] + ["beams", "warp"])
    plots = [*MODES[own.movement].plots(own), "P9+9", "ROLL", "ROLL S1", "MD3@4", "PP1 TS2", "-9"]
    values = {
        "ship": own.id,
        "ships": chance.choice([own.id, own.id, "ALL"]),
        "groups": chance.choice([group, group, own.id, "ALL"]),
        "move": chance.choice(plots),
        "point": "{}, {}".format(
            *(round(a + b) for a, b in zip(own.at, _point(chance), strict=True))
        ),
        "options": chance.choice(USES),
        "bidding": chance.choice(["HULL", "SYSTEMS", "P1", "S1-2", "+9", "NONSENSE"]),
        "until_contact": "UNTIL CONTACT",
        "ask": "ASK ME",
        "answer": chance.choice(["GIVE", "REFUSE"]),
        "fate": chance.choice(["BOARD", "DESTROY"]),
        "boarders": own.id,
        "pace": chance.choice(["FAST", "SLOW"]),
        "half": "HALF",
        "side": chance.choice(["PORT", "STARBOARD"]),
        "role": chance.choice(["SHIPS", "DEFENCE"]),
        "attackers": chance.choice(["FIGHTERS", "MISSILES, BOLTS", "LEECHES", *anyone]),
        "what": chance.choice(BattleOrder.__args__[:-1]).verb(),  # any but CANCEL
        **dict.fromkeys(("before", "after"), chance.randint(0, 2)),
        "mode": chance.choice("LMC"),
        **{pool: f"{pool} {chance.randint(0, 7)}" for pool in POOLS},
        **dict.fromkeys(("system", "systems", "weapons", "pulsers"), system),
        **dict.fromkeys(("target", "targets", "leader", "host"), chance.choice(anyone)),
        **dict.fromkeys(
            ("speed", "distance", "facing", "bearing", "course"), chance.randint(0, 13)
        ),
    }
    kinds = [kind for kind in BattleOrder.__args__ if kind not in AssaultOrder.__args__]
    (kind,) = chance.choices(
        kinds, [{"USE": 8, "OFFER": 0.1, "STRIKE": 0.05}.get(k.verb(), 1) for k in kinds]
    )
    if kind.verb() == "GROW":
        values["groups"] = chance.randint(0, 2)
    template = re.sub(r"\[(.*?)]", lambda part: part[1] * chance.randint(0, 1), kind.syntax)
    return re.sub(r"\{(\w+):.*?}", lambda slot: str(values[slot[1]]), template)
