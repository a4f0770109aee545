"""What a faction may build: its doctrine and own designs, and the moderator's (C22-C24).

A refusal here depends on nothing but the faction's own papers, so it can give no rival away.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulebook.errors import BadInput
from rulebook.files.fields import BadValue, Name
from rulebook.orders.names import Refusal, find_name, fold
from rulebook.orders.standing import AlwaysBuild
from rulebook.ships.classes import class_of
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.doctrine_check import doctrine_breaches, racial_breaches
from rulebook.ships.races import RACES
from rulebook.ships.regulations import breaches_added
from rulebook.strategy.events import (
    DesignRenamed,
    DesignRuledOut,
    DesignsChanged,
    DoctrineDeclared,
    Event,
)
from rulebook.strategy.fitness import unfit
from rulebook.strategy.motherships import mothership_problems, supply_mothership
from rulebook.strategy.state import Faction, SetAside, State
from rulebook.terms import Tag

MAX_OWN = 24  # civilians and bases included
MAX_SET_ASIDE = 24
MAX_ISSUED = 100


class DoctrineChoice(Struct, frozen=True, tag_field="input", tag="doctrine"):
    by: Tag
    doctrine: Doctrine


class Submission(Struct, frozen=True, tag_field="input", tag="designs"):
    """New designs, or new versions of unbuilt ones."""

    by: Tag
    designs: tuple[Design, ...]
    for_approval: bool = False


class Withdrawal(Struct, frozen=True, tag_field="input", tag="withdrawal"):
    by: Tag
    name: str
    approved: bool = False  # that version, and not a newer one that waits or is set aside


class Renaming(Struct, frozen=True, tag_field="input", tag="renaming"):
    """Every version of an unbuilt design takes a new name, which needs no approval."""

    by: Tag
    name: str
    new_name: str


class Verdict(Struct, frozen=True, tag_field="input", tag="verdict"):
    """The moderator's answer to a design that awaits approval."""

    faction: Tag
    name: str
    approved: bool
    reason: str = ""


class Issue(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="issue"):
    """The moderator adds designs to these factions' lists, each for the factions of its race."""

    to: tuple[Tag, ...]
    designs: tuple[Design, ...]
    alone: bool = False  # no other faction gets them, or hears of them


class Waiver(Struct, frozen=True, tag_field="input", tag="waiver"):
    """Nobody is left to approve designs, so those that wait are accepted."""


OwnPaperwork = DoctrineChoice | Submission | Withdrawal | Renaming
Paperwork = OwnPaperwork | Verdict | Issue | Waiver


def file_papers(state: State, papers: Paperwork) -> list[Event]:
    """Raises `BadInput` with every problem, or `Refusal`."""
    match papers:
        case DoctrineChoice(by=tag, doctrine=doctrine):
            return [_declare(state, state.factions[tag], doctrine)]
        case Submission(by=tag):
            return [_submit(state, state.factions[tag], papers)]
        case Withdrawal(by=tag):
            return [_withdraw(state, state.factions[tag], papers)]
        case Renaming(by=tag):
            return [_rename(state, state.factions[tag], papers)]
        case Verdict(faction=tag):
            return [_judge(state, state.factions[tag], papers)]
        case Issue():
            return _issue(state, papers)
        case Waiver():
            ruled_out = set_aside_ruled_out(state)
            return ruled_out + [
                _waive(state, f) for f in state.factions.values() if f.office.pending
            ]


def set_aside_ruled_out(state: State) -> list[Event]:
    """A waiting design that clashes with what has since been built or settled waits no longer."""
    events: list[Event] = []
    for faction in state.factions.values():
        office = faction.office
        for name, design in list(office.pending.items()):
            if problems := submission_problems(state, faction, [design]):
                reason = "; ".join(problem.removeprefix(f"{name}: ") for problem in problems)
                office.set_aside[name] = SetAside(office.pending.pop(name), False, reason)
                events.append(DesignRuledOut(faction.tag, None, name, reason))
    return events


def own_design_called(faction: Faction, typed: str) -> str:
    """Raises `Refusal`."""
    office = faction.office
    names = {fold(name): name for name in (*office.own, *office.set_aside, *office.pending)}
    return find_name(typed, list(names.values()), "design of your own called")


def doctrine_of(faction: Faction) -> Doctrine | None:
    return faction.office.doctrine or faction.stock_list().doctrine


def submission_problems(state: State, faction: Faction, designs: Sequence[Design]) -> list[str]:
    """All that stands in the way of these designs, beside the faction's others."""
    office = faction.office
    names = {fold(design.name) for design in designs}
    others = [d for d in (office.own | office.pending).values() if fold(d.name) not in names]
    total = len(others) + len(designs)
    too_many = f"that makes {total} designs of all kinds; the limit is {MAX_OWN}"
    if len(designs) > MAX_OWN:
        return [too_many]
    problems = [
        problem
        for design in designs
        for problem in (*unfit(design, [faction.race], state.options), *_taken(faction, design))
    ]
    problems += [
        f"{design.name}: no yard can build a mothership (C17)"
        for design in designs
        if design.role == "mothership"
    ]
    if total > MAX_OWN:
        return [*problems, too_many]
    native = [design for design in designs if design.race == faction.race]
    problems += breaches_added([*state.built_stock(faction), *others], native)
    doctrine = doctrine_of(faction)
    return problems + [
        b for design in native for b in _departures(state, faction, design, doctrine)
    ]


