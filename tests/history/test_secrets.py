"""C4 for history: change all that a reader cannot know, and find every page and route the same."""

import re
from functools import cache

import pytest
from django.test import Client
from msgspec.structs import replace

from campaign.history.writing import forget_after, record
from campaign.models import Spectating
from rulebook.history.steps import Played
from rulebook.strategy.events import Built, ShipsLost
from rulebook.strategy.fleets import ships_of
from rulebook.strategy.turn import BattlesFought
from tests.history.annals import campaign_for, catch_up
from tests.rulebook.strategy.chaos import random_steps

pytestmark = pytest.mark.django_db

DELAY, LAST_TURN = 2, 9
SEED, OTHER_SEEDS = 12, (9, 16)  # In these, RED has battles and its rivals have their own.
SHARED = ["gazette/", "standings/"]
KEYS = re.compile(r'(csrfmiddlewaretoken|form_key)" value="\w+"|X-CSRFToken": "\w+"')


@cache
def history(seed):
    """Until a turn opens in mid-war. Systems are made alike, so that two can change places."""
    steps = []
    for before, input, _, after, events, _ in random_steps(seed):
        steps += [] if steps else [Played(None, None, before, [])]
        steps.append(Played(before, input, after, events))
        if after.turn == LAST_TURN and after.phase == "orders":
            break
    for step in steps:
        for system in step.after.systems.values():
            system.bodies = ("giant", "belt")
    return steps


def under(publicity, steps):
    states = [step.after.copy() for step in steps]
    for state in states:
        state.options = replace(state.options, publicity=publicity, rumour_delay=DELAY)
    return [
        step._replace(before=before, after=after)
        for step, before, after in zip(steps, [None, *states], states, strict=False)
    ]


def fights(battle, tag):
    return any(force.tag == tag for force in battle.engagement.forces)


def with_secrets_changed(steps, tag, publicity):
    """`tag` is the reader's faction, or None for a spectator."""
    steps = under(publicity, steps)
    states = [step.after for step in steps]
    battles = [battle for state in states for battle in state.battles]
    seen_ships = {s.id for b in battles for f in b.engagement.forces for s in f.ships}
    for state in states:
        change_what_is_never_public(state, tag, seen_ships)
    steps = [change_rivals_news(step, tag) for step in steps]
    if publicity != "everything":
        known = {b.hex for b in battles if fights(b, tag)}
        known |= {system.hex for state in states for system in state.systems_of(tag) if tag}
        elsewhere = [hex for hex in states[0].systems if hex not in known]
        moves = dict(zip(elsewhere, [*elsewhere[1:], *elsewhere[:1]], strict=True))
        steps = [move_rivals(step, moves, tag) for step in steps]
        told_until = LAST_TURN - DELAY if publicity == "rumours" else -1
        for step in (step for step in steps if step.after.turn > told_until):
            undo_rivals_war(step, tag)
    return steps


def rivals(state, tag):
    return [faction for faction in state.factions.values() if faction.tag != tag]


def change_what_is_never_public(state, tag, seen_ships):
    for system in state.systems.values():
        system.yard = system.yard if system.owner == tag and tag else False
    for rival in rivals(state, tag):
        rival.treasury += 777
        rival.sightings = {}
        for fleet in rival.fleets:
            fleet.name, fleet.hex, fleet.route = f"Not {fleet.name}", "0101", ("0102",)
        for ship in ships_of(rival.fleets):
            ship.name = ship.name if ship.id in seen_ships else f"Changed {state.turn}"


def change_rivals_news(step, tag):
    """Where their ships were built, and how much harm they took in battle."""
    events = [
        replace(event, hex="0101") if isinstance(event, Built) and event.audience != tag else event
        for event in step.events
    ]
    if isinstance(step.input, BattlesFought):
        outcomes = {
            key: replace(outcome, ships=tuple(unharmed(ship, tag) for ship in outcome.ships))
            for key, outcome in step.input.outcomes.items()
        }
        step = step._replace(input=BattlesFought(outcomes))
    return step._replace(events=events)


def unharmed(result, tag):
    if result.id.startswith(f"{tag}-"):
        return result
    condition = result.condition
    return replace(result, condition=replace(condition, damage=replace(condition.damage, hull=0)))


def move_rivals(step, moves, tag):
    """All that rivals did among themselves, they did somewhere else."""
    state = step.after
    owners = {moves[hex]: state.systems[hex].owner for hex in moves}
    for hex, owner in owners.items():
        state.systems[hex].owner = owner
    for rival in rivals(state, tag):
        rival.home = next(iter(moves))
    state.battles = [replace(b, hex=moves.get(b.hex, b.hex)) for b in state.battles]
    state.battles.sort(key=lambda battle: battle.hex)
    events = [
        replace(event, hex=moves.get(event.hex, event.hex))
        if isinstance(event, ShipsLost) and event.audience != tag
        else event
        for event in step.events
    ]
    return step._replace(events=events)


