"""Mailed commands that give a seat away or cannot be undone, which wait to be confirmed."""

from textwrap import shorten

from django.db import transaction

from campaign.services import orders as campaign_orders
from campaign.services.access import campaign_for
from mailroom.inbound import questions
from mailroom.inbound.answers import Answer, Reply
from mailroom.letters import layout
from mailroom.models import IncomingMail, Question
from mailroom.reading.letter import Written
from rulebook.orders.immediate import Away, Proxy, Ready, Resign, VoteEnd, needing_confirmation
from rulebook.orders.parser import canonical
from rulebook.orders.syntax import Order
from tactical.services import orders as battle_orders
from tactical.services.access import side_for

Fate = IncomingMail.Fate

_NOT_READY = "You are not ready. Reply STATUS to see what your orders still need."


def with_question(reply: Reply, written: Written, result: Answer) -> Answer:
    """The answer to the rest of a mail, once any such commands in it have been asked about."""
    commands = needing_confirmation([entry.order for entry in written.meant if entry.order])
    if not commands or result.fate not in (Fate.ACCEPTED, Fate.PROBLEMS) or not result.reply_target:
        return result
    question = Question(
        player=reply.token.user,
        incoming=reply.incoming,
        commands=canonical(commands),
        reply_target=result.reply_target,
    )
    if problems := _rehearse(question):
        refused = layout.section("Refused, and not carried out", problems)
        return result._replace(fate=Fate.PROBLEMS, blocks=[*refused, *result.blocks])
    question.save()
    _ask(reply, question, commands)
    if all(entry.order in commands or entry.is_chat for entry in written.entries):
        return Answer(Fate.ASKED, [], None)
    waiting = layout.section(
        "Not yet carried out: answer the letter that asks you to confirm",
        question.commands.split("\n"),
    )
    return result._replace(blocks=[*waiting, *result.blocks])


def carry_out(question: Question) -> Answer:
    notes, problems = _submit(question)
    blocks = [*layout.section("Done", notes), *layout.section("Refused", problems)]
    return Answer(Fate.PROBLEMS if problems else Fate.ACCEPTED, blocks, question.reply_target)


def _rehearse(question: Question) -> list[str]:
    """Why the commands would be refused, so that nobody confirms them in vain."""
    with transaction.atomic():
        problems = _submit(question)[1]
        transaction.set_rollback(True)
    return problems


def _submit(question: Question) -> tuple[list[str], list[str]]:
    """The notes and problems of the commands alone, whatever the saved orders have."""
    assert question.reply_target
    player, (kind, slug, number) = question.player, question.reply_target
    result: campaign_orders.OrdersAnswer | battle_orders.BattleOrdersAnswer
    if kind == "battle":
        step = side_for(player, slug, lock=True).battle.step
        result = battle_orders.submit_orders(player, slug, step, question.commands)
    else:
        # A vote is for its own turn. Leave and resigning mean the same in any.
        is_vote = str(VoteEnd()) in question.commands.split("\n")
        turn = number if is_vote else campaign_for(player, slug, lock=True).turn
        result = campaign_orders.submit_orders(player, slug, turn, question.commands)
    notes = result.notes
    if str(Ready()) in question.commands.split("\n"):
        notes.append("You are ready." if result.ready else _NOT_READY)
    return notes, [f"{p.command}: {p.message}" for p in result.problems if p.command]


def _ask(reply: Reply, question: Question, commands: list[Order]) -> None:
    campaign = reply.incoming.campaign
    about = shorten(", ".join(map(str, commands)), 60, placeholder="…")
    blocks = [
        layout.paragraph(f"A mail from {reply.address} asks for this, and it is not yet done:"),
        layout.Block("bullets", [f"{order}: {_meaning(order)}" for order in commands]),
        layout.paragraph("To go ahead, reply to this letter with the word CONFIRM."),
    ]
    address = reply.address.address
    if not reply.address.verified:
        address = questions.home_address(question.player)
    subject = f"{campaign.name if campaign else 'Your battle'}: please confirm {about}"
    questions.ask(question, address, subject, blocks)


def _meaning(order: Order) -> str:
    match order:
        case Resign():
            return "you leave the campaign for good, and the computer takes your faction."
        case Away(stand_in=name):
            return f"{name} sees all that you know, and plays your faction until you are back."
        case Proxy(username=name):
            return f"{name} sees this battle, and can give your ships their orders."
        case VoteEnd():
            return "the campaign ends for good if every player votes so this turn."
    return "this waits too, or the turn could run before your vote was in."