def restock(state: State, faction: Faction) -> None:
    """Its navy's designs fill the catalogue, as far as the rules leave them room beside its own."""
    office, designs = faction.office, state.navy_designs(faction)
    navy = [*state.built_stock(faction), *office.own.values()]
    for design in designs:
        if design.role == "mothership" or design.name in (*office.built, *office.exempt):
            continue
        # The computer, taking over a seat, needs the navy that it knows.
        if faction.resigned or _fits(state, faction, navy, design):
            navy.append(design)
    kept = {design.name for design in navy}.union(office.exempt)
    stock = [d.name for d in designs if d.name in kept and d.role != "mothership"]
    issued = [design.name for design in office.issued.values() if design.role != "mothership"]
    faction.catalogue = [*stock, *issued, *office.own]


def _declare(state: State, faction: Faction, doctrine: Doctrine) -> Event:
    _check_players_design(state)
    race = RACES[faction.race]
    if race.doctrine:
        raise BadInput(f"{race.name} ships keep the doctrine of their race ({race.doctrine.rule})")
    office = faction.office
    bound = [*state.built_stock(faction), *office.own.values(), *office.pending.values()]
    if breaches := [b for design in bound for b in _departures(state, faction, design, doctrine)]:
        raise BadInput(["your designs would not keep to that doctrine", *breaches])
    office.doctrine = doctrine
    return DoctrineDeclared(faction.tag, None, doctrine, _restock_reporting(state, faction))


def _submit(state: State, faction: Faction, submission: Submission) -> Event:
    _check_players_design(state)
    if problems := submission_problems(state, faction, submission.designs):
        raise BadInput(problems)
    names = tuple(design.name for design in submission.designs)
    _drop(faction.office.pending, names)
    _drop(faction.office.set_aside, names)
    if len(faction.office.set_aside) >= MAX_SET_ASIDE:
        raise BadInput(f"{MAX_SET_ASIDE} designs may be set aside: withdraw some of them first")
    if submission.for_approval:
        faction.office.pending |= {design.name: design for design in submission.designs}
        return DesignsChanged(faction.tag, None, "submitted", names)
    return DesignsChanged(
        faction.tag, None, "accepted", names, _adopt(state, faction, submission.designs)
    )


def _adopt(state: State, faction: Faction, designs: Sequence[Design]) -> tuple[str, ...]:
    names = [design.name for design in designs]
    _drop(faction.office.own, names)
    _drop(faction.office.issued, names)
    faction.office.own |= {design.name: design for design in designs}
    return _restock_reporting(state, faction)


def _withdraw(state: State, faction: Faction, withdrawal: Withdrawal) -> Event:
    """A newer version goes first, and leaves the approved one standing."""
    office, name = faction.office, own_design_called(faction, withdrawal.name)
    if not withdrawal.approved and (name in office.pending or name in office.set_aside):
        _drop(office.pending, [name])
        _drop(office.set_aside, [name])
    else:
        _check_unbuilt(faction, name)
        _drop(office.own, [name])
        restock(state, faction)
    return DesignsChanged(faction.tag, None, "withdrawn", (name,))


def _rename(state: State, faction: Faction, renaming: Renaming) -> Event:
    office, name = faction.office, own_design_called(faction, renaming.name)
    try:
        new_name = Name().read(renaming.new_name)
    except BadValue as error:
        raise Refusal(f"a design's name {error}") from None
    # The ships of a built design keep its name. A version that was set aside can still leave it.
    if name not in office.set_aside:
        _check_unbuilt(faction, name)
    stock = faction.stock_list().designs
    used = (*office.own, *office.pending, *office.set_aside, *office.issued, *office.built, *stock)
    if fold(new_name) != fold(name) and fold(new_name) in map(fold, used):
        raise Refusal(f"you have another design called {new_name}")

    def renamed(design: Design) -> Design:
        return replace(design, name=new_name) if fold(design.name) == fold(name) else design

    if name in office.own and name not in office.built:
        faction.standing = [
            replace(o, design=new_name) if isinstance(o, AlwaysBuild) and o.design == name else o
            for o in faction.standing
        ]
    own = (d if d.name in office.built else renamed(d) for d in office.own.values())
    office.own = {design.name: design for design in own}
    office.pending = {design.name: design for design in map(renamed, office.pending.values())}
    kept = (replace(each, design=renamed(each.design)) for each in office.set_aside.values())
    office.set_aside = {each.design.name: each for each in kept}
    restock(state, faction)
    return DesignRenamed(faction.tag, None, name, new_name)


