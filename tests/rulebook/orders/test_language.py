from random import Random

import msgspec
import pytest

from rulebook.errors import BadInput
from rulebook.orders.campaign import Build, CampaignOrder, Move, NameFleet
from rulebook.orders.grammar import IN_BATTLES, IN_CAMPAIGNS, forms, parse_order
from rulebook.orders.lines import tidy
from rulebook.orders.names import Refusal, find_name
from rulebook.orders.parser import canonical, parse

CANONICAL = [
    'MOVE "First Fleet" TO 0407',
    'MOVE NAC-12, NAC-13 TO "Vega" VIA 0101, "Tau Ceti"',
    "HOLD ALL",
    'BUILD 2 "Lancer" AT "Sol" INTO "Home" WITH "heavy", "attack" ORBITING GIANT',
    'BUILD YARD AT "Vega"',
    'BUILD 1 "YARD" AT "Vega"',
    'SCRAP "NAC-12"',
    'REARM NAC-12 WITH "torpedo"',
    'TRANSFER NAC-12, NAC-13 TO "Second Fleet"',
    'NAME NAC-12 "Königin Luise"',
    'NAME "Fleet #1" "TO, AT"',
    'TACTICS "Home" EVADE FLEE AT 0% RETREAT TO 0101',
]


def orders(text):
    parsed = parse(text)
    assert parsed.problems == []
    return [line.order for line in parsed.lines]


@pytest.mark.parametrize("text", CANONICAL)
def test_canonical_form_comes_back_as_itself_through_text_and_json(text):
    [order] = orders(text)
    assert str(order) == text
    assert msgspec.json.decode(msgspec.json.encode(order), type=CampaignOrder) == order


@pytest.mark.parametrize(
    "typed",
    [
        'move "First Fleet" to 0407',
        '\ufeff \tMOVE\u00a0"First   Fleet"\u200b TO 0407  # go\r\n',
        "MOVE “First Fleet” TO 407",
        "MOVE „First Fleet“ TO 0407",
        "MOVE « First Fleet » TO 0407",
        "MOVE ‘First Fleet’ TO 0407",
        "MOVE 'First Fleet' TO 0407",
        'MOVE "First Fleet” TO 0407',
        'MOVE"First Fleet"TO 0407',
        'Hello all,\nOrders\nMOVE "First Fleet" TO 0407\nend\nSent from my phone',
    ],
)
def test_typography_does_not_matter(typed):
    assert orders(typed) == [Move("First Fleet", "0407")]


def test_ship_ids_take_any_dash_and_case():
    assert canonical(orders("scrap nac–12,NAC‑13 , nac−14")) == "SCRAP NAC-12, NAC-13, NAC-14"


@pytest.mark.parametrize("count", ["2", "2x", "2 ×"])
def test_optional_clauses_come_in_any_order(count):
    assert orders(f"build {count} Lancer at Sol with none into Home") == [
        Build(count=2, design="Lancer", place="Sol", fleet="Home", fighters=("none",))
    ]


@pytest.mark.parametrize(
    "name",
    [
        'The "Iron" Duke',
        '"',
        "Le «Roi»",
        "<script>alert(1)</script>",
        "=1+1",
        "a\\",
        'a\\"b',
        "a\\\\b",
        "C:\\navy",
        "'Tis",
        "'quoted'",
        "大和",
        "أسطول",
        "می\u200cروم",
        "Ёж",
        "🚀 # 1",
        "END",
    ],
)
def test_any_name_survives_the_round_trip(name):
    assert orders(str(NameFleet(name, name))) == [NameFleet(name, name)]


