from datetime import timedelta

import pytest

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from campaign.models import Report, Step
from campaign.moderation import overview, rollback, rulings, seats, timekeeping
from campaign.services import log, orders, reports, turns
from campaign.services.lobby import create_campaign
from players.seats import claim_seat
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.rulings import Commission, Grant, Removal, SystemChange
from tests.campaign.table import fresh, give, start


def known(player, game):
    return reports.faction_view(player, game.slug)


def logged(player, game):
    return [line.text for line in log.log_for(player, game.slug)]


def next_turn(game, *players):
    for player in players:
        give(player, game)


def test_a_grant_is_logged_for_all_but_its_figure_only_for_its_faction(game, moderator, alice, bob):
    before, rival = known(alice, game).faction.treasury, reports.turn_report(bob, game.slug)
    rulings.adjust(moderator, game.slug, Grant("AUR", 250))
    assert known(alice, game).faction.treasury == before + 250
    assert logged(alice, game) == logged(moderator, game) == ["changed AUR's treasury by +250 RP"]
    assert logged(bob, game) == ["adjusted the treasury of AUR"]
    assert reports.turn_report(bob, game.slug) == rival


def test_a_rulings_faction_may_be_typed_in_lower_case(game, moderator, alice):
    rulings.adjust(moderator, game.slug, Grant("aur", 5))
    assert logged(alice, game) == ["changed AUR's treasury by +5 RP"]


def test_ships_and_systems_can_be_adjusted(game, moderator, alice):
    view = known(alice, game)
    home, doomed = view.faction.home, view.fleets[0].ships[0].id
    rulings.adjust(moderator, game.slug, Commission("AUR", "vedette", 2, home))
    rulings.adjust(moderator, game.slug, Removal("AUR", (doomed,)))
    rulings.adjust(moderator, game.slug, SystemChange(home, ("belt",), False, "AUR"))
    view = known(alice, game)
    assert [len(fleet.ships) for fleet in view.fleets] == [2, 2]
    assert (view.faction.income, view.workshops) == (30, [])


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        (Grant("AUR", -99_999), "has only"),
        (Commission("AUR", "Lanser", 1, "0101"), 'Did you mean "Lancer"'),
        (Commission("AUR", "Lancer", 1, "9999"), "not a hex of the chart"),
        (Removal("AUR", ("BOR-1",)), "no ship of AUR"),
        (Removal("AUR", ()), "name the ships"),
        (SystemChange("0101", ("belt",), False, None), "no system at 0101"),
    ],
)
def test_a_faulty_ruling_changes_nothing(game, moderator, ruling, cause):
    steps = game.steps.count()
    with pytest.raises(Refused, match=cause):
        rulings.adjust(moderator, game.slug, ruling)
    assert (game.steps.count(), logged(moderator, game)) == (steps, [])


def test_a_preview_runs_nothing(game, moderator, alice):
    give(alice, game, f"BUILD Vedette AT {known(alice, game).faction.home}", ready=False)
    steps = game.steps.count()
    preview = overview.preview(moderator, game.slug)
    assert any("Built 1× Vedette" in line.text for part in preview["AUR"] for line in part.lines)
    assert (fresh(game).turn, game.steps.count()) == (1, steps)


def test_pausing_holds_a_turn_and_run_now_does_not_wait(game, moderator, alice, bob):
    timekeeping.pause(moderator, game.slug)
    next_turn(game, alice, bob)
    assert fresh(game).turn == 1
    turns.resume(moderator, game.slug)
    timekeeping.run_now(moderator, game.slug, 2)
    assert fresh(game).turn == 3
    with pytest.raises(Conflict, match="already run"):
        timekeeping.run_now(moderator, game.slug, 2)


def test_extending_moves_the_deadline_and_reminding_reaches_only_the_awaited(
    game, moderator, alice, bob
):
    deadline = game.deadline
    timekeeping.extend(moderator, game.slug, 48)
    assert fresh(game).deadline == deadline + timedelta(hours=48)
    give(alice, game)
    timekeeping.remind(moderator, game.slug)
    assert [user.outbox.filter(kind="reminder").count() for user in (alice, bob)] == [0, 1]


