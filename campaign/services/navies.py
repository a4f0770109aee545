"""Which navy a seat has: a stock one, one that is offered, or one that its player brought (C38).

Those that change anything are for a lobby whose lock the caller holds.
"""

from collections.abc import Mapping
from itertools import chain, count
from typing import Literal, NamedTuple

from django.urls import reverse
from django.utils.text import slugify
from msgspec.structs import replace

from backbone.errors import Refused
from campaign.models import Campaign, CampaignNavy, Faction
from campaign.services.access import factions_of
from campaign.services.notices import tell
from players import notices
from players.models import User
from players.notices import Notice
from rulebook.errors import BadInput
from rulebook.orders.names import excerpt, fold
from rulebook.ships.navy import Navy
from rulebook.ships.races import RACES
from rulebook.ships.roll import navies, usual_navy
from rulebook.strategy.fitness import navy_objections
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.wording import listed
from rulebook.terms import Tag
from shipyard.navies import saved_navies

MAX_OFFERED = 12
MOST_TOLD = 10  # objections in a notice; the navy's page has them all

Source = Literal["stock", "offered", "brought"]


class NavyChoice(NamedTuple):
    key: str  # as a form, the API or JOIN may give it
    navy: Navy
    source: Literal[Source, "library"]

    @property
    def race_name(self) -> str:
        return RACES[self.navy.race].name


def roll_of(campaign: Campaign) -> dict[str, Navy]:
    """The stock navies, as they were when it began (C22)."""
    founding = campaign.steps.filter(number=0).values_list("input", flat=True).first()
    return founding.as_logged().roll() if founding else navies()


def known_navy(faction: Faction, roll: Mapping[str, Navy]) -> Navy:
    """As its rivals may know it. Of one that was brought, that is its name and race."""
    if faction.navy_source == "stock":
        return roll[faction.navy]
    if faction.navy_source == "offered":
        return faction.campaign.navies.get(key=faction.navy).navy
    return Navy(id=faction.navy, name=faction.navy_name, race=faction.race, designs=())


def choices_for(faction: Faction, chooser: User | None = None) -> list[NavyChoice]:
    """As they are listed, without a navy of the library's that the campaign has a copy of."""
    choices = _all_choices(faction, chooser)
    here = (choice for choice in choices if choice.source in ("offered", "brought"))
    copies = [replace(choice.navy, id="") for choice in here]
    return [each for each in choices if each.source != "library" or each.navy not in copies]


def _all_choices(faction: Faction, chooser: User | None) -> list[NavyChoice]:
    """Those of the chooser's library are among them if they may be brought or offered."""
    here = [
        NavyChoice(row.key, row.navy, "brought" if row.brought_by_id else "offered")
        for row in faction.campaign.navies.all()
        if row.brought_by_id in (None, faction.pk)
    ]
    library = [
        NavyChoice(library_key(saved.pk), saved.navy, "library")
        for saved in (saved_navies(chooser) if chooser and may_add(faction) else ())
    ]
    return [*here, *library, *(NavyChoice(id, navy, "stock") for id, navy in navies().items())]


def may_add(faction: Faction) -> bool:
    """Whether whoever chooses for it may give it a navy that the campaign does not have yet."""
    return faction.campaign.options.own_navies != "no" or faction.seat.user_id is None


def library_key(number: object) -> str:
    return f"library:{number}"


def take_navy(faction: Faction, chooser: User, typed: str) -> None:
    """By its key, or else its name. The caller saves the faction."""
    if fold(typed) == faction.navy:
        return
    choices, wanted = _all_choices(faction, chooser), fold(typed.strip())
    by_key = (choice for choice in choices if choice.key == wanted)
    # The library's comes before the copy that was brought, since it may have been mended.
    newest = sorted(choices, key=lambda choice: choice.source == "brought")
    by_name = (choice for choice in newest if fold(choice.navy.name) == wanted)
    if (choice := next(chain(by_key, by_name), None)) is None:
        if any(wanted in (fold(s.navy.name), library_key(s.pk)) for s in saved_navies(chooser)):
            _require_own_navies(faction.campaign)
        shown = choices_for(faction, chooser)
        keys = (each.navy.name if each.source == "library" else each.key for each in shown)
        raise Refused(f'There is no navy "{excerpt(typed)}". Choose from {", ".join(keys)}.')
    if choice.source == "offered":
        _require_fit(faction.campaign, choice.navy)  # The options may have changed since the offer.
    if choice.source == "library":
        give_navy(faction, choice.navy)
    elif choice.source != "brought":
        _seat_with(faction, choice.navy, choice.source)


