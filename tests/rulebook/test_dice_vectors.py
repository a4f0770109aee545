"""The manual's account of the dice, redone from its words with the standard library alone."""

import hashlib
import hmac
import json
import re
from itertools import count, islice
from pathlib import Path

from rulebook import dice
from rulebook.strategy import keys

SECRET = bytes(range(32))
STEP = [1, "orders", {"RED": 'PLOT RED-1 P2+4\nFLEE "Königin"'}]


def derive(key, label):
    text = json.dumps(label, separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    return hmac.digest(key, text.encode(), "sha256")


def rolls(key, sides, how_many):
    stream = (byte for n in count() for byte in hmac.digest(key, n.to_bytes(8), "sha256"))
    width = 1 if sides < 256 else 2
    values = (int.from_bytes(bytes(islice(stream, width))) for _ in count())
    fair = (value for value in values if value < 256**width - 256**width % sides)
    return " ".join(str(value % sides + 1) for value in islice(fair, how_many))


def by_the_manual():
    turn, battle = derive(SECRET, ["turn", 3]), derive(SECRET, ["battle", "3-0407-space"])
    return [
        hashlib.sha256(SECRET).hexdigest(),
        turn.hex(),
        rolls(turn, 6, 40),
        rolls(turn, 100, 8),
        rolls(turn, 900, 4),
        battle.hex(),
        rolls(derive(battle, STEP), 6, 12),
        derive(SECRET, ["digest", {"b": [1, 2], "a": "é"}]).hex(),
    ]


def by_the_server():
    def rolled(source, sides, how_many):
        return " ".join(str(source.roll(sides)) for _ in range(how_many))

    battle = keys.battle_key(SECRET, "3-0407-space")
    return [
        dice.commitment(SECRET),
        dice.derive_key(SECRET, ("turn", 3)).hex(),
        *(rolled(keys.turn_dice(SECRET, 3), *each) for each in ((6, 40), (100, 8), (900, 4))),
        battle.hex(),
        rolled(dice.KeyedDice(battle).fork(STEP), 6, 12),
        dice.digest(SECRET, {"b": [1, 2], "a": "é"}),
    ]


def test_the_printed_vectors_follow_from_the_manual_and_are_the_servers():
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")
    printed = re.findall(r"\| `([0-9a-f ]+)` \|$", manual, re.MULTILINE)
    assert printed == by_the_manual() == by_the_server()
