"""Designs in a campaign: a faction's doctrine and own designs, approval, and the moderator's."""

from collections.abc import Sequence

from django.db import transaction
from msgspec import Struct

from backbone.errors import Conflict, Forbidden, NotFound, Refused
from campaign.models import Campaign, Faction
from campaign.services import messages
from campaign.services.access import (
    campaign_for,
    faction_for,
    faction_tagged,
    factions_of,
    moderated_by,
    report_for,
    sees_all,
)
from campaign.services.design_names import (
    Opened,
    is_as_opened,
    namesakes,
    problems_with_drawing,
    problems_with_files,
    renaming_for,
    replaced_by,
    too_long,
)
from campaign.services.log import note
from campaign.services.records import latest_step, play_aside, save_change
from campaign.services.saved import recheck, saved_for
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.immediate import DeclareDoctrine, DesignCommand, RenameDesign, SaveDesign
from rulebook.orders.lines import tidy
from rulebook.orders.names import Refusal, find_name
from rulebook.orders.submission import reopen
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.strategy import drawing_office as office
from rulebook.strategy.events import Event
from rulebook.strategy.lexicon import lexicon_of
from rulebook.strategy.planning.forecast import designs_at_risk
from rulebook.strategy.register import Entry, awaiting_approval, issued_to_one, register
from rulebook.strategy.report import events_for
from rulebook.strategy.state import State
from rulebook.strategy.wording import listed
from rulebook.terms import NO_TAG, Tag
from shipyard import library
from shipyard.files import Delivery, File, Inspection, inspect_files, version_of

MAX_REASON = 500
MAX_CHANGES_PER_TURN = 50  # since each is logged with the whole state


class Dossier(Struct):
    """The designs that one person may know of in a campaign."""

    you: Tag | None  # the tag of their faction
    may_design: bool
    needs_approval: bool
    doctrine: Doctrine | None
    entries: list[Entry]


def dossier(user: User, slug: str) -> Dossier:
    campaign = campaign_for(user, slug)
    state, approval = _state(campaign), needs_approval(campaign)
    faction = next((f for f in factions_of(campaign) if f.seat.user_id == user.pk), None)
    if faction is None:  # the moderator, or a player whose stand-in has the seat
        secret = awaiting_approval(state) + issued_to_one(state) if sees_all(user, campaign) else []
        issued = [Entry(NO_TAG, "moderator", design) for design in state.issued.values()]
        return Dossier(None, False, approval, None, secret + issued)
    known = register(state, faction.tag)
    may_design = campaign.options.designs == "player" and _is_playing(faction)
    return Dossier(faction.tag, may_design, approval, known.doctrine, known.entries)


def find_entry(user: User, slug: str, tag: Tag, name: str, *, unapproved: bool = False) -> Entry:
    """A name may have an approved design, and an `unapproved` one that waits or is set aside."""
    for entry in dossier(user, slug).entries:
        if (entry.faction, entry.design.name, entry.is_unapproved) == (tag, name, unapproved):
            return entry
    raise NotFound("You know of no such design.")


def needs_approval(campaign: Campaign) -> bool:
    """A moderator who plays is a rival, so then the rules alone are the judge (C22)."""
    options, moderator = campaign.options, campaign.moderator_id
    if options.designs != "player" or not options.design_approval or moderator is None:
        return False
    return not campaign.blind


def obstacles(user: User, slug: str, design: Design, opened: Opened | None) -> list[str]:
    """What would stop the designer submitting this design. Nothing is saved."""
    faction = faction_for(user, slug)
    return problems_with_drawing(_state(faction.campaign), faction.tag, opened, [design])


def inspect_for(user: User, slug: str, files: Sequence[File]) -> Inspection:
    """The files as this faction's, whose race a Ship Builder file does not give."""
    return inspect_files(files, _designer(user, slug, lock=False).race)


def submit_files(user: User, slug: str, files: Sequence[File]) -> Delivery:
    return submit_inspected(user, slug, inspect_for(user, slug, files))


@transaction.atomic
def submit_inspected(user: User, slug: str, sent: Inspection) -> Delivery:
    """Every design in the files, or none. One of the same name and class is a new version."""
    faction = _designer(user, slug)
    state = _state(faction.campaign)
    delivery = sent.delivery(problems_with_files(state, faction.tag, sent.designs))
    earlier = namesakes(state, faction.tag, delivery.designs)
    notes = _submit(faction, delivery.designs) + _keep_replaced(user, earlier)
    return Delivery(delivery.designs, notes + delivery.notes)


