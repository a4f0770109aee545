"""A faction's saved orders, and checking them again when its position changes."""

from backbone.live import announce
from campaign.models import Faction, OrderSet
from computer.campaign.standing import problems_in
from rulebook.orders.lines import LINE_END
from rulebook.orders.parser import Problem
from rulebook.orders.submission import SavedOrders, reopen
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.view import View

_MAX_TOLD = 10  # problems, in one piece of news


def latest_set(faction: Faction, turn: int) -> OrderSet | None:
    return faction.order_sets.filter(turn=turn).last()


def saved_for(faction: Faction, turn: int) -> SavedOrders:
    latest = latest_set(faction, turn)
    return SavedOrders(latest.text, latest.commands) if latest else SavedOrders()


def save_set(faction: Faction, turn: int, orders: SavedOrders) -> None:
    """A new version only if the text is new."""
    latest = latest_set(faction, turn)
    if latest is None or latest.text != orders.text:
        faction.order_sets.create(turn=turn, text=orders.text, commands=orders.commands)
    elif latest.commands != orders.commands:
        latest.commands = orders.commands
        latest.save(update_fields=["commands"])


def recheck(faction: Faction, before: View, after: View) -> list[str]:
    """Take Ready back if the saved orders no longer stand. Returns what the player must be told."""
    saved = saved_for(faction, after.turn)
    text, problems = _checked(saved, after) if saved.text else ("", [])
    if not problems or not (faction.ready or problems != _checked(saved, before)[1]):
        return []
    standing = ", so you are no longer ready" if faction.ready else ""
    faction.ready = faction.pressing_on = False
    faction.save(update_fields=["ready", "pressing_on"])
    announce(faction.campaign.group, {"changed": "status"})
    lines = LINE_END.split(text)
    faults = [f"{lines[p.line - 1].strip()}: {p.message}" for p in problems[:_MAX_TOLD]]
    return [f"Some of your saved orders no longer stand{standing}. Please mend them.", *faults]


def _checked(saved: SavedOrders, view: View) -> tuple[str, list[Problem]]:
    """The problems, with the text in which their lines are counted."""
    reopened = reopen(saved, lexicon_of(view))
    return reopened.text, problems_in(view, reopened.parsed)
