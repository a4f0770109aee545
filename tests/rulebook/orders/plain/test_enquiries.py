"""REPORT, MAP, DESIGNS, FLEET, SHIP and SYSTEM are nouns too, and so are common in chat."""

import pytest

from tests.rulebook.orders.plain.cast import TWO_FLEETS, taken


def reading(typed):
    return taken(typed, TWO_FLEETS)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("REPORT", "REPORT"),
        ("Map", "MAP"),
        ("Please send me the full report", "REPORT"),
        ("What can I build?", "DESIGNS"),
        ("FLEET First Fleet", 'FLEET "First Fleet"'),
        ("Fleet rim patrol", 'FLEET "Rim Patrol"'),
        ("Show me the Rim Patrol", 'FLEET "Rim Patrol"'),
        ("SHIP Iron Duke", 'SHIP "AUR-77"'),
        ("SHIP wyvern", 'SHIP "Wyvern"'),
        ("Ship AUR-63", 'SHIP "AUR-63"'),
        ("System Tau Ceti?", 'SYSTEM "Tau Ceti"'),
        ("Tell me about Vega", 'SYSTEM "Vega"'),
        ("SYSTEM 0315", "SYSTEM 0315"),
    ],
)
def test_an_enquiry_is_read_as_a_phone_types_it(typed, meant):
    assert reading(typed) == [meant]
    assert reading(f"{typed}\nThanks\nAnna") == [meant]
    assert reading(f"{typed}\nREADY") == [meant, "READY"]


@pytest.mark.parametrize(
    "chat",
    [
        "Report looks great, thanks",
        "Map is much better now",
        "Ship names",
        "System failure",
        "Fleet orders",
        "FLEET ORDERS:",
        "Show must go on",
    ],
)
def test_chat_with_those_words_is_still_chat(chat):
    assert reading(f"{chat}\n\nHOLD ALL") == ["HOLD ALL"]


@pytest.mark.parametrize("heading", ["Fleet Rim Patrol", "Fleet Rim Patrol:", "FLEET Rim Patrol:"])
def test_above_an_order_a_fleets_name_is_a_heading(heading):
    assert reading(f"{heading}\nmove to Vega") == ['MOVE "Rim Patrol" TO "Vega"']


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["FLEET MOVES", "SHIP BUILDS", "FLEET", "FLEET:", "REPORT:"])
def test_a_title_in_capitals_asks_for_nothing(title, gap):
    assert reading(f"{title}{gap}HOLD ALL") == ["HOLD ALL"]


def test_in_capitals_an_enquiry_may_stand_above_an_order():
    assert reading('FLEET "Rim Patrol"\nHOLD ALL') == ['FLEET "Rim Patrol"', "HOLD ALL"]
