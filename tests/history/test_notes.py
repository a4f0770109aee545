"""Private notes, and the enquiries that tell a campaign's story by mail."""

import pytest

from campaign.services import notes
from campaign.services.reports import faction_view
from tests.campaign.table import fight, give, url
from tests.mailroom.post import last_to, reply_to, words


@pytest.fixture
def home(game, alice):
    view = faction_view(alice, game.slug)
    return view.system_at[view.faction.home]


def answer_to(player, text):
    reply_to(last_to(player, "report"), text)
    return words(last_to(player))


def test_a_note_is_saved_replaced_and_deleted(game, home, api_for, alice):
    api = api_for(alice)
    for subject, text in (("BOR", "Honest"), ("bor", "A liar\r\nand a cheat"), (home.hex, "Mine")):
        assert api.put(url(game, f"notes/{subject}/"), {"text": text}).status_code == 200
    assert [(n["subject"], n["name"], n["text"]) for n in api.get(url(game, "notes/")).json()] == [
        ("BOR", "Boreal Union", "A liar\nand a cheat"),
        (home.hex, home.name, "Mine"),
    ]
    assert api.delete(url(game, "notes/BOR/")).status_code == 204
    assert len(api.get(url(game, "notes/")).json()) == 1


@pytest.mark.parametrize(
    ("subject", "text", "says"),
    [
        ("ZZZ", "Hm", "no system or rival"),
        ("AUR", "Me", "no system or rival"),
        ("BOR", "x" * 2001, "not 2,001"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(game, api_for, alice, subject, text, says):
    answer = api_for(alice).put(url(game, f"notes/{subject}/"), {"text": text})
    assert answer.status_code == 400
    assert says in answer.text


def test_a_note_is_on_its_writer_s_pages_and_on_nobody_else_s(
    game, home, client_for, alice, bob, moderator
):
    for subject in ("BOR", home.hex):
        notes.write_note(alice, game.slug, subject, "Marzipan <b>")
    root = f"/campaigns/{game.slug}/"
    pages = ["", "notes/", f"systems/{home.hex}/", "diplomacy/?with=BOR"]
    for page in pages:
        own = client_for(alice).get(root + page).text
        assert "Marzipan" in own
        assert "Marzipan <b>" not in own
    for person, others in ((bob, pages), (moderator, [*pages, "desk/views/AUR/"])):
        assert not any(
            "Marzipan" in client_for(person).get(root + p, follow=True).text for p in others
        )


def test_notes_by_mail(game, home, alice):
    text = f'NOTE ON BOR "Breaks truces"\nNOTE ON "{home.name}" "Keep a guard here"'
    assert "Your note on Boreal Union is saved." in answer_to(alice, text)
    assert "Boreal Union (BOR): Breaks truces" in answer_to(alice, "NOTES")
    system = answer_to(alice, f"SYSTEM {home.hex}")
    assert "Keep a guard here" in system
    assert "Turn 0: Became yours." in system
    assert "Breaks truces" not in answer_to(alice, "NOTE DELETE BOR\nNOTES")


@pytest.mark.parametrize(
    "chat",
    [
        "Note that the club meets on Friday.",
        "Note on BOR below",
        "Notes:",
        "Publish nothing",
        "Losses were heavy.",
        "NOTE: I will be late next week",
        "Spectators will love it",
    ],
)
def test_a_remark_that_begins_like_one_of_these_commands_changes_nothing(game, alice, chat):
    answer = give(alice, game, f"{chat}\nDELEGATE SCOUTING")
    assert (answer.understood, answer.ready) == (["DELEGATE SCOUTING"], True)
    assert not game.press.exists()
    assert not game.factions.get(tag="AUR").notes.exists()


def test_the_story_by_mail(game, alice, bob, moderator):
    fight(game, moderator)
    for player in (alice, bob):
        give(player, game)
    lost = game.ships.current().exclude(fate="serving").filter(tag__in=["AUR", "BOR"]).first()
    owner = alice if lost.tag == "AUR" else bob
    assert f"Turn 2: {lost.number} {lost.name} ({lost.design})" in answer_to(owner, "LOSSES")
    assert f"The record of {lost.number} {lost.name}" in answer_to(owner, f'SHIP "{lost.name}"')
    serving = game.ships.current().filter(fate="serving", tag="AUR", joined=1).first()
    ship = answer_to(alice, f"SHIP {serving.number}")
    assert "Weapons:" in ship
    assert f"as {serving.number} {serving.name}." in ship
    unmet = game.ships.current().filter(tag="CAS", battles=0).first()
    assert f'no ship "{unmet.number}"' in answer_to(alice, f"SHIP {unmet.number}")
    assert "By rumour, in round figures, as of turn 1." in answer_to(alice, "Who is winning?")
    assert "have ordered their first fleets" in answer_to(alice, "GAZETTE 0")
    assert "the latest gazette is of turn 3" in answer_to(alice, "GAZETTE TURN 9")
