"""Designs in a campaign: a faction's doctrine and own designs, approval, and the moderator's."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction
from msgspec import Struct

from backbone.errors import Conflict, Forbidden, NotFound
from campaign.models import Campaign, Faction
from campaign.services import messages
from campaign.services.access import (
    campaign_for,
    faction_for,
    factions_of,
    moderated_by,
    report_for,
    sees_all,
)
from campaign.services.records import latest_step, play_aside, save_change
from campaign.services.saved import recheck
from players.models import User
from rulebook.errors import BadInput
from rulebook.orders.lines import tidy
from rulebook.orders.names import Refusal
from rulebook.ships.design import Design
from rulebook.ships.doctrine import Doctrine
from rulebook.ships.stock import navies
from rulebook.strategy import drawing_office as office
from rulebook.strategy.events import listed
from rulebook.strategy.register import Entry, awaiting_approval, register
from rulebook.strategy.state import State
from rulebook.terms import NO_TAG, Tag
from shipyard.files import Delivery, File, read_files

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
        waiting = awaiting_approval(state) if sees_all(user, campaign) else []
        issued = [Entry(NO_TAG, "moderator", design) for design in state.issued.values()]
        return Dossier(None, False, approval, None, waiting + issued)
    known = register(state, faction.tag)
    may_design = campaign.options.designs == "player" and _is_playing(faction)
    return Dossier(faction.tag, may_design, approval, known.doctrine, known.entries)


def find_entry(user: User, slug: str, tag: Tag, name: str, *, waiting: bool = False) -> Entry:
    for entry in dossier(user, slug).entries:
        if (entry.faction, entry.design.name, entry.source == "waiting") == (tag, name, waiting):
            return entry
    raise NotFound("You know of no such design.")


def needs_approval(campaign: Campaign) -> bool:
    """A moderator who plays is a rival, so then the rules alone are the judge (C22)."""
    options, moderator = campaign.options, campaign.moderator_id
    if options.designs != "player" or not options.design_approval or moderator is None:
        return False
    return not campaign.blind


def obstacles(user: User, slug: str, design: Design) -> list[str]:
    """What would stop the caller submitting this design. Nothing is saved."""
    return _problems_with(faction_for(user, slug), [design])


@transaction.atomic
def submit_files(user: User, slug: str, files: Sequence[File]) -> Delivery:
    """Every design in the files, or none."""
    faction = _designer(user, slug)
    delivery = read_files(files, navies()[faction.navy].race, partial(_problems_with, faction))
    campaign, held = faction.campaign, needs_approval(faction.campaign)
    notes = _file_own(faction, office.Submission(faction.tag, tuple(delivery.designs), held))
    if held:
        names = listed(design.name for design in delivery.designs)
        with suppress(Refusal):  # out of messages for this turn; the page still lists them
            text = f"Please look at my designs, which await your approval: {names}."
            messages.deliver(campaign, faction.tag, messages.MODERATOR, text)
    return Delivery(delivery.designs, notes + delivery.notes)


@transaction.atomic
def withdraw(user: User, slug: str, name: str) -> list[str]:
    faction = _designer(user, slug)
    return _file_own(faction, office.Withdrawal(faction.tag, name))


@transaction.atomic
def declare_doctrine(user: User, slug: str, doctrine: Doctrine) -> list[str]:
    faction = _designer(user, slug)
    return _file_own(faction, office.DoctrineChoice(faction.tag, doctrine))


def obey_doctrine(faction: Faction, doctrine: Doctrine, *, act: bool) -> list[str]:
    """The DOCTRINE order. Raises `Refusal`. To act, the caller holds the campaign's lock."""
    choice = office.DoctrineChoice(faction.tag, doctrine)
    _check_allowance(faction.campaign, choice)
    try:
        office.file_papers(_state(faction.campaign), choice)
    except BadInput as bad:
        raise Refusal("; ".join(bad.problems)) from None
    return [event.text("", str) for event in play_aside(faction.campaign, choice)] if act else []


@transaction.atomic
def judge(moderator: User, slug: str, tag: Tag, name: str, approved: bool, reason: str) -> None:
    campaign = _under_way(moderated_by(moderator, slug))
    if not needs_approval(campaign):
        raise Forbidden("Designs need no approval in this campaign.")
    find_entry(moderator, slug, tag, name, waiting=True)
    if len(reason := tidy(reason)) > MAX_REASON:
        raise BadInput(f"a reason may have {MAX_REASON} characters, and this has {len(reason)}")
    _file(campaign, office.Verdict(tag, name, approved, reason))


@transaction.atomic
def issue_files(moderator: User, slug: str, files: Sequence[File]) -> Delivery:
    """Add designs to the list of every player of their race. The computer keeps its stock navy."""
    campaign = _under_way(moderated_by(moderator, slug))
    if campaign.blind and campaign.turn > 0:
        raise Forbidden("You play in this campaign, so you can add designs only on turn 0.")
    delivery = read_files(files)
    players = tuple(f.tag for f in factions_of(campaign) if not f.seat.is_computer)
    _file(campaign, office.Issue(players, tuple(delivery.designs)))
    added = f"You have added {listed(design.name for design in delivery.designs)}."
    return Delivery(delivery.designs, [added, *delivery.notes])


def _problems_with(faction: Faction, designs: list[Design]) -> list[str]:
    state = _state(faction.campaign)
    return office.submission_problems(state, state.factions[faction.tag], designs)


def _file_own(faction: Faction, papers: office.Paperwork) -> list[str]:
    """With word of any saved orders that the change has broken."""
    before = report_for(faction).view
    notes = _play(faction.campaign, papers)
    notes += recheck(faction, before, report_for(faction).view)
    save_change(faction.campaign, factions_of(faction.campaign))
    return notes


def _file(campaign: Campaign, papers: office.Paperwork) -> None:
    _play(campaign, papers)
    save_change(campaign, factions_of(campaign))


def _play(campaign: Campaign, papers: office.Paperwork) -> list[str]:
    try:
        _check_allowance(campaign, papers)
        return [event.text("", str) for event in play_aside(campaign, papers)]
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
    if isinstance(logged, office.DoctrineChoice | office.Submission | office.Withdrawal):
        return logged.by
    return messages.MODERATOR if isinstance(logged, office.Issue) else None


def _designer(user: User, slug: str) -> Faction:
    faction = faction_for(user, slug, lock=True)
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
