"""Letters about a tabletop battle: to its sides at each stage, and to whoever judges a dispute."""

from django.urls import reverse

from backbone.links import absolute_url
from campaign.services import disputes
from campaign.services.outbox_records import JudgeNeeded
from mailroom.letters import layout
from mailroom.letters.battles import campaign_of
from mailroom.letters.layout import Block, Draft
from players.models import User
from players.replies import ReplyTarget
from rulebook.battle.tabletop.report import changes
from rulebook.battle.tabletop.set_up import Entrant
from rulebook.orders.tabletop import NOBODY
from rulebook.strategy.wording import listed
from rulebook.terms import ShipId, Tag
from tactical.models import Battle, Side, TabletopStage
from tactical.pages.briefing import set_up_in_words, terrain_in_words
from tactical.services.access import sides_played_by
from tactical.services.outbox_records import TabletopMovedOn
from tactical.services.results import Papers, papers_of

_TITLES: dict[str, str] = {
    TabletopStage.RESULT: "to the tabletop",
    TabletopStage.CONFIRM: "a result to confirm",
    TabletopStage.DISPUTE: "the result is disputed",
    TabletopStage.VOTE: "the other players vote",
    "": "the result stands",
}
_VERDICTS = {"Let it stand": ["CONFIRM"], "Have the computer fight it": ["DISPUTE"]}


def to_side(reader: User, record: TabletopMovedOn) -> Draft | None:
    side = sides_played_by(reader).filter(pk=record.side).first()
    if side is None or not side.battle.is_by_hand or side.battle.called_off:
        return None
    battle = side.battle
    if (battle.version, battle.stage) != (record.version, record.stage):
        return None
    waits = battle.stage == TabletopStage.CONFIRM and not side.awaited
    title = "your result is entered" if waits else _TITLES[battle.stage]
    return Draft(
        subject=f"{battle.title}: {title}" + (" (a reminder)" if record.again else ""),
        blocks=standing(reader, side),
        weight="report" if side.awaited and not record.again else "notice",
        campaign=campaign_of(battle),
        reply_target=ReplyTarget("battle", battle.slug, battle.version) if battle.stage else None,
    )


def standing(reader: User, side: Side) -> list[Block]:
    """How the battle stands, and what this side can do about it."""
    battle, papers = side.battle, papers_of(side.battle)
    blocks = [layout.paragraph(waiting_line(reader, side))]
    if papers.result is None:
        pack = absolute_url(reverse("tactical:battle-pack", args=[battle.slug]))
        blocks += layout.section("The set-up", set_up_in_words(battle))
        blocks += layout.section("The terrain", terrain_in_words(papers.set_up))
        blocks.append(layout.link("The battle pack, to print", pack))
    blocks += _result(papers)
    if answers := _answers(side, papers):
        blocks.append(layout.buttons(answers))
    blocks.append(layout.link("The battle on the site", absolute_url(battle.get_absolute_url())))
    if battle.stage in (TabletopStage.RESULT, TabletopStage.CONFIRM):
        advice = (
            "Copy these lines to the top of your reply, and change them. Numbers are what is LEFT,"
            " and a ship that you leave out is unharmed. For STAYED you can write DESTROYED, FLED,"
            " STRUCK or TAKEN; a ship struck or taken is lost unless its own side holds the field."
            " DRIVE is OK, HALF or OUT. Add LOST and their names for systems knocked out."
        )
        blocks.append(layout.heading("To correct it" if papers.result else "Afterwards"))
        blocks += [layout.paragraph(advice), layout.verbatim(_template(papers))]
    return blocks


def _answers(side: Side, papers: Papers) -> dict[str, list[str]]:
    may_answer = papers.stage in (TabletopStage.CONFIRM, TabletopStage.DISPUTE)
    if not may_answer or side.tag in papers.agreed:
        return {}
    answers = {"Confirm the result": ["CONFIRM"]}
    if papers.stage == TabletopStage.CONFIRM:
        answers["Dispute it, saying why"] = ['DISPUTE ""']
    return answers


