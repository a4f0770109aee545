"""Who leads, as far as that is public, and each faction's course so far (C40)."""

from collections.abc import Sequence

from msgspec import Struct

from campaign.history.gate import Reader
from campaign.models import Faction
from rulebook.history.figures import Figures, figures_by_turn, ranked
from rulebook.strategy.state import Result
from rulebook.terms import Tag


class StandingsRow(Struct):
    """A figure that is not public is null."""

    tag: Tag
    name: str
    player: str | None
    computer: bool
    team: str
    resigned: bool
    rank: int | None = None
    systems: int | None = None
    income: int | None = None
    strength: int | None = None
    out: bool | None = None


class Course(Struct):
    """A faction's figures as each turn opened, from turn 0."""

    tag: Tag
    exact: bool
    systems: list[int]
    income: list[int]
    strength: list[int]


class Standings(Struct):
    as_of: int | None  # the turn that the rows' figures date from
    exact: bool  # or else they are rumours, in round figures
    rows: list[StandingsRow]  # the same for every caller
    own: Figures | None  # the caller's, exact, as this turn opened
    courses: list[Course]
    result: Result | None


def standings_of(reader: Reader) -> Standings:
    public, own = reader.figures()
    rows = {tag: _row(faction) for tag, faction in reader.factions.items()}
    for rank, figures in ranked(public[-1]) if public else ():
        row = rows[figures.tag]
        row.rank, row.strength = rank, figures.strength
        row.systems, row.income, row.out = figures.systems, figures.income, figures.out
    as_of, exact = len(public) - 1 if public else None, reader.has_full_news
    result = reader.final_table
    if result:
        _by_the_result(rows, result, has_strengths=exact)
        as_of, exact = reader.campaign.turn, True
    courses = {
        each.tag: course_of(public, each.tag, exact=reader.has_full_news)
        for each in (public[-1] if public else ())
    }
    if own:
        courses[own[0].tag] = course_of([[each] for each in own], own[0].tag, exact=True)
    table = sorted(rows.values(), key=lambda row: row.rank or len(rows) + 1)
    return Standings(as_of, exact, table, own[-1] if own else None, [*courses.values()], result)


def standings_preface(reader: Reader, standings: Standings) -> str:
    options = reader.campaign.options
    if standings.result:
        return "The final standings."
    if standings.exact:
        return f"As turn {standings.as_of} opened."
    if standings.as_of is not None:
        return f"By rumour, in round figures, as of turn {standings.as_of}."
    if options.publicity == "rumours":
        return f"The first figures will be rumoured on turn {options.rumour_delay}."
    return "No faction's figures are public in this campaign."


def course_of(editions: Sequence[Sequence[Figures]], tag: Tag, *, exact: bool) -> Course:
    turns = figures_by_turn(editions, tag)
    return Course(
        tag=tag,
        exact=exact,
        systems=[each.systems for each in turns],
        income=[each.income for each in turns],
        strength=[each.strength for each in turns],
    )


def _row(faction: Faction) -> StandingsRow:
    seat = faction.seat
    player = seat.user.username if seat.user else None
    resigned = seat.is_computer and player is not None
    return StandingsRow(faction.tag, faction.name, player, seat.is_computer, faction.team, resigned)


def _by_the_result(rows: dict[Tag, StandingsRow], result: Result, *, has_strengths: bool) -> None:
    """Every player is told the final table, even of a draw whose fog has yet to lift (C11)."""
    winners = (result.winner, *result.allies)
    order = sorted(result.standings, key=lambda each: each.tag not in winners)
    merits = [
        (s.tag in winners, not (s.out or s.resigned), s.income, s.planets, s.points) for s in order
    ]
    for final, merit in zip(order, merits, strict=True):
        row = rows[final.tag]
        row.rank = 1 if final.tag in winners else 1 + merits.index(merit)
        row.systems, row.income, row.out = final.systems, final.income, final.out
        row.strength = row.strength if has_strengths else None
