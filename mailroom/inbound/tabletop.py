"""Acting on a reply about a tabletop battle, from one of its sides or from a judge."""

from backbone.drawn_from import Stale
from backbone.errors import Conflict, Refused
from campaign.models import Campaign
from campaign.moderation import battles as bench
from campaign.services import disputes
from campaign.services.access import sees_all
from mailroom.letters import layout, tabletop
from mailroom.letters.layout import Block
from players.models import ReplyToken
from rulebook.battle.tabletop.results import TableResult
from rulebook.errors import BadInput
from rulebook.orders.parser import parse
from rulebook.orders.tabletop import (
    NOBODY,
    Confirm,
    Dispute,
    FieldResult,
    ShipResult,
    TabletopCommand,
)
from tactical.services import orders, results
from tactical.services.access import side_for


def from_side(token: ReplyToken, text: str) -> tuple[bool, list[Block], int]:
    """Whether all was well, the receipt, and the version of the result that a reply to it answers.

    A result is taken whole or not at all.
    """
    own_lines = layout.verbatim(["ORDERS", *text.split("\n"), "END"])
    try:
        notes, problems = _obey(token, text)
    except Stale as stale:
        again = "Nothing has changed. To put your result in its place, reply with these lines."
        blocks = [*layout.section("Problems", [stale.message]), layout.paragraph(again), own_lines]
        return False, [*blocks, *_standing(token)], _version(token)
    except BadInput as impossible:
        again = "Nothing has changed. Mend these lines, and send all of them again."
        blocks = [*layout.section("Problems", list(impossible.problems)), layout.paragraph(again)]
        # This receipt does not show the latest result, so it must not serve to confirm that.
        return False, [*blocks, own_lines], token.number
    blocks = [*layout.section("Problems", problems), *layout.section("Answers", notes)]
    return not problems, [*blocks, *_standing(token)], _version(token)


def from_judge(token: ReplyToken, text: str) -> list[Block]:
    parsed = parse(text)
    verdicts = {type(line.order) for line in parsed.lines}
    if parsed.problems or verdicts not in ({Confirm}, {Dispute}):
        raise Refused("Reply with one word: CONFIRM to let the result stand, or DISPUTE.")
    campaign = Campaign.objects.filter(battles__battle__slug=token.game).first()
    if campaign is None:
        raise Conflict("That dispute is over.")
    upholds = verdicts == {Confirm}
    judge = bench.rule if sees_all(token.user, campaign) else disputes.vote
    judge(token.user, campaign.slug, token.game, token.number, upholds)
    return [layout.paragraph(f"You have found {'for' if upholds else 'against'} the result.")]


def _version(token: ReplyToken) -> int:
    return side_for(token.user, token.game).battle.version


def _standing(token: ReplyToken) -> list[Block]:
    side = side_for(token.user, token.game)
    if not side.battle.is_by_hand:
        return [layout.paragraph("Nobody is left to judge it, so the computer fights the battle.")]
    return tabletop.standing(token.user, side)


def _obey(token: ReplyToken, text: str) -> tuple[list[str], list[str]]:
    player, slug, parsed = token.user, token.game, parse(text)
    if parsed.problems:
        raise BadInput([str(problem) for problem in parsed.problems])
    said = [line.order for line in parsed.lines if isinstance(line.order, TabletopCommand)]
    if not said:
        answer = orders.submit_orders(player, slug, 0, text, mailed=True)
        return answer.notes, [str(problem) for problem in answer.problems]
    match said:
        case [Confirm()]:
            results.confirm(player, slug, token.number)
        case [Dispute(why=why)]:
            results.dispute(player, slug, token.number, why or "")
        case _:
            side = side_for(player, slug)
            # A second reply to one letter corrects the first, which its writer knows.
            is_unopposed = not side.battle.version or side.battle.claim.by == side.tag
            results.enter_result(
                player, slug, _result(said), None if is_unopposed else token.number
            )
    others = [str(line.order) for line in parsed.lines if line.order not in said]
    return [f"Not acted on; send it on its own: {line}" for line in others if line != "READY"], []


def _result(said: list[TabletopCommand]) -> TableResult:
    fields = [order for order in said if isinstance(order, FieldResult)]
    ships = tuple(order for order in said if isinstance(order, ShipResult))
    if len(fields) + len(ships) < len(said):
        raise BadInput(["send CONFIRM, or DISPUTE, or RESULT lines, and not a mixture"])
    if not fields:
        raise BadInput(["say who holds the field, with RESULT FIELD and a side's tag or NOBODY"])
    holders = tuple(tag for field in fields for tag in field.holders if tag != NOBODY)
    return TableResult(holders, ships)