def test_the_moderator_enters_orders_but_cannot_speak_for_a_player(game, moderator, alice):
    rulings.enter_orders(moderator, game.slug, "AUR", 1, "HOLD ALL", True)
    saved = orders.saved_orders(alice, game.slug)
    assert (saved.text, saved.ready) == ("HOLD ALL", True)
    with pytest.raises(Refused, match="not their messages"):
        rulings.enter_orders(moderator, game.slug, "AUR", 1, 'RESIGN "Test"', True)


def test_a_replaced_player_loses_the_seat_and_its_old_invitation(game, moderator, bob, stranger):
    faction = seats.replace_player(moderator, game.slug, "BOR")
    with pytest.raises(NotFound):
        known(bob, game)
    with pytest.raises(Refused, match="knows another side's secrets"):
        claim_seat(faction.seat.token, moderator)
    claim_seat(faction.seat.token, stranger)
    assert known(stranger, game).faction.tag == "BOR"
    with pytest.raises(Refused, match="knows another side's secrets"):
        seats.replace_player(moderator, game.slug, "BOR", "moderator")
    seats.seat_computer(moderator, game.slug, "BOR")
    assert reports.campaign_status(moderator, game.slug).waiting_for == ["AUR"]


def test_a_rollback_reopens_the_turn_with_new_dice_and_keeps_what_it_undid(
    game, moderator, alice, bob
):
    before, commitment = known(alice, game), game.commitment
    give(alice, game, 'NAME "First Fleet" "Undone"')
    next_turn(game, bob, alice, bob)
    assert fresh(game).turn == 3
    rollback.roll_back(moderator, game.slug, 1)

    assert (fresh(game).turn, known(alice, game)) == (1, before)
    assert game.commitment != commitment
    saved = orders.saved_orders(alice, game.slug)
    assert (saved.text, saved.ready) == ('NAME "First Fleet" "Undone"', False)
    assert Step.with_undone.filter(undone=1).count() == 2
    assert Report.with_undone.filter(undone=1).count() == 4

    next_turn(game, alice, bob)
    assert known(alice, game).fleets[0].name == "First Fleet"
    assert alice.outbox.filter(kind="report").count() == 6


def test_c11_a_draw_can_be_extended(moderator, alice, bob):
    campaign = start(moderator, [alice, bob], max_turns=1, starting_rp=100)
    for _ in range(2):
        next_turn(campaign, alice, bob)
    assert reports.campaign_status(alice, campaign.slug).result.reason == "draw"
    assert {system.owner for system in known(alice, campaign).systems} == {"AUR", None}
    treasury = known(alice, campaign).faction.treasury
    rulings.extend_draw(moderator, campaign.slug, 2)
    status = reports.campaign_status(alice, campaign.slug)
    assert (status.phase, status.turn, status.max_turns) == ("orders", 2, 3)
    assert known(alice, campaign).faction.treasury == treasury + 100


SIGHTED = [
    lambda user, slug: rulings.adjust(user, slug, Grant("AUR", 1)),
    lambda user, slug: rulings.enter_orders(user, slug, "BOR", 0, "", True),
    lambda user, slug: rulings.finish_battle(user, slug, "any"),
    lambda user, slug: rollback.roll_back(user, slug, 0),
    lambda user, slug: overview.faction_seen_by(user, slug, "BOR"),
    lambda user, slug: seats.seat_computer(user, slug, "BOR"),
    rulings.end_campaign,
    overview.whole_state,
    overview.preview,
]


def test_a_moderator_who_plays_is_blind_in_the_services_and_a_rival_has_no_desk(alice, bob):
    campaign = start(alice, [alice, bob])
    for service in SIGHTED:
        for user in (alice, bob):
            with pytest.raises(Forbidden):
                service(user, campaign.slug)
    seen = overview.overview(alice, campaign.slug)
    assert (seen.battles, seen.fortunes) == ([], [])
    with pytest.raises(Conflict, match="after its deadline"):
        timekeeping.run_now(alice, campaign.slug, 0)


