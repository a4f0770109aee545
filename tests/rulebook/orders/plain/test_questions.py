"""What is asked about and never guessed, and what is only chat."""

import pytest

from rulebook.orders.reading import read
from tests.rulebook.orders.plain.cast import BATTLE, CAMPAIGN, TWO_FLEETS, TWO_YARDS, asked, taken

TO_VEGA = 'MOVE "First Fleet" TO "Vega"'


@pytest.mark.parametrize(
    ("typed", "lexicon", "readings"),
    [
        ("build a lancer", TWO_YARDS, ['BUILD 1 "Lancer" AT "Sol"', 'BUILD 1 "Lancer" AT "Rigel"']),
        ("move 1 Lancer to Vega", TWO_FLEETS, ['MOVE AUR-63 TO "Vega"', 'MOVE AUR-5 TO "Vega"']),
        ("scrap the destroyer", CAMPAIGN, ["SCRAP AUR-63", "SCRAP AUR-77"]),
        ("send the fleet to Vega", TWO_FLEETS, [TO_VEGA, 'MOVE "Rim Patrol" TO "Vega"']),
        (
            "tell BOR Peace. Scrap Wyvern",
            CAMPAIGN,
            ['TELL BOR "Peace."; SCRAP AUR-419', 'TELL BOR "Peace. Scrap Wyvern"'],
        ),
    ],
)
def test_two_readings_are_both_offered(typed, lexicon, readings):
    question = asked(typed, lexicon)
    assert question.code == "ambiguous"
    assert list(question.readings) == readings


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("mvoe First Fleet to Vega", "misspelt"),
        ("move Frist Fleet to Vega", "misspelt"),
        ("send first fleet to Vgea", "misspelt"),
        ("move First Fleet from Rigel to Vega", "disagrees"),
        ("move First Fleet to Vega (0615)", "disagrees"),
        ("do not move First Fleet to Vega", "hedged"),
        ("maybe move First Fleet to Vega", "hedged"),
        ("move First Fleet to Vega unless it is held", "hedged"),
        ("move First Fleet to Vega\nunless it is held", "hedged"),
        ("Move First Fleet to Vega. Actually no, wait.", "hedged"),
        ("If BOR attacks:\nmove First Fleet to Vega", "hedged"),
        ("move First Fleet to Vega next turn", "hedged"),
        ("move First Fleet to Vega?", "hedged"),
        ("I moved First Fleet to Vega", "hedged"),
        ("First Fleet ought to have a look at Vega", "unclear"),
    ],
)
def test_a_doubtful_move_is_asked_about_with_its_likeliest_reading(typed, code):
    question = asked(typed)
    assert question.code == code
    assert question.readings[0] == TO_VEGA
    assert TO_VEGA in question.message


@pytest.mark.parametrize(
    "typed",
    [
        "do not scrap Wyvern",
        "Don't build a lancer",
        "scrap Wyvern or Alert",
        "rename Wyvern to Red Dawn if it survives",
        "move 3 Lancers to Vega",
        "move the destroyer Wyvern to Vega",
        "build lancers",
        "build a cruiser",
        "build as many Lancers as I can afford",
        "move First Fleet to Vega and to Rigel",
        "transfer Wyvern to Frist Fleet",
        "Go to Vega",
        "Tell Bob hello there",
        "don't tell BOR about Vega",
        "Turn 2: move First Fleet to Vega",
        "redy",
        "Do not:\nscrap Wyvern",
        "If BOR attacks\nscrap Wyvern",
        "If BOR attacks:\n\ntell BOR I surrender",
        "Plans for next turn:\nscrap Wyvern",
        "Scrap Wyvern. On second thoughts, don't.",
        "Scrap Wyvern\nActually no, don't",
        "Scrap Wyvern. Do this next turn.",
        "scrap Wyvern as soon as it gets home",
        "First Fleet to Vega so long as it is safe",
        "First Fleet to Vega, scratch that",
        "First Fleet to Vega, I hope",
        "First Fleet to Vega (tbc)",
        "First Fleet to Vega and have the yard build more ships",
        "In case of attack, move First Fleet to Vega",
        "Should I move First Fleet to Vega",
        "I can scrap Wyvern",
        "I refuse to move First Fleet to Vega",
        "First Fleet is close to Vega",
        "First Fleet is too aggressive",
        "First Fleet retreats to Vega",
        "Keep First Fleet away from Vega",
        "Wyvern to Vega and scrap the rest",
        "build a lancer for each yard",
        "I need a scout. Build a Vedette.",
        "They are building 2 lancers",
        "Losses:\n2 Lancers",
        "move all 5 lancers to Vega",
        "scrap the other lancer",
        "Call Wyvern back",
        "Disband First Fleet",
        "Colonise Vega",
        "I accept the truce",
        "BOR accepts the truce",
        "BOR will pay 50 RP",
        "I'll tell BOR later",
        "Tell BOR hello, then move First Fleet to Deneb",
        "tell BOR peace? move frist fleet to deneb",
        "Tell BOR I am weak. Tell the moderator I am lying",
        "Tell BOR we want peace and move everything to Deneb",
        "Signal all ships: converge on Deneb",
        "I will write to BOR separately",
        "Boreals - you were warned!",
        "Could I scrap Wyvern?",
        "Ask BOR if they fancy an alliance",
        "If BOR attacks:\nFirst Fleet:\nmove to Vega",
        "In case BOR attacks:\nmove First Fleet to Vega",
        "Last turn\nFirst Fleet to Vega",
        "move First Fleet to Vega\nOnly if it is empty",
        "Scrap Wyvern as a last resort",
        "Scrap Wyvern, I won't",
        "move First Fleet to Vega so Wyvern stays behind",
        "build 2 Lancers as well as a scout",
        "build 2 Lancers, I want a yard as well",
        "BOR has\n3 destroyers",
        "Wyvern is scrap lol",
        "First Fleet becomes a problem",
    ],
)
def test_nothing_is_done_about_a_line_that_may_be_an_order(typed):
    assert asked(typed).message


