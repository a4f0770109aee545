from collections import Counter

import pytest

from campaign.services import reports
from tactical.services.status import battle_status
from tests.campaign.table import fresh, give, start, url
from tests.support.snapshots import snapshotted
from tests.tactical.arena import say


@pytest.fixture
def contact(moderator, alice, bob):
    """`contact(tactics)`: Alice's stock fleet has flown to Bob's home, where his stock fleet is."""

    @snapshotted
    def meet(tactics="BALANCED", **options):
        campaign = start(moderator, [alice, bob], starting_rp=600, **options)
        give(alice, campaign)
        give(bob, campaign)
        home = reports.faction_view(bob, campaign.slug).faction.home
        while not campaign.battles.exists():
            give(alice, campaign, f"MOVE ALL TO {home}\nTACTICS ALL {tactics}")
            give(bob, campaign, f"TACTICS ALL {tactics}")
        return fresh(campaign), campaign.battles.get().battle.slug

    return meet


def test_c26_the_campaign_waits_for_a_commanded_battle_and_then_goes_on(contact, alice, bob):
    campaign, slug = contact()
    report = reports.turn_report(alice, campaign.slug)
    assert (report.provisional, [battle.slug for battle in report.battles]) == (True, [slug])
    say(alice, slug, "FIGHT COMMAND")
    say(bob, slug, "FIGHT AUTO")
    say(alice, slug)
    assert (fresh(campaign).phase, battle_status(alice, slug).turn) == ("battles", 1)

    say(alice, slug, "FIGHT AUTO")
    assert fresh(campaign).phase != "battles"
    outcome = campaign.battles.get().battle.outcome
    left = {
        ship.id: ship.condition
        for player in (alice, bob)
        for fleet in reports.faction_view(player, campaign.slug).fleets
        for ship in fleet.ships
    }
    kept = {s.id: s.condition for s in outcome.ships if s.fate in ("holding", "retreating")}
    assert {ship_id: left.pop(ship_id) for ship_id in kept} == kept
    # The rest are prizes, under their captors' numbers (C21).
    taken = [(s.captor, s.condition.damage) for s in outcome.ships if s.fate == "surrendered"]
    assert Counter((each[:3], left[each].damage) for each in left) == Counter(taken)


def test_c5_orders_drafted_during_a_battle_are_kept_but_not_ready(contact, alice):
    campaign, _ = contact()
    answer = give(alice, campaign, "HOLD ALL")
    assert (answer.text, answer.ready) == ("HOLD ALL", False)


def test_c26_standing_tactics_answer_at_once(contact, alice):
    _, slug = contact("BALANCED FIGHT AUTO")
    assert battle_status(alice, slug).phase == "ended"


def test_c26_with_no_time_to_choose_only_standing_commands_are_honoured(contact, alice):
    _, slug = contact("BALANCED FIGHT COMMAND", choice_time=0)
    assert battle_status(alice, slug).stage == "deploy"


def test_the_api_lists_a_players_own_battles_in_one_campaign(
    contact, moderator, alice, bob, api_for
):
    campaign, slug = contact()
    peaceful = start(moderator, [alice, bob])

    def listed(player, game):
        return [battle["slug"] for battle in api_for(player).get(url(game, "battles/")).json()]

    assert listed(alice, campaign) == listed(bob, campaign) == [slug]
    assert listed(alice, peaceful) == listed(moderator, campaign) == []
