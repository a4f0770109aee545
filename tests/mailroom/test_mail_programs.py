"""The habits of further mail programs, and of the people who use them."""

import pytest

from rulebook.orders.parser import canonical, parse
from rulebook.text.history import REPLY_ABOVE
from tests.mailroom.test_reading import MOVE, OLD, mail, read


@pytest.mark.parametrize(
    "opening",
    [
        "---- On Mon, 09 Mar 2026 18:00:00 +0000 Admiralty <t@example.org> wrote ---",
        "-----Original Message-----",
        "-------- Ursprüngliche Nachricht --------",
        "-------- Original message --------From: Admiralty Date: 3/9/26 6:00 PM To: NAC",
        '发件人:\n"Admiralty"<t@example.org>;\n发送时间:\n2026年3月9日',
        "Admiralty <t@example.org>\n03/09/2026 06:00 PM\nTo\nNAC\nSubject\nturn 3",
        "From: Admiralty\nSent: Monday\nTo: NAC\nSubject: turn 3",
        "Begin forwarded message:",
        "On Mar 9, 2026 6:00 PM, Admiralty <t@example.org> wrote",
        "Le 09/03/2026 à 18:00, Admiralty a écrit\n:",
        f"Admiralty: *{REPLY_ABOVE}*",
    ],
)
def test_5_unmarked_history_is_never_run(opening):
    assert read(mail(f"{MOVE}\n\n{opening}\n\n{OLD}")) == MOVE


@pytest.mark.parametrize(
    "above",
    [
        f"On Monday, Admiralty wrote:\n| {OLD}",
        f"On Monday, Admiralty wrote:\n＞ {OLD}",
        f"-----Original Message-----\n> {OLD}",
        f"// {OLD}",
        "As you wrote, here are my orders:",
        "My orders for 9 March 2026, 18:00:",
        "Player: alice@example.org\nGame: Reach\nTurn: 3",
        "Turn: 3\nFaction: NAC\nDeadline: 18:00",
        "Tell Bob I said hi\nAttack at dawn\nMove fast\nLand Rover Ltd\nClear!\nReady?",
    ],
)
def test_5_6_orders_count_below_quotes_and_below_a_players_own_heading(above):
    assert read(mail(f"{above}\n{MOVE}")) == MOVE


@pytest.mark.parametrize(
    "typed",
    [
        f"{MOVE}.",
        f"{MOVE}\nEnd.\n{OLD}",
        f"1.{MOVE}",
        f"-{MOVE}",
        f"\x1b[1;32m{MOVE}\x1b[0m",
        f"・{MOVE}",
        f"- [ ] {MOVE}",
        '| MOVE | "First Fleet" | TO | 0407 |',
        'ＭＯＶＥ "First Fleet" ＴＯ ０４０７',
        f"Hello\u2028{MOVE}",
    ],
)
def test_2_4_an_order_is_read_however_it_is_dressed(typed):
    assert read(mail(typed)) == MOVE


def test_3_a_message_keeps_a_line_that_reads_as_an_order():
    assert read(mail('TELL FSE "Bob,\nhold Vega\nfor me"')) == 'TELL FSE "Bob, hold Vega for me"'


@pytest.mark.parametrize(
    "html",
    [
        f'{MOVE}<div name="quote"><div>{OLD}</div></div>',
        f'{MOVE}<blockquote style="border:none;border-left:solid #ccc 1pt">{OLD}</blockquote>',
        f"{'<font>' * 300}{MOVE}<blockquote>{OLD}</blockquote>",
        f"<table><tr><td>1<td>{MOVE}</table>",
    ],
    ids=["GMX", "Outlook", "unclosed tags", "numbered rows"],
)
def test_4_5_html(html):
    assert read(mail(html, "html")) == MOVE


def test_4_glued_lines_are_noticed_above_history_that_is_not_glued():
    plain, html = f"{MOVE}READY\n> a\n> b", f"{MOVE}<br>READY<blockquote>a<br>b</blockquote>"
    parts = f"--b\n\n{plain}\n--b\nContent-Type: text/html\n\n{html}\n--b--"
    raw = f"Content-Type: multipart/alternative; boundary=b\n\n{parts}"
    assert read(raw.encode()) == f"{MOVE}\nREADY"


@pytest.mark.parametrize(
    "line",
    [
        "Move First Fleet to Vega",
        "Move Home to Alpha Centauri",
        "Move Home to",
        "Build 2 Heavy Cruiser at Sol.",
        "Tactics Home agressive",
        "Fight comand",
        "Hold First Fleet",
    ],
)
def test_7_a_broken_order_with_no_quotes_or_capitals_is_not_chat(line):
    assert read(mail(f"{line}\nREADY")) == "bad order"


def test_a_pasted_letter_loses_its_chat_but_not_its_broken_orders():
    parsed = parse(f"Hi Bob,\nWhat a turn.\n{MOVE}\nScrap NAC-4 or NAC-5\nCheers,\nAlice")
    assert canonical(line.order for line in parsed.lines) == MOVE
    assert [problem.line for problem in parsed.problems] == [4]


@pytest.mark.parametrize("text", [f"{MOVE}\nwibble", "Hello", f"Hi\nORDERS\n{MOVE}\nwibble\nEND"])
def test_in_any_other_text_every_wrong_line_is_reported(text):
    assert len(parse(text).problems) == 1
