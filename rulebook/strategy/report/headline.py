"""What was won and lost, in a sentence or two."""

from collections.abc import Iterator, Sequence

from rulebook.battle.model.events import counted as number_of
from rulebook.strategy.events import (
    Built,
    Dominant,
    Event,
    Joined,
    ShipsLost,
    SystemGained,
    SystemLost,
    YardBuilt,
    verdict,
)
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.battles import BattleEntry, gathered
from rulebook.strategy.view import View
from rulebook.strategy.wording import counted, listed

_DESIGNS_BY_NAME = 2


def headline(view: View, events: Sequence[Event]) -> str:
    """`events` are the faction's own."""
    if view.result:
        return verdict(view.result)
    if view.turn == 0:
        return "The campaign has begun."
    battles = [item for item in gathered(events) if isinstance(item, BattleEntry)]
    war = [*_fighting(view, battles, events), *_territory(view, events)]
    war = war or ["Nothing was won or lost."]
    warnings = [e.text("", str) for e in events if isinstance(e, Dominant) and e.wins_on]
    return " ".join(
        [*warnings, *_truces_ending(view), *war, *_plight(view), *_new_ships(view, events)]
    )


def _truces_ending(view: View) -> Iterator[str]:
    """This comes first, since the turn's orders are the last before the partner can attack."""
    for tag in view.faction.truces_ending if view.phase == "orders" else ():
        yield f"Your truce with {tag} ends after this turn."


def _fighting(view: View, battles: list[BattleEntry], events: Sequence[Event]) -> Iterator[str]:
    if open := [view.place_name(battle.hex) for battle in view.battles]:
        yield f"Your ships are in action at {listed(open)}."
    won = sum(battle.won for battle in battles)
    drawn = sum(not battle.fought.holders for battle in battles if battle.fought)
    beaten = sum(bool(battle.fought) for battle in battles) - won - drawn
    lost = sum(len(event.ships) for event in events if isinstance(event, ShipsLost))
    tally = [(verb, n) for verb, n in (("won", won), ("drew", drawn), ("lost", beaten)) if n]
    if tally:
        (verb, count), *others = tally
        results = [f"{verb} {number_of(count, 'battle')}", *(f"{verb} {n}" for verb, n in others)]
        theirs = sum(
            count
            for battle in battles
            for tag, count in battle.others_lost().items()
            if battle.fought and tag not in battle.fought.partners
        )
        ours = number_of(lost, "ship") if lost else "no ship"
        toll = f"losing {ours} to their {theirs or 'none'}" if lost or theirs else "with no losses"
        yield f"You {listed(results)}, {toll}."
    elif lost:
        yield f"You lost {number_of(lost, 'ship')}."


def _territory(view: View, events: Sequence[Event]) -> Iterator[str]:
    for kind, verb, sign in ((SystemGained, "took", "+"), (SystemLost, "lost", "−")):
        if changes := [event for event in events if isinstance(event, kind)]:
            names = listed(_system(view, change.hex) for change in changes if change.hex)
            worth = sum(change.rp for change in changes)
            yield f"You {verb} {names} ({sign}{worth} {changes[0].unit})."


def _system(view: View, hex: Hex) -> str:
    name = view.place_name(hex)
    return f"your home {name}" if hex == view.faction.home else name


def _plight(view: View) -> Iterator[str]:
    if view.faction.out or view.phase != "orders":
        return
    if not any(view.holds(system.hex) for system in view.systems):
        yield "You hold no system: take one, or you will be out when your last ship is."
    elif mode_of(view.options).has_economy and not view.workshops:
        is_locked = any(view.holds(hex) and view.system_at[hex].yard for hex in view.locked)
        yield "No yard of yours can build this turn." if is_locked else "You have no yard."


def _new_ships(view: View, events: Sequence[Event]) -> Iterator[str]:
    designs = [e.design for e in events if isinstance(e, Built) for _ in e.ships]
    designs += [name for e in events if isinstance(e, Joined) for name in e.ships.values()]
    yards = [e.hex for e in events if isinstance(e, YardBuilt) and e.hex and view.holds(e.hex)]
    if designs:
        is_short = len(set(designs)) <= _DESIGNS_BY_NAME
        ships = counted(designs) if is_short else number_of(len(designs), "ship")
        yield f"New in service: {ships}."
    if yards:
        yield f"New yard at {listed(map(view.place_name, yards))}."
