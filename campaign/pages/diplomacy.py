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
from rulebook.orders.campaign import Give
from rulebook.orders.immediate import Also, BreakTruce, Resign, Truce, VoteEnd
from rulebook.strategy.view import View
from rulebook.terms import Tag


class MessageForm(forms.Form):
    to = forms.CharField(max_length=20)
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
    asked = (request.POST.get("to") or request.GET.get("with", "")).upper()
    if form.is_valid():
        with refusals_on(form):
            send_message(player, slug, **form.cleaned_data)
            return redirect(conversation_path(slug, asked))
    context, moderator = status_context(status, player), named(campaign, MODERATOR)
    conversations = conversations_of(
        status, messages_for(player, slug), moderator, moderating=context["moderating"]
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
            (place, _standing(view, place.seat.tag), _facts(view, place.seat.tag))
            for place in rivals
        ]
        context["note"] = note_on(writer_for(player, slug), shown.id)
        context["turn_facts"] = _facts(view, "")
    return render(request, "campaign/diplomacy.html", context)


@login_required
@require_POST
@atomic_when_sent
def command(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        view = report_for(faction_for(player, slug, lock=True)).view
        refuse_if_stale(request, _facts(view, request.POST.get("tag", "")))
        turn = view.turn
        text = _as_orders(request.POST.dict())
        # The saved orders may have faults of their own, which are no reason to refuse this.
        earlier = orders.saved_orders(player, slug).problems
        faults = {p.message for p in orders.check_orders(player, slug, turn, text).problems}
        if faults := faults - {problem.message for problem in earlier}:
            raise Refused(f"Not done: {min(faults)}")
        answer = orders.submit_orders(player, slug, turn, text)
        messages.success(request, " ".join(answer.notes) or "It is added to this turn's orders.")
    if conversation := request.GET.get("with"):
        return redirect(conversation_path(slug, conversation))
    return redirect("campaign:diplomacy", slug)


def _as_orders(form: dict[str, str]) -> str:
    tag, rp = Tag(form.get("tag", "")[:4]), form.get("rp", "")
    if form.get("do") == "give" and rp.isascii() and rp.isdigit() and len(rp) < 7:
        return f"{Also()}\n{Give(int(rp), tag)}"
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
        "in truce": own.partners,
        "offer received": own.offers_received,
        "offer made": own.offers_made,
    }
    return next((words for words, tags in standings.items() if tag in tags), "no truce")


def _facts(view: View, tag: str) -> Facts:
    """Taking back an offer that has just been accepted would break a truce, unasked."""
    if not tag:
        return {"The turn": view.turn}
    return {f"Your standing with {tag[:4]}": _standing(view, tag)}
