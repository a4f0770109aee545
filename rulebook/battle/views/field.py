"""Who would hold the field if the battle ended now (C30), worked out from one side's view alone."""

from rulebook.battle.engine.field import (
    Presence,
    Rank,
    claims,
    contenders,
    leaders,
    tie_break,
    why_uncounted,
)
from rulebook.battle.model.events import counted
from rulebook.battle.model.field import Claim, FieldForecast
from rulebook.battle.model.geometry import Point
from rulebook.battle.model.pieces import Known
from rulebook.battle.model.state import View
from rulebook.terms import NO_TAG


def field_forecast(view: View, centre: Point) -> FieldForecast | None:
    """There is one only while ships are fighting on the table."""
    if view.waiting is None or view.waiting.stage not in ("orders", "fire"):
        return None
    ranks = claims(view, view.waiting.sides)
    if not ranks:
        return None
    counts = {ship for claim in ranks for ship in (*claim.ships, *claim.contacts)}
    others = [ship for ship in contenders(view) if not (ship.civilian or ship.id in counts)]
    uncounted = {ship.id: why for ship in others if (why := why_uncounted(view, ship))}
    best, holders = leaders(view, ranks), None
    if not _is_certain(view, ranks, best):
        verdict = "You cannot tell who would hold the field now"
    elif len(best) > 1:
        verdict = "A die would settle who holds the field now"
    else:
        holders, reason = best[0].sides, tie_break(ranks, best[0])
        verdict = f"{' and '.join(holders)} would hold the field now"
        verdict += f", since {reason}" if reason else ""
    shown = [claim for claim in ranks if view.tag in claim.sides or not view.own.blind]
    words = f"{verdict}: {'; '.join(map(_strength, shown))}."
    return FieldForecast(holders, tuple(shown), uncounted, centre, words, verdict)


def _is_certain(view: View, ranks: dict[Claim, Rank], best: list[Claim]) -> bool:
    """Nothing that is hidden from the side could change the answer."""
    if view.own.blind or any(claim.contacts for claim in ranks):
        return False
    rank = ranks[best[0]]
    if rank.points:
        return True
    # With no points it matters which contacts are real, and at the last who is under a cloak.
    if any(ship.known < Known.EVERYTHING for ship in contenders(view)):
        return False
    may_be_cloaked = view.options.cloaks and view.tag != NO_TAG
    return not may_be_cloaked or (rank.warship and rank.presence > Presence.ABSENT)


def _strength(claim: Claim) -> str:
    parts = [counted(claim.points, "point")] if claim.points or not claim.contacts else []
    if claim.contacts:
        parts.append(f"{counted(len(claim.contacts), 'contact')} of unknown worth")
    verb = "has" if len(claim.sides) == 1 else "have"
    return f"{' and '.join(claim.sides)} {verb} {' and '.join(parts)}"
