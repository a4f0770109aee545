"""The orders that a side gives in a battle. The first field of each says whom it is for."""

import re
from typing import Literal, get_args

from rulebook.orders.aliens import Grow, Power, Tune
from rulebook.orders.assault import AssaultOrder
from rulebook.orders.syntax import Order
from rulebook.orders.terms import DASHES, TERMS, WORD_END, Ships, Term, plain_dashes
from rulebook.orders.terrain import TerrainOrder
from rulebook.terms import ShipId

HOLD = "HOLD"
_STEP = (
    rf"HOLD|ROLL|(?:MD|T[PS]|P[PSR]|[PS]) ?[0-9]{{1,3}}+(?:@[0-9]{{1,2}}+)?"
    rf"|[+{DASHES}] ?[0-9]{{1,3}}+"
)


def _read_plot(text: str) -> str:
    steps = [step.replace(" ", "") for step in re.findall(_STEP, plain_dashes(text).upper())]
    return re.sub(r"(?<=[0-9]) (?=[+-])", "", " ".join(steps))


PLOT = Term(
    "a move, such as P2+4 or HOLD", rf"(?:{_STEP})(?:[ ,]*(?:{_STEP}))*{WORD_END}", _read_plot
)
_WORDS = Term(
    "the system's options",
    rf"(?!AT\b)[A-Za-z0-9+{DASHES}][A-Za-z0-9+@. {DASHES}]*",
    lambda text: " ".join(plain_dashes(text).upper().split()),
)

ATTACKERS = ("FIGHTERS", "MISSILES", "BOLTS", "LEECHES")
_ATTACKER = Term(
    f"{', '.join(ATTACKERS)} or an enemy's id",
    rf"(?a:{'|'.join(ATTACKERS)}){WORD_END}|{TERMS['ship'].pattern}",
    TERMS["ship"].read,
)
_ROLE = Term(
    "SHIPS or DEFENCE",
    rf"(?a:SHIPS|DEFEN[CS]E){WORD_END}",
    lambda text: text.lower().replace("defense", "defence"),
    str.upper,
    "SHIPS|DEFENCE",
)


class Deploy(Order, frozen=True):
    """Before the first turn: place a ship in your zone, at a speed up to its thrust."""

    syntax = "DEPLOY {ship:ship} AT {point:point} [SPEED {speed:number}]"
    ship: ShipId
    point: tuple[float, float]
    speed: int | None = None


class Plot(Order, frozen=True):
    """This turn's move: P2+4 turns two points to port and adds 4 speed. HOLD changes nothing."""

    syntax = "PLOT {ships:ships} {move:move}"
    terms = {"move": PLOT}
    ships: Ships
    move: str


class PlotOnce(Plot, frozen=True):
    """A move for this turn only, after which the ship's PURSUE, FORM or AUTO order carries on."""

    syntax = "PLOT {ships:ships} {move:move} ONCE"


class Pursue(Order, frozen=True):
    """Have the computer steer after an enemy ship, every turn until you PLOT."""

    syntax = "PURSUE {ships:ships} TARGET {target:ship} [RANGE {distance:number}]"
    ships: Ships
    target: str
    distance: int | None = None


class Form(Order, frozen=True):
    """Have the computer keep ships with a leader, every turn until you PLOT."""

    syntax = "FORM {ships:ships} ON {leader:ship}"
    ships: Ships
    leader: ShipId


class Auto(Order, frozen=True):
    """Hand ships to the computer until you PLOT them, or only until the enemy is near.

    With ASK ME the battle still waits for you every turn.
    """

    syntax = "AUTO {ships:ships} [{until_contact:UNTIL CONTACT}] [{ask:ASK ME}]"
    ships: Ships
    until_contact: bool = False
    ask: bool = False


class FireAtWill(Order, frozen=True):
    """Let the gunners pick their targets, as they do with no order."""

    syntax = "FIRE {ships:ships} AT WILL"
    ships: Ships


