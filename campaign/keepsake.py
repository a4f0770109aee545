"""The war in review as a page: on the site, and as one file that needs no server."""

import base64
import mimetypes
import posixpath
import re
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpResponse
from django.template.loader import render_to_string

from backbone.downloads import download
from backbone.plots import faction_colours
from campaign.history.gate import Reader
from campaign.history.gazette import gazette_of
from campaign.history.layout import standings_context
from campaign.history.review import news_by_turn, review_of
from campaign.history.time_lapse import time_lapse
from rulebook.history.gazette.newsroom import FILLER, Story
from tactical.models import Battle
from tactical.pictures.film import Film, battle_film
from tactical.services.board import events_since, whole_table

_STYLES = ("tokens", "base", "controls", "components", "story")
_HEADLINES = 3
# In this process alone. A closed campaign changes only by a rollback, which is in the key.
_PICTURES = LocMemCache("reviews", {"TIMEOUT": 3600, "OPTIONS": {"MAX_ENTRIES": 12}})


def review_context(reader: Reader, *, for_spectators: bool = False) -> dict[str, Any]:
    campaign, review = reader.campaign, review_of(reader, for_spectators=for_spectators)
    slugs = [battle.slug for battle in review.battles if battle.slug]
    pictures = _PICTURES.get_or_set(
        f"{campaign.slug}:{campaign.reopenings}:{campaign.turn}",
        lambda: (time_lapse(reader), _battle_films(reader, slugs)),
    )
    assert pictures
    whole_map, films = pictures
    return standings_context(reader, review.standings) | {
        "campaign": campaign,
        "review": review,
        "time_lapse": whole_map,
        "frames": [_headlines(stories) for stories in news_by_turn(reader).values()],
        "last_words": [p for p in gazette_of(reader, campaign.turn).press if not p.taken_down],
        "battles": [(battle, films.get(battle.slug)) for battle in review.battles],
    }


def keepsake(reader: Reader) -> HttpResponse:
    """It is the same for everyone, so that it can be passed on."""
    public = Reader(reader.campaign)
    context = review_context(public)
    gazettes = (gazette_of(public, turn) for turn in range(public.campaign.latest_edition + 1))
    context |= {
        "gazettes": [gazette for gazette in gazettes if not gazette.is_empty],
        "styles": "".join(_stylesheet(f"css/{name}.css") for name in _STYLES),
        "script": _static("js/film.js").read_text(encoding="utf-8"),
    }
    page = render_to_string("campaign/story/keepsake.html", context)
    return download(page, "text/html; charset=utf-8", f"{reader.campaign.name} in review", "html")


def _headlines(stories: list[Story]) -> list[Story]:
    return [story for story in stories if story.weight > FILLER][:_HEADLINES]


def _battle_films(reader: Reader, slugs: list[str]) -> dict[str, Film]:
    colours = faction_colours(reader.factions)
    return {
        battle.slug: battle_film(battle.engagement, events_since(whole_table(battle)), colours)
        for battle in Battle.objects.filter(slug__in=slugs)
    }


def _static(name: str) -> Path:
    return Path(str(finders.find(posixpath.normpath(name))))


def _stylesheet(name: str) -> str:
    def embedded(reference: re.Match[str]) -> str:
        file = _static(posixpath.join(posixpath.dirname(name), reference[1]))
        kind = mimetypes.guess_type(file)[0] or "application/octet-stream"
        return f'url("data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}")'

    return re.sub(r'url\("([^"]+)"\)', embedded, _static(name).read_text(encoding="utf-8"))
