"""Further cases of each kind of fault that the samples show."""

import random
from email.message import EmailMessage

import pytest

from mailroom.reading.headers import subject
from mailroom.reading.letter import is_automatic, orders_in
from mailroom.reading.mime import open_mail
from rulebook.errors import BadInput
from rulebook.orders.parser import canonical, parse, parsed_from
from tests.mailroom.test_samples import SAMPLES

MOVE, OLD = 'MOVE "First Fleet" TO 0407', "SCRAP NAC-4"


def read(raw):
    parsed = parsed_from(orders_in(open_mail(raw)).meant)
    return "bad order" if parsed.problems else canonical(line.order for line in parsed.lines)


def mail(body, kind="plain", charset="utf-8", label=None, extra=""):
    header = (
        f"From: a@example.org\nContent-Type: text/{kind}; charset={label or charset}{extra}\n\n"
    )
    return header.encode() + body.encode(charset)


@pytest.mark.parametrize(
    ("name", "charset", "label"),
    [
        ("Варяг", "koi8-r", None),
        ("大和", "iso-2022-jp", None),
        ("┌──┬──┐", "iso-2022-jp", None),
        ("大和", "shift_jis", None),
        ("Błyskawica", "iso-8859-2", None),
        ("Königin", "utf-8", "iso-8859-1"),
        ("Błyskawica", "utf-8", "iso-8859-2"),
        ("Éclair – 2", "cp1252", "iso-8859-1"),
        ("Königin", "utf-8", "us-ascii"),
        ("Königin", "cp1252", "utf-8"),
        ("Königin", "cp1252", "x-unknown"),
        ("Königin", "utf-16", "us-ascii"),
    ],
)
def test_1_encodings(name, charset, label):
    order = f'NAME NAC-1 "{name}"'
    assert read(mail(order, charset=charset, label=label)) == order


def test_a_subject_of_a_few_letters_is_not_guessed_at():
    assert subject(open_mail(b"Subject: =?iso-8859-1?q?=C9clair?= ???\n\n")) == "Éclair ???"


def test_a_body_in_no_known_character_set_is_refused_with_the_cause():
    with pytest.raises(BadInput, match="not text in UTF-8, UTF-16 or Windows-1252"):
        read(mail("\x81\x8d\xff", charset="latin-1", label="utf-8"))


@pytest.mark.parametrize(
    "typed",
    [
        "MOVE 「First Fleet」 TO 0407",
        "MOVE »First Fleet« TO 0407",
        "MOVE\u3000”First\u2009Fleet” TO\u200e 0407",
        # 3: wrapping
        'MOVE "First\nFleet" TO 0407',
        'MOVE "First Fleet"\nTO 0407',
        'MOVE "First Fleet" TO\n0407',
        # 4: markup in a plain part
        '• *MOVE* "First Fleet" TO _0407_',
        'a) `MOVE "First Fleet" TO 0407`',
        'MOVE "First Fleet" TO [0407](tel:0407)',
        # 5: history
        f"{MOVE}\n\nAm 09.03.2026 um 18:00 schrieb Admiralty:\n{OLD}",
        f"{MOVE}\n\n2026年3月9日(月) 18:00 Admiralty <turns@example.org>:\n{OLD}",
        f"{MOVE}\n\nОт: Admiralty\nОтправлено: 9 марта 2026 г. 18:00\nКому: NAC\nТема: 7\n\n{OLD}",
        f"{MOVE}\n*De :* Admiralty <turns@example.org>\n*Envoyé :* lundi\n*À :* NAC\n{OLD}",
        f"{MOVE}\nOn Monday the ninth of March, the server known as Admiralty\nwrote:\n{OLD}",
        f"Orders for 9 March 2026:\n{MOVE}",
        # 6: chat
        f"Hold on\nScrap that\nHelp me\nName your price, Bob!\n{MOVE}\nRandy\nBuild something nice",
    ],
)
def test_a_mail_that_means_one_move(typed):
    assert read(mail(typed)) == MOVE


