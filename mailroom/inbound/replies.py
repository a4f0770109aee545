"""Acting on a player's reply, by what its token says it is about."""

from collections.abc import Callable
from typing import get_args

from backbone.errors import Refused
from campaign import pictures
from campaign.services import messages, proposals, seats
from campaign.services import orders as campaign_orders
from campaign.services.access import campaign_for, faction_for
from campaign.services.reports import faction_view
from campaign.services.waiting import waiting_line
from mailroom import addresses
from mailroom.inbound import adoption, commands, moderator, questions, tabletop
from mailroom.inbound.answers import Answer, Reply, plain_answer
from mailroom.inbound.designs import Attached, take_designs
from mailroom.inbound.joining import answer_invitation
from mailroom.inbound.messages import holds_orders, not_sent_back, send_back
from mailroom.inbound.refusals import closed_offer, no_orders, refusal_of
from mailroom.letters import battles, layout, receipts
from mailroom.letters.campaigns import awaited_answers
from mailroom.models import IncomingMail
from mailroom.reading.letter import Written, orders_in, own_words
from mailroom.reading.parts import body_text
from players.models import ReplyToken
from players.replies import ReplyTarget, target_of
from rulebook.orders import immediate
from rulebook.orders.enquiries import AskMap
from rulebook.orders.parser import parsed_from
from rulebook.orders.plain.lexicon import NO_GAME, Lexicon
from rulebook.orders.proposals import ProposalCommand
from rulebook.orders.submission import check_command_count
from rulebook.ships.navyfile import NavyDraft
from rulebook.strategy.lexicon import lexicon_of
from rulebook.terms import Tag
from tactical.services import orders as battle_orders
from tactical.services.access import side_for, view_for

Fate = IncomingMail.Fate


def answer(reply: Reply) -> Answer:
    """Raises `BadInput` or a `ServiceError` to refuse the mail whole."""
    if reply.token.kind == "address":
        addresses.verify(addresses.own_address(reply.token.user, reply.token.number))
        return Answer(Fate.ACCEPTED, [layout.paragraph("Your address is confirmed.")], None)
    if reply.token.kind == "question":
        return _confirmation(reply)
    if reply.token.kind == "message":
        return _message_back(reply)
    if isinstance(reply.designs, NavyDraft) and reply.token.kind == "invitation":
        return answer_invitation(reply, orders_in(reply.mail))
    if reply.designs:
        return _with_designs(reply, reply.designs)
    return _obey(reply, orders_in(reply.mail, _lexicon(reply.token)))


def _obey(reply: Reply, written: Written) -> Answer:
    result = _BY_KIND[reply.token.kind](reply, written)
    in_a_game = reply.token.kind in ("campaign", "battle")
    return commands.with_question(reply, written, result) if in_a_game else result


def _confirmation(reply: Reply) -> Answer:
    question = reply.token.user.questions.select_for_update().get(pk=reply.token.number)
    if question.answered:
        return plain_answer(Fate.REFUSED, "You have confirmed that already.", question.reply_target)
    if not questions.says_yes(reply.mail):
        words = (
            "That was not taken as a yes, so nothing has changed. To go ahead, reply with only the"
            " word CONFIRM. Orders go in a reply to a report."
        )
        return plain_answer(Fate.NO_ORDERS, words, target_of(reply.token))
    question.answered = True
    question.save()
    result = adoption.adopt(question) if question.address else commands.carry_out(question)
    unread = layout.section(
        "Not read as orders, since this was a confirmation. Send any that you meant again",
        questions.besides_the_yes(reply.mail),
    )
    return result._replace(blocks=[*result.blocks, *unread])


def _lexicon(token: ReplyToken) -> Lexicon:
    """The names that the writer knows, in the game that the token is for."""
    if token.kind == "battle":
        side = side_for(token.user, token.game, lock=True)
        return NO_GAME if side.battle.is_by_hand else battle_orders.lexicon_for(side)
    if token.kind != "campaign":
        return NO_GAME
    campaign = campaign_for(token.user, token.game, lock=True)
    if campaign.factions.filter(seat__user=token.user).exists():
        return lexicon_of(faction_view(token.user, token.game))
    factions = dict(campaign.factions.values_list("tag", "name"))
    return Lexicon(
        (*get_args(moderator.Command), immediate.Back), Tag(messages.MODERATOR), factions=factions
    )


def _message_back(reply: Reply) -> Answer:
    player, slug = reply.token.user, reply.token.game
    campaign = campaign_for(player, slug, lock=True)
    received = campaign.messages.get(pk=reply.token.number)
    # Any orders are for the turn in which the message was sent.
    token = ReplyToken(user=player, kind="campaign", game=slug, number=received.turn)
    entries, words = (
        orders_in(reply.mail, _lexicon(token)).entries,
        own_words(body_text(reply.mail)),
    )
    if words and not holds_orders(entries) and not reply.designs:
        now = ReplyTarget("campaign", slug, campaign.turn)
        return Answer(Fate.ACCEPTED, send_back(player, received, words, entries), now)
    result = answer(reply._replace(token=token))
    return result._replace(blocks=[*not_sent_back(received, entries), *result.blocks])


