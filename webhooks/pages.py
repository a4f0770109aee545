from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from backbone.refusals import refusals_as_messages, refusals_on
from players.authentication import player_of
from players.scopes import campaign_names
from webhooks import services
from webhooks.addresses import BadAddress, read_url
from webhooks.api import saved
from webhooks.models import LONGEST_URL, PUBLIC_TOPICS

TOPICS = {
    "your_turn": "A turn opens",
    "battle": "A battle waits for me",
    "result": "A result",
    "notice": "Other news, such as a pause or a moved deadline",
    "gazette": "Each turn's gazette",
}


class WebhookForm(forms.Form):
    url = forms.CharField(label="Address", max_length=LONGEST_URL, widget=forms.URLInput)
    format = forms.ChoiceField(choices={"discord": "A Discord message", "json": "Signed JSON"})
    campaign = forms.ChoiceField(label="For", required=False)
    events = forms.MultipleChoiceField(
        label="When",
        choices=TOPICS,
        initial=[*PUBLIC_TOPICS, "notice", "gazette"],
        widget=forms.CheckboxSelectMultiple,
        help_text="Calls about battles let a shared channel work out who is fighting whom.",
    )
    with_secrets = forms.BooleanField(
        label="Include my secrets",
        required=False,
        help_text="Your reports, and where you fight. Not for a channel that rivals read.",
    )

    def __init__(self, data: Any, campaigns: dict[str, str]) -> None:
        super().__init__(data)
        choices = [("", "All my games"), *campaigns.items()]
        cast(forms.ChoiceField, self.fields["campaign"]).choices = choices

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        try:
            read_url(url)
        except BadAddress as refusal:
            raise forms.ValidationError(f"{refusal}.") from None
        return url


@login_required
@never_cache
def webhooks(request: HttpRequest) -> HttpResponse:
    player, made = player_of(request), None
    campaigns = campaign_names(player)
    form = WebhookForm(request.POST if request.method == "POST" else None, campaigns)
    if form.is_valid():
        with refusals_on(form):
            slug = form.cleaned_data.pop("campaign")
            made = services.add_webhook(player, services.NewWebhook(**form.cleaned_data), slug)
            form = WebhookForm(None, campaigns)
    hooks = [
        (hook, [TOPICS[topic] for topic in hook.events], saved(hook).latest)
        for hook in services.webhooks_of(player)
    ]
    return render(request, "webhooks/page.html", {"form": form, "made": made, "hooks": hooks})


@login_required
@require_POST
def change(request: HttpRequest, hook: int) -> HttpResponse:
    found = services.webhook(player_of(request), hook)
    with refusals_as_messages(request):
        if "delete" in request.POST:
            found.delete()
            messages.success(request, "The webhook is deleted.")
        elif "ping" in request.POST:
            services.ping(found)
            messages.success(request, "A test is on its way. Reload to see how it went.")
    return redirect("webhooks:webhooks")
