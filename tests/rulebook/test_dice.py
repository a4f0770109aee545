import hashlib
import hmac
from collections import Counter
from itertools import permutations

import pytest

from rulebook.dice import KeyedDice, ScriptedDice, commitment, derive_key, digest
from rulebook.strategy.keys import battle_key, founding_dice, turn_dice


def stream(key, blocks):
    return b"".join(
        hmac.new(key, n.to_bytes(8, "big"), hashlib.sha256).digest() for n in range(blocks)
    )


def test_rolls_can_be_redone_with_hmac_alone():
    expected = [byte % 6 + 1 for byte in stream(b"key", 20) if byte < 252]
    assert len(expected) < 20 * 32
    dice = KeyedDice(b"key")
    assert [dice.d6() for _ in expected] == expected


def test_a_large_die_reads_two_bytes_high_first():
    first, second = stream(b"key", 1)[:2]
    assert KeyedDice(b"key").roll(1024) == (256 * first + second) % 1024 + 1


def test_no_face_is_favoured_where_a_plain_remainder_would_double_the_low_ones():
    dice = KeyedDice(b"key")
    rolls = [dice.roll(171) for _ in range(8000)]
    assert set(rolls) == set(range(1, 172))
    # By remainder alone, 1 to 85 would come up two times in three.
    assert sum(roll <= 85 for roll in rolls) / 8000 == pytest.approx(85 / 171, abs=0.02)


def test_every_order_of_a_shuffle_is_as_likely():
    dice = KeyedDice(b"key")
    counts = Counter(tuple(dice.shuffled("abc")) for _ in range(3000))
    assert all(430 < counts[order] < 570 for order in permutations("abc"))


def test_a_fork_depends_on_its_inputs_and_on_no_earlier_roll():
    used = KeyedDice(b"key")
    used.d6()
    forks = (used.fork("a"), KeyedDice(b"key").fork("a"), used.fork("b"))
    first, same, other = (dice.roll(10**12) for dice in forks)
    assert first == same != other


def test_a_key_is_the_hmac_of_its_label_as_compact_sorted_json():
    expected = hmac.digest(b"secret", b'["turn",{"a":1,"b":2}]', "sha256")
    assert derive_key(b"secret", ("turn", {"b": 2, "a": 1})) == expected


def test_a_commitment_is_the_secrets_sha_256_and_a_digest_is_keyed():
    assert commitment(b"abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    assert digest(b"one", "record") != digest(b"other", "record")


def test_the_founding_each_turn_and_each_battle_have_their_own_dice():
    battles = [KeyedDice(battle_key(b"s", key)) for key in ("1-0202-space", "2-0202-space")]
    all_dice = [founding_dice(b"s"), turn_dice(b"s", 1), turn_dice(b"s", 2), *battles]
    assert len({dice.roll(10**12) for dice in all_dice}) == 5


def test_scripted_dice_show_their_faces_and_complain_of_a_bad_script():
    dice = ScriptedDice(3, 7)
    assert dice.d6() == 3
    with pytest.raises(ValueError, match="a d6 cannot show 7"):
        dice.d6()
    with pytest.raises(LookupError):
        dice.d6()