def _with_designs(reply: Reply, sent: Attached) -> Answer:
    token = reply.token
    orders = [entry.order for entry in orders_in(reply.mail).meant if entry.order]
    check_command_count(orders)
    docket = take_designs(token, sent, orders)
    fate = Fate.ACCEPTED if docket.taken else Fate.PROBLEMS
    # The rest is read only now, since it may name the new designs.
    written = orders_in(reply.mail, _lexicon(token)).without(docket.used)
    if all(entry.is_chat for entry in written.entries):
        again = target_of(token)
        return Answer(
            fate, [*docket.blocks, *receipts.skipped(written.skipped)], again, docket.picture
        )
    rest = _obey(reply, written)
    if not rest.blocks:
        return Answer(fate, docket.blocks, target_of(token), docket.picture)
    blocks = [*docket.blocks, layout.heading("The rest of your mail"), *rest.blocks]
    worst = fate if rest.fate == Fate.ACCEPTED else rest.fate
    return Answer(worst, blocks, rest.reply_target, docket.picture or rest.picture)


def _campaign(reply: Reply, written: Written) -> Answer:
    player, slug = reply.token.user, reply.token.game
    campaign = campaign_for(player, slug, lock=True)
    now = ReplyTarget("campaign", slug, campaign.turn)
    if not campaign.factions.filter(seat__user=player).exists():
        away = campaign.factions.filter(absentee=player).exists()
        return (_from_absentee if away else moderator.answer)(reply, written, now)
    faction = faction_for(player, slug)
    if faction.out and (
        asked := [e.order for e in written.meant if isinstance(e.order, ProposalCommand)]
    ):
        [words] = proposals.obey(campaign, player, asked[0], act=True)
        return plain_answer(Fate.ACCEPTED, words, now)
    saved = faction.order_sets.filter(turn=campaign.turn).last()
    late = f"They were for turn {reply.token.number}, and it is now turn {campaign.turn}."
    if refusal := refusal_of(reply, written, now, saved, late):
        # "I agree" is no order, but its writer must be shown how to say it.
        awaited = awaited_answers(player, slug) if refusal.fate == Fate.NO_ORDERS else []
        return refusal._replace(blocks=[*refusal.blocks, *awaited])
    view = faction_view(player, slug)  # First, since the mail may hand the seat to a stand-in.
    if refusal := closed_offer(reply, written, now, view.faction.offers_received):
        return refusal
    result = campaign_orders.submit_orders(player, slug, campaign.turn, written.text, mailed=True)
    playing = campaign.factions.filter(seat__user=player, seat__computer="").exclude(
        campaign__phase="ended"
    )
    blocks = (
        receipts.campaign_receipt(view, result)
        if playing.exists()
        else receipts.last_receipt(result)
    )
    blocks.append(layout.paragraph(waiting_line(campaign_for(player, slug), player)))
    fate = Fate.PROBLEMS if result.problems else Fate.ACCEPTED
    if any(isinstance(entry.order, AskMap) for entry in written.meant):
        whole_map = layout.picture(f"The whole map as {view.faction.tag} knows it")
        return Answer(fate, [whole_map, *blocks], now, pictures.star_map(view))
    return Answer(fate, blocks, now)


def _battle(reply: Reply, written: Written) -> Answer:
    player, slug = reply.token.user, reply.token.game
    side = side_for(player, slug, lock=True)
    if side.battle.is_by_hand:
        return _tabletop(reply, written)
    now = ReplyTarget("battle", slug, side.battle.step)
    saved = side.order_sets.filter(step=side.battle.step).last()
    late = f"The battle has gone on, and is now in turn {side.battle.turn}."
    if refusal := refusal_of(reply, written, now, saved, late):
        return refusal
    result = battle_orders.submit_orders(player, slug, side.battle.step, written.text, mailed=True)
    side.refresh_from_db(fields=["choice"])
    if side.battle.outcome:
        answers = [*result.notes, *(problem.message for problem in result.problems)]
        blocks = layout.section("Answers", answers)
    elif side.battle.step and not side.commands:
        blocks = receipts.hand_over_receipt(result)
    elif fight := view_for(side).fight if result.deck else None:
        blocks = receipts.assault_receipt(fight.view, result)
    else:
        blocks = receipts.battle_receipt(result, begun=bool(side.battle.step))
    blocks.append(layout.paragraph(battles.waiting_line(player, slug)))
    return Answer(Fate.PROBLEMS if result.problems else Fate.ACCEPTED, blocks, now)


def _from_absentee(reply: Reply, written: Written, now: ReplyTarget) -> Answer:
    if [line.order for line in parsed_from(written.meant).lines] != [immediate.Back()]:
        raise Refused("Your stand-in has your seat. Send BACK on its own to take it again.")
    seats.end_leave(reply.token.user, now.game)
    words = "Welcome back. You can give orders again, in a reply to this mail."
    return Answer(Fate.ACCEPTED, [layout.paragraph(words), *receipts.skipped(written.skipped)], now)


def _tabletop(reply: Reply, written: Written) -> Answer:
    token = reply.token
    if not written.meant:
        return no_orders(written, ReplyTarget("battle", token.game, token.number))
    taken, blocks, version = tabletop.from_side(token, written.orders)
    blocks += receipts.skipped(written.skipped)
    fate = Fate.ACCEPTED if taken else Fate.PROBLEMS
    return Answer(fate, blocks, ReplyTarget("battle", token.game, version))


def _dispute(reply: Reply, written: Written) -> Answer:
    token = reply.token
    again = ReplyTarget("dispute", token.game, token.number)
    return Answer(Fate.ACCEPTED, tabletop.from_judge(token, written.orders), again)


_BY_KIND: dict[str, Callable[[Reply, Written], Answer]] = {
    "invitation": answer_invitation,
    "campaign": _campaign,
    "battle": _battle,
    "dispute": _dispute,
}
