"""A member's gazette, with the form for writing in the next."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from backbone.errors import NotFound
from backbone.refusals import refusals_as_messages, refusals_on
from campaign.history.gate import Reader
from campaign.moderation.press import take_down
from campaign.pages.story import gazette_context, show, story_page
from campaign.services import press
from campaign.services.readers import reader_for
from players.authentication import player_of

_BYLINES = {
    "faction": "Signed by your faction",
    "anonymous": "Unsigned",
    "moderator": "As the moderator's column",
}


class PressForm(forms.Form):
    text = forms.CharField(
        label="Your piece",
        widget=forms.Textarea({"rows": 4, "dir": "auto", "maxlength": press.MAX_CHARACTERS}),
    )
    by = forms.ChoiceField(label="Print it", widget=forms.RadioSelect)

    def __init__(self, request: HttpRequest, bylines: list[press.Byline]) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.fields["by"].choices = [(each, _BYLINES[each]) for each in bylines]  # type: ignore[attr-defined]
        self.initial["by"] = next(iter(bylines), None)


@story_page
def gazette(request: HttpRequest, reader: Reader, turn: int | None = None) -> HttpResponse:
    player, campaign = player_of(request), reader.campaign
    bylines = press.bylines(player, reader)
    form = PressForm(request, bylines)
    if form.is_valid():
        with refusals_on(form):
            piece = press.publish(player, campaign.slug, **form.cleaned_data)
            messages.success(request, press.receipt(piece))
            return redirect(reverse("campaign:gazette", args=[campaign.slug], fragment="top"))
    return show(
        request,
        reader,
        "gazette",
        "gazette",
        **gazette_context(reader, turn),
        form=form if bylines else None,
        next_edition=press.next_edition(campaign),
        waiting=press.waiting_for(player, reader),
        moderating=campaign.moderator_id == player.pk,
        sees_all=reader.sees_all,
    )


@login_required
@require_POST
def remove_piece(request: HttpRequest, slug: str, piece: str) -> HttpResponse:
    player = player_of(request)
    reader_for(player, slug)
    with refusals_as_messages(request):
        try:
            if "take_down" in request.POST:
                take_down(player, slug, piece)
                messages.success(request, "The piece is taken down, and its author is told.")
            else:
                press.withdraw(player, slug, piece)
                messages.success(request, "Your piece is taken back.")
        except NotFound as gone:
            messages.error(request, gone.message)
    return redirect(reverse("campaign:gazette", args=[slug], fragment="top"))
