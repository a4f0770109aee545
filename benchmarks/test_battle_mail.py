from benchmarks import battle_mail
from benchmarks.letter_sizes import MOST_WORDS


def test_the_first_letters_of_ten_ships_a_side_keep_to_their_length(alice):
    """As far as the first ships lost. The benchmark has every race and turn."""
    for draft in battle_mail.letters(alice, "kravak", 0):
        text = battle_mail.as_mail(alice, draft).body
        assert len(text.split()) <= MOST_WORDS
        if "Lost: none." not in text:
            break
    assert "destroyed" in text
