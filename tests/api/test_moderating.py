"""Setting a campaign up and running it, by the API alone."""

import pytest

from tests.campaign.table import url

MAP = (
    "hex,name,bodies,home\n0101,Sol,habitable,yes\n0505,Vega,habitable,yes\n0909,Mira,habitable,yes"
)


def ok(response):
    assert response.status_code < 300, response.text
    return response.json() if response.content else None


def test_a_campaign_is_made_filled_mapped_and_started(api_for, moderator, alice, bob):
    desk, hers, his = map(api_for, (moderator, alice, bob))
    made = ok(desk.post("/api/v1/campaigns/", {"name": "Rim", "play": False}))
    at = f"/api/v1/campaigns/{made['slug']}/"
    token = ok(desk.post(f"{at}seats/", {}))["invitation"].split("/")[-2]
    assert ok(hers.post(f"/api/v1/invitations/{token}/"))["slug"] == made["slug"]
    assert his.post(f"/api/v1/invitations/{token}/").status_code == 409

    assert desk.patch(f"{at}set-up/", {"name": "Lost", "time_zone": "Mars"}).status_code == 400
    ok(desk.patch(f"{at}set-up/", {"is_open": True, "options": {"max_turns": 9}}))
    assert [each["name"] for each in ok(his.get("/api/v1/open-campaigns/"))] == ["Rim"]
    assert ok(his.post(f"{at}join/"))["you"] == "BOR"
    ok(desk.post(f"{at}seats/", {"holder": "computer"}))
    ok(hers.put(f"{at}seats/AUR/", {"tag": "SOL", "name": "Solar League", "navy": "windward"}))

    ok(desk.put(f"{at}chart/", MAP, content_type="text/plain"))
    ok(desk.put(f"{at}chart/systems/0303/", {"name": "Rigel", "bodies": ["giant", "belt"]}))
    ok(desk.put(f"{at}seats/SOL/endowment/", {"home": "0505", "rp": 777}))
    ok(desk.post(f"{at}start/"))
    view = ok(hers.get(f"{at}view/"))
    assert (view["faction"]["home"], view["faction"]["treasury"]) == ("0505", 777)
    assert {system["name"] for system in view["systems"]} == {"Sol", "Vega", "Mira", "Rigel"}
    assert ok(hers.get(at))["max_turns"] == 9


def test_the_desk_s_actions_change_the_game(game, api_for, moderator, alice, stranger):
    desk = api_for(moderator)

    def act(action, **values):
        ok(desk.post(url(game, "desk/"), {"action": action, **values}))
        return ok(desk.get(url(game)))

    before = ok(desk.get(url(game, "desk/map/")))
    free = next(system["hex"] for system in before["systems"] if not system["owner"])
    act("grant", faction="AUR", rp=50)
    act("commission", faction="AUR", design="Lancer", count=2, hex=free)
    act("remove", faction="AUR", ships=[before["fleets"]["AUR"][0]["ships"][0]["id"]])
    act("survey", hex=free, bodies=["belt"], yard=True, owner="AUR")
    view = ok(desk.get(url(game, "desk/factions/AUR/view/")))
    assert view["faction"]["treasury"] == before["treasuries"]["AUR"] + 50
    assert sum(len(fleet["ships"]) for fleet in view["fleets"]) == 3 + 2 - 1
    system = next(system for system in view["systems"] if system["hex"] == free)
    assert (system["bodies"], system["yard"], system["owner"]) == (["belt"], True, "AUR")

    ok(desk.put(url(game, "desk/factions/AUR/orders/"), {"turn": 1, "text": "HOLD ALL"}))
    assert ok(api_for(alice).get(url(game, "orders/")))["text"] == "HOLD ALL"
    assert act("pause")["paused"]
    deadline = act("resume")["deadline"]
    assert act("extend", hours=1)["deadline"] > deadline
    act("schedule", hours="mon 6pm", time_zone="Europe/London")
    assert ok(desk.get(url(game, "set-up/")))["schedule"] == "Mon 18:00"
    assert act("run", turn=1)["turn"] == 2
    assert act("rollback", turn=1)["turn"] == 1
    assert act("replace", faction="BOR", username="stranger")["seats"][1]["player"] == "stranger"
    assert act("computer", faction="BOR")["seats"][1]["computer"]
    assert act("end")["phase"] == "ended"


@pytest.mark.parametrize("action", ["rule", "enter_result"])
def test_the_moderator_settles_a_dispute(action, club, api_for, moderator, alice, bob):
    table, desk = club(), api_for(moderator)
    slug = table.battle.slug
    at = f"/api/v1/battles/{slug}/tabletop/"
    result = {
        "holders": ["AUR"],
        "ships": [{"ship": s, "fate": "fled"} for s in table.ships["BOR"]],
    }
    ok(api_for(alice).put(f"{at}result/", result))
    ok(api_for(bob).post(f"{at}dispute/", {"version": 1, "reason": "We stayed"}))
    assert ok(desk.get(url(table.campaign, f"desk/battles/{slug}/")))["reason"] == "We stayed"
    values = {"version": 1, "upholds": True} if action == "rule" else {"result": result}
    ok(desk.post(url(table.campaign, "desk/"), {"action": action, "battle": slug, **values}))
    assert ok(api_for(bob).get(at))["settled"] == "ruling"


def test_entering_orders_is_the_one_action_that_has_a_route_of_its_own(game, api_for, moderator):
    body = {"action": "orders", "faction": "AUR", "turn": 1, "text": "", "ready": True}
    assert api_for(moderator).post(url(game, "desk/"), body).status_code == 400


def test_a_hex_without_its_leading_zero_is_the_same_hex(api_for, moderator):
    client = api_for(moderator)
    made = ok(client.post("/api/v1/campaigns/", {"name": "Rim", "play": False}))
    chart = f"/api/v1/campaigns/{made['slug']}/chart/"
    ok(client.put(chart, MAP, content_type="text/plain"))
    rigel = {"name": "Rigel", "bodies": ["belt"], "home": True}
    drawn = ok(client.put(f"{chart}systems/505/", rigel))["chart"]
    assert [star["name"] for star in drawn["stars"] if star["hex"] == "0505"] == ["Rigel"]
    assert "0505" in drawn["homes"]
    assert "505" not in drawn["homes"]
