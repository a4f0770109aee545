import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

import pytest
import zstandard
from django.core.exceptions import FieldError
from django.db.models import Sum
from django.db.models.functions import Length

from backbone.compression import FOLDER, Kind, compress, decompress
from backbone.fields import stored_text
from mailroom.models import Letter
from tactical.models import Step
from tests.tactical.arena import meet, say

REPORT = "Étoile (0312): 40 RP, held by nobody ⚓.\n".encode() * 50
DICTIONARIES = {
    "battle-32768": "48ff778816517599",
    "campaign-32770": "331d23d32b713931",
    "events-32769": "5ac3571071594f59",
    "letter-32771": "de629bd8766bcad4",
    "picture-32772": "84af86682d016cca",
}


def test_no_dictionary_is_ever_changed_or_removed():
    """Stored rows cannot be read without them. Add a new one here, and never edit a line."""
    found = {file.stem: hashlib.sha256(file.read_bytes()).hexdigest() for file in FOLDER.iterdir()}
    assert {name: digest[:16] for name, digest in found.items()} == DICTIONARIES


@pytest.mark.parametrize("kind", get_args(Kind))
def test_any_text_comes_back_as_it_was_and_is_stored_no_longer(kind):
    chance = random.Random(kind)
    noise = "".join(chr(chance.randrange(0xD800)) for _ in range(3000)).encode()
    for text in (b"", b"{}", "(µ/ý".encode(), noise, REPORT, REPORT * 1000):
        stored = compress(text, kind)
        assert len(stored) <= len(text)
        assert decompress(stored) == text


def test_threads_compress_side_by_side():
    texts = [REPORT * count for count in range(1, 200)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda text: decompress(compress(text, "letter")), texts)) == texts


def test_a_damaged_value_is_never_read_as_other_text():
    stored = compress(REPORT, "letter")
    for index in range(12, len(stored)):
        damaged = stored[:index] + bytes([stored[index] ^ 0xFF]) + stored[index + 1 :]
        with pytest.raises(zstandard.ZstdError):
            decompress(damaged)


def test_a_missing_dictionary_is_named():
    other = zstandard.train_dictionary(500, [REPORT[n:] for n in range(50)], dict_id=65000)
    with pytest.raises(zstandard.ZstdError, match="needs dictionary 65000"):
        decompress(zstandard.ZstdCompressor(dict_data=other).compress(REPORT))


def test_a_search_within_a_compressed_column_is_refused():
    with pytest.raises(FieldError, match="contains"):
        Letter.objects.filter(text__contains="Vega")


def test_a_battles_states_are_stored_in_a_tenth_of_their_length(alice, bob):
    slug = meet(alice, bob)
    say(alice, slug, "FIGHT AUTO")
    say(bob, slug, "FIGHT AUTO")
    texts = Step.objects.values_list(stored_text(Step._meta.get_field("state")), flat=True)
    assert len(texts) > 3
    assert 10 * Step.objects.aggregate(bytes=Sum(Length("state")))["bytes"] < sum(map(len, texts))
