"""A faction's private notes. A system's own page has the form for the one on it."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from backbone.drawn_from import Facts, is_current
from backbone.errors import NotFound
from backbone.refusals import refusals_on
from campaign.history.gate import Reader
from campaign.pages.story import show, story_page
from campaign.services import notes
from players.authentication import player_of


class NoteForm(forms.Form):
    text = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 3, "dir": "auto", "maxlength": notes.MAX_CHARACTERS}),
    )

    def __init__(self, request: HttpRequest, subject: str, name: str, saved: str) -> None:
        is_sent = request.method == "POST" and request.POST.get("subject") == subject
        super().__init__(request.POST if is_sent else None, auto_id=f"note-{subject}-%s")
        self.subject, self.initial["text"] = subject, saved
        self.fields["text"].label = f"Your note on {name}"

    @property
    def facts(self) -> Facts:
        return {"Your note": self.initial["text"]}


def note_form(request: HttpRequest, reader: Reader, hex: str) -> NoteForm:
    return NoteForm(request, hex, reader.places[hex], notes.note_on(reader, hex))


def saved_note(request: HttpRequest, reader: Reader, form: NoteForm) -> HttpResponse | None:
    """If the form was sent and is saved, where to go next."""
    if not form.is_valid():
        return None
    player, slug = player_of(request), reader.campaign.slug
    with refusals_on(form), transaction.atomic():
        form.initial["text"] = notes.note_on(
            notes.writer_for(player, slug, lock=True), form.subject
        )
        if is_current(request, form, facts=form.facts):
            note = notes.write_note(player, slug, form.subject, form.cleaned_data["text"])
            messages.success(
                request, f"Your note on {note.name} is {'saved' if note.text else 'deleted'}."
            )
            return redirect(f"{request.path}#top")
    return None


@story_page
def all_notes(request: HttpRequest, reader: Reader) -> HttpResponse:
    if reader.faction is None:
        raise NotFound
    kept = notes.notes_of(reader)
    texts = {note.subject: note.text for note in kept}
    rivals = [
        NoteForm(request, tag, f"{faction.name} ({tag})", texts.get(tag, ""))
        for tag, faction in reader.factions.items()
        if tag != reader.tag
    ]
    for form in rivals:
        if onward := saved_note(request, reader, form):
            return onward
    on_systems = [note for note in kept if note.about == "system"]
    return show(request, reader, "notes", "notes", rivals=rivals, on_systems=on_systems)
