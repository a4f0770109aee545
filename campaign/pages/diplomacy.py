"""Conversations, and the forms for truces and leaving, which each send one command."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.drawn_from import Facts, atomic_when_sent, refuse_if_stale
from backbone.errors import Refused
from backbone.refusals import refusals_as_messages, refusals_on
from campaign.pages.conversations import conversations_of, most_pressing
from campaign.pages.roster import status_context
from campaign.services import orders
from campaign.services.access import campaign_for, faction_for, report_for
from campaign.services.bargains import OpenOffer, open_offers
from campaign.services.messages import (
    MAX_CHARACTERS,
    MODERATOR,
    conversation_path,
    mark_read,
    messages_for,
    named,
    send_message,
)
from campaign.services.notes import note_on, writer_for
from campaign.services.reports import faction_view, status_of
from players.authentication import player_of
from rulebook.orders.bargains import Answering
from rulebook.orders.campaign import Give
from rulebook.orders.grammar import order_if_any
from rulebook.orders.immediate import BreakTruce, Resign, Truce, VoteEnd
from rulebook.strategy.view import View
from rulebook.terms import Tag


class MessageForm(forms.Form):
    to = forms.CharField(max_length=40)
    text = forms.CharField(max_length=MAX_CHARACTERS)


@login_required
@never_cache
def diplomacy(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    campaign = campaign_for(player, slug)
    status = status_of(campaign, player)
    if status.phase == "lobby":
        return redirect("campaign:campaign", slug)
    form = MessageForm(request.POST if request.method == "POST" else None)
    # The form that begins a conversation of several sends each of them.
    asked = (request.POST.get("to") or "+".join(sorted(request.GET.getlist("with")))).upper()
    if form.is_valid():
        with refusals_on(form):
            send_message(player, slug, **form.cleaned_data)
            return redirect(conversation_path(slug, asked))
    context, moderator = status_context(status, player), named(campaign, MODERATOR)
    conversations = conversations_of(
        status, messages_for(player, slug), moderator, asked, moderating=context["moderating"]
    )
    shown = conversations.get(asked) or most_pressing(conversations)
    if shown.unread:
        mark_read(player, slug, shown.id, up_to=shown.last_id)
    view = faction_view(player, slug) if status.you else None
    context |= {
        "form": form,
        "conversations": conversations,
        "shown": shown,
        "moderator": moderator,
        "max_characters": MAX_CHARACTERS,
        "view": view,
        "playing": view and orders.mailing_address(player, slug, view),
    }
    if view:
        rivals = [place for place in context["places"] if not place.yours]
        context["rivals"] = [
            (
                place,
                _standing(view, place.seat.tag),
                _facts(view, place.seat.tag),
                _more(view, place.seat.tag),
            )
            for place in rivals
        ]
        context["note"] = note_on(writer_for(player, slug), shown.id)
        context["offers"] = [(each, _terms(each)) for each in open_offers(view)]
        context["turn_facts"] = _facts(view, "")
    return render(request, "campaign/diplomacy.html", context)


@login_required
@require_POST
@atomic_when_sent
def command(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        view = report_for(faction_for(player, slug, lock=True)).view
        line = _as_orders(request.POST.dict())
        offers = {command: each for each in open_offers(view) for command in each.answers.values()}
        if "answer" not in request.POST:
            refuse_if_stale(request, _facts(view, request.POST.get("tag", "")))
        elif line in offers:
            refuse_if_stale(request, _terms(offers[line]))
        messages.success(request, orders.send_one(player, slug, line))
    if conversation := request.GET.get("with"):
        return redirect(conversation_path(slug, conversation))
    return redirect("campaign:diplomacy", slug)


def _as_orders(form: dict[str, str]) -> str:
    tag, rp = Tag(form.get("tag", "")[:4]), form.get("rp", "")
    if form.get("do") == "give" and rp.isascii() and rp.isdigit() and len(rp) < 7:
        return str(Give(int(rp), tag))
    if isinstance(answer := order_if_any(form.get("answer", "")[:100]), Answering):
        return str(answer)
    commands = {
        "truce": Truce(tag),
        "break": BreakTruce(tag),
        "end": VoteEnd(),
        "resign": Resign(form.get("name") or "?"),
    }
    if form.get("do") not in commands:
        raise Refused("That form is incomplete.")
    return " ".join(str(commands[form["do"]]).split())


def _standing(view: View, tag: str) -> str:
    own = view.faction
    standings = {
        "ally": view.allies,
        "truce ending": own.truces_ending,
        "bound": own.truces_until,
        "in truce": own.partners,
        "offer received": own.offers_received,
        "offer made": own.offers_made,
    }
    return next((words for words, tags in standings.items() if tag in tags), "no truce")


def _more(view: View, tag: Tag) -> str:
    """What a bargain has added to their truce."""
    own = view.faction
    is_bound = tag in own.truces_until and tag not in own.truces_ending
    facts = {
        f"Neither can break it until turn {own.truces_until.get(tag)} is over.": is_bound,
        "It sees your maps.": tag in own.maps_shown_to,
        "You see its maps.": tag in own.maps_shown_by,
    }
    return " ".join(words for words, holds in facts.items() if holds)


def _terms(offer: OpenOffer) -> Facts:
    """Which ship goes with a system may have changed."""
    return {"The offer": offer.terms}


def _facts(view: View, tag: str) -> Facts:
    """Taking back an offer that has just been accepted would break a truce, unasked."""
    if not tag:
        return {"The turn": view.turn}
    return {f"Your standing with {tag[:4]}": _standing(view, tag)}