def test_every_form_on_the_desk_reaches_its_service(game, moderator, alice, client_for):
    view = known(alice, game)
    home, ship = view.faction.home, view.fleets[0].ships[0].id
    forms = {
        "remind": {},
        "extend": {"hours": 5},
        "pause": {},
        "resume": {},
        "schedule": {"hours": "friday 6pm", "time_zone": "Europe/Paris"},
        "announce": {"text": "<b>Hello</b>"},
        "grant": {"faction": "AUR", "rp": 5},
        "commission": {"faction": "AUR", "design": "Lancer", "count": 1, "hex": home.lstrip("0")},
        "remove": {"faction": "AUR", "ships": ship.lower()},
        "survey": {"hex": home, "bodies": ["belt", "giant"], "owner": "AUR"},
        "run": {"turn": 1},
        "rollback": {"turn": 1},
        "replace": {"faction": "BOR"},
        "computer": {"faction": "BOR"},
        "end": {},
    }
    client = client_for(moderator)
    for count, (name, values) in enumerate(forms.items(), 1):
        assert (
            client.post(f"/campaigns/{game.slug}/desk/", {"do": name, **values}).status_code == 302
        )
        assert len(logged(moderator, game)) == count, name
    assert (fresh(game).phase, game.schedule) == ("ended", "Fri 18:00")


def test_the_desk_offers_a_turn_that_it_can_roll_back_to_and_shows_that_it_did(
    game, moderator, client_for
):
    client, desk = client_for(moderator), f"/campaigns/{game.slug}/desk/"
    forms = {name: form for name, _, form, _ in client.get(desk).context["groups"]["The game"]}
    answer = client.post(desk, {"do": "rollback", "turn": forms["rollback"]["turn"].value()})
    assert (answer.url, fresh(game).turn) == (f"{desk}#top", 0)


def test_a_desk_drawn_while_the_turn_runs_bears_the_old_turn_and_so_reloads(
    game, moderator, alice, bob, client_for, monkeypatch
):
    def overtaken(*asked, read=overview.overview):
        seen = read(*asked)
        next_turn(game, alice, bob)
        return seen

    monkeypatch.setattr(overview, "overview", overtaken)
    page = client_for(moderator).get(f"/campaigns/{game.slug}/desk/").text
    assert fresh(game).turn == 2
    assert 'data-stage="1 orders"' in page


def test_the_desk_names_each_factions_player_and_chooses_none(game, moderator, client_for):
    page = client_for(moderator).get(f"/campaigns/{game.slug}/desk/").text
    assert '<option value="AUR">AUR: Auric League (alice)</option>' in page
    assert '<option value="" selected>Choose one</option>' in page


def test_the_page_offers_only_what_applies(game, moderator, client_for):
    def offered():
        groups = client_for(moderator).get(f"/campaigns/{game.slug}/desk/").context["groups"]
        return [name for group in groups.values() for name, *_ in group]

    assert {"pause", "grant"} <= set(offered())
    assert {"resume", "draw", "close", "finish_battle"}.isdisjoint(offered())
    timekeeping.pause(moderator, game.slug)
    assert "resume" in offered()
    assert "pause" not in offered()


def test_the_lobby_sets_deadlines_with_the_same_form(moderator, client_for):
    campaign = create_campaign(moderator, "Rim", CampaignOptions())
    client, page = client_for(moderator), f"/campaigns/{campaign.slug}/terms/"
    assert 'name="time_zone"' in client.get(page).text
    client.post(page, {"hours": "friday 6pm", "time_zone": "Europe/Paris", "moderated": "on"})
    assert fresh(campaign).schedule == "Fri 18:00"
    assert campaign.time_zone == "Europe/Paris"
