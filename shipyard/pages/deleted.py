"""The answer to a form whose navy or fleet list was deleted while its page was open."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def deleted_page(request: HttpRequest, what: str, labels: Mapping[str, str]) -> HttpResponse:
    """It gives back the text of these fields to be copied, and shows nothing that is stored."""
    typed = [(label, text) for field, label in labels.items() if (text := request.POST.get(field))]
    return render(request, "shipyard/deleted.html", {"what": what, "typed": typed}, status=404)
