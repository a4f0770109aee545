"""Setting a campaign up, ready for turn 0 (C6)."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rulebook.dice import Dice
from rulebook.errors import BadInput
from rulebook.ships.condition import FighterGroup
from rulebook.ships.first_edition import first_edition
from rulebook.ships.loans import loans
from rulebook.ships.navy import Navy
from rulebook.ships.races import RACES
from rulebook.ships.stock import navies
from rulebook.strategy.chart import Chart
from rulebook.strategy.control import look_around
from rulebook.strategy.events import Event
from rulebook.strategy.fitness import navy_doctrine, navy_objections
from rulebook.strategy.fleets import Fleet
from rulebook.strategy.galaxy import MIN_FACTIONS, generate
from rulebook.strategy.hexes import Hex, is_hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import DrawingOffice, Faction, State, System
from rulebook.strategy.stock_lists import list_to_keep
from rulebook.terms import Tag

_RESERVED_TAGS = ("ALL",)


class Endowment(Struct, frozen=True, omit_defaults=True):
    """Where one faction's start differs from the options."""

    rp: int | None = None
    yard: bool | None = None
    mothership: bool | None = None


class Founder(Struct, frozen=True):
    tag: Tag
    name: str
    navy: str | Navy  # the id of a stock one, or one that was offered or brought
    team: str = ""
    endowment: Endowment = Endowment()


class Founding(Struct, frozen=True, omit_defaults=True, tag_field="input", tag="founding"):
    """A campaign's first input."""

    options: CampaignOptions
    founders: tuple[Founder, ...]
    moderated: bool = True
    chart: Chart | None = None  # if the moderator has chosen one
    homes: tuple[str, ...] = ()  # on it, for each founder: one chosen, or nothing
    stock: tuple[Navy, ...] = ()  # copies of the stock navies that are taken, or that lend (C22)

    def with_stock(self) -> "Founding":
        """As it is to be logged, so that a replay does not depend on the navy files."""
        return replace(self, stock=stock_for(self.founders))

    def as_logged(self) -> "Founding":
        """One that was logged with no copies was played with the first edition."""
        return self if self.stock else replace(self, stock=tuple(first_edition().values()))

    def roll(self) -> dict[str, Navy]:
        """The stock navies, with its copies in place of today's."""
        return navies() | {navy.id: navy for navy in self.stock}


def stock_for(founders: Iterable[Founder]) -> tuple[Navy, ...]:
    """The stock navies that they take, or that lend to theirs."""
    navies_of = (founder.navy for founder in founders)
    used = {each if isinstance(each, str) else RACES[each.race].navy for each in navies_of}
    return tuple(navy for navy in navies().values() if navy.id in used)


def begin(founding: Founding, dice: Dice) -> tuple[State, list[Event]]:
    if founding.chart:
        chart = allot_homes(founding.chart, founding.homes, dice)
    else:
        chart = generate(len(founding.founders), founding.options, dice)
    founders, options, roll = founding.founders, founding.options, founding.roll()
    return found(chart, founders, options, dice, moderated=founding.moderated, roll=roll)


def check_tag(tag: str) -> None:
    if not re.fullmatch("[A-Z]{2,4}", tag) or tag in _RESERVED_TAGS:
        raise BadInput(
            [f'a tag is 2 to 4 letters from A to Z, other than ALL; "{tag}" will not do']
        )


def allot_homes(chart: Chart, chosen: Sequence[str], dice: Dice) -> Chart:
    """The chart with a home for each faction in turn: the one chosen for it, or else one by lot."""
    if len(chosen) < MIN_FACTIONS:
        raise BadInput(f"a campaign needs {MIN_FACTIONS} factions or more")
    if len(chart.homes) < len(chosen):
        raise BadInput(f"the map has {len(chart.homes)} homes, for {len(chosen)} factions")
    free = dice.shuffled(home for home in chart.homes if home not in chosen)
    return replace(chart, homes=tuple(home if is_hex(home) else free.pop() for home in chosen))


def found(
    chart: Chart,
    founders: Sequence[Founder],
    options: CampaignOptions,
    dice: Dice,
    *,
    moderated: bool = True,
    roll: Mapping[str, Navy] | None = None,
) -> tuple[State, list[Event]]:
    """`moderated` is whether it has a moderator who does not play."""
    mode, roll = mode_of(options), roll or navies()
    options = mode.options_in_force(options, moderated)
    state = State(
        options=options,
        moderated=moderated,
        width=chart.width,
        height=chart.height,
        systems={star.hex: System(star.hex, star.name, star.bodies) for star in chart.stars},
        designs={},
        factions={},
    )
    events: list[Event] = []
    for founder, home in zip(founders, chart.homes, strict=True):
        faction = add_faction(state, founder, home, roll, dice)
        events.append(mode.settle_in(state, faction, chart.homes))
    if not state.belligerents(state.factions):
        raise BadInput("every faction is on the same team, so there is nobody to fight")
    look_around(state)
    return state, events


def add_faction(
    state: State, founder: Founder, home: Hex, roll: Mapping[str, Navy], dice: Dice
) -> Faction:
    options = state.options
    check_tag(founder.tag)
    if founder.tag in state.factions:
        raise BadInput(f"two factions have the tag {founder.tag}")
    office = _office_for(founder.navy, options, roll)
    navy = office.navy or roll[str(founder.navy)]
    own = founder.endowment if mode_of(options).has_economy else Endowment(rp=0)
    if office.navy is None:
        # A latecomer's copy of a navy may be a later release's, and must change no rival's ships.
        state.designs |= {d.name: d for d in navy.designs if d.name not in state.designs}
    state.systems[home].owner = founder.tag
    state.systems[home].yard = options.starting_yard if own.yard is None else own.yard
    faction = state.factions[founder.tag] = Faction(
        tag=founder.tag,
        name=founder.name,
        race=navy.race,
        navy=navy.id,
        home=home,
        team=founder.team,
        treasury=options.starting_rp if own.rp is None else own.rp,
        catalogue=[design.name for design in navy.designs if design.role != "mothership"],
        office=office,
    )
    if options.starting_mothership if own.mothership is None else own.mothership:
        _launch_mothership(state, faction, dice.fork(founder.tag))
    return faction


def _office_for(
    navy: str | Navy, options: CampaignOptions, roll: Mapping[str, Navy]
) -> DrawingOffice:
    if isinstance(navy, str):
        if navy not in roll:
            raise BadInput(f'there is no navy "{navy}"; use {" or ".join(roll)}')
        return DrawingOffice(stock=list_to_keep(roll[navy]))
    if objections := navy_objections(navy, options):
        raise BadInput(f"{navy.name}: {objection}" for objection in objections)
    lent = tuple(loan.design for loan in loans(navy, roll))
    whole = replace(navy, designs=navy.designs + lent, doctrine=navy_doctrine(navy), quantities={})
    exempt = lent if options.navy_limits else whole.designs
    return DrawingOffice(navy=whole, exempt=[design.name for design in exempt])


def _launch_mothership(state: State, faction: Faction, dice: Dice) -> None:
    design = next(d for d in state.navy_designs(faction) if d.role == "mothership" and d.ftl)
    roster = state.roster_of(faction.tag)
    ship = roster.commission(design, tuple(map(FighterGroup, design.fighters)), dice)
    roster.add(Fleet("Mothership", faction.home, [ship]))
    faction.numbers_used = sorted(roster.numbers_used)