def waiting_line(reader: User, side: Side) -> str:
    battle = side.battle
    when = reader.local_time(battle.deadline) if battle.deadline else "further notice"
    stands = f"It stands on {when}, unless it is disputed."
    match battle.stage:
        case TabletopStage.RESULT:
            return (
                "Fight this battle with miniatures, and then one side enters the result. If"
                f" there is none by {when}, the computer fights it. {battle.terms.cut_off}"
            ).strip()
        case TabletopStage.CONFIRM if side.awaited:
            return f'A result has been entered. Reply CONFIRM, or DISPUTE "and say why". {stands}'
        case TabletopStage.CONFIRM:
            return f"Your side has agreed to this result. {stands}"
        case TabletopStage.DISPUTE:
            return (
                f"The result is disputed. The moderator has until {when} to rule, and then the"
                " other players vote. Meanwhile you can still confirm it or enter a corrected one."
            )
        case TabletopStage.VOTE:
            return (
                f"The result is disputed, and the other players vote until {when}. Unless most"
                " are for it, the computer fights the battle."
            )
    return f"The battle is over. {battle.get_settled_display()}"


def to_judge(reader: User, record: JudgeNeeded) -> Draft | None:
    asked = Battle.objects.filter(slug=record.battle, version=record.version)
    battle = asked.filter(stage=record.stage).first()
    campaign = campaign_of(battle) if battle else None
    if battle is None or campaign is None or battle.deadline is None:
        return None
    if battle.stage == TabletopStage.DISPUTE and disputes.referee_of(campaign, battle) == reader:
        task, silence = "ruling", "After that the other players vote."
        blocks = _result(papers_of(battle))
        page = reverse("campaign:bench", args=[campaign.slug, battle.slug])
    elif reader in [faction.seat.user for faction in disputes.voters(campaign, battle)]:
        task, silence = "vote", "It stands if more than half of the votes cast are for it."
        ballot = next(
            b for b in disputes.ballots_for(reader, campaign.slug) if b.battle == battle.slug
        )
        blocks = _account(ballot.entered_by, ballot.holders, ballot.ships)
        blocks += _objection(ballot.disputed_by, ballot.reason)
        page = reverse("campaign:votes", args=[campaign.slug])
    else:
        return None
    opening = (
        "A tabletop result is disputed. Reply CONFIRM to let it stand, or DISPUTE to have the"
        f" computer fight the battle, by {reader.local_time(battle.deadline)}. {silence}"
    )
    return Draft(
        subject=f"A disputed result needs your {task}",
        blocks=[
            layout.paragraph(opening),
            *blocks,
            layout.buttons(_VERDICTS),
            layout.link("On the site", absolute_url(page)),
        ],
        weight="report",
        campaign=campaign,
        reply_target=ReplyTarget("dispute", battle.slug, battle.version),
    )


def _result(papers: Papers) -> list[Block]:
    if papers.result is None:
        return []
    pairs = zip(papers.ships, papers.result.ships, strict=True)
    ships = {ship.ship: changes(entrant, ship) for entrant, ship in pairs}
    blocks = _account(papers.entered_by or "the moderator", papers.result.holders, ships)
    return blocks + (
        _objection(papers.disputed_by, papers.reason or "") if papers.disputed_by else []
    )


def _account(by: str, holders: tuple[Tag, ...], ships: dict[ShipId, list[str]]) -> list[Block]:
    lines = [f"{ship}: {', '.join(words) or 'unharmed'}." for ship, words in ships.items()]
    field = f"The field is held by {listed(holders) or 'nobody'}."
    return layout.section(f"The result, as {by} entered it", [field, *lines])


def _objection(by: Tag, reason: str) -> list[Block]:
    return [layout.heading(f"Why {by} disputes it"), Block("quote", [reason])]


def _template(papers: Papers) -> list[str]:
    if papers.result:
        ships = papers.result.ships
        lines = [f"RESULT FIELD {', '.join(papers.result.holders) or NOBODY}"]
    else:
        ships = tuple(entrant.before for entrant in papers.ships)
        lines = layout.comment("Take the # off the line for the side that holds the field.")
        lines += [f"# RESULT FIELD {tag}" for tag in papers.set_up.zones]
    for entrant, ship in zip(papers.ships, ships, strict=True):
        lines += [*layout.comment(_legend(entrant)), str(ship)]
    return ["ORDERS", *lines, "END"]


def _legend(entrant: Entrant) -> str:
    stocks = {"FIGHTERS": entrant.groups, "AMMO": entrant.stores}
    lists = [
        f"{word} is {', '.join(s.title for s in some)}" for word, some in stocks.items() if some
    ]
    lists += ["CONSUMED is biomass used, not damaged"] * (entrant.before.consumed is not None)
    return "; ".join([f"{entrant.name} ({entrant.design})", *lists])
