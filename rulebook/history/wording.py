"""An entry as a line of a ship's record or a system's history."""

from collections.abc import Iterable

from rulebook.battle.model.events import counted
from rulebook.history import facts
from rulebook.history.facts import Contingent, Entry
from rulebook.history.honours import HONOURS
from rulebook.strategy.wording import listed


def ship_line(entry: Entry, place: str, *, in_full: bool) -> str:
    """`in_full` is for its owner. A rival reads only what it saw of the ship."""
    assert entry.ship
    at = f" at {place}" if place else ""
    match entry.fact:
        case facts.Commissioned(in_a_yard=in_a_yard):
            how = "Built" if in_a_yard else "Joined the navy"
            return f"{how}{at}, as {entry.ship.number} {entry.ship.name}."
        case facts.Renamed(former_name=former):
            return f"Renamed from {former} to {entry.ship.name}."
        case facts.InAction() as part:
            verdict = "Won" if part.won else "Lost"
            words = f"{verdict} a battle{at} against {listed(part.against)}."
            return " ".join([words, *_deeds(part)]) if in_full else words
        case facts.Honoured(title=title):
            return f"Honoured as {title}, for {HONOURS[title].deed}."
        case facts.Surrendered(captor=captor):
            return f"Taken by {captor}{at}." if captor else f"Surrendered{at}."
        case facts.Enlisted(taken_from=former, given=given):
            how = "handed over by" if given else "a prize from"
            return f"Joined {entry.tag} as {entry.ship.number}, {how} {former}."
        case facts.HandedOver(to=taker):
            return f"Handed over to {taker}{at}."
        case facts.BrokenUp():
            return f"Scrapped{at}."
        case facts.Lost(to=destroyer) if destroyer and in_full:
            return f"Destroyed{at} by {destroyer} ({destroyer.number})."
        case facts.Lost(cause=cause):
            return f"Lost{at}, {cause}."
    raise ValueError(f"{entry.fact.kind()} is not about a ship")


def system_line(entry: Entry, *, in_full: bool) -> str:
    """Without `in_full`, a battle has only what every side in it knows."""
    match entry.fact:
        case facts.Action() as action:
            what = "An assault on the bases" if action.at_bases else "A battle"
            winners, losers = (_sides(each, in_full) for each in (action.winners, action.losers))
            if not winners:
                return f"{what} between {losers}. Nobody held the field."
            return f"{what}: {winners} beat {losers}."
        case facts.ChangedHands(owner=owner, former_owner=former, ceded=True):
            return f"Ceded by {former} to {owner}."
        case facts.ChangedHands(owner=None, former_owner=former):
            return f"Given up by {former}."
        case facts.ChangedHands(owner=owner, former_owner=None):
            return f"Claimed by {owner}."
        case facts.ChangedHands(owner=owner, former_owner=former):
            return f"Taken from {former} by {owner}."
        case facts.Sighted(lost=True):
            return "Lost, with no ship there to see to whom."
        case facts.Sighted(owner=None):
            return "Found unclaimed."
        case facts.Sighted(owner=owner):
            return "Became yours." if owner == entry.tag else f"Found in the hands of {owner}."
        case facts.YardOpened():
            return "A shipyard was built."
    raise ValueError(f"{entry.fact.kind()} is not about a system")


def _deeds(part: facts.InAction) -> list[str]:
    deeds = [f"Dealt {part.damage} damage."] if part.damage else []
    if part.kills:
        victims = listed(f"{victim} ({victim.number})" for victim in part.victims)
        deeds.append(f"Destroyed {victims or counted(part.kills, 'ship')}.")
    if part.hull_lost:
        deeds.append(f"Took {part.hull_lost} damage to the hull.")
    return deeds


def _sides(sides: Iterable[Contingent], in_full: bool) -> str:
    return listed(
        f"{side.tag} ({counted(side.ships, 'ship')}, {side.lost or 'none'} lost)"
        if in_full
        else side.tag
        for side in sides
    )
