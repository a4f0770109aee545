"""What a faction may build: its doctrine and own designs, and the moderator's (C22-C24).

A refusal here depends on nothing but the faction's own papers, so it can give no rival away.
"""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase

from msgspec import Struct

from rulebook.battle.engine.kinds import KINDS
from rulebook.errors import BadInput
from rulebook.orders.names import Refusal, find_name, fold
from rulebook.ships.classes import class_of
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.doctrine_check import doctrine_breaches, racial_breaches
from rulebook.ships.races import RACES, fitted_parts
from rulebook.ships.regulations import navy_breaches
from rulebook.ships.stock import navies, stock_design
from rulebook.strategy.events import DesignsChanged, DoctrineDeclared, Event
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import Faction, State
from rulebook.terms import Tag

MAX_OWN = 24  # civilians and bases included
MAX_ISSUED = 100
MAX_BAYS = len(ascii_lowercase)  # a group's id ends in a letter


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


class Verdict(Struct, frozen=True, tag_field="input", tag="verdict"):
    """The moderator's answer to a design that awaits approval."""

    faction: Tag
    name: str
    approved: bool
    reason: str = ""


class Issue(Struct, frozen=True, tag_field="input", tag="issue"):
    """The moderator adds designs to these factions' lists, each for the factions of its race."""

    to: tuple[Tag, ...]
    designs: tuple[Design, ...]


Paperwork = DoctrineChoice | Submission | Withdrawal | Verdict | Issue


def file_papers(state: State, papers: Paperwork) -> list[Event]:
    """Raises `BadInput` with every problem, or `Refusal`."""
    match papers:
        case DoctrineChoice(by=tag, doctrine=doctrine):
            return [_declare(state, state.factions[tag], doctrine)]
        case Submission(by=tag):
            return [_submit(state, state.factions[tag], papers)]
        case Withdrawal(by=tag, name=name):
            return [_withdraw(state.factions[tag], name)]
        case Verdict(faction=tag):
            return [_judge(state, state.factions[tag], papers)]
        case Issue():
            return _issue(state, papers)


def doctrine_of(faction: Faction) -> Doctrine | None:
    return faction.office.doctrine or navies()[faction.navy].doctrine


def submission_problems(state: State, faction: Faction, designs: Sequence[Design]) -> list[str]:
    """All that stands in the way of these designs, beside the faction's others."""
    office = faction.office
    problems = [
        problem
        for design in designs
        for problem in (*_unfit(design, [faction.race], state.options), *_taken(faction, design))
    ]
    names = {fold(design.name) for design in designs}
    others = [d for d in (office.own | office.pending).values() if fold(d.name) not in names]
    if (total := len(others) + len(designs)) > MAX_OWN:
        return [*problems, f"that makes {total} designs of all kinds; the limit is {MAX_OWN}"]
    native = [design for design in designs if design.race == faction.race]
    return problems + _breaches([*_built_stock(faction), *others, *native], doctrine_of(faction))


def restock(faction: Faction) -> None:
    """Stock designs fill the catalogue, as far as the rules leave them room beside its own."""
    office = faction.office
    navy = [*_built_stock(faction), *office.own.values()]
    for design in _stock(faction):
        if design.role != "mothership" and design.name not in office.built:
            # The computer, taking over a seat, needs the navy that it knows.
            fits = faction.resigned or not _breaches([*navy, design], doctrine_of(faction))
            if fits:
                navy.append(design)
    kept = {design.name for design in navy}
    stock = [design.name for design in _stock(faction) if design.name in kept]
    faction.catalogue = [*stock, *office.issued, *office.own]


def _declare(state: State, faction: Faction, doctrine: Doctrine) -> Event:
    _check_players_design(state)
    race = RACES[faction.race]
    if race.doctrine:
        raise BadInput(f"{race.name} ships keep the doctrine of their race ({race.doctrine.rule})")
    office = faction.office
    bound = [*_built_stock(faction), *office.own.values(), *office.pending.values()]
    if breaches := [breach for design in bound for breach in _departures(design, doctrine)]:
        raise BadInput(["your designs would not keep to that doctrine", *breaches])
    office.doctrine = doctrine
    return DoctrineDeclared(faction.tag, None, doctrine, _restock_reporting(faction))


def _submit(state: State, faction: Faction, submission: Submission) -> Event:
    _check_players_design(state)
    if problems := submission_problems(state, faction, submission.designs):
        raise BadInput(problems)
    names = tuple(design.name for design in submission.designs)
    _drop(faction.office.pending, names)
    if submission.for_approval:
        faction.office.pending |= {design.name: design for design in submission.designs}
        return DesignsChanged(faction.tag, None, "submitted", names)
    return DesignsChanged(faction.tag, None, "accepted", names, _adopt(faction, submission.designs))


def _adopt(faction: Faction, designs: Sequence[Design]) -> tuple[str, ...]:
    names = [design.name for design in designs]
    _drop(faction.office.own, names)
    _drop(faction.office.issued, names)
    faction.office.own |= {design.name: design for design in designs}
    return _restock_reporting(faction)


