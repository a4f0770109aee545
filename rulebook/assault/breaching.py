"""Cutting through the hull (K5)."""

from rulebook.assault.deck import armour_at
from rulebook.assault.events import Cut, Heard
from rulebook.assault.state import Breach, Party
from rulebook.assault.step import Step

GIVES_WAY_AT = 25


def armour_after(armour: int, total: int, zeno: bool) -> int:
    """What is lost rounds down, so under the printed rule a point always remains."""
    if total > 100:
        return 0
    left = armour - (armour // 2 if total >= 67 else armour // 3 if total >= 34 else 0)
    return left if zeno or left > GIVES_WAY_AT else 0


def cut(step: Step) -> None:
    assault = step.assault
    command = assault.commands["attacker"]
    for party in command.parties:
        willing = any(g.party == party.number and g.aim != "withdraw" for g in command.groups)
        if willing and command.armour.get(str(party.at)) != 0:
            _attempt(step, party)
    assault.breaches = [
        Breach(party.number, party.at, command.armour[str(party.at)] == 0)
        for party in command.parties
        if str(party.at) in command.armour
    ]


def _attempt(step: Step, party: Party) -> None:
    armour = step.assault.commands["attacker"].armour
    charge = min(party.charge, party.explosives)
    party.explosives -= charge
    total = step.roll(100) + charge
    left = armour_after(armour.get(str(party.at), armour_at(party.at)), total, step.assault.zeno)
    armour[str(party.at)] = left
    step.tell(Cut(party.number, party.at, charge, total, left), "attacker")
    step.tell(Heard(party.number, party.at, not left), "defender")
