"""Checking a result that people bring from the table, and turning it into an outcome (C26)."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct
from msgspec.structs import asdict, replace

from rulebook.battle.manoeuvres.ftl_exit import NO_REFUGE
from rulebook.battle.model.engagement import Combatant, Engagement, Fate, Outcome, ShipOutcome
from rulebook.battle.muster import muster
from rulebook.battle.tabletop.set_up import DRIVE_STATES, Entrant, Stock, entrants
from rulebook.errors import BadInput
from rulebook.orders.names import did_you_mean
from rulebook.orders.tabletop import NONE, ShipResult
from rulebook.ships.condition import Condition, Damage, FighterGroup
from rulebook.terms import NO_TAG, Tag


class TableResult(Struct, frozen=True, forbid_unknown_fields=True):
    holders: tuple[Tag, ...]
    ships: tuple[ShipResult, ...] = ()  # a ship that is left out stayed, unharmed


def checked(engagement: Engagement, result: TableResult, by: Tag = NO_TAG) -> TableResult:
    """The result with every ship and figure filled in. Raises `BadInput` if it is impossible.

    `by` is the side that entered it, and blank for a referee.
    """
    known, given = entrants(engagement), {each.ship.upper(): each for each in result.ships}
    counts = Counter(each.ship.upper() for each in result.ships)
    problems = [f"{ship[:20]} has {count} results" for ship, count in counts.items() if count > 1]
    problems += [
        f"{ship[:20]} is not in this battle{did_you_mean(ship, known)}"
        for ship in given
        if ship not in known
    ]
    ships = tuple(_filled(known[ship], given.get(ship, known[ship].before)) for ship in known)
    for ship in ships:
        problems += [f"{ship.ship} {problem}" for problem in _ship_problems(known[ship.ship], ship)]
    # A refusal would tell another side that there is no refuge, so the outcome deals with that.
    cornered = {tag for tag in _cornered(engagement) if by in ("", tag)}
    problems += [
        f"{ship.ship} cannot have fled: {NO_REFUGE}"
        for ship in ships
        if ship.fate == "fled" and known[ship.ship].side in cornered
    ]
    staying = {known[ship.ship].side for ship in ships if ship.fate == "stayed"}
    named = list(dict.fromkeys(Tag(tag.upper()) for tag in result.holders))
    problems += _field_problems(engagement, named, staying)
    if problems:
        raise BadInput(problems)
    return TableResult(_with_partners(engagement, named), ships)


def _cornered(engagement: Engagement) -> set[Tag]:
    return {force.tag for force in engagement.forces if force.cornered}


def _filled(entrant: Entrant, given: ShipResult) -> ShipResult:
    if given.fate == "destroyed":
        return ShipResult(entrant.before.ship, "destroyed")
    said = {key: value for key, value in asdict(given).items() if value is not None}
    ship = replace(entrant.before, **said | {"ship": entrant.before.ship})
    lost = {name.lower() for name in ship.systems_lost or ()} - {NONE.lower()}
    return replace(ship, systems_lost=tuple(sorted(lost)))


def _ship_problems(entrant: Entrant, ship: ShipResult) -> Iterator[str]:
    before = entrant.before
    if ship.fate == "destroyed":
        return
    if ship.hull == 0:
        yield "has no hull left, so mark it destroyed"
    yield from _no_more("hull boxes", ship.hull or 0, before.hull or 0)
    yield from _no_more("armour boxes", ship.armour or 0, before.armour or 0)
    yield from _no_more("boarding factors", ship.boarders or 0, before.boarders or 0)
    if ship.fate in ("struck", "taken") and before.boarders is None:
        yield "is a living ship, which never strikes and cannot be taken"
    if ship.consumed is not None and before.consumed is None:
        yield "has no biomass to consume"
    elif (ship.consumed or 0) > (missing := max(0, entrant.full_hull - (ship.hull or 0))):
        yield f"cannot have consumed {ship.consumed} biomass with {missing} gone: lower its HULL"
    if ship.drive and not before.drive:
        yield "has no main drive"
    if ship.ftl and not before.ftl:
        yield "has no FTL drive"
    elif ship.fate == "fled" and ship.ftl != "ok":
        yield f"cannot have fled: {'its FTL drive is out' if ship.ftl else 'it has no FTL drive'}"
    yield from _stock_problems("fighters", entrant.groups, ship.fighters, before.fighters)
    yield from _stock_problems("shots", entrant.stores, ship.ammunition, before.ammunition)
    for name in ship.systems_lost or ():
        if name not in entrant.systems:
            yield f'has no system "{name[:30]}"{did_you_mean(name, entrant.systems)}'


def _no_more(what: str, left: int, before: int) -> Iterator[str]:
    if not 0 <= left <= before:
        yield f"cannot have {left} {what} left: it began the battle with {before}"


def _stock_problems(
    what: str,
    stocks: tuple[Stock, ...],
    left: tuple[int, ...] | None,
    before: tuple[int, ...] | None,
) -> Iterator[str]:
    if len(left or ()) != len(stocks):
        names = ", ".join(stock.title for stock in stocks)
        wanted = f"needs a number of {what} for each of {names}, and has {len(left or ())}"
        yield wanted if stocks else f"has no {what} to count"
        return
    for stock, now, then in zip(stocks, left or (), before or (), strict=True):
        yield from _no_more(f"{what} of {stock.title}", now, then)


def _field_problems(engagement: Engagement, named: list[Tag], staying: set[Tag]) -> Iterator[str]:
    battle = muster(engagement)
    if strangers := [tag[:10] for tag in named if tag not in battle.tags]:
        yield f"{strangers[0]} is not in this battle; its sides are {', '.join(battle.tags)}"
    elif enemies := [pair for pair in combinations(named, 2) if battle.hostile(*pair)]:
        yield f"{' and '.join(enemies[0])} are enemies, and cannot both hold the field"
    elif named and staying.isdisjoint(named):
        yield f"{' and '.join(named)} cannot hold the field with no ship that stayed on it"
    elif staying and not named:
        yield f"a side must hold the field, since ships of {', '.join(sorted(staying))} stayed"


def _with_partners(engagement: Engagement, named: list[Tag]) -> tuple[Tag, ...]:
    """Partners hold the field together (C25)."""
    battle, holders = muster(engagement), list(named)
    for tag in battle.tags:
        if named and not any(battle.hostile(tag, holder) for holder in holders):
            holders.append(tag)
    return tuple(tag for tag in battle.tags if tag in holders)


def table_outcome(engagement: Engagement, result: TableResult) -> Outcome:
    """Of a `checked` result. It has no turns, which is how a campaign knows it for one."""
    known = entrants(engagement)
    combatants = {ship.id: ship for force in engagement.forces for ship in force.ships}
    battle, ships = muster(engagement), []
    for ship in result.ships:
        entrant = known[ship.ship]
        fate = _fate(ship, entrant.side, result.holders, _cornered(engagement))
        condition = _condition(combatants[ship.ship], entrant, ship)
        # Of partners who hold the field, the first that still has a ship on it takes the prizes.
        staying = (known[each.ship].side for each in result.ships if each.fate == "stayed")
        captors = (t for t in staying if t in result.holders and battle.hostile(t, entrant.side))
        takeable = fate == "surrendered" and entrant.before.boarders is not None
        ships.append(
            ShipOutcome(ship.ship, fate, condition, next(captors, None) if takeable else None)
        )
    return Outcome(result.holders, 0, tuple(ships))


def _fate(ship: ShipResult, side: Tag, holders: tuple[Tag, ...], cornered: set[Tag]) -> Fate:
    if ship.fate == "destroyed":
        return "destroyed"
    if ship.fate == "fled":
        return "surrendered" if side in cornered else "retreating"
    if side in holders:
        return "holding"
    if ship.fate != "stayed":
        return "surrendered"
    return "retreating" if ship.ftl == "ok" else "stranded"


def _condition(combatant: Combatant, entrant: Entrant, ship: ShipResult) -> Condition:
    design = combatant.design
    if ship.fate == "destroyed":
        return Condition(Damage(hull=design.hull))
    damage = Damage(
        hull=design.hull - (ship.hull or 0) - (ship.consumed or 0),
        consumed=ship.consumed or 0,
        armour=sum(design.armour) - (ship.armour or 0),
        drive_hits=DRIVE_STATES.index(ship.drive or "ok"),
        ftl_out=ship.ftl == "out",
        knocked_out=ship.systems_lost or (),
        factors=combatant.condition.damage.factors + boarders_lost(entrant, ship),
    )
    stores = zip(entrant.stores, ship.ammunition or (), strict=True)
    groups = zip(combatant.condition.fighters, ship.fighters or (), strict=True)
    return Condition(
        damage,
        {store.name: store.full - left for store, left in stores if left < store.full},
        tuple(FighterGroup(group.kind, left) for group, left in groups),
    )


def boarders_lost(entrant: Entrant, ship: ShipResult) -> int:
    return (entrant.before.boarders or 0) - (ship.boarders or 0)