def submit_drawing(user: User, slug: str, file: File, opened: Opened | None) -> list[str]:
    """From the designer, where a design takes the place of none but the one that was opened."""
    sent = inspect_for(user, slug, [file])
    if len(sent.designs) > 1:
        raise Refused("The designer submits one design at a time.")
    return _submit_drawing(user, slug, sent, opened)


@transaction.atomic
def _submit_drawing(user: User, slug: str, sent: Inspection, opened: Opened | None) -> list[str]:
    faction = _designer(user, slug)
    objections = problems_with_drawing(_state(faction.campaign), faction.tag, opened, sent.designs)
    [design] = sent.delivery(objections).designs
    renaming = renaming_for(_state(faction.campaign), faction.tag, opened, design)
    renamed = _file_own(faction, renaming) if renaming else []
    earlier = namesakes(_state(faction.campaign), faction.tag, [design])
    if any(is_as_opened(other, opened) for other in earlier):
        earlier = []
    return _submit(faction, [design]) + renamed + _keep_replaced(user, earlier)


@transaction.atomic
def withdraw(user: User, slug: str, name: str, *, approved: bool = False) -> list[str]:
    faction = _designer(user, slug)
    return _file_own(faction, office.Withdrawal(faction.tag, name, approved))


@transaction.atomic
def rename(user: User, slug: str, name: str, new_name: str) -> list[str]:
    faction = _designer(user, slug)
    return _file_own(faction, office.Renaming(faction.tag, name, new_name))


@transaction.atomic
def declare_doctrine(user: User, slug: str, doctrine: Doctrine) -> list[str]:
    faction = _designer(user, slug)
    return _file_own(faction, office.DoctrineChoice(faction.tag, doctrine))


def obey_command(
    faction: Faction, command: DeclareDoctrine | DesignCommand, *, act: bool
) -> list[str]:
    """Raises `Refusal`. To act, the caller holds the campaign's lock."""
    if isinstance(command, DeclareDoctrine):
        return _obey(faction, office.DoctrineChoice(faction.tag, command.doctrine()), act)
    if isinstance(command, RenameDesign):
        return _obey(faction, office.Renaming(faction.tag, command.name, command.new_name), act)
    entries = register(_state(faction.campaign), faction.tag).entries
    # Reversed, so that a version which waits or is set aside wins over the approved one.
    known = {e.design.name: e.design for e in reversed(entries) if e.faction == faction.tag}
    design = known[find_name(command.name, known, "design")]
    if isinstance(command, SaveDesign):
        return _copy_to_library(faction, design, act)
    # Nobody is asked to confirm an order, so the design is kept.
    withdrawal = office.Withdrawal(faction.tag, design.name)
    _obey(faction, withdrawal, act=False)
    copied = _copy_to_library(faction, design, act)
    return _obey(faction, withdrawal, act) + copied


@transaction.atomic
def judge(
    moderator: User, slug: str, tag: Tag, name: str, approved: bool, reason: str, version: str = ""
) -> None:
    """With a `version`, the verdict is on that one and no other."""
    campaign = _under_way(moderated_by(moderator, slug))
    if not needs_approval(campaign):
        raise Forbidden("Designs need no approval in this campaign.")
    design = find_entry(moderator, slug, tag, name, unapproved=True).design
    if version and version != version_of(design):
        raise Conflict(f"{tag} has changed {name} since you saw it. Look at it again first.")
    _file(campaign, office.Verdict(tag, name, approved, clean_reason(reason)))


def clean_reason(typed: str) -> str:
    if len(reason := tidy(typed)) > MAX_REASON:
        raise BadInput(f"a reason may have {MAX_REASON} characters, and this has {len(reason)}")
    return reason


def waive_approval(campaign: Campaign) -> None:
    """The moderator has gone. The caller holds the campaign's lock, and saves the change."""
    if campaign.phase in Campaign.UNDER_WAY and awaiting_approval(_state(campaign)):
        play_aside(campaign, office.Waiver())


def issue_files(moderator: User, slug: str, files: Sequence[File], to: Tag = NO_TAG) -> Delivery:
    """Add designs to one faction's list, or else to that of every player of their race."""
    race = faction_tagged(campaign_for(moderator, slug), to).race if to else None
    return _issue(moderator, slug, inspect_files(files, race), to)


