"""What the last letter says of the whole war."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign import pictures
from campaign.history.gate import Reader
from campaign.history.review import WarReview, review_of
from campaign.history.standings import Standings, standings_of
from campaign.services.access import campaigns_of
from campaign.services.outbox_records import WarClosed
from campaign.services.readers import reader_for
from campaign.services.records import latest_step
from mailroom.letters import layout
from mailroom.letters.layout import Block, Draft
from players.models import User
from rulebook.battle.model.events import counted
from rulebook.strategy.events import verdict
from rulebook.strategy.wording import listed


def review_letter(person: User, record: WarClosed) -> Draft | None:
    """For those who had no result of their own, and for everyone when a draw comes to stand."""
    campaign = campaigns_of(person).filter(pk=record.campaign).first()
    if campaign is None or not campaign.is_closed:
        return None
    reader = reader_for(person, campaign.slug)
    return Draft(
        subject=f"{campaign.name}: {record.topic}",
        blocks=told(person, reader),
        weight="report",
        campaign=campaign,
        draw=lambda: pictures.whole_map(latest_step(campaign).state),
    )


def told(person: User, reader: Reader) -> list[Block]:
    campaign, result = reader.campaign, reader.result
    assert result
    has_won = reader.tag is not None and reader.tag in (result.winner, *result.allies)
    outcome = verdict(result, lambda tag: reader.factions[tag].name)
    blocks = [layout.lead(f"Victory is yours. {outcome}" if has_won else outcome)]
    picture = layout.picture("The star map at the end")
    if not campaign.is_closed:
        when = person.local_time(campaign.closes_at) if campaign.closes_at else "its end"
        wait = (
            "The moderator may yet extend the draw. If not, the fog lifts by"
            f" {when}, and you will be sent the war in review and the export."
        )
        return [*blocks, layout.paragraph(wait), picture, *_table(standings_of(reader))]
    review = review_of(reader)
    page = absolute_url(reverse("campaign:review", args=[campaign.slug]))
    export = absolute_url(reverse("campaign-api:export", args=[campaign.slug]))
    return [
        *blocks,
        layout.paragraph(" ".join(filter(None, [review.summary, review.your_war]))),
        layout.link("The war in review, with every turn's map and the great battles", page),
        picture,
        *_table(review.standings),
        layout.link("The export, with every order and the dice", export),
        *_highlights(review),
    ]


def _table(standings: Standings) -> list[Block]:
    assert standings.result
    final = {each.tag: each for each in standings.result.standings}
    rows = []
    for row in standings.rows:
        fate = ", resigned" if final[row.tag].resigned else ", out" if row.out else ""
        who = f"{row.name} ({row.tag}, {row.player or 'computer'}{fate})"
        figures = row.systems, row.income, final[row.tag].planets, final[row.tag].points
        rows.append([who, *map(str, figures)])
    worth = "Score" if standings.result.resource_free else "Income"
    headings = ["Faction", "Systems", worth, "Planets", "Points"]
    return [
        layout.heading("Final standings"),
        layout.table(headings, rows),
        layout.note("Points are those of ships and treasury together."),
    ]


def _highlights(review: WarReview) -> list[Block]:
    points = [f"Turn {each.turn}: {each.headline}." for each in review.turning_points]
    blocks = layout.section("How it went", points)
    for battle in review.battles[:1]:
        blocks += [
            layout.heading("The greatest battle"),
            layout.paragraph(f"Turn {battle.turn}. {battle.text}"),
        ]
    for best in review.ships[:1]:
        ship, honours = best.ship, f": {listed(best.honours)}" if best.honours else ""
        kills = f"{counted(best.kills, 'kill')} in " if best.kills else ""
        deeds = f"{kills}{counted(best.battles, 'battle')}"
        words = f"The {ship.class_name} {ship.name} ({ship.id}), with {deeds}{honours}."
        blocks += [layout.heading("The most decorated ship"), layout.paragraph(words)]
    return blocks