class Fire(Order, frozen=True):
    """Name targets by priority. A weapon that bears on none of them fires at will."""

    syntax = "FIRE {ships:ships} AT {targets:ship,} [WITH {weapons:word,}]"
    ships: Ships
    targets: tuple[str, ...]
    weapons: tuple[str, ...] = ()


class FireOnce(Fire, frozen=True):
    """Targets for this turn only, taken before those of the ship's standing FIRE orders."""

    syntax = "FIRE {ships:ships} AT {targets:ship,} [WITH {weapons:word,}] ONCE"


class Cease(Order, frozen=True):
    """Hold fire. Point defence stays on."""

    syntax = "CEASE {ships:ships}"
    ships: Ships


class Guard(Order, frozen=True):
    """Say what point defence fires at first: FIGHTERS, MISSILES, BOLTS, LEECHES or an enemy."""

    syntax = "GUARD {ships:ships} AGAINST {attackers:attacker,}"
    terms = {"attacker": _ATTACKER}
    ships: Ships
    attackers: tuple[str, ...]


class Reserve(Order, frozen=True):
    """Keep weapons with two uses, such as class-1 beams, for ships or for point defence."""

    syntax = "RESERVE {ships:ships} {weapons:word,} FOR {role:role}"
    terms = {"role": _ROLE}
    ships: Ships
    weapons: tuple[str, ...]
    role: Literal["ships", "defence"]


class SalvoAtShip(Order, frozen=True):
    """Launch one salvo at where a ship will be if it holds its course."""

    syntax = "SALVO {ship:ship} AT {target:ship}"
    ship: ShipId
    target: str


class Salvo(Order, frozen=True):
    """Launch one salvo at a point. It attacks the nearest enemy that ends its move close by."""

    syntax = "SALVO {ship:ship} AT {point:point}"
    ship: ShipId
    point: tuple[float, float]


class Launch(Order, frozen=True):
    """Launch fighter groups. Their carrier must hold its course and speed."""

    syntax = "LAUNCH {groups:ships}"
    groups: Ships


class Attack(Order, frozen=True):
    """Send fighters against a ship or group. ACE sends an ace after a system, or the enemy ACE."""

    syntax = "ATTACK {groups:ships} TARGET {target:ship} [ACE {system:word}]"
    groups: Ships
    target: str
    system: str | None = None


class Escort(Order, frozen=True):
    """Have fighters screen a friendly ship against fighters and missiles."""

    syntax = "ESCORT {groups:ships} TARGET {target:ship}"
    groups: Ships
    target: str


class Recall(Order, frozen=True):
    """Bring fighters back to land and rearm."""

    syntax = "RECALL {groups:ships}"
    groups: Ships


class Fly(Order, frozen=True):
    """Send fighters to a point, where they engage whatever comes within range."""

    syntax = "FLY {groups:ships} TO {point:point}"
    groups: Ships
    point: tuple[float, float]


class Flee(Order, frozen=True):
    """Start charging the FTL drive, and break off if clear. A charged ship must leave."""

    syntax = "FLEE {ships:ships}"
    ships: Ships


class Jump(Order, frozen=True):
    """Flee, and power up to jump as soon as the FTL drive is charged."""

    syntax = "JUMP {ships:ships}"
    ships: Ships


class Return(Order, frozen=True):
    """Stop fleeing, and come back to a fixed table after leaving it."""

    syntax = "RETURN {ships:ships} [FACING {facing:number}] [SPEED {speed:number}]"
    ships: Ships
    facing: int | None = None
    speed: int | None = None


class OfferCeasefire(Order, frozen=True):
    """Offer to stop, this turn and next. The battle ends when every side has an offer open."""

    syntax = "OFFER CEASEFIRE"


class Ram(Order, frozen=True):
    """Try to ram an enemy ship, if this turn's move ends within 2 MU of it."""

    syntax = "RAM {ship:ship} TARGET {target:ship}"
    ship: ShipId
    target: str


