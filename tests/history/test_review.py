"""The war in review, and the ending."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from campaign.moderation import rulings, timekeeping
from campaign.moderation.rollback import roll_back
from campaign.services import press, spectators
from rulebook.strategy.rulings import Commission, SystemChange
from tests.campaign.table import fresh, headlines, start, url
from tests.history.conftest import SMALL
from tests.mailroom.post import last_to, words
from tests.support.snapshots import snapshotted


@pytest.fixture
@snapshotted
def fought(moderator, alice, bob, stranger):
    """AUR and BOR fought on turn 2, and CAS did not. It is turn 2, and AUR has the most systems."""
    game = start(moderator, [alice, bob, stranger], battles="auto", **SMALL)
    timekeeping.run_now(moderator, game.slug, 0)
    state = game.steps.last().state
    field, *others = [hex for hex, system in state.systems.items() if not system.owner]
    for tag, count in (("AUR", 6), ("BOR", 5)):
        name = next(name for name, d in state.designs_of(tag).items() if d.ship_class == "DD")
        rulings.adjust(moderator, game.slug, Commission(tag, name, count, field))
    press.publish(bob, game.slug, "</script><b>Bold</b> words")
    timekeeping.run_now(moderator, game.slug, 1)
    rulings.adjust(
        moderator, game.slug, SystemChange(others[0], ("habitable", "giant", "belt"), False, "AUR")
    )
    rulings.adjust(
        moderator, game.slug, SystemChange(others[1], ("habitable", "giant", "belt"), False, "AUR")
    )
    return fresh(game)


@pytest.fixture
def won(fought, moderator):
    rulings.end_campaign(moderator, fought.slug)
    return fresh(fought)


def test_there_is_no_review_until_the_war_is_over(fought, api_for, moderator, stranger):
    for person in (moderator, stranger):
        for route in ("review/", "review/page/"):
            answer = api_for(person).get(url(fought, route))
            assert answer.status_code == 409
            assert "opens when the campaign is over" in answer.text


def test_the_review_has_the_result_and_the_great_battle(won, api_for, stranger):
    review = api_for(stranger).get(url(won, "review/")).json()
    assert review["headline"] == "Victory to Auric League"
    assert review["summary"].startswith("The war ended on turn 2, and saw 1 battle.")
    assert review["your_war"].startswith("You fought no battle.")
    first = review["standings"]["rows"][0]
    assert (first["rank"], first["name"], first["player"]) == (1, "Auric League", "alice")
    [battle] = review["battles"]
    assert (battle["turn"], battle["slug"], battle["replay"]) == (
        2,
        won.battles.get().battle.slug,
        None,
    )
    assert review["turning_points"][0]["text"].endswith("the first pitched battle of the war.")


def test_the_fog_lifts_from_every_turn_and_every_battle(fought, api_for, moderator, stranger):
    api, battle = api_for(stranger), fought.battles.get().battle

    def known():
        fleets = api.get(url(fought, "fleets/?turn=1")).json()
        owners = {system["owner"] for system in api.get(url(fought, "systems/?turn=0")).json()}
        report = api.get(f"/api/v1/battles/{battle.slug}/report/")
        return {fleet["faction"] for fleet in fleets}, owners - {None}, report.status_code

    fogged, everyone = ({"CAS"}, {"CAS"}, 404), {"AUR", "BOR", "CAS"}
    assert known() == fogged
    rulings.end_campaign(moderator, fought.slug)
    assert known() == (everyone, everyone, 200)
    roll_back(moderator, fought.slug, 2)
    assert known() == fogged


def test_the_page_has_a_frame_for_each_turn_and_the_export_beside_the_standings(
    won, client_for, bob
):
    root = f"/campaigns/{won.slug}/"
    page = client_for(bob).get(f"{root}review/").text
    time_lapse = page[page.index('id="time-lapse"') : page.index("Final standings")]
    assert re.findall(r'<p class="caption" data-frame="(\d+)"', time_lapse) == ["0", "1", "2"]
    for each in ("", "review/", "standings/"):
        assert url(won, "export/") in client_for(bob).get(root + each).text
    assert f"{root}review/#turn-1" in client_for(bob).get(f"{root}turns/1/").text


def test_the_download_needs_no_server_and_its_text_stays_text(won, api_for, bob):
    answer = api_for(bob).get(url(won, "review/page/"))
    assert answer["Content-Disposition"] == 'attachment; filename="test-in-review.html"'
    addresses = re.findall(r'(?:href|src|action)="([^"]*)"|url\("?([^")]*)', answer.text)
    assert {"".join(found)[0:5].split("-")[0] for found in addresses} <= {
        "data:",
        "#embl",
        "#shap",
        "#turn",
    }
    assert "&lt;/script&gt;&lt;b&gt;Bold" in answer.text
    assert answer.text.count("</script>") == 1
    assert answer.text.count('class="card film"') == 2


def test_a_spectator_gets_the_review_and_its_replays_only_after_the_war(
    fought, alice, bob, stranger, moderator
):
    for player in (alice, bob, stranger):
        link = spectators.answer(player, fought.slug, True)
    front, replay = urlsplit(link.url).path, f"/replays/{fought.battles.get().battle.replay_token}/"
    assert Client().get(front).url == f"{front}gazette/"
    assert Client().get(replay).status_code == 404
    rulings.end_campaign(moderator, fought.slug)
    page = Client().get(front, follow=True).text
    assert "Victory to Auric League" in page
    assert replay in page
    assert fought.slug not in page
    assert Client().get(replay).status_code == 200
    spectators.answer(bob, fought.slug, False)
    assert Client().get(replay).status_code == 404


def test_the_last_mail_tells_the_war(won, alice, bob, moderator):
    letter = words(last_to(alice, "the result"))
    assert letter.startswith("Victory is yours. Auric League wins with the greatest income.")
    for part in (
        "Boreal Union (BOR, bob)",
        "The greatest battle",
        f"{won.slug}/review/",
        f"{won.slug}/export/",
    ):
        assert part in letter
    assert "The greatest battle" in words(last_to(moderator, "has ended"))
    assert "Victory is yours" not in words(last_to(bob, "the result"))


def test_c11_a_draw_says_when_the_review_comes_and_then_that_it_has(
    moderator, alice, bob, api_for, client_for, later
):
    game = start(moderator, [alice, bob], **SMALL)
    rulings.end_campaign(moderator, game.slug)
    closes = fresh(game).closes_at
    assert f"the fog lifts by {alice.local_time(closes)}" in words(last_to(alice, "the result"))
    for page in ("", "standings/"):
        assert (
            f"the fog lifts by {closes.day} {closes:%B}"
            in client_for(alice).get(f"/campaigns/{game.slug}/{page}").text
        )
    assert api_for(alice).get(url(game, "review/")).status_code == 409
    later(days=15)
    later(minutes=1)
    assert headlines(bob) == ["The draw stands, and you can now check the dice."]
    assert f"{game.slug}/review/" in last_to(bob, "The draw stands").body
    assert client_for(alice).get(f"/campaigns/{game.slug}/review/").status_code == 200
