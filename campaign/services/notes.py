"""A faction's private notes, one on each system and each rival."""

from typing import Literal

from django.db import transaction
from msgspec import Struct

from backbone.errors import NotFound, Refused
from campaign.history.gate import Reader
from campaign.services.readers import reader_for
from players.models import User
from rulebook.orders.lines import tidy_paragraphs
from rulebook.orders.names import Refusal, find_name
from rulebook.terms import Tag

MAX_CHARACTERS = 2000


class PrivateNote(Struct):
    subject: str  # a system's hex, or a rival's tag
    about: Literal["system", "rival"]
    name: str
    text: str
    turn: int  # when it was last changed


def writer_for(user: User, slug: str, *, lock: bool = False) -> Reader:
    reader = reader_for(user, slug, lock=lock)
    if reader.faction is None:
        raise NotFound
    return reader


def notes_of(reader: Reader) -> list[PrivateNote]:
    """Those on rivals first, and each kind by name."""
    rows = reader.faction.notes.all() if reader.faction else ()
    # A rollback can take a latecomer's systems off the chart.
    known = (row for row in rows if row.subject in reader.places or row.subject in reader.factions)
    notes = (_shown(reader, row.subject, row.text, row.turn) for row in known)
    return sorted(notes, key=lambda note: (note.about, note.name))


def note_on(reader: Reader, subject: str) -> str:
    found = reader.faction.notes.filter(subject=subject).first() if reader.faction else None
    return found.text if found else ""


@transaction.atomic
def write_note(user: User, slug: str, subject: str, text: str) -> PrivateNote:
    """It replaces any other on that subject. With no text there is none."""
    try:
        return change_note(writer_for(user, slug, lock=True), subject, text, act=True)
    except Refusal as refusal:
        raise Refused(f"Not saved: {refusal}") from None


def change_note(reader: Reader, typed: str, text: str, *, act: bool) -> PrivateNote:
    """To act, the caller holds the campaign's lock. Raises `Refusal`."""
    assert reader.faction
    subject, text, turn = subject_of(reader, typed), tidy_paragraphs(text), reader.campaign.turn
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"a note may have {MAX_CHARACTERS:,} characters, not {len(text):,}")
    if act and text:
        reader.faction.notes.update_or_create(
            subject=subject, defaults={"text": text, "turn": turn}
        )
    elif act:
        reader.faction.notes.filter(subject=subject).delete()
    return _shown(reader, subject, text, turn)


def _shown(reader: Reader, subject: str, text: str, turn: int) -> PrivateNote:
    if subject in reader.places:
        return PrivateNote(subject, "system", reader.places[subject], text, turn)
    return PrivateNote(subject, "rival", reader.factions[Tag(subject)].name, text, turn)


def subject_of(reader: Reader, typed: str) -> str:
    """From a hex, a tag or either's name. Raises `Refusal`."""
    rivals = {tag: faction.name for tag, faction in reader.factions.items() if tag != reader.tag}
    if typed in reader.places or typed in rivals:
        return typed
    subjects = {name: subject for subject, name in (*rivals.items(), *reader.places.items())}
    subjects |= {tag: tag for tag in rivals}
    return subjects[find_name(typed, subjects, "system or rival")]
