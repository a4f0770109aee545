"""The standings, laid out for a page."""

from typing import Any

from campaign import pictures
from campaign.history.gate import Reader
from campaign.history.standings import Standings, standings_preface
from players.liveries import liveries
from rulebook.strategy.modes import mode_of


def standings_context(reader: Reader, standings: Standings) -> dict[str, Any]:
    drawn, worth = liveries(reader.factions), mode_of(reader.campaign.options).words.total
    courses = [course for course in standings.courses if len(course.income) > 1]
    rumoured = [course.tag for course in courses if not course.exact]
    measures: dict[str, dict[str, list[int]]] = {
        worth: {course.tag: course.income for course in courses},
        "Fleet strength": {course.tag: course.strength for course in courses},
        "Systems": {course.tag: course.systems for course in courses},
    }
    return {
        "standings": standings,
        "preface": standings_preface(reader, standings),
        "worth": worth,
        "rows": [(row, drawn[row.tag]) for row in standings.rows],
        "has_rumoured_lines": bool(rumoured),
        "charts": [
            (title, pictures.graph(series, reader.factions, rumoured))
            for title, series in measures.items()
            if series
        ],
    }