def _check_unbuilt(faction: Faction, name: str) -> None:
    if fold(name) in map(fold, faction.office.built):
        raise Refusal(f"{name} has been built, so it is frozen (C22)")


def _judge(state: State, faction: Faction, verdict: Verdict) -> Event:
    pending = faction.office.pending
    design = pending.pop(find_name(verdict.name, pending, "waiting design called"))
    if not verdict.approved:
        faction.office.set_aside[design.name] = SetAside(design, True, verdict.reason)
        return DesignsChanged(faction.tag, None, "refused", (design.name,), (), verdict.reason)
    # It must stand without the others that wait, which may yet be refused.
    faction.office.pending = {}
    if problems := submission_problems(state, faction, [design]):
        raise BadInput(problems)
    faction.office.pending = pending
    displaced = _adopt(state, faction, [design])
    return DesignsChanged(faction.tag, None, "approved", (design.name,), displaced, verdict.reason)


def _waive(state: State, faction: Faction) -> Event:
    waiting, faction.office.pending = faction.office.pending, {}
    displaced = _adopt(state, faction, list(waiting.values()))
    return DesignsChanged(faction.tag, None, "accepted", tuple(waiting), displaced)


def _issue(state: State, issue: Issue) -> list[Event]:
    concerned = [f for f in state.factions.values() if f.tag in issue.to or not issue.alone]
    races = sorted({faction.race for faction in concerned})
    stock = set(map(fold, state.designs))
    problems = [p for design in issue.designs for p in unfit(design, races, state.options)]
    problems += [
        f"{d.name}: a stock design has that name" for d in issue.designs if fold(d.name) in stock
    ]
    motherships = [design for design in issue.designs if design.role == "mothership"]
    problems += mothership_problems(state, motherships)
    if issue.alone:
        problems += [p for f in concerned for d in issue.designs for p in _in_use(f, d)]
    else:
        _drop(state.issued, [design.name for design in issue.designs])
        state.issued |= {design.name: design for design in issue.designs}
    lists = [faction.office.issued for faction in concerned] if issue.alone else [state.issued]
    added = {fold(design.name) for design in issue.designs}
    if (total := max(len(added.union(map(fold, each))) for each in lists)) > MAX_ISSUED:
        problems.append(f"that makes {total} added designs; the limit is {MAX_ISSUED}")
    if problems:
        raise BadInput(problems)
    events = [e for design in motherships for e in supply_mothership(state, concerned, design)]
    ships = [design for design in issue.designs if design.role != "mothership"]
    for faction in (state.factions[tag] for tag in issue.to):
        office = faction.office
        # A faction keeps a name that it uses, and the moderator, who may be a rival, is not told.
        used = _names_in_use(faction)
        new = {d.name: d for d in ships if d.race == faction.race and fold(d.name) not in used}
        _drop(office.issued, new)
        office.issued |= new
        restock(state, faction)
        if new:
            events.append(DesignsChanged(faction.tag, None, "issued", tuple(new)))
    return events


def _names_in_use(faction: Faction) -> set[str]:
    office, navy = faction.office, faction.stock_list().designs
    return {fold(name) for name in (*office.own, *office.pending, *office.built, *navy)}


def _in_use(faction: Faction, design: Design) -> Iterator[str]:
    """Only a moderator who sees everything gives designs to one faction, so may be told."""
    if fold(design.name) in _names_in_use(faction):
        yield f"{design.name}: {faction.tag} has a design of that name: choose another"


def _check_players_design(state: State) -> None:
    if state.options.designs != "player":
        raise Refusal("this campaign is played with stock designs (C22)")


def _taken(faction: Faction, design: Design) -> Iterator[str]:
    name = fold(design.name)
    if name in map(fold, faction.office.built):
        yield f"{design.name}: you have built that design, so it is frozen (C22)"
    elif name in map(fold, faction.stock_list().designs):
        yield f"{design.name}: one of your navy's designs has that name: choose another"


def _fits(state: State, faction: Faction, navy: Sequence[Design], design: Design) -> bool:
    """Breaches that the navy has already, as after a change to the rules, do not count."""
    return not (
        breaches_added(navy, [design]) or _departures(state, faction, design, doctrine_of(faction))
    )


def _departures(
    state: State, faction: Faction, design: Design, doctrine: Doctrine | None
) -> list[str]:
    """A stock scout, or its navy's, suits any doctrine, so a faction can always hold its home."""
    stock = (state.designs.get(design.name), *state.navy_designs(faction))
    if class_of(design) == "SC" and design in stock:
        return []
    return doctrine_breaches(design, doctrine) if doctrine else racial_breaches(design)


def _restock_reporting(state: State, faction: Faction) -> tuple[str, ...]:
    """The stock designs that give way."""
    before = [name for name in faction.stock_list().designs if name in faction.catalogue]
    restock(state, faction)
    return tuple(name for name in before if name not in faction.catalogue)


def _drop(designs: dict[str, Design] | dict[str, SetAside], names: Iterable[str]) -> None:
    folded = set(map(fold, names))
    for name in [name for name in designs if fold(name) in folded]:
        del designs[name]
