"""A side's events without their dice: a total for each attacker and target, and the other news."""

from collections.abc import Iterable

from msgspec import Struct

from rulebook.battle.model import events as e
from rulebook.battle.model import routine
from rulebook.battle.model.state import View


class Attack(Struct):
    """All that one ship or group did to one ship, with every weapon."""

    attacker: str
    target: str
    damage: int = 0
    destroyed: bool = False


def attacks(view: View, events: Iterable[e.Event]) -> list[Attack]:
    """The viewer's own come first, and each side's are in the order of its ships."""
    found: dict[tuple[str, str], Attack] = {}
    for event in events:
        if isinstance(event, e.Fired):
            pair = event.source, event.target
            found.setdefault(pair, Attack(*pair)).damage += event.damage
        elif isinstance(event, e.Destroyed) and (event.source, event.ship) in found:
            found[event.source, event.ship].destroyed = True
    ids = [*view.ship_by_id, *view.group_by_id]

    def place(attack: Attack) -> tuple[bool, str, int]:
        tag = attack.attacker.partition("-")[0]
        return tag != view.tag, tag, ids.index(attack.attacker) if attack.attacker in ids else -1

    return sorted(found.values(), key=place)


def news(events: list[e.Event]) -> list[str]:
    """What neither the attacks nor the state of the ships tell. Pieces share a line if they can."""
    subjects: dict[str, dict[str, None]] = {}
    for event in (each for each in events if _is_news(each)):
        subject = getattr(event, "subject", "") or getattr(event, "ship", "")
        subjects.setdefault(event.words(str).removeprefix(f"{subject} "), {})[subject] = None
    lines = [f"{_each_of(list(pieces))} {words}".lstrip() for words, pieces in subjects.items()]
    return [f"{line[0].upper()}{line[1:]}." for line in [*lines, *_fighters_lost(events)]]


def _each_of(pieces: list[str]) -> str:
    """A subject that takes the singular, in which every event is worded."""
    *others, last = pieces
    return f"each of {', '.join(others)} and {last}" if others else last


def _is_news(event: e.Event) -> bool:
    match event:
        case e.Noted():
            return not event.note.startswith(routine.OPENINGS)
        case e.Appeared():
            return bool(event.turn)
    return isinstance(event, e.Left | e.TerrainActed | e.TerrainChanged)


def _fighters_lost(events: list[e.Event]) -> list[str]:
    lost: dict[str, int] = {}
    for event in events:
        if isinstance(event, e.FightersLost):
            tag = event.group.partition("-")[0]
            lost[tag] = lost.get(tag, 0) + event.lost
    return [f"Fighters lost: {', '.join(f'{tag} {n}' for tag, n in lost.items())}"] if lost else []
