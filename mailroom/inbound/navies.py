"""A navy file attached to a reply. It goes to the library, whatever else is done with it."""

from django.urls import reverse
from msgspec.structs import replace

from backbone.errors import Refused
from backbone.links import absolute_url
from mailroom.letters import layout
from mailroom.letters.layout import Block
from players.models import User
from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.orders.immediate import Join
from rulebook.ships.classes import class_of
from rulebook.ships.designfile import is_navy_file
from rulebook.ships.loans import loans
from rulebook.ships.navy import Navy
from rulebook.ships.navyfile import NavyDraft
from rulebook.ships.pricing import npv
from shipyard.files import File
from shipyard.navies import shelve_navy
from shipyard.navy_files import draft_of, name_after, own_name, ship_warnings


def navy_among(files: list[File], *, for_a_lobby: bool) -> NavyDraft | None:
    """The mail's one file, if it is a navy's. Where one may be brought, any list of ships is."""
    if len(files) != 1:
        return None
    try:
        document = read_document(files[0].data)
        if not (is_navy_file(document) or (for_a_lobby and "ships" in document)):
            return None
        return draft_of(document, own_name(document) or name_after(files[0]), None)
    except BadInput:
        return None  # Read as a design file, it is refused for the same reason.


def take_in_navy(
    player: User, draft: NavyDraft, join: Join | None = None
) -> tuple[Navy | None, list[Block]]:
    """The navy if it is sound, and what to tell its sender. A `join` may leave ships out."""
    try:
        navy = draft.navy(without=join.ships if join else ())
    except BadInput as error:
        problems = layout.section("Your navy was not taken", error.problems)
        return None, [*problems, *_way_on(draft, join)]
    try:
        shelved = shelve_navy(player, navy)
        navy, page = shelved.saved.navy, shelved.saved.get_absolute_url()
        kept = [
            layout.paragraph(str(shelved)),
            layout.link("Rename it, or correct its classes", absolute_url(page)),
        ]
        if join:
            again = f"A campaign has its own copy, so after any change reply {Join(navy=navy.name)}"
            kept.append(layout.paragraph(f"{again}, with its new name if it has one."))
    except Refused as full:
        kept = [layout.paragraph(f"It is not saved in your library. {full.message}")]
    rows = [[d.name, class_of(d), str(npv(d)), str(navy.quantity(d))] for d in navy.designs]
    notes = [f"{s.name}: {w}" for s in draft.ships for w in ship_warnings(s)]
    notes += map(str, loans(navy))
    return navy, [
        layout.heading("The navy that you sent"),
        layout.table(["Design", "Class", "Points", "Ships"], rows),
        *([Block("bullets", notes)] if notes else []),
        *kept,
    ]


def _way_on(draft: NavyDraft, join: Join | None) -> list[Block]:
    faulty = tuple(ship.name for ship in draft.faulty if ship.name)
    site = layout.link("Look it over on the site", absolute_url(reverse("shipyard:import-navy")))
    if not 0 < len(draft.faulty) < len(draft.ships):
        return [layout.paragraph("Mend these, and send it again.")]
    if join is None or len(faulty) < len(draft.faulty):
        words = "Mend these and send it again, or go on without those ships on the site."
        return [layout.paragraph(words), site]
    words = "Mend these and send it again. To go on without those ships, attach it again with:"
    return [layout.paragraph(words), layout.verbatim([str(replace(join, ships=faulty))])]
