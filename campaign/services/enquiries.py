"""The answers to enquiries: from a faction's report, from the campaign's history, or from both."""

from collections.abc import Sequence
from contextlib import suppress

from backbone.errors import NotFound
from campaign.history import records, ships
from campaign.history.gate import Reader
from campaign.history.gazette import as_paragraphs, gazette_of
from campaign.history.standings import StandingsRow, standings_of, standings_preface
from campaign.models import Campaign, Report
from campaign.services import notes, summaries
from rulebook.battle.model.events import counted
from rulebook.history.figures import Figures
from rulebook.orders import enquiries
from rulebook.orders.names import Refusal, matches
from rulebook.orders.terms import plain_dashes
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report import Section
from rulebook.strategy.report import enquiries as from_report
from rulebook.strategy.standing import OrderInForce

_MOST_LINES = 40


def answer(
    reader: Reader, report: Report, standing: Sequence[OrderInForce], enquiry: enquiries.Enquiry
) -> list[Section]:
    """Raises `Refusal` for an unknown name."""
    match enquiry:
        case enquiries.AskGazette(turn=turn):
            return [gazette_in_words(reader, turn)]
        case enquiries.AskStandings():
            return [standings_in_words(reader)]
        case enquiries.AskLosses():
            return [_losses(reader)]
        case enquiries.AskRules():
            return rules_in_words(reader.campaign)
        case enquiries.AskNotes():
            lines = [
                f"{note.name} ({note.subject}): {note.text}" for note in notes.notes_of(reader)
            ]
            return [
                Section.of("Your notes", lines or ['You have none. Write NOTE ON Vega "text".'])
            ]
        case enquiries.AskShip(ship=typed):
            return _ship(reader, report, standing, enquiry, typed)
    found = from_report.answer(report.view, report.events, standing, enquiry)
    if isinstance(enquiry, enquiries.AskSystem):
        found += _past_of(reader, from_report.place_called(report.view, enquiry.place))
    return found


def _dated(title: str, lines: list[records.RecordLine]) -> Section:
    return Section.of(title, (f"Turn {line.turn}: {line.text}" for line in lines[-_MOST_LINES:]))


def gazette_in_words(reader: Reader, turn: int | None) -> Section:
    """Raises `Refusal`."""
    turn = reader.campaign.latest_edition if turn is None else turn
    if not 0 <= turn <= reader.campaign.latest_edition:
        raise Refusal(f"the latest gazette is of turn {reader.campaign.latest_edition}")
    gazette = gazette_of(reader, turn)
    more = 'STANDINGS says who leads, and PUBLISH "text" writes in the next gazette.'
    return Section.of(
        f"The gazette, turn {turn}", [gazette.dateline, *as_paragraphs(gazette), more]
    )


def standings_in_words(reader: Reader) -> Section:
    standings, words = standings_of(reader), mode_of(reader.campaign.options).words

    def figures(of: StandingsRow | Figures) -> str:
        systems = counted(of.systems or 0, "system")
        return f"{systems}, {of.income} {words.system_yield}, strength {of.strength}"

    def line(row: StandingsRow) -> str:
        who = f"{row.name} ({row.tag}, {row.player or 'the computer'})"
        return f"{row.rank}. {who}: {'out' if row.out else figures(row)}." if row.rank else who

    lines = [standings_preface(reader, standings), *map(line, standings.rows)]
    if standings.own and not standings.exact:
        lines.append(f"You now have {figures(standings.own)}.")
    return Section.of("Standings", lines)


def rules_in_words(campaign: Campaign) -> list[Section]:
    rules = summaries.rules_of(campaign)
    summary = rules.summary
    in_full = (f"{group.title}. {'; '.join(map(str, group.options))}." for group in rules.groups)
    parts = {
        "This campaign": [*summary.description.split("\n"), summary.pace, summary.playing],
        "House rules": summary.house_rules.split("\n"),
        "Changed from the rules as written": summary.changes or ["Nothing."],
        "Every option": list(in_full),
    }
    return [Section.of(title, filter(None, lines)) for title, lines in parts.items() if any(lines)]


def _losses(reader: Reader) -> Section:
    roll = ships.roll_of(reader, "lost")
    lines = [
        f"Turn {ship.last_turn}: {ship.id} {ship.name} ({ship.design}), {ship.status}"
        + (f" at {reader.place_name(ship.last_hex)}." if ship.last_hex else ".")
        for ship in map(ships.known, roll[:_MOST_LINES])
    ]
    if (more := roll.count() - len(lines)) > 0:
        lines.append(f"The site has {more} more.")
    return Section.of("The roll of the lost", lines or ["You have lost no ship."])


def _ship(
    reader: Reader,
    report: Report,
    standing: Sequence[OrderInForce],
    enquiry: enquiries.AskShip,
    typed: str,
) -> list[Section]:
    """A ship in service answers to its name first. Any other that is known may be asked for too."""
    wanted = plain_dashes(typed)
    own = {ship.id: ship.name for fleet in report.view.fleets for ship in fleet.ships}
    numbers = [number for number, name in own.items() if matches(wanted, [number, name])]
    if not numbers:
        gone = (
            reader.ships().exclude(fate="serving").order_by("-left").values_list("number", "name")
        )
        former = next((number for number, name in gone if matches(wanted, [name])), wanted)
        with suppress(NotFound):
            return [_record(reader, former)]
    found = from_report.answer(report.view, report.events, standing, enquiry)
    return found + [_record(reader, number) for number in numbers[:3]]


def _record(reader: Reader, number: str) -> Section:
    ship = records.service_record(reader, number)
    return _dated(f"The record of {ship.id} {ship.name} ({ship.design})", ship.record)


def _past_of(reader: Reader, hex: Hex) -> list[Section]:
    if hex not in reader.places:
        return []
    history, note = records.system_history(reader, hex).history, notes.note_on(reader, hex)
    found = [Section.of("Your note", [note] if note else []), _dated("Its history", history)]
    return [section for section in found if section.lines]
