"""Standing orders through the API, a rollback, an export and a replay."""

from campaign.archive.exporting import export_campaign
from campaign.moderation.rollback import roll_back
from rulebook.proof.export import read_export
from rulebook.proof.verification import verify
from tests.campaign.table import fresh, give, url


def test_they_are_given_as_json_outlast_a_rollback_and_replay(api_for, game, moderator, alice, bob):
    api = api_for(alice)
    home = api.get(url(game, "view/")).json()["faction"]["home"]
    order = {"order": "always_build", "design": "Vedette", "place": home}
    answer = api.put(url(game, "orders/"), {"turn": 1, "orders": [order], "ready": True}).json()
    [line] = answer["standing"]
    assert [each["order"] for each in answer["in_force"]] == [f"ALWAYS {line}"]
    give(bob, game)
    assert api.get(url(game, "view/")).json()["faction"]["standing"] == [order]
    assert api_for(bob).get(url(game, "view/")).json()["faction"]["standing"] == []

    give(alice, game, answer["in_force"][0]["cancel"])
    give(bob, game)
    assert api.get(url(game, "orders/")).json()["in_force"] == []
    roll_back(moderator, game.slug, 2)
    assert api.get(url(game, "view/")).json()["faction"]["standing"] == [order]
    findings = verify(read_export(export_campaign(fresh(game))), [])
    assert (findings.rollbacks, findings.not_replayed) == (1, [])


def test_a_move_of_new_ships_is_tried_for_room(api_for, game, alice):
    api = api_for(alice)
    home = api.get(url(game, "view/")).json()["faction"]["home"]
    tried = url(game, f"reach/{home}/?ships=1 NEW Vedette")
    assert "you are building no Vedette" in api.get(tried).content.decode()
    give(alice, game, f"BUILD 2 Vedette AT {home}", ready=False)
    assert api.get(tried).json()["overfills"] == {}
