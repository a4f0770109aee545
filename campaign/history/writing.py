"""Keeping the rows equal to the log. The caller holds the campaign's lock."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import astuple

from campaign.history import rows
from campaign.history.rows import Values
from campaign.models import Campaign, Edition, Fleet, Ship, System
from rulebook.battle.model.events import Event as BattleEvent
from rulebook.history.careers import Career
from rulebook.history.figures import figures_of
from rulebook.history.gazette import Memory, stories
from rulebook.history.steps import Played, follow
from rulebook.strategy.state import State
from rulebook.strategy.turn import BattlesFought
from tactical.models import Step as BattleStep


class _Table:
    """The current rows of one model, which can be brought up to date in two queries."""

    def __init__(
        self,
        model: type[System | Fleet | Ship],
        columns: tuple[str, ...],
        campaign: Campaign,
        **only: str,
    ) -> None:
        self._model: Any = model
        self._columns, self._campaign = columns, campaign
        found = model.objects.filter(campaign=campaign, **only).current()
        self.keys = {row[1:]: row[0] for row in found.order_by("pk").values_list("pk", *columns)}

    def become(self, wanted: Iterable[Values], step: int) -> None:
        new = [values for values in wanted if self.keys.pop(values, None) is None]
        if self.keys:
            self._model.objects.filter(pk__in=self.keys.values()).update(until=step)
        shared = {"campaign_id": self._campaign.pk, "since": step}
        self._model.objects.bulk_create(
            self._model(**shared, **dict(zip(self._columns, values, strict=True))) for values in new
        )


def record(campaign: Campaign, step: int, played: Played) -> bool:
    """Whether it has opened a turn, and so written an edition of the gazette."""
    state = played.after
    ships = _Table(Ship, rows.SHIP_COLUMNS, campaign, fate="serving")
    serving = [Career(*values) for values in ships.keys]
    careers, entries = follow(serving, played, _battle_events(campaign, played))
    ships.become(map(astuple, careers), step)
    _Table(Fleet, rows.FLEET_COLUMNS, campaign).become(rows.fleet_values(state, careers), step)
    _Table(System, rows.SYSTEM_COLUMNS, campaign).become(rows.system_values(state), step)
    campaign.history.bulk_create(rows.row_of(each, campaign, step, state.turn) for each in entries)
    before = played.before
    opens = before is None or before.turn != state.turn or before.phase == "battles"
    if opens := opens and state.phase != "battles":
        _write_edition(campaign, step, state)
    return opens


def forget_after(campaign: Campaign, step: int) -> None:
    """For a rollback. Nothing is lost, since the log keeps the steps that these rows came from."""
    for model in (System, Fleet, Ship):
        model.objects.filter(campaign=campaign, since__gt=step).delete()
        model.objects.filter(campaign=campaign, until__gt=step).update(until=None)
    campaign.history.filter(step__gt=step).delete()
    campaign.editions.filter(step__gt=step).delete()


def _battle_events(campaign: Campaign, played: Played) -> dict[str, list[BattleEvent]]:
    """A result that was entered by hand takes the place of any steps that were played."""
    found: dict[str, list[BattleEvent]] = {}
    if isinstance(played.input, BattlesFought):
        links = campaign.battles.filter(key__in=played.input.outcomes, battle__settled="")
        steps = BattleStep.objects.filter(battle__campaign_battle__in=links)
        for key, events in steps.values_list("battle__campaign_battle__key", "events"):
            found.setdefault(key, []).extend(events)
    return found


def _write_edition(campaign: Campaign, step: int, state: State) -> None:
    last = campaign.editions.values_list("step", "memory").last()
    since, memory = last or (-1, Memory())
    news = campaign.history.filter(step__gt=since, is_news=True).exclude(kind="battle")
    entries = list(map(rows.entry_of, news.order_by("step", "pk")))
    figures = figures_of(state)
    Edition.objects.create(
        campaign=campaign,
        turn=state.turn,
        step=step,
        figures=figures,
        news=stories(state, entries, figures, memory, as_rumours=False),
        rumours=stories(state, entries, figures, memory, as_rumours=True),
        memory=memory.after(state.turn, entries, figures),
    )
