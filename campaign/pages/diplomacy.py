"""Messages, truces, and leaving: forms that each send one command of the order language."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.errors import Refused
from campaign.pages.forms import refusals_on
from campaign.pages.lobby import refusals_as_messages
from campaign.pages.roster import status_context
from campaign.services import orders
from campaign.services.messages import MAX_CHARACTERS, mark_read, messages_for, send_message
from campaign.services.reports import CampaignStatus, campaign_status, faction_view
from players.authentication import player_of
from rulebook.orders.campaign import Give
from rulebook.orders.immediate import Also, BreakTruce, Resign, Truce, VoteEnd
from rulebook.terms import Tag


class MessageForm(forms.Form):
    to = forms.ChoiceField()
    text = forms.CharField(
        label="Message", max_length=MAX_CHARACTERS, widget=forms.Textarea({"rows": 3})
    )


@login_required
@never_cache
def diplomacy(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    status = campaign_status(player, slug)
    if status.phase == "lobby":
        return redirect("campaign:campaign", slug)
    form = MessageForm(request.POST if request.method == "POST" else None)
    form.fields["to"].choices = _recipients(status)  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            send_message(player, slug, **form.cleaned_data)
            return redirect("campaign:diplomacy", slug)
    mark_read(player, slug)
    view = faction_view(player, slug) if status.you else None
    context = status_context(status, player) | {
        "form": form,
        "dispatches": messages_for(player, slug)[::-1],
        "view": view,
        "playing": view and orders.mailing_address(player, slug, view),
    }
    return render(request, "campaign/diplomacy.html", context)


@login_required
@require_POST
def command(request: HttpRequest, slug: str) -> HttpResponse:
    player = player_of(request)
    with refusals_as_messages(request):
        turn = campaign_status(player, slug).turn
        text = _as_orders(request.POST.dict())
        # The saved orders may have faults of their own, which are no reason to refuse this.
        earlier = orders.saved_orders(player, slug).problems
        faults = {p.message for p in orders.check_orders(player, slug, turn, text).problems}
        if faults := faults - {problem.message for problem in earlier}:
            raise Refused(f"Not done: {min(faults)}")
        answer = orders.submit_orders(player, slug, turn, text)
        messages.success(request, " ".join(answer.notes) or "It is added to this turn's orders.")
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


def _recipients(status: CampaignStatus) -> list[tuple[str, str]]:
    rivals = [(s.tag, f"{s.name} ({s.tag})") for s in status.seats if s.tag != status.you]
    moderator = [("MODERATOR", "The moderator")] if status.you else []
    return [*rivals, ("ALL", "Everyone"), *moderator]
