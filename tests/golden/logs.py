"""The kept games: their logged inputs, and the digests that replaying them comes to."""

import json
import lzma
from functools import cache
from pathlib import Path

from rulebook.battle import machine
from rulebook.battle.aftermath import outcome
from rulebook.battle.model.engagement import Engagement
from rulebook.dice import digest, key_from_seed
from rulebook.proof.battles import replayed_steps
from rulebook.proof.export import typed
from rulebook.strategy import turn as campaign
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.keys import fingerprint, founding_dice, turn_dice

LOGS = Path(__file__).with_name("logs.json.xz")
DIGESTS = Path(__file__).with_name("digests.json")


@cache
def kept_logs():
    return json.loads(lzma.decompress(LOGS.read_bytes()))


def kept_digests():
    return json.loads(DIGESTS.read_text())


def digest_of(name, log):
    """Of all that `verify` compares: each step's rolls and state, and a battle's outcome."""
    key = key_from_seed(name)
    if "founding" in log:
        return digest(key, [fingerprint(key, state) for state in campaign_states(name, log)])
    record = []
    for state, events in battle_steps(name, log):
        record += [[face for event in events for face in event.dice], machine.digest(state, key)]
    return digest(key, [*record, outcome(state) if state.waiting is None else "unfinished"])


def battle_steps(name, log):
    """Changed rules may end it before its log does."""
    engagement = typed(log["engagement"], Engagement)
    for _, state, events in replayed_steps(engagement, key_from_seed(name), [{}, *log["inputs"]]):
        yield state, events
        if state.waiting is None:
            return


def campaign_states(name, log):
    secret = key_from_seed(name)
    state, _ = begin(typed(log["founding"], Founding).as_logged(), founding_dice(secret))
    yield state
    for input in log["inputs"]:
        state, _ = campaign.step(state, typed(input, campaign.Input), turn_dice(secret, state.turn))
        yield state
