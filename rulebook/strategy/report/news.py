"""What happened, line by line and under headings."""

from collections.abc import Iterable
from typing import get_args

from msgspec import Struct

from rulebook.strategy import events as kinds
from rulebook.strategy.events import Event
from rulebook.strategy.hexes import Hex
from rulebook.strategy.modes import mode_of
from rulebook.strategy.report.battles import BattleEntry, gathered
from rulebook.strategy.view import View
from rulebook.terms import Tag

_SECTIONS = tuple(dict.fromkeys(kind.section for kind in get_args(Event)))
# What the player ordered, or what the headline, the needs and the fleets say in fewer words.
_ROUTINE = (
    kinds.Built
    | kinds.Income
    | kinds.Joined
    | kinds.Merged
    | kinds.Moved
    | kinds.Rearmed
    | kinds.Refitted
    | kinds.Replenished
    | kinds.Scrapped
    | kinds.Summoned
    | kinds.SystemGained
    | kinds.SystemLost
    | kinds.YardBuilt
)


class ReportLine(Struct, frozen=True):
    text: str
    hex: Hex | None
    battle: str | None  # the key of the battle that it tells of
    routine: bool = False  # so it is shown only on asking


class Section(Struct, frozen=True):
    title: str
    lines: list[ReportLine]

    @classmethod
    def of(cls, title: str, lines: Iterable[str], hex: Hex | None = None) -> "Section":
        return cls(title, [ReportLine(line, hex, None) for line in lines])

    def only(self, *, routine: bool) -> "Section":
        return Section(self.title, [line for line in self.lines if line.routine == routine])


def _is_routine(event: Event) -> bool:
    """An offer that is still open is shown apart, and one that came to nothing is no news."""
    return isinstance(event, _ROUTINE) or (
        isinstance(event, kinds.Bargained) and event.news != "struck"
    )


def events_for(tag: Tag, events: Iterable[Event]) -> list[Event]:
    return [event for event in events if event.audience == tag]


def sentences_for(view: View, events: Iterable[Event]) -> list[str]:
    """The faction's own, with an offer's terms apart from its news, which may head a letter."""
    sentences: list[str] = []
    for event in events_for(view.faction.tag, events):
        if isinstance(event, kinds.Bargained):
            sentences += event.sentences(view.place_name)
        else:
            sentences.append(
                event.text(view.place_name(event.hex) if event.hex else "", view.place_name)
            )
    return sentences


def sections(view: View, events: Iterable[Event]) -> list[Section]:
    lines: dict[str, list[ReportLine]] = {title: [] for title in _SECTIONS}
    for item in gathered(events_for(view.faction.tag, events)):
        if isinstance(item, BattleEntry):
            key = item.fought.battle if item.fought else None
            lines["Battles"].append(ReportLine(item.text(view), item.hex, key))
            continue
        text = item.text(view.place_name(item.hex) if item.hex else "", view.place_name)
        title = mode_of(view.options).words.supply if item.section == "Yards" else item.section
        lines.setdefault(title, []).append(
            ReportLine(text, item.hex, None, routine=_is_routine(item))
        )
    return [Section(title, found) for title, found in lines.items() if found]