class Board(Order, frozen=True):
    """Board after all fire, if within 6 MU of the target, 1 of its speed and 1 of its course."""

    syntax = "BOARD {ship:ship} TARGET {target:ship}"
    ship: ShipId
    target: ShipId


class Strike(Order, frozen=True):
    """Surrender to the nearest enemy. The ship goes to whoever holds the field."""

    syntax = "STRIKE {ships:ships}"
    ships: Ships


class Quarter(Order, frozen=True):
    """Say whether ships accept an enemy's surrender, as they do with no order."""

    syntax = "QUARTER {ships:ships} {answer:GIVE|REFUSE}"
    ships: Ships
    answer: Literal["give", "refuse"]


class Prize(Order, frozen=True):
    """Once you hold the field: board a cripple, which gets one last shot, or destroy it."""

    syntax = "PRIZE {ship:ship} {fate:BOARD|DESTROY} [WITH {boarders:ship,}]"
    ship: ShipId
    fate: Literal["board", "destroy"]
    boarders: tuple[ShipId, ...] = ()


class Dock(Order, frozen=True):
    """Dock with a friend after matching course and speed within 3 MU, or deploy in its bay."""

    syntax = "DOCK {ship:ship} WITH {host:ship}"
    ship: ShipId
    host: ShipId


class Undock(Order, frozen=True):
    """Cast off, or leave a tender's bay. It takes the whole turn."""

    syntax = "UNDOCK {ship:ship}"
    ship: ShipId


class Shutdown(Order, frozen=True):
    """Cut all power for this turn, to starve an electromagnomine: no thrust, fire or screens."""

    syntax = "SHUTDOWN {ships:ships}"
    ships: Ships


class Steer(Order, frozen=True):
    """Direct what a ship has sent against another: a move for rockets, or what leeches eat."""

    syntax = "STEER {ship:ship} TARGET {target:ship} {bidding:words}"
    terms = {"words": _WORDS}
    ship: ShipId
    target: str
    bidding: str


class Repair(Order, frozen=True):
    """Say which systems damage control mends first."""

    syntax = "REPAIR {ship:ship} {systems:word,}"
    ship: ShipId
    systems: tuple[str, ...]


class Scan(Order, frozen=True):
    """Scan actively, one ship for each fire control. It reveals the scanner too."""

    syntax = "SCAN {ships:ships} [AT {targets:ship,}]"
    ships: Ships
    targets: tuple[str, ...] = ()


class Use(Order, frozen=True):
    """Work a special system this turn, such as a needle beam, cloak or minelayer."""

    syntax = "USE {ship:ship} {system:word} [AT {target:ship}] [AT {point:point}] [{options:words}]"
    terms = {"words": _WORDS}
    ship: ShipId
    system: str
    target: str | None = None
    options: str | None = None
    point: tuple[float, float] | None = None


_Given = (
    Deploy
    | Plot
    | PlotOnce
    | Pursue
    | Form
    | Auto
    | FireAtWill
    | Fire
    | FireOnce
    | Cease
    | Guard
    | Reserve
    | SalvoAtShip
    | Salvo
    | Launch
    | Attack
    | Escort
    | Recall
    | Fly
    | Flee
    | Jump
    | Return
    | OfferCeasefire
    | Ram
    | Board
    | Strike
    | Quarter
    | Prize
    | AssaultOrder
    | Dock
    | Undock
    | Shutdown
    | Steer
    | Repair
    | Scan
    | Use
    | Power
    | Grow
    | Tune
    | TerrainOrder
)
_VERBS = "|".join(dict.fromkeys(kind.verb() for kind in get_args(_Given)))


class Cancel(Order, frozen=True):
    """Take back ships' or groups' orders that begin with that word, standing ones too.

    With a system's name, only the orders that name that system are taken back.
    """

    syntax = "CANCEL {what:verb} {ships:ships} [{system:word}]"
    terms = {"verb": Term("an order's first word", rf"(?a:{_VERBS}){WORD_END}", str.upper)}
    ships: Ships
    what: str
    system: str | None = None


BattleOrder = _Given | Cancel
