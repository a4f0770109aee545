"""The answer to ODDS."""

from advice.outbox_records import OddsReady
from backbone.links import absolute_url
from computer.advice.odds import Losses, Prospects
from mailroom.letters import layout
from mailroom.letters.layout import Block, Draft
from players.models import User

_BAR = 30


def odds(reader: User, record: OddsReady) -> Draft | None:
    asked = reader.odds_requests.filter(pk=record.study).first()
    if asked is None:
        return None
    failure = "These odds could not be worked out. The fault is the server's."
    blocks = [
        layout.heading(asked.title),
        *(_figures(asked.prospects) if asked.prospects else [layout.paragraph(failure)]),
        *layout.section("What this assumes", asked.assumptions),
        layout.link("The charts", absolute_url(asked.get_absolute_url())),
        layout.paragraph("To give orders, reply to your report and not to this letter."),
    ]
    return Draft(subject=f"Your odds: {asked.title}", blocks=blocks, weight="answer")


def _figures(odds: Prospects) -> list[Block]:
    tolls = [
        f"{count:>2} {'#' * round(share * _BAR):.<{_BAR}} {share:4.0%}"
        for count, share in enumerate(odds.ships_lost)
    ]
    risks = [
        f"{ship.id} {ship.name}: lost {ship.lost:.0%} of the time; {ship.hull_lost:.0%} damage"
        for ship in odds.ships
    ]
    return [
        layout.paragraph(
            f"You hold the field in {odds.win:.0%} of {odds.runs} battles ({odds.win_low:.0%} to"
            f" {odds.win_high:.0%} at 95% confidence). On average you lose {_toll(odds.own)},"
            f" and they lose {_toll(odds.enemy)}."
        ),
        layout.heading("How many ships you lose"),
        layout.diagram(tolls),
        *layout.section("Your ships", risks),
    ]


def _toll(losses: Losses) -> str:
    return f"{losses.ships:.1f} ships ({losses.points:.0f} of {losses.of_points:.0f} points)"
