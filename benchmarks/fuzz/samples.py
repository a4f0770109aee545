"""Sound inputs to spoil, which between them use nearly every key."""

from typing import Any

from rulebook.ships.stock import navies, stock_design
from rulebook.ships.writing import as_table, navy_table


def designs() -> list[Any]:
    tables = [as_table(design) for navy in navies().values() for design in navy.designs]
    return [*tables, {"ships": tables[:3]}, tables[0] | {"notes": "The first of her class"}]


_MOUNT = {"leftArc": "FP", "numArcs": 3}
BUILDER_SHIP = {
    "name": "Trial",
    "class": "SDN",
    "mass": 240,
    "points": 700,
    "civilian": False,
    "hull": {"points": 60, "rows": 4, "stealth": "0", "streamlining": "none"},
    "armour": [[6, 0]],
    "systems": [
        {"name": "drive", "thrust": 2, "advanced": False},
        {"name": "ftl", "transferMass": 20},
        {"name": "screen", "level": 1},
        {"name": "bay", "type": "troop", "capacity": 9, "ratio": 1 / 3},
        {"name": "magazine", "id": "m1", "capacity": 2, "modifier": "none"},
        {"name": "mineLayer", "capacity": 2},
        {"name": "decoy", "type": "cruiser"},
        *({"name": name} for name in ("hangar", "fireControl", "ecm", "sensors")),
    ],
    "weapons": [
        {"name": "beam", "class": 3, **_MOUNT},
        {"name": "needle", "class": 1, **_MOUNT},
        {"name": "torpedoPulse", **_MOUNT},
    ],
    "ordnance": [{"name": "salvoLauncher", "magazine": "m1", **_MOUNT}, {"name": "salvo"}],
    "fighters": [{"type": "standard", "mods": ["longRange"]}],
}


def navy_files() -> list[Any]:
    ours = navy_table(navies()["windward"]) | {"ship_names": ["Lively", "Sprightly"]}
    ours["ships"] = [ship | {"quantity": 2} for ship in ours["ships"][::5]]
    picket = {
        "name": "Picket",
        "class": "Frigate",
        "mass": 20,
        "hull": {"points": 6},
        "systems": [{"name": "drive", "thrust": 6}, {"name": "ftl"}, {"name": "fireControl"}],
        "weapons": [{"name": "beam", "class": 2, **_MOUNT}],
    }
    return [ours, {"name": "Unnamed", "ships": [picket, picket, picket | {"mass": 22}]}]


CHART = {
    "systems": [
        {"hex": "0203", "name": "Sol", "bodies": ["habitable", "giant"], "home": True},
        {"hex": "0507", "name": "Vega", "bodies": ["belt"], "home": False},
        {"hex": 905, "name": "Tau Ceti", "bodies": "habitable world", "home": "yes"},
    ]
}

_PLACED = {"x": 0, "y": 0, "course": 12, "speed": 8}
BATTLES = [
    {
        "turns": 2,
        "place": "world",
        "habitable": True,
        "close": True,
        "defender": "BLU",
        "options": {"movement": "cinematic", "battle_turns": 5},
        "sides": [
            {
                "tag": "RED",
                "bot": "none",
                "orders": [["DEPLOY RED-1 AT 0, 0 SPEED 4", "PLOT RED-1 P2+2", "CEASE ALL"]],
                "ships": [{"id": "RED-1", "design": "Lancer", "name": "Pike", "fleet": "Van"}],
            },
            {
                "tag": "BLU",
                "bot": "cadet",
                "stance": "cautious",
                "flee_at": 50,
                "stock": {"race": "kravak", "navy": "redhost", "points": 200},
            },
        ],
    },
    {
        "turns": 2,
        "place": "giant",
        "band": 3,
        "zone": 2,
        "phenomena": ["black-hole", "meteor-swarm"],
        "terrain": [
            {"kind": "world", "x": 30, "y": 0, "across": 13, "air": "standard"},
            {"kind": "asteroid", "x": 5, "y": 5, "drift_x": 1, "drift_y": -1},
        ],
        "options": {"sensors": True},
        "sides": [
            {"tag": "RED", "ships": [{"design": as_table(stock_design("Lancer")), **_PLACED}]},
            {
                "tag": "BLU",
                "allies": ["GRN"],
                "ships": [
                    {"design": "Lancer", **_PLACED, "y": 12, "movement": "vector"},
                    {"design": "Lancer", **_PLACED, "x": 9, "arrives": 2},
                ],
            },
            {
                "tag": "GRN",
                "ships": [
                    {"design": "Barbican", **_PLACED, "x": -9, "speed": 0},
                    {"design": "Lancer", **_PLACED, "x": -20, "dummy": True},
                ],
            },
        ],
    },
]

DECK_ORDERS = [
    "BREACH 1 AT A8 WITH 1, 2 EXPLOSIVES 10",
    "GOAL ALL BRIDGE CATWALK",
    "GOAL 1 BREACH 1 PACE 2 WALLS",
    "GOAL 2 D6",
    "GOAL 2 WITHDRAW",
    "CONSULT ME",
]
ASSAULT = {
    "length": 14,
    "plan": "trial",
    "attackers": 2,
    "attacker_squads": 4,
    "defenders": 1,
    "defender_squads": 3,
    "zeno": False,
    "attacker": {"bot": "none", "orders": [DECK_ORDERS[:2], "GOAL 2 HOLD"]},
    "defender": {"bot": "admiral"},
}

COMMANDS = ['TELL ALL "Hold the line"', "HELP MOVE", "READY", "ALSO"]
