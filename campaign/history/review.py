"""The war in review, once the fog has lifted."""

from collections import Counter
from typing import NamedTuple

from msgspec import Struct

from backbone.errors import Conflict
from campaign.history.gate import Reader
from campaign.history.records import ServiceRecord, service_record
from campaign.history.rows import witness_mark
from campaign.history.standings import Standings, standings_of
from campaign.models import Campaign
from rulebook.battle.model.events import counted
from rulebook.history.gazette import Story
from rulebook.strategy.events import verdict
from rulebook.strategy.wording import listed
from tactical.models import Battle

_TURNING_POINTS, _BATTLES, _SHIPS = 10, 4, 5


class Moment(Struct):
    turn: int
    headline: str
    text: str


class GreatBattle(Moment):
    slug: str | None
    replay: str | None  # for a spectator: the token of the routes under `replays/`


class DecoratedShip(Struct):
    """With its deeds under every flag."""

    ship: ServiceRecord
    honours: list[str]
    battles: int
    damage: int
    kills: int


class WarReview(Struct):
    headline: str
    verdict: str
    summary: str
    your_war: str | None
    standings: Standings
    turning_points: list[Moment]
    battles: list[GreatBattle]
    ships: list[DecoratedShip]


class _Deeds(NamedTuple):
    first_number: str
    number: str
    tag: str
    name: str
    fate: str
    honours: tuple[str, ...]
    kills: int
    damage: int
    battles: int


def require_closed(campaign: Campaign) -> None:
    if campaign.is_closed:
        return
    if campaign.closes_at:
        when = f"{campaign.closes_at:%d %B} at the latest".lstrip("0")
        raise Conflict(f"The review opens when the draw stands, on {when}.")
    raise Conflict("The review opens when the campaign is over.")


def news_by_turn(reader: Reader) -> dict[int, list[Story]]:
    require_closed(reader.campaign)
    return dict(reader.campaign.editions.values_list("turn", "news"))


def review_of(reader: Reader, *, for_spectators: bool = False) -> WarReview:
    news = [(turn, story) for turn, stories in news_by_turn(reader).items() for story in stories]
    news.sort(key=lambda each: -each[1].weight)
    careers = reader.ships().order_by("joined", "pk").values_list(*_Deeds._fields)
    deeds, result = [_Deeds(*row) for row in careers], reader.result
    assert result
    victors = [reader.factions[tag].name for tag in (result.winner, *result.allies) if tag]
    return WarReview(
        headline=f"Victory to {listed(victors)}" if victors else "A draw",
        verdict=verdict(result, lambda tag: reader.factions[tag].name),
        summary=_summary(reader, deeds),
        your_war=_own_war(reader, deeds) if reader.tag else None,
        standings=standings_of(reader),
        turning_points=_turning_points(news),
        battles=_greatest_battles(reader, news, for_spectators),
        ships=_most_decorated(reader, deeds),
    )


def _summary(reader: Reader, deeds: list[_Deeds]) -> str:
    battles = counted(reader.entries().filter(kind="fought").count(), "battle")
    ships = counted(len({each.first_number for each in deeds}), "ship")
    fates = Counter(each.fate for each in deeds)
    span, lost = f"The war ended on turn {reader.campaign.turn}, and saw {battles}.", fates["lost"]
    toll = f"{lost or 'none'} {'were' if lost > 1 else 'was'} lost"
    struck = f" There were {fates['taken']} surrenders." if fates["taken"] > 1 else ""
    return f"{span} Of the {ships} that served, {toll}.{struck}"


def _own_war(reader: Reader, deeds: list[_Deeds]) -> str:
    assert reader.tag
    fought = reader.entries().filter(kind="fought", witnesses__contains=witness_mark(reader.tag))
    actions = list(fought.values_list("fact", flat=True))
    won = sum(any(side.tag == reader.tag for side in action.winners) for action in actions)
    systems = [each.systems for each in reader.figures()[1]]
    sentences = [
        f"You won {won} of your {counted(len(actions), 'battle')}."
        if actions
        else "You fought no battle.",
        f"At your height, on turn {systems.index(max(systems))}, you held"
        f" {counted(max(systems), 'system')}.",
    ]
    own = (each for each in deeds if each.tag == reader.tag and each.kills)
    if best := max(own, key=lambda each: (each.kills, each.damage), default=None):
        sentences.append(
            f"Your finest ship was the {best.name}, with {counted(best.kills, 'kill')}."
        )
    return " ".join(sentences)


def _turning_points(news: list[tuple[int, Story]]) -> list[Moment]:
    """The war's first battle and the weightiest news: of each kind, the first two and the last."""
    kinds: dict[int, dict[str, tuple[int, Story]]] = {}
    for turn, story in sorted(
        news, key=lambda each: (not each[1].battle, -each[1].weight, each[0])
    ):
        if story.is_turning_point:
            kinds.setdefault(story.weight, {}).setdefault(story.headline, (turn, story))
    chosen = []
    for kind in kinds.values():
        *earlier, last = kind.values()
        chosen += [*earlier[:2], last]
    in_order = sorted(chosen[:_TURNING_POINTS], key=lambda each: each[0])
    return [Moment(turn, story.headline, story.text) for turn, story in in_order]


def _greatest_battles(
    reader: Reader, news: list[tuple[int, Story]], for_spectators: bool
) -> list[GreatBattle]:
    greatest = [(turn, story) for turn, story in news if story.battle][:_BATTLES]
    links = reader.campaign.battles.filter(key__in=[story.battle for _, story in greatest])
    fought = Battle.objects.filter(campaign_battle__in=links, settled="", step__gt=0)
    found = fought.values_list("campaign_battle__key", "slug", "replay_token")
    replays = {key: (slug, token if for_spectators else None) for key, slug, token in found}
    return [
        GreatBattle(turn, story.headline, story.text, *replays.get(story.battle, (None, None)))
        for turn, story in greatest
    ]


def _most_decorated(reader: Reader, deeds: list[_Deeds]) -> list[DecoratedShip]:
    lives: dict[str, list[_Deeds]] = {}
    for each in deeds:
        lives.setdefault(each.first_number, []).append(each)

    def honours(life: list[_Deeds]) -> list[str]:
        return list(dict.fromkeys(title for each in life for title in each.honours))

    def merit(life: list[_Deeds]) -> tuple[int, int, int]:
        return len(honours(life)), sum(e.kills for e in life), sum(e.damage for e in life)

    best = sorted(
        filter(lambda life: any(merit(life)[:2]), lives.values()), key=merit, reverse=True
    )
    return [
        DecoratedShip(
            ship=service_record(reader, life[-1].number),
            honours=honours(life),
            battles=sum(each.battles for each in life),
            damage=sum(each.damage for each in life),
            kills=sum(each.kills for each in life),
        )
        for life in best[:_SHIPS]
    ]