def _withdraw(faction: Faction, typed: str) -> Event:
    """A version that awaits approval goes first, and leaves the approved one standing."""
    office = faction.office
    name = find_name(typed, office.own | office.pending, "design of your own called")
    if name in office.pending:
        del office.pending[name]
    elif name in office.built:
        raise Refusal(f"{name} has been built, so it is frozen (C22)")
    else:
        del office.own[name]
        restock(faction)
    return DesignsChanged(faction.tag, None, "withdrawn", (name,))


def _judge(state: State, faction: Faction, verdict: Verdict) -> Event:
    pending = faction.office.pending
    design = pending.pop(find_name(verdict.name, pending, "waiting design called"))
    if not verdict.approved:
        return DesignsChanged(faction.tag, None, "refused", (design.name,), (), verdict.reason)
    # Since it was submitted, the faction may have built something that it clashes with. And it
    # must stand without the others that wait, which may yet be refused.
    faction.office.pending = {}
    if problems := submission_problems(state, faction, [design]):
        raise BadInput(problems)
    faction.office.pending = pending
    displaced = _adopt(faction, [design])
    return DesignsChanged(faction.tag, None, "approved", (design.name,), displaced, verdict.reason)


def _issue(state: State, issue: Issue) -> list[Event]:
    races = sorted({faction.race for faction in state.factions.values()})
    stock = {fold(design.name) for navy in navies().values() for design in navy.designs}
    problems = [p for design in issue.designs for p in _unfit(design, races, state.options)]
    problems += [
        f"{d.name}: a stock design has that name" for d in issue.designs if fold(d.name) in stock
    ]
    _drop(state.issued, [design.name for design in issue.designs])
    state.issued |= {design.name: design for design in issue.designs}
    if len(state.issued) > MAX_ISSUED:
        problems.append(f"that makes {len(state.issued)} added designs; the limit is {MAX_ISSUED}")
    if problems:
        raise BadInput(problems)
    events: list[Event] = []
    for faction in (state.factions[tag] for tag in issue.to):
        office = faction.office
        # A faction keeps a name that it uses, and the moderator, who may be a rival, is not told.
        used = {fold(name) for name in (*office.own, *office.pending, *office.built)}
        new = {
            d.name: d for d in issue.designs if d.race == faction.race and fold(d.name) not in used
        }
        _drop(office.issued, new)
        office.issued |= new
        restock(faction)
        if new:
            events.append(DesignsChanged(faction.tag, None, "issued", tuple(new)))
    return events


def _check_players_design(state: State) -> None:
    if state.options.designs != "player":
        raise Refusal("this campaign is played with stock designs (C22)")


def _unfit(design: Design, races: Sequence[str], options: CampaignOptions) -> Iterator[str]:
    """Why a design has no place in this campaign, whoever drew it."""
    if design.race not in races:
        wanted = " or ".join(RACES[race].name for race in races)
        yield f"{design.name}: it is a {RACES[design.race].name} ship, not a {wanted} one (D17)"
        return
    if design.role == "mothership":
        yield f"{design.name}: no yard can build a mothership (C17)"
    if (bays := len(design.fitted("hangar"))) > MAX_BAYS:
        yield f"{design.name}: a ship may have {MAX_BAYS} fighter bays: remove {bays - MAX_BAYS}"
    for part in {p.type: p for _, p in fitted_parts(design) if p.optional}.values():
        option = KINDS[part.type].option
        if not (option and getattr(options.battle, option)):
            yield f"{design.name}: this campaign does not use the {part.name}: remove it (D9)"


def _taken(faction: Faction, design: Design) -> Iterator[str]:
    name = fold(design.name)
    if name in map(fold, faction.office.built):
        yield f"{design.name}: you have built that design, so it is frozen (C22)"
    elif name in (fold(stock.name) for stock in _stock(faction)):
        yield f"{design.name}: one of your stock designs has that name: choose another"


def _breaches(navy: Sequence[Design], doctrine: Doctrine | None) -> list[str]:
    return navy_breaches(navy) + [b for design in navy for b in _departures(design, doctrine)]


def _departures(design: Design, doctrine: Doctrine | None) -> list[str]:
    """A stock scout suits any doctrine, so no faction is left with nothing to hold its home."""
    if class_of(design) == "SC" and design == stock_design(design.name):
        return []
    return doctrine_breaches(design, doctrine) if doctrine else racial_breaches(design)


def _restock_reporting(faction: Faction) -> tuple[str, ...]:
    """The stock designs that give way."""
    before = [design.name for design in _stock(faction) if design.name in faction.catalogue]
    restock(faction)
    return tuple(name for name in before if name not in faction.catalogue)


def _stock(faction: Faction) -> tuple[Design, ...]:
    return navies()[faction.navy].designs


def _built_stock(faction: Faction) -> list[Design]:
    return [design for design in _stock(faction) if design.name in faction.office.built]


def _drop(designs: dict[str, Design], names: Iterable[str]) -> None:
    folded = set(map(fold, names))
    for name in [name for name in designs if fold(name) in folded]:
        del designs[name]
