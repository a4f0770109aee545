"""Starting a skirmish."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from backbone.errors import Refused
from backbone.options_form import OptionsForm
from backbone.refusals import refusals_as_messages
from players.authentication import player_of
from rulebook.errors import BadInput
from rulebook.files.documents import MAX_DOCUMENT_BYTES, source_text
from tactical.models import Battle
from tactical.services.discarding import discard
from tactical.services.skirmishes import Skirmish, start_scenario, start_skirmish


class ScenarioForm(forms.Form):
    """An uploaded file lands in the text box, so that its faults can be mended on the page."""

    file = forms.FileField(label="Scenario file", required=False)
    text = forms.CharField(
        label="Or its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "wrap": "off"}),
    )


@login_required
@require_POST
def quick_skirmish(request: HttpRequest) -> HttpResponse:
    with refusals_as_messages(request):
        return redirect(start_skirmish(player_of(request), Skirmish()))
    return redirect("home")


@login_required
def new_skirmish(request: HttpRequest) -> HttpResponse:
    data = request.POST.copy() if request.method == "POST" else None
    options = OptionsForm(Skirmish(), data)
    problems: list[str] = []
    if data is not None:
        try:
            if upload := request.FILES.get("file"):
                data["text"] = source_text(upload.read(MAX_DOCUMENT_BYTES + 1))
            if options.is_valid():
                return redirect(_start(request, data.get("text", ""), options.value))
        except BadInput as refusal:
            problems = list(refusal.problems)
        except Refused as refusal:
            options.add_error(None, refusal.message)
    context = {"options": options, "scenario": ScenarioForm(data), "problems": problems}
    return render(request, "tactical/skirmish.html", context, status=200 if data is None else 400)


@login_required
@require_POST
def discard_skirmish(request: HttpRequest, slug: str) -> HttpResponse:
    discard(player_of(request), slug)
    messages.success(request, "The skirmish is discarded.")
    return redirect("/")


def _start(request: HttpRequest, scenario: str, skirmish: Skirmish) -> Battle:
    if scenario.strip():
        return start_scenario(player_of(request), scenario.encode(), skirmish)
    return start_skirmish(player_of(request), skirmish)
