"""A campaign's pages and routes at turn 40, against the same position with no past."""

from functools import partial
from statistics import median

from django.test import Client
from msgspec.structs import replace

from benchmarks import seeding
from benchmarks.rig import Rig
from benchmarks.speed import positions, staging
from benchmarks.speed.caller import Caller, by_session
from benchmarks.speed.positions import Played, Position
from benchmarks.speed.tables import print_table
from benchmarks.speed.turn import queries, seconds
from campaign.models import Campaign
from campaign.services.reports import faction_view
from players.models import User

ROUNDS = 150
STORY = {
    "Gazette": "/campaigns/{0}/gazette/",
    "Standings": "/campaigns/{0}/standings/",
    "Ships": "/campaigns/{0}/ships/",
    "A ship": "/campaigns/{0}/ships/{ship}/",
    "Systems": "/campaigns/{0}/systems/",
    "A system": "/campaigns/{0}/systems/{home}/",
    "API fleets": "/api/v1/campaigns/{0}/fleets/",
}
PATHS = {"Map page": "/campaigns/{0}/", "API view": "/api/v1/campaigns/{0}/view/", **STORY}


def measure(site: Rig) -> None:
    position = positions.position(positions.LAST_TURN)
    games = early_and_late(list(positions.history(positions.LAST_TURN)), position)
    site.serve()
    rows = []
    for name, path in PATHS.items():
        calls = [
            partial(Caller(site, by_session(player)).call, address(path, player, campaign))
            for player, campaign in games
        ]
        timed = [[1000 * seconds(call) for call in calls] for _ in range(ROUNDS)]
        early, late = map(median, zip(*timed, strict=True))
        counts = [queries_for(path, *game) for game in games]
        rows.append((name, early, late, late / early, *counts))
    print(position, end="\n\n")
    turns = "Turn 1", f"Turn {positions.LAST_TURN}"
    print_table(
        ("", *(f"{t}, ms" for t in turns), "Ratio", *(f"{t}, queries" for t in turns)), rows
    )


def early_and_late(steps: list[Played], position: Position) -> list[tuple[User, Campaign]]:
    """Two campaigns with the same ships, systems, report and orders, and a player of each."""
    turn = position.state.turn
    news = [event for played in steps if played.state.turn == turn for event in played.events]
    young = Played(steps[0].input, replace(position.state, turn=1), news)
    games = []
    for name, past in (("early", [steps[0], young]), ("late", steps)):
        players = seeding.players(positions.FACTIONS, name)
        campaign = staging.replayed(past, players)
        staging.save_orders(campaign, position.orders)
        # So that turn 1 has a rumour to read too.
        campaign.options = replace(campaign.options, rumour_delay=1)
        campaign.save()
        largest = max(position.state.factions.values(), key=lambda faction: len(faction.fleets))
        games.append((campaign.factions.get(tag=largest.tag).seat.user, campaign))
    return games


def address(path: str, player: User, campaign: Campaign) -> str:
    """Of the player's home, and of their first ship."""
    view = faction_view(player, campaign.slug)
    return path.format(campaign.slug, home=view.faction.home, ship=view.fleets[0].ships[0].id)


def queries_for(path: str, player: User, campaign: Campaign) -> int:
    browser = Client(headers=by_session(player) | {"Host": "localhost"})
    page = address(path, player, campaign)

    def visit() -> None:
        assert browser.get(page).status_code == 200

    visit()  # The first visit of a turn makes the player's reply address.
    return queries(visit)
