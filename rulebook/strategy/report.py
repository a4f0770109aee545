"""A turn's report, drawn from a faction's events and its view. Pages and mail only lay it out."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from rulebook.strategy.events import Event, Fought
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.view import View
from rulebook.terms import Tag

_SECTIONS = tuple(dict.fromkeys(kind.section for kind in get_args(Event)))


class ReportLine(Struct, frozen=True):
    text: str
    hex: Hex | None
    battle: str | None  # the key of the battle that it tells of


class Section(Struct, frozen=True):
    title: str
    lines: list[ReportLine]


def events_for(tag: Tag, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience == tag]


def sections(view: View, events: Iterable[Event]) -> list[Section]:
    lines: dict[str, list[ReportLine]] = {title: [] for title in _SECTIONS}
    for event in events_for(view.faction.tag, events):
        text = event.text(view.place_name(event.hex) if event.hex else "", view.place_name)
        battle = event.battle if isinstance(event, Fought) else None
        title = mode_of(view.options).words.supply if event.section == "Yards" else event.section
        lines[title].append(ReportLine(text, event.hex, battle))
    return [Section(title, found) for title, found in lines.items() if found]
