"""What 0.1.0 worked out afresh for each export of a battle, from the stored text alone.

Frozen: it must go on giving what 0.1.0 showed, so it imports nothing of ours.
"""

import hmac
import json
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

Row = Mapping[str, Any]


def proofs(battle: Row, steps: Iterable[Row]) -> Iterator[dict[str, Any]]:
    """The columns that each of a battle's steps lacks. The steps are in order."""
    key, turn, previous = bytes.fromhex(battle["secret"]), 0, ""
    for step in steps:
        state, events = json.loads(step["state"]), json.loads(step["events"])
        for side in state["sides"].values():
            side.pop("tactics", None)
        rolls = " ".join(str(face) for event in events for face in event.get("dice", ()))
        state_digest = _digest(key, _rounded(state))
        orders = json.loads(step["orders"])
        previous = _digest(key, [previous, turn, step["rules"], orders, rolls, state_digest])
        yield {
            "turn": turn,
            "rolls": rolls,
            "state_digest": state_digest,
            "digest": previous,
            "engagement": _engagement(battle) if step["number"] == 1 else None,
            "outcome": None if state["waiting"] else battle["outcome"],
        }
        turn = state["turn"]


def _engagement(battle: Row) -> str:
    offered = json.loads(battle["engagements"])
    engagement = offered.get(battle["place"]) or next(iter(offered.values()))
    for force in engagement["forces"]:
        for ship in force["ships"]:
            ship["tactics"] = {}
    return json.dumps(engagement, ensure_ascii=False, separators=(",", ":"))


def _digest(key: bytes, record: object) -> str:
    text = json.dumps(["digest", record], ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    return hmac.digest(key, text.encode(), "sha256").hex()


def _rounded(value: object) -> object:
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    if isinstance(value, int | float) and not isinstance(value, bool):
        return round(value * 1000)
    return value