def test_a_quote_may_follow_a_backslash_and_accents_are_composed():
    assert orders('NAME Ko\u0308nig "The \\"Iron\\" Duke"') == [
        NameFleet("König", 'The "Iron" Duke')
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("MVOE Home TO Sol", '"MVOE" is not an order. Did you mean MOVE?'),
        (
            "MOVE Home TO",
            "the order stops short: a hex or a system's name should follow TO."
            " Write MOVE ships TO place [VIA via, …]",
        ),
        (
            "MOVE First Fleet TO Sol",
            "expected TO after First, not Fleet TO Sol (a name of several words needs quotes)",
        ),
        ('MOVE "First Fleet TO Sol', "a name's closing quote is missing"),
        ('HOLD " "', "there is no name between the quotes"),
        ("TACTICS Home BRAVE", "expected one of AGGRESSIVE, BALANCED, CAUTIOUS, EVADE after Home"),
        ("TACTICS Home AGGRESSİVE", "expected one of AGGRESSIVE"),
    ],
)
def test_a_bad_line_is_reported_by_number_and_the_others_are_kept(line, message):
    parsed = parse(f"HOLD ALL\r\n\r\n{line}\rREADY")
    [problem] = parsed.problems
    assert str(problem).startswith(f"line 3: {message}")
    assert [line.number for line in parsed.lines] == [1, 4]


def test_the_strict_grammar_takes_no_ligature_for_a_verb():
    with pytest.raises(Refusal, match='"ﬁre" is not an order'):
        parse_order("ﬁre ALL AT WILL")


@pytest.mark.parametrize(
    ("line", "kinds"), [("Cancel that", IN_CAMPAIGNS), ("Build more", IN_BATTLES)]
)
def test_a_bad_line_gets_no_hint_from_another_kind_of_game(line, kinds):
    with pytest.raises(Refusal, match=r'^"\w+" is not an order here$'):
        parse_order(line, kinds)


def test_orders_may_have_1000_lines():
    assert len(orders("HOLD ALL\n" * 1000)) == 1000
    with pytest.raises(BadInput, match="at most 1,000 lines, and these have 1,001"):
        parse("HOLD ALL\n" * 1001)


def test_orders_may_have_64_kb_counted_in_bytes():
    assert orders("#" * 65_536) == []
    with pytest.raises(BadInput, match=r"at most 64 KB .* not 65,537 bytes"):
        parse("#" + "é" * 32_768)


@pytest.mark.parametrize("piece", ['"', '\\"', "'a", "AB-1,", "a ", "“", "9"])
def test_one_huge_line_gets_a_short_answer(piece):
    [problem] = parse("MOVE " + piece * (60_000 // len(piece.encode()))).problems
    assert len(problem.message) < 300


def test_fuzz_never_crashes_and_whatever_is_read_round_trips():
    random = Random(1)
    junk = [
        *"\"\\'“”«,#-–%×ıİſß\u0301\u202e\ud800\x00\t\n",
        '""',
        "AT",
        "TO",
        "ALL",
        "7",
        "0407",
        "ab-1",
        *forms(),
    ]
    read = 0
    for _ in range(6000):
        text = random.choice(CANONICAL)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text) + 1)
            text = text[:at] + random.choice(junk) + text[at + random.randrange(3) :]
        found = [line.order for line in parse(text).lines]
        assert orders(canonical(found)) == found, tidy(text)
        read += len(found)
    assert read > 500


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("konigin", "Königin"),
        ("KING'S OWN", "King’s Own"),
        ("tromso", "Tromsø"),
        ("Resume", "Resume"),
        ("かん", "かん"),
    ],
)
def test_names_match_whatever_their_case_or_accents(typed, meant):
    names = ["Königin", "King’s Own", "Tromsø", "Resume", "Résumé", "がん", "かん"]
    assert find_name(typed, names, "fleet") == meant


def test_an_ambiguous_name_is_refused():
    with pytest.raises(Refusal, match='"resume" could mean "Resume" or "Résumé"'):
        find_name("resume", ["Resume", "Résumé"], "fleet")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("defend at the gas giant band 4", "DEFEND AT GIANT BAND 4"),
        ("Defend at asteroid belt", "DEFEND AT BELT"),
        ("tactics all balanced defend at open space", "TACTICS ALL BALANCED DEFEND AT SPACE"),
    ],
)
def test_c27_the_ground_may_be_named_as_the_site_names_it(typed, meant):
    assert [str(line.order) for line in parse(typed).lines] == [meant]