@transaction.atomic
def _issue(moderator: User, slug: str, sent: Inspection, to: Tag) -> Delivery:
    campaign = _under_way(moderated_by(moderator, slug))
    if campaign.blind and campaign.turn > 0:
        raise Forbidden("You play in this campaign, so you can add designs only on turn 0.")
    if campaign.blind and to:
        raise Forbidden("You play in this campaign, so you can add designs only for everyone.")
    delivery, state = sent.delivery(too_long(sent.designs)), _state(campaign)
    designs, names = tuple(delivery.designs), listed(design.name for design in delivery.designs)
    if to:
        tag = faction_tagged(campaign, to).tag
        earlier = replaced_by(delivery.designs, state.factions[tag].office.issued.values())
        papers, added = office.Issue((tag,), designs, alone=True), f"You have given {tag} {names}."
    else:
        players = tuple(f.tag for f in factions_of(campaign) if not f.seat.is_computer)
        earlier = replaced_by(delivery.designs, state.issued.values())
        papers, added = office.Issue(players, designs), f"You have added {names}."
    _file(campaign, papers)
    whom = f"for {papers.to[0]} alone" if to else "for every player of their race"
    note(campaign, moderator, f"added designs {whom}")
    return Delivery(delivery.designs, [added, *_keep_replaced(moderator, earlier), *delivery.notes])


def _submit(faction: Faction, designs: list[Design]) -> list[str]:
    held = needs_approval(faction.campaign)
    notes = _file_own(faction, office.Submission(faction.tag, tuple(designs), held))
    if held:
        view = report_for(faction).view
        saved = reopen(saved_for(faction, view.turn), lexicon_of(view))
        notes += designs_at_risk(view, saved.parsed)
    return notes


def _keep_replaced(user: User, earlier: list[Design]) -> list[str]:
    return [
        f"This takes the place of your earlier {kept.sent_as}, which is in your library"
        f" as {kept.blueprint.design.name}."
        for kept in library.shelve(user, earlier)
    ]


def _copy_to_library(faction: Faction, design: Design, act: bool) -> list[str]:
    if not act or faction.seat.user is None:
        return []
    try:
        return list(map(str, library.shelve(faction.seat.user, [design])))
    except Refused as full:
        raise Refusal(full.message.rstrip(".")) from None


def _obey(faction: Faction, papers: office.Paperwork, act: bool) -> list[str]:
    _check_allowance(faction.campaign, papers)
    try:
        office.file_papers(_state(faction.campaign), papers)
    except BadInput as bad:
        raise Refusal("; ".join(bad.problems)) from None
    return _told(faction.tag, play_aside(faction.campaign, papers)) if act else []


def _told(tag: Tag, events: list[Event]) -> list[str]:
    return [event.text("", str) for event in events_for(tag, events)]


def _file_own(faction: Faction, papers: office.Paperwork) -> list[str]:
    """With word of any saved orders that the change has broken."""
    before = report_for(faction).view
    notes = _told(faction.tag, _play(faction.campaign, papers))
    notes += recheck(faction, before, report_for(faction).view)
    save_change(faction.campaign, factions_of(faction.campaign))
    return notes


def _file(campaign: Campaign, papers: office.Paperwork) -> None:
    _play(campaign, papers)
    save_change(campaign, factions_of(campaign))


def _play(campaign: Campaign, papers: office.Paperwork) -> list[Event]:
    try:
        _check_allowance(campaign, papers)
        return play_aside(campaign, papers)
    except Refusal as refusal:
        raise BadInput(str(refusal)) from None


def _check_allowance(campaign: Campaign, papers: office.Paperwork) -> None:
    if author := _author(papers):
        logged = campaign.steps.filter(turn=campaign.turn).values_list("input", flat=True)
        if sum(_author(each) == author for each in logged) >= MAX_CHANGES_PER_TURN:
            raise Refusal(
                f"you have made this turn's limit of {MAX_CHANGES_PER_TURN} changes to designs"
                " and doctrine; you can make more next turn (C23)"
            )


def _author(logged: object) -> str | None:
    """Whose allowance it uses. A verdict needs none, since it answers a submission."""
    if isinstance(logged, office.OwnPaperwork):
        return logged.by
    return messages.MODERATOR if isinstance(logged, office.Issue) else None


def _designer(user: User, slug: str, *, lock: bool = True) -> Faction:
    faction = faction_for(user, slug, lock=lock)
    if _under_way(faction.campaign).options.designs != "player":
        raise Conflict("This campaign is played with stock designs (C22).")
    if not _is_playing(faction):
        raise Conflict("You have no part left to play in this campaign.")
    return faction


def _is_playing(faction: Faction) -> bool:
    return faction.is_human and faction.campaign.phase != Campaign.Phase.ENDED


def _under_way(campaign: Campaign) -> Campaign:
    if campaign.phase == Campaign.Phase.ENDED:
        raise Conflict("The campaign has ended.")
    return _started(campaign)


def _started(campaign: Campaign) -> Campaign:
    if campaign.phase == Campaign.Phase.LOBBY:
        raise Conflict("The campaign has not started yet.")
    return campaign


def _state(campaign: Campaign) -> State:
    return latest_step(_started(campaign)).state
