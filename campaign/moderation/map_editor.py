"""The map that a moderator draws before the start. Every change to it can be undone."""

import secrets

from django.db import transaction
from msgspec import Struct
from msgspec.structs import replace

from backbone.errors import Conflict, Refused
from campaign.models import Campaign
from campaign.moderation.set_up import drawing_table
from players.models import User
from rulebook.dice import KeyedDice
from rulebook.orders.lines import tidy
from rulebook.orders.names import fold
from rulebook.strategy.chart import Chart, Star
from rulebook.strategy.chartfile import chart_of, make_star, read_chart, read_hex
from rulebook.strategy.galaxy import MIN_FACTIONS, generate
from rulebook.strategy.hexes import Hex

UNDO_STEPS = 100


class SystemEdit(Struct):
    hex: str
    name: str
    bodies: str
    home: bool = False


def star_at(campaign: Campaign, hex: str) -> Star | None:
    stars = campaign.chart.stars if campaign.chart else ()
    return next((star for star in stars if star.hex == hex), None)


def last_change(campaign: Campaign) -> str:
    """What `undo` would undo, or nothing."""
    return campaign.former_charts.values_list("change", flat=True).last() or ""


@transaction.atomic
def reroll(moderator: User, slug: str) -> None:
    campaign = drawing_table(moderator, slug)
    seats = max(MIN_FACTIONS, campaign.factions.count())
    rolled = generate(seats, campaign.options, KeyedDice(secrets.token_bytes()))
    _change(campaign, rolled, "rolling a map")


@transaction.atomic
def upload(moderator: User, slug: str, file: bytes) -> None:
    _change(drawing_table(moderator, slug), read_chart(file), "uploading a map")


@transaction.atomic
def discard(moderator: User, slug: str) -> None:
    _change(drawing_table(moderator, slug), None, "discarding the map")


@transaction.atomic
def edit_system(moderator: User, slug: str, edit: SystemEdit) -> None:
    campaign = drawing_table(moderator, slug)
    hex, name = read_hex(edit.hex), tidy(edit.name)
    stars, homes = _without(campaign, hex)
    if any(fold(star.name) == fold(name) for star in stars):
        raise Refused(f'Another system is called "{name}".')
    stars.append(make_star(hex, name, edit.bodies))
    if edit.home:
        homes.append(hex)
    verb = "changing" if star_at(campaign, hex) else "adding"
    _change(campaign, chart_of(stars, homes), f"{verb} {name}")


@transaction.atomic
def remove_system(moderator: User, slug: str, hex: str) -> None:
    campaign, hex = drawing_table(moderator, slug), read_hex(hex)
    stars, homes = _without(campaign, hex)
    if star := star_at(campaign, hex):
        _change(campaign, chart_of(stars, homes) if stars else None, f"removing {star.name}")


@transaction.atomic
def move_system(moderator: User, slug: str, hex: str, to: str) -> None:
    """A faction that starts there goes with it."""
    campaign, hex, to = drawing_table(moderator, slug), read_hex(hex), read_hex(to)
    star, chart = star_at(campaign, hex), _drawn(campaign)
    if star is None:
        raise Conflict(f"There is no system at {hex} to move.")
    if occupant := star_at(campaign, to):
        raise Refused(f"{occupant.name} is at {to} already. Choose an empty hex.")
    stars = [replace(each, hex=to) if each is star else each for each in chart.stars]
    homes = [to if home == hex else home for home in chart.homes]
    starting_there = list(campaign.factions.filter(home=hex).values_list("pk", flat=True))
    _change(campaign, chart_of(stars, homes), f"moving {star.name}")
    campaign.factions.filter(pk__in=starting_there).update(home=to)


@transaction.atomic
def undo(moderator: User, slug: str) -> str:
    """Returns what was undone. Factions get back the homes that the change took from them."""
    campaign = drawing_table(moderator, slug)
    former = campaign.former_charts.last()
    if former is None:
        raise Conflict("There is no change to the map to undo.")
    _keep(campaign, former.chart)
    for faction, home in former.homes.items():
        if not campaign.factions.filter(home=home).exists():
            campaign.factions.filter(pk=faction, home="").update(home=home)
    former.delete()
    return former.change


def _drawn(campaign: Campaign) -> Chart:
    chart: Chart | None = campaign.chart
    if chart is None:
        raise Refused("Roll or upload a map first.")
    return chart


def _without(campaign: Campaign, hex: str) -> tuple[list[Star], list[Hex]]:
    """The map's other systems and homes."""
    chart = _drawn(campaign)
    stars = [star for star in chart.stars if star.hex != hex]
    return stars, [home for home in chart.homes if home != hex]


def _change(campaign: Campaign, chart: Chart | None, change: str) -> None:
    if chart == campaign.chart:
        return
    homes = dict(campaign.factions.exclude(home="").values_list("pk", "home"))
    campaign.former_charts.create(chart=campaign.chart, homes=homes, change=change)
    oldest = campaign.former_charts.reverse().values_list("pk", flat=True)[UNDO_STEPS:]
    campaign.former_charts.filter(pk__in=list(oldest)).delete()
    _keep(campaign, chart)


def _keep(campaign: Campaign, chart: Chart | None) -> None:
    campaign.chart = chart
    campaign.save()
    campaign.factions.exclude(home__in=chart.homes if chart else ()).update(home="")
