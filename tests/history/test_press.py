"""C40: players' press and the moderator's column, by every door."""

import textwrap

import pytest

from campaign.history.gazette import Article, Gazette
from campaign.moderation.rollback import roll_back
from campaign.moderation.rulings import end_campaign
from campaign.services import lobby
from mailroom.letters.gazette import in_brief
from rulebook.strategy.options import CampaignOptions
from tests.campaign.table import give, headlines, url
from tests.mailroom.post import html_of, last_to, letters_to, reply_to, words

MARKUP = '<script>alert("x")</script> @everyone **now**'


@pytest.fixture
def next_turn(game, alice, bob):
    def play():
        for player in (alice, bob):
            give(player, game)

    return play


@pytest.fixture
def send(game, api_for):
    return lambda person, text, **body: api_for(person).post(
        url(game, "press/"), {"text": text, **body}
    )


@pytest.fixture
def printed(game, api_for, bob):
    def read(route="gazette/"):
        return [
            (p["byline"], p["text"]) for p in api_for(bob).get(url(game, route)).json()["press"]
        ]

    return read


def test_press_is_printed_in_the_next_gazette_with_the_column_first(
    send, printed, next_turn, alice, moderator
):
    assert send(alice, "Guess who", by="anonymous").status_code == 201
    send(alice, "We come in peace")
    send(moderator, "Orders by Friday")
    assert printed() == []
    next_turn()
    assert (
        printed()
        == printed("turns/2/gazette/")
        == [
            ("The moderator's column", "Orders by Friday"),
            ("From Auric League (AUR)", "We come in peace"),
            ("Unsigned", "Guess who"),
        ]
    )
    next_turn()
    assert printed() == []


def test_a_rival_cannot_read_or_take_back_a_piece_that_waits(
    game, send, api_for, alice, bob, moderator
):
    piece = send(alice, "Guess who", by="anonymous").json()
    assert api_for(bob).get(url(game, "press/")).json() == []
    assert api_for(bob).delete(url(game, f"press/{piece['id']}/")).status_code == 404
    [seen] = api_for(moderator).get(url(game, "press/")).json()
    assert (seen["text"], seen["faction"]) == ("Guess who", None)
    assert api_for(alice).delete(url(game, f"press/{piece['id']}/")).status_code == 204
    assert not game.press.exists()


def test_a_printed_piece_can_be_removed_only_by_the_moderator(
    game, send, printed, next_turn, api_for, alice, bob, moderator
):
    piece = send(alice, "Something rude", by="anonymous").json()["id"]
    next_turn()
    assert api_for(alice).delete(url(game, f"press/{piece}/")).status_code == 409
    action = {"action": "take_down", "piece": piece}
    assert api_for(bob).post(url(game, "desk/"), action).status_code == 403
    assert api_for(moderator).post(url(game, "desk/"), action).status_code == 204
    assert printed() == [("Unsigned", "The moderator has taken this down.")]
    assert "rude" not in api_for(bob).get(url(game, "turns/2/report/")).text
    assert headlines(alice)[0] == "The moderator took your piece out of the gazette of turn 2."
    assert "Something rude" in words(last_to(alice, "took your piece"))
    [logged, *_] = api_for(bob).get(url(game, "log/")).json()
    assert logged["text"] == "took a piece of press out of the gazette of turn 2"


@pytest.mark.parametrize(
    ("text", "by", "status", "says"),
    [
        (" \n ", "faction", 400, "1 to 1,500 characters, not 0"),
        ("x" * 1501, "faction", 400, "not 1,501"),
        ("Hello", "moderator", 403, "Only the moderator"),
    ],
)
def test_a_bad_piece_is_refused_with_its_cause(send, alice, text, by, status, says):
    answer = send(alice, text, by=by)
    assert answer.status_code == status
    assert says in answer.text


def test_a_gazette_takes_three_pieces_from_each_faction(send, alice, bob):
    assert [send(alice, f"Piece {n}").status_code for n in range(4)] == [201, 201, 201, 400]
    assert send(bob, "Mine").status_code == 201


def test_press_by_mail_comes_back_in_the_report_as_text(game, next_turn, alice, bob, client_for):
    quoted = MARKUP.replace('"', '""')
    reply_to(last_to(alice), f'PUBLISH "Too hasty"\nUNPUBLISH\nPUBLISH ANONYMOUSLY "{quoted}"')
    assert "Your piece goes in the gazette of turn 2, unsigned." in words(last_to(alice))
    next_turn()
    report = last_to(bob, "turn 2 report")
    assert f"Unsigned: {MARKUP}" in words(report)
    assert "Too hasty" not in report.body
    pages = [client_for(bob).get(f"/campaigns/{game.slug}/{p}").text for p in ("", "gazette/")]
    for html in (html_of(report), *pages):
        assert "&lt;script&gt;alert" in html
        assert "<script>alert" not in html