def give_navy(faction: Faction, navy: Navy) -> None:
    """A player brings it. For a seat with no player it is offered, as the moderator has seen it."""
    campaign = faction.campaign
    if faction.seat.user_id is None:
        _seat_with(faction, add_offer(campaign, navy).navy, "offered")
        return
    _require_own_navies(campaign)
    _require_fit(campaign, navy)
    earlier = CampaignNavy.objects.filter(brought_by=faction).first()
    if earlier and replace(navy, id=earlier.key) == earlier.navy:
        return
    _forget_brought(faction)
    row = _copy(campaign, navy, brought_by=faction)
    faction.navy, faction.navy_name, faction.navy_race = row.key, navy.name, navy.race
    faction.navy_brought = True
    ask_approval(campaign, bringer=faction)


def add_offer(campaign: Campaign, navy: Navy) -> CampaignNavy:
    """One that is offered already is not offered twice."""
    offered = list(campaign.navies.filter(brought_by=None))
    if same := next((row for row in offered if replace(navy, id=row.key) == row.navy), None):
        return same
    if any(fold(row.navy.name) == fold(navy.name) for row in offered):
        raise Refused(f"Another navy called {navy.name} is on offer. Withdraw that one first.")
    if len(offered) >= MAX_OFFERED:
        raise Refused(f"A campaign may offer {MAX_OFFERED} navies. Withdraw one first.")
    _require_fit(campaign, navy)
    row = _copy(campaign, navy)
    news = _news(
        campaign,
        row,
        f"The moderator offers the navy {navy.name}.",
        *filter(None, [navy.description]),
        f"To take it, choose it in the lobby, or reply JOIN NAVY {row.key}.",
    )
    players = (faction.seat.user for faction in factions_of(campaign))
    tell(campaign, replace(news, public=True), (p for p in players if p != campaign.moderator))
    return row


def back_to_stock(faction: Faction) -> Navy:
    """It takes the usual navy of its race."""
    usual = usual_navy(0, faction.race)
    _seat_with(faction, usual, "stock")
    faction.save()
    return usual


def needs_approval(campaign: Campaign) -> bool:
    """A moderator who plays is a rival, and is shown no navy."""
    return campaign.options.own_navies == "approved" and not moderator_plays(campaign)


def moderator_plays(campaign: Campaign) -> bool:
    return campaign.factions.filter(seat__user=campaign.moderator_id).exists()


def ask_approval(campaign: Campaign, bringer: Faction | None = None) -> None:
    """Show the moderator each navy that has come to need it, after any change that may.

    Its player is told, unless they are bringing it now, and so know the terms.
    """
    if not needs_approval(campaign):
        shown = map(matter, campaign.navies.filter(shown=True))
        notices.settle(campaign.slug, *shown, reader=campaign.moderator)
        return
    for row in campaign.navies.filter(shown=False).select_related("brought_by__seat__user"):
        if row.brought_by:
            row.shown = True
            row.save(update_fields=["shown"])
            player = row.brought_by.seat.user
            headline = f"{player} has brought a navy that awaits your approval."
            news = _news(campaign, row, headline, "The campaign cannot start until you answer.")
            tell(campaign, replace(news, weight="report"), [campaign.moderator])
            if row.brought_by != bringer:
                headline = f"Your navy, {row.navy.name}, is now shown to the moderator."
                lines = ("It awaits their approval.",)
                tell(campaign, Notice(topic="lobby", headline=headline, lines=lines), [player])


def objections_to(row: CampaignNavy, options: CampaignOptions) -> list[str]:
    if row.brought_by_id and options.own_navies == "no":
        return ["players no longer bring their own navies to this campaign"]
    return navy_objections(row.navy, options)