@pytest.mark.parametrize(
    "html",
    [
        f"<pre># one\n{MOVE}\n</pre><div class='yahoo_quoted'>{OLD}</div>",
        f"<ol><li>{MOVE}<li><s>{OLD}</s></ol><!-- {OLD} --><title>{OLD}</title>",
        '<table><tr><td><p>MOVE</p><td><p>"First Fleet"</p><td>TO<td>407</table>',
        f"<table><tr><td>Hello<br>{MOVE}<br>Bye</table><blockquote><p>{OLD}</p></blockquote>",
    ],
)
def test_4_html_is_read_as_displayed(html):
    assert read(mail(html, "html")) == MOVE


def test_3_flowed_text_with_delsp_is_rejoined_inside_a_word():
    assert read(mail('MOVE "First Fl \neet" TO 0407', extra="; format=flowed; delsp=yes")) == MOVE


@pytest.mark.parametrize(
    "line",
    [
        'MVOE "First Fleet" TO 0407',
        'Send "First Fleet" somewhere',
        "Scrap NAC-4 or NAC-5",
        'Build 2 "Lancer"',
        "MOVE First Fleet TO Sol",
        "move First Fleet to 0407",
        "REDY",
        "ORDERS\nanything at all\nEND",
    ],
)
def test_7_a_broken_order_is_not_chat(line):
    assert read(mail(f"{line}\nREADY")) == "bad order"


@pytest.mark.parametrize(
    ("line", "order"),
    [
        ('Send "First Fleet" to 0407', MOVE),
        (f"Orders: {MOVE}", MOVE),
        ("Scrap NAC-4 please", OLD),
        ("Truce FSE", "TRUCE WITH FSE"),
        ("Tell FSE hello there", 'TELL FSE "hello there"'),
    ],
)
def test_7_plain_words_that_need_no_game_are_read(line, order):
    assert read(mail(f"{line}\nREADY")) == f"{order}\nREADY"


def test_8_an_attachment_is_read_only_when_the_body_has_no_orders():
    def with_body(body):
        letter = EmailMessage()
        letter.set_content(body)
        letter.add_attachment(OLD.encode(), "text", "plain", filename="key.asc")
        letter.add_attachment(MOVE.encode(), "application", "octet-stream", filename="TURN.TXT")
        return read(letter.as_bytes())

    assert (with_body("See the file."), with_body("READY")) == (MOVE, "READY")


@pytest.mark.parametrize(
    ("header", "automatic"),
    [
        ("Auto-Submitted: auto-replied; owner=x", True),
        ("X-Autorespond: yes", True),
        ("Precedence: bulk", True),
        ("Return-Path: <>", True),
        ("From: Mail Delivery <MAILER-DAEMON@example.org>", True),
        ("Content-Type: multipart/report; report-type=disposition-notification", True),
        ("Auto-Submitted: No (a person)", False),
        ("X-Auto-Response-Suppress: All", False),
    ],
)
def test_9_automatic_mail(header, automatic):
    assert is_automatic(open_mail(f"{header}\n\nREADY".encode())) is automatic


def test_pasted_orders_get_the_same_tolerance_and_keep_their_line_numbers():
    parsed = parse(f"1. MOVE “First\nFleet” TO 0407<tel:0407>\n> {OLD}\n2. HOLD\n-- \n{OLD}")
    assert [(line.number, str(line.order)) for line in parsed.lines] == [(1, MOVE)]
    assert [problem.line for problem in parsed.problems] == [4]


def test_damaged_mail_gives_orders_or_a_refusal_and_never_a_crash():
    chance = random.Random(4)
    for sample in SAMPLES * 10:
        raw = bytearray(sample.read_bytes())
        for _ in range(chance.randrange(1, 12)):
            at = chance.randrange(len(raw))
            raw[at : at + chance.randrange(4)] = chance.choice(
                [b"\0", b"\xff", b"\n", b'"', b"<", b"="]
            )
        try:
            letter = open_mail(bytes(raw))
            assert isinstance(is_automatic(letter), bool)
            assert isinstance(read(bytes(raw)), str)
        except BadInput as refusal:
            assert refusal.problems[0].startswith("undecodable")  # noqa: PT017