def test_a_long_piece_that_a_mail_program_has_wrapped_is_whole(game, alice):
    text = " ".join(["The League has long wished its neighbours well, and says so again."] * 8)
    reply_to(last_to(alice), textwrap.fill(f'PUBLISH "{text}"', 72))
    assert game.press.get().text == text


def test_the_moderator_gets_the_gazette_by_mail_and_replies_with_a_column(
    send, printed, next_turn, alice, moderator
):
    send(alice, "We come in peace")
    next_turn()
    letter = last_to(moderator, "the gazette, turn 2")
    assert "We come in peace" in words(letter)
    assert not any("the gazette" in each.subject for each in letters_to(alice))
    reply_to(letter, 'PUBLISH "Play nicely"\nSTANDINGS\nRULES')
    assert "Jump range: 3" in words(last_to(moderator))
    assert "Auric League (AUR, alice): 1 system," in words(last_to(moderator))
    next_turn()
    assert printed() == [("The moderator's column", "Play nicely")]


def test_a_rollback_undoes_press_with_its_turns_and_keeps_what_waits(
    game, send, printed, next_turn, alice, moderator
):
    for text in ("For turn 2", "For turn 3"):
        send(alice, text)
        next_turn()
    send(alice, "Not printed yet")
    roll_back(moderator, game.slug, 1)
    assert printed() == []
    next_turn()
    assert [text for _, text in printed()] == ["For turn 2", "Not printed yet"]
    next_turn()
    assert printed() == []


def test_what_waits_at_the_end_is_printed_and_so_are_last_words(
    game, send, printed, alice, moderator
):
    send(alice, "Just you wait")
    end_campaign(moderator, game.slug)
    send(alice, "Good game")
    assert [text for _, text in printed()] == ["Just you wait", "Good game"]


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        ("PUBLISH We will be back", "text in quotes"),
        ('PUBLISH "She said "no" to us"', "write each quote twice"),
        ('PUBLISH "Guess who"\nANONYMOUSLY', "this would be signed"),
        ('Anonymously:\nPUBLISH "Guess who"', "this would be signed"),
        (f'PUBLISH "{"x" * 1501}"', "not 1,501"),
    ],
    ids=range(5),
)
def test_a_slip_by_mail_prints_nothing_and_leaves_the_player_ready(game, alice, slip, says):
    give(alice, game, "DELEGATE SCOUTING")
    reply_to(last_to(alice), slip)
    assert says in words(last_to(alice))
    assert "NOT ready" not in words(last_to(alice))
    assert not game.press.exists()
    assert game.factions.get(tag="AUR").ready


def test_a_slip_is_not_saved_where_the_moderator_could_read_it(game, alice):
    text = 'DELEGATE SCOUTING\nPUBLISH ANONYMOUSLY Bob is a liar\nNOTE ON BOR "Half typed'
    answer = give(alice, game, text)
    assert [problem.command for problem in answer.problems] == text.split("\n")[1:]
    assert game.factions.get(tag="AUR").order_sets.last().text == "DELEGATE SCOUTING"


def test_a_report_says_how_much_press_it_leaves_out(send, next_turn, alice, bob):
    for person in (alice, alice, alice, bob):
        send(person, "Hear, hear")
    next_turn()
    assert "It has 1 more piece of press." in words(last_to(bob, "turn 2 report"))


def test_a_moderator_who_plays_cannot_read_press_early(alice, bob, api_for):
    game = lobby.create_campaign(alice, "Blind", CampaignOptions(systems_per_player=4))
    lobby.add_seat(alice, game.slug, player=bob)
    lobby.start_campaign(alice, game.slug)
    piece = api_for(bob).post(url(game, "press/"), {"text": "Surprise"}).json()["id"]
    assert api_for(alice).get(url(game, "press/")).json() == []
    action = {"action": "take_down", "piece": piece}
    assert api_for(alice).post(url(game, "desk/"), action).status_code == 404


@pytest.mark.parametrize(
    ("room", "told"),
    [(200, ["One.", "Two.", "Three."]), (80, ["One."]), (0, [])],
)
def test_a_report_has_as_many_articles_as_it_has_room_for(room, told):
    articles = [Article(name, "word " * 50) for name in ("One", "Two", "Three")]
    _, *paragraphs = in_brief(Gazette(5, "", 3, articles, []), room)
    in_full = [each.lines[0].split()[0] for each in paragraphs if "word" in each.lines[0]]
    assert in_full == told
    assert paragraphs[0].lines[0].startswith("One.")