def options_changed(campaign: Campaign, before: CampaignOptions) -> None:
    """A navy that no longer suits stays, in case the change is undone, and its player is told."""
    rows = {row.key: row for row in campaign.navies.all()}
    for faction in factions_of(campaign):
        row, player = rows.get(faction.navy), faction.seat.user
        if row is None or player is None:
            continue
        now, was = objections_to(row, campaign.options), objections_to(row, before)
        if now and not was:
            remedy = "mend it or take another" if row.brought_by_id else "take another"
            news = _news(
                campaign,
                row,
                f"Your navy, {row.navy.name}, no longer suits the campaign's options.",
                *(f"{objection}." for objection in now[:MOST_TOLD]),
                f"The campaign cannot start until you {remedy}.",
            )
            tell(campaign, replace(news, weight="report"), [player])
        elif was and not now:
            notices.settle(campaign.slug, matter(row), reader=player)
    ask_approval(campaign)


def starting_navies(campaign: Campaign, factions: list[Faction]) -> dict[Tag, str | Navy]:
    """For the founding. A refusal names no design, since the moderator may be a rival."""
    rows = {row.key: row for row in campaign.navies.all()}
    taken = {f.tag: rows[f.navy] for f in factions if f.navy_source != "stock"}
    if unfit := [tag for tag, row in taken.items() if objections_to(row, campaign.options)]:
        raise Refused(
            f"The options bar the navy that is taken by {listed(unfit)}. Change those, or have"
            " another taken."
        )
    brought = {f.tag: f for f in factions if f.navy_brought}
    if needs_approval(campaign) and (waiting := [t for t in brought if not taken[t].approved]):
        raise Refused(f"You have yet to approve what {listed(waiting)} brought. See Navies.")
    rivals = [tag for tag, f in brought.items() if f.seat.user_id != campaign.moderator_id]
    if campaign.blind and (seen := [tag for tag in rivals if taken[tag].shown]):
        raise Refused(
            f"You have been shown the navy of {listed(seen)}, so you cannot play against it."
            " Give up your seat, or send it back for its player to bring again."
        )
    # From here on the only copy of a secret one is in the state, behind the views.
    campaign.navies.exclude(brought_by=None).delete()
    return {f.tag: taken[f.tag].navy if f.tag in taken else f.navy for f in factions}


def matter(row: CampaignNavy) -> str:
    """What the notices of one navy are about."""
    return f"navy:{row.key}"


def page_of(campaign: Campaign, row: CampaignNavy) -> str:
    return reverse("campaign:navy", args=[campaign.slug, row.key])


def _seat_with(faction: Faction, navy: Navy, source: Source) -> None:
    _forget_brought(faction)
    faction.navy, faction.navy_brought = navy.id, False
    faction.navy_name, faction.navy_race = ("", "") if source == "stock" else (navy.name, navy.race)


def _forget_brought(faction: Faction) -> None:
    for row in CampaignNavy.objects.filter(brought_by=faction):
        notices.settle(faction.campaign.slug, matter(row))
        row.delete()


def _copy(campaign: Campaign, navy: Navy, brought_by: Faction | None = None) -> CampaignNavy:
    stem = slugify(navy.name)[:32].strip("-_") or "navy"
    stem = f"own-{stem[:28]}" if brought_by else stem  # so that its name still means the library's
    used = {*navies(), *campaign.navies.values_list("key", flat=True)}
    key = next(k for k in chain([stem], (f"{stem}-{n}" for n in count(2))) if k not in used)
    return campaign.navies.create(key=key, navy=replace(navy, id=key), brought_by=brought_by)


def _require_own_navies(campaign: Campaign) -> None:
    if campaign.options.own_navies == "no":
        raise Refused(
            "Players do not bring their own navies to this campaign. Its moderator can allow that"
            " in the options, or offer the navy to everyone."
        )


def _require_fit(campaign: Campaign, navy: Navy) -> None:
    if objections := navy_objections(navy, campaign.options):
        raise BadInput(objections)


def _news(campaign: Campaign, row: CampaignNavy, headline: str, *lines: str) -> Notice:
    path = page_of(campaign, row)
    return Notice(topic="lobby", headline=headline, lines=lines, path=path, about=matter(row))
