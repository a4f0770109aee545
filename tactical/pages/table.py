"""The board's page, for fighting a battle or watching it again."""

from inspect import getdoc
from typing import get_args

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import to_builtins

from rulebook.battle.engine.fighter_types import TYPES
from rulebook.battle.engine.flight import MODES
from rulebook.battle.engine.looks import ATTACKS
from rulebook.orders.battle import BattleOrder
from rulebook.orders.immediate import Clear, Fight, Proxy, Ready
from rulebook.ships.races import RACES
from tactical.models import Battle
from tactical.pages.sides import side_liveries
from tactical.services.status import BattleStatus

GRAMMAR = [
    (kind.usage(), getdoc(kind)) for kind in get_args(BattleOrder | Fight | Proxy | Ready | Clear)
]


def table_page(
    request: HttpRequest, battle: Battle, status: BattleStatus | None, *, overseeing: bool = False
) -> HttpResponse:
    """With no `status` it is an overseer's, or else a spectator's, which names no campaign."""
    liveries = side_liveries(battle)
    data = {
        "status": status,
        "liveries": liveries,
        "fighterMoves": {name: kind.move for name, kind in TYPES.items()},
        "homing": {name: mode.homing_radius for name, mode in MODES.items()},
        "attacks": {weapon: attack._asdict() for weapon, attack in ATTACKS.items()},
        "raceHulls": {race.id: race.look.counter for race in RACES.values()},
    }
    is_shared = status is None and not overseeing
    context = {
        "status": status,
        "overseen": battle if overseeing else None,
        "home": f"/replays/{battle.replay_token}/" if is_shared else f"/battles/{battle.slug}/",
        "playing": status and status.phase == Battle.Phase.FIGHTING,
        "own": status and next(side for side in status.sides if side.tag == status.you),
        "livery": liveries[status.you] if status else next(iter(liveries.values())),
        "grammar": GRAMMAR,
        "data": to_builtins(data),
    }
    return render(request, "tactical/table.html", context)