def undo_rivals_war(step, tag):
    state = step.after
    state.battles = [battle for battle in state.battles if fights(battle, tag)]
    for system in state.systems.values():
        system.owner = system.owner if system.owner == tag else None
    for rival in rivals(state, tag):
        rival.out = not rival.out


def written(campaign, steps, secret):
    forget_after(campaign, -1)
    for number, step in enumerate(steps):
        record(campaign, number, step)
    campaign.press.all().delete()
    *_, one, other = campaign.factions.order_by("pk")
    for edition, text in ((LAST_TURN, "Guess who"), (LAST_TURN + 1, f"Soon: {secret}")):
        author = one if secret else other
        campaign.press.create(slug=edition, edition=edition, author=author, signed=False, text=text)
    one.notes.update_or_create(subject="RED", defaults={"text": f"Plan {secret}", "turn": 1})


def answers(client, paths):
    return {
        path: (answer.status_code, KEYS.sub("", answer.text))
        for path in paths
        for answer in [client.get(path)]
    }


def a_player_s_paths(steps):
    last = steps[-1].after
    numbers = {
        s.id for step in steps for f in step.after.factions.values() for s in ships_of(f.fleets)
    }
    routes = [
        *SHARED,
        "ships/?limit=500",
        "fleets/",
        "fleets/?turn=4",
        "systems/",
        "press/",
        "notes/",
    ]
    routes += [f"turns/{turn}/gazette/" for turn in range(LAST_TURN)]
    routes += [f"systems/{hex}/" for hex in last.systems]
    routes += [f"ships/{number}/" for number in sorted(numbers)[::3]]
    pages = [*SHARED, "ships/?roll=met", "ships/?roll=lost", "systems/", "notes/", "review/"]
    return [f"/api/v1/campaigns/war/{r}" for r in routes] + [f"/campaigns/war/{p}" for p in pages]


def a_spectator_s_paths(steps):
    routes = [*SHARED, "review/", *(f"turns/{turn}/gazette/" for turn in range(LAST_TURN))]
    pages = [*SHARED, "gazette/5/", "review/", "review.html"]
    return [f"/api/v1/watch/open/{r}" for r in routes] + [f"/watch/open/{p}" for p in pages]


def twice(seed, publicity, tag, client, paths, changed_as=None, **people):
    """What the client is shown of the true history, and of one with its secrets changed."""
    truth = under(publicity, history(seed))
    campaign = campaign_for(truth[0].after, **people)
    Spectating.objects.create(campaign=campaign, token="open")
    catch_up(campaign, truth[-1].after)
    other = with_secrets_changed(history(seed), tag, changed_as or publicity)
    shown = []
    for secret, steps in enumerate([truth, other]):
        written(campaign, steps, secret)
        shown.append(answers(client, paths(truth)))
    return shown


SEEDS = [SEED, *(pytest.param(seed, marks=pytest.mark.lengthy) for seed in OTHER_SEEDS)]
EVERY_SETTING = pytest.mark.parametrize("publicity", ["nothing", "rumours", "everything"])


@EVERY_SETTING
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_hidden_changes_what_a_player_reads(seed, publicity, alice, client_for):
    first, second = twice(
        seed, publicity, "RED", client_for(alice), a_player_s_paths, players=[alice]
    )
    assert [path for path in first if first[path] != second[path]] == []
    assert {status for status, _ in first.values()} == {200, 404, 409}


@EVERY_SETTING
@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_hidden_changes_what_a_spectator_reads(seed, publicity):
    first, second = twice(seed, publicity, None, Client(), a_spectator_s_paths)
    assert [path for path in first if first[path] != second[path]] == []
    assert {status for status, _ in first.values()} == {200, 409}


@pytest.mark.parametrize(
    ("publicity", "changed_as"), [("rumours", "nothing"), ("everything", "rumours")]
)
def test_the_changes_are_seen_where_more_is_public(publicity, changed_as):
    first, second = twice(SEED, publicity, None, Client(), a_spectator_s_paths, changed_as)
    assert first["/watch/open/standings/"] != second["/watch/open/standings/"]
    assert any(first[path] != second[path] for path in first if "gazette" in path)


def test_the_changes_are_seen_by_a_moderator(moderator, client_for):
    def paths(_):
        return [f"/api/v1/campaigns/war/{route}" for route in ("fleets/", "ships/", "press/")]

    client = client_for(moderator)
    first, second = twice(SEED, "everything", "RED", client, paths, moderator=moderator)
    assert all(first[path] != second[path] for path in first)