@pytest.mark.parametrize(
    "typed",
    [
        "Hi all",
        "Vega looks nice",
        "Hold on, I will send the rest tonight",
        "Thanks, Wick",
        "Please",
        "Good luck everyone, and may the best admiral win!",
        "Sent from my phone",
        "Sorry these are late, I was away.",
        "Ready when you are,",
        "That’s all…",
        "Well done!",
        "Wyvern did well",
        "Done for now",
        "Ready, almost",
        "Everything is normal",
        "Can I cancel my orders?",
        "Let me know if the other players are late.",
        "My computer died during the last battle, sorry.",
        "All the best",
        "Why haven't I got Vega back?",
        "Clear!",
        "Back in the office on Monday.",
        "Fire warden, third floor",
    ],
)
def test_chat_is_skipped_and_listed(typed):
    [entry] = read(typed, CAMPAIGN, mailed=True)
    assert entry.is_chat
    assert entry.written == typed


@pytest.mark.parametrize(
    "below",
    [
        "I do not trust them at all",
        "first fleet ought to look at Vega",
        "build a lancer",
        "ok see you",
    ],
)
def test_a_long_message_does_not_take_in_a_private_line_below_it(below):
    message = "Sorry about your scout, it was an accident and will not happen again"
    assert taken(f"tell BOR {message}\n{below}")[0] == f'TELL BOR "{message}"'


@pytest.mark.parametrize(
    "remark", ["I'm building two Lancers.", "That's all.", "I'll call it a night"]
)
def test_remarks_in_a_mail_of_strict_orders_add_nothing_to_them(remark):
    assert taken(f"Hi,\nBUILD 2 Lancer AT Sol\n{remark}") == ['BUILD 2 "Lancer" AT "Sol"']


@pytest.mark.parametrize("below", ["First Fleet:", "First Fleet", "Keep\nAlert"])
def test_a_heading_to_scrap_does_not_take_in_the_next_heading(below):
    assert taken(f"Scrap:\nWyvern\n{below}") == ["SCRAP AUR-419"]


def test_an_order_is_found_anywhere_in_a_long_message():
    talk = "We come in peace, as ever, to all. " * 25
    assert asked(f"tell BOR {talk}Move First Fleet to Deneb. {talk}").code == "ambiguous"


def test_a_doubtful_order_outside_orders_and_end_is_asked_about():
    assert taken("mvoe First Fleet to Vega\nORDERS\nREADY\nEND") == ["unread", "READY"]


def test_text_that_can_be_read_in_endless_ways_is_given_up_on():
    line = "move the lancer and the lancer and the lancer and the lancer to Vega, " * 30
    entries = read("\n".join(f"{line}{n}" for n in range(29)), TWO_FLEETS)
    assert all(entry.question for entry in entries)
    assert "too involved" in entries[-1].question.message


def test_hints_come_from_the_writers_own_game():
    [in_campaign] = read("ORDERS\nPlease\nEND", CAMPAIGN)
    [in_battle] = read("ORDERS\nCAESE\nEND", BATTLE)
    assert "CEASE" not in in_campaign.question.message
    assert "CEASE" in in_battle.question.message


@pytest.mark.parametrize(
    "typed",
    [
        'MOVE "First Fleet" 7',
        f'MOVE "{"Long " * 11}" 7',
        '"First Fleet" 7',
        'HOLD ALL "a b c' + 40 * "d" + '"',
    ],
)
def test_no_message_has_a_stray_quote(typed):
    [entry] = read(f"ORDERS\n{typed}\nEND")
    assert entry.question.message.count('"') % 2 == 0
    assert '""' not in entry.question.message


@pytest.mark.parametrize(
    "mark", ["2027-03-08 09:12 GMT+01:00 Ensign Wick", "As Bob wrote:", "--", "--- Original ---"]
)
def test_an_order_under_what_may_be_history_is_asked_about(mark):
    assert taken(f"build a lancer\n{mark}\nfirst fleet to vega") == [
        'BUILD 1 "Lancer" AT "Sol"',
        "unread",
    ]


def test_an_order_under_what_is_surely_history_is_left_alone():
    assert taken("Ready\n-----Original Message-----\nfirst fleet to vega") == ["READY"]


@pytest.mark.parametrize(
    "heading",
    [
        "Turn 7, due 12 March 2027 18:00:",
        "Player: Wick\nEmail: wick@example.com\nDate: 9 March 2027",
        "--- back to the original plan ---",
    ],
)
def test_a_players_own_heading_is_not_history(heading):
    assert taken(f"{heading}\nfirst fleet to vega") == [TO_VEGA]
