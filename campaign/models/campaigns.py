"""A campaign, its seats, and the log of its play."""

import secrets
from typing import ClassVar, Literal, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone

from backbone.fields import CompressedTextField, struct_field
from backbone.leases import Leasable
from players.models import Seat, User
from rulebook.dice import commitment
from rulebook.orders.names import MAX_NAME
from rulebook.ships.navy import Navy
from rulebook.ships.roll import navies
from rulebook.strategy.chart import Chart
from rulebook.strategy.events import Event
from rulebook.strategy.founding import Endowment, Founding
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.state import State
from rulebook.strategy.turn import Input
from rulebook.strategy.view import View
from rulebook.terms import Tag
from tactical.models import Battle, Claim

Row = TypeVar("Row", bound=models.Model)

MAX_DESCRIPTION, MAX_HOUSE_RULES = 1000, 4000  # characters

_ORIGINAL = "The text that the digest covers, if an upgrade has changed it since."


def new_secret() -> str:
    return secrets.token_hex(32)


class Campaign(Leasable):
    """The row that is locked for every change. The game itself is in the latest `Step`."""

    class Phase(models.TextChoices):
        LOBBY = "lobby"
        ORDERS = "orders"
        BATTLES = "battles"
        ENDED = "ended"

    UNDER_WAY = (Phase.ORDERS, Phase.BATTLES)

    class Pause(models.TextChoices):
        IDLE = "idle", "nobody has given orders for three turns"
        FAULT = "fault", "the server could not run the turn"
        MODERATOR = "moderator", "the moderator has stopped the clock"
        MOVED = "moved", "it has just been moved to this server"

    slug = models.SlugField(max_length=80, unique=True)
    name = models.CharField(max_length=MAX_NAME)
    moderator = models.ForeignKey(User, models.SET_NULL, null=True, related_name="moderated")
    founder = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    description = models.CharField(max_length=MAX_DESCRIPTION, blank=True, default="")
    house_rules = models.CharField(max_length=MAX_HOUSE_RULES, blank=True, default="")
    options = struct_field(CampaignOptions, document="campaign options")
    chart = struct_field(
        Chart | None, document="chart", null=True, help_text="If the moderator has chosen one."
    )
    is_open = models.BooleanField(default=False, help_text="Anyone may join before the start.")
    moderated = models.BooleanField(
        default=True, help_text="If not, it has no moderator once begun."
    )
    blind = models.BooleanField(default=False, help_text="Its moderator began it as a player.")
    schedule = models.CharField(max_length=300, blank=True, help_text="Weekly deadlines.")
    time_zone = models.CharField(max_length=64, default="UTC")
    secret = models.CharField(max_length=64, default=new_secret)
    former_secrets = struct_field(list[str], default=list, help_text="One for each rollback.")
    reopenings = models.PositiveIntegerField(default=0, help_text="Rollbacks and extensions.")
    forced = models.BooleanField(default=False, help_text="The moderator has said to run the turn.")
    phase = models.CharField(max_length=10, choices=Phase, default=Phase.LOBBY)
    turn = models.PositiveIntegerField(default=0)
    paused = models.CharField(max_length=10, choices=Pause, blank=True)
    idle_turns = models.PositiveIntegerField(default=0)
    deadline = models.DateTimeField(null=True)
    deadline_set_at = models.DateTimeField(null=True, help_text="Reminders count from then.")
    extended_at = models.DateTimeField(null=True, help_text="Since when it has stood later.")
    first_deadline = models.DateTimeField(null=True, help_text="Before any extension.")
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When orders will close.")
    closes_at = models.DateTimeField(null=True, help_text="When its end is final (C11).")
    draw_is_open = models.BooleanField(
        default=False, help_text="Nobody is yet told that it stands."
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:campaign", args=[self.slug])

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.secret)

    @property
    def commitment(self) -> str:
        return commitment(self.key)

    @property
    def latest_edition(self) -> int:
        """Of the gazette. A turn's is printed when its battles are over."""
        return self.turn - (self.phase == self.Phase.BATTLES)

    @property
    def is_closed(self) -> bool:
        """It will not be played on with these dice, so its secret may be shown."""
        return self.closes_at is not None and self.closes_at <= timezone.now()

    @property
    def group(self) -> str:
        """Its name among seats and socket groups."""
        return f"campaign-{self.pk}"

    def interrupt(self) -> None:
        """Let the next change void a turn that is being worked out. It is not for players."""
        self.leased_until = None

    def group_of(self, user_id: int) -> str:
        """The socket group for news that is one person's alone."""
        return f"{self.group}-{user_id}"


class Faction(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="factions")
    seat = models.OneToOneField(Seat, models.PROTECT, related_name="faction")
    tag: "models.CharField[str, Tag]" = models.CharField(max_length=4)
    name = models.CharField(max_length=MAX_NAME)
    navy = models.CharField(max_length=40, help_text="A stock navy's id, or a CampaignNavy's key.")
    # What everyone knows of a navy that is not stock, so that a roster need not load it.
    navy_name = models.CharField(max_length=MAX_NAME, blank=True)
    navy_race = models.CharField(max_length=20, blank=True)
    navy_brought = models.BooleanField(default=False)
    team = models.CharField(max_length=MAX_NAME, blank=True)
    home = models.CharField(max_length=4, blank=True, help_text="If the moderator has chosen one.")
    endowment = struct_field(Endowment, document="endowment", default=Endowment)
    missed_turns = models.PositiveIntegerField(default=0, help_text="In a row.")
    absentee = models.ForeignKey(User, models.SET_NULL, null=True, related_name="leaves")
    away_until = models.DateTimeField(null=True, help_text="When the absentee has the seat again.")
    handed_over_at = models.DateTimeField(null=True, help_text="Earlier orders are another's.")
    first_turn = models.PositiveIntegerField(default=0, help_text="Later, if it joined late.")
    least_battle = models.PositiveIntegerField(default=0, help_text="The least to be asked about.")
    ready = models.BooleanField(default=False)
    pressing_on = models.BooleanField(default=False)
    voting_to_end = models.BooleanField(default=False)
    out = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "tag"], name="one_tag_each")]

    def __str__(self) -> str:
        return self.tag

    @property
    def navy_source(self) -> Literal["stock", "offered", "brought"]:
        if not self.navy_name:
            return "stock"
        return "brought" if self.navy_brought else "offered"

    @property
    def navy_title(self) -> str:
        return self.navy_name or navies()[self.navy].name

    @property
    def race(self) -> str:
        return self.navy_race or navies()[self.navy].race

    @property
    def is_human(self) -> bool:
        """A person plays it, and it is still in the game."""
        return not self.seat.is_computer and not self.out

    @property
    def is_awaited(self) -> bool:
        return self.is_human and not self.ready and not self.is_covered

    @property
    def is_covered(self) -> bool:
        """The computer plays any turn for which it sends nothing, and nobody waits for it (C7)."""
        return self.is_left_empty or self.has_vanished

    @property
    def has_vanished(self) -> bool:
        """Its player has been silent for so long that no turn or vote waits for them (C7)."""
        return self.missed_turns >= self.campaign.options.caretaker_after

    @property
    def has_stand_in(self) -> bool:
        return self.absentee_id not in (None, self.seat.user_id)

    @property
    def is_left_empty(self) -> bool:
        """Its player is on leave, and named no stand-in."""
        return self.absentee_id is not None and self.absentee_id == self.seat.user_id


class CampaignNavy(models.Model):
    """The campaign's copy of a navy that is offered, or until the start one that is brought."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="navies")
    key = models.SlugField(max_length=40, db_index=False)
    navy = struct_field(Navy, document="navy")
    brought_by = models.OneToOneField(Faction, models.CASCADE, null=True, related_name="+")
    shown = models.BooleanField(default=False, help_text="To the moderator, for approval.")
    approved = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_key_each")]

    def __str__(self) -> str:
        return self.key


class FormerChart(models.Model):
    """The map as it was before a change in the editor, so that the change can be undone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="former_charts")
    chart = struct_field(Chart | None, document="chart", null=True)
    homes = struct_field(dict[int, str], default=dict, help_text="By faction.")
    change = models.CharField(max_length=MAX_NAME + 20)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.campaign}, before {self.change}"


class NotUndone(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(undone=0)


class Undoable(models.Model):
    """A row of history. A rollback keeps it, but only `with_undone` finds it afterwards."""

    undone = models.PositiveIntegerField(default=0, help_text="By which reopening, if any.")

    objects: ClassVar[NotUndone[Self]] = NotUndone()
    with_undone: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True


class OrderSet(Undoable):
    """One version of a faction's orders for a turn. The latest is the one in force."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="order_sets")
    turn = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    commands = models.TextField(
        blank=True, default="", help_text="Those that came with it, and are not to act again."
    )
    saved_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["faction", "turn"])]

    def __str__(self) -> str:
        return f"{self.faction}, turn {self.turn}"


class Step(Undoable):
    """The append-only log: one input to the rules, and the state that came of it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    turn = models.PositiveIntegerField(
        default=0, help_text="As it was afterwards; so is the phase."
    )
    phase = models.CharField(max_length=10, default="orders")
    input = struct_field(
        Founding | Input,
        document="campaign input",
        original="original_input",
        compressed="campaign",
    )
    state = struct_field(
        State, document="campaign state", original="original_state", compressed="campaign"
    )
    original_input = CompressedTextField(
        compressed="campaign", blank=True, default="", help_text=_ORIGINAL
    )
    original_state = CompressedTextField(
        compressed="campaign", blank=True, default="", help_text=_ORIGINAL
    )
    digest = models.CharField(max_length=64)
    rules = models.PositiveIntegerField(default=1, help_text="The version that it was played by.")
    secret = models.PositiveIntegerField(default=0, help_text="Which of the campaign's, from 0.")
    played_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number", "undone"], name="step_once")
        ]

    def __str__(self) -> str:
        return f"{self.campaign}, step {self.number}"


class Report(Undoable):
    """All that a faction knew as a turn opened. It is provisional while battles are fought."""

    faction = models.ForeignKey(Faction, models.CASCADE, related_name="reports")
    turn = models.PositiveIntegerField()
    view = struct_field(View, document="campaign view", compressed="campaign")
    events = struct_field(list[Event], document="campaign events", compressed="events")
    digest = models.CharField(max_length=64)
    rules = models.PositiveIntegerField(default=1, help_text="The version that it has told of.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["faction", "turn", "undone"], name="report_once")
        ]

    def __str__(self) -> str:
        return f"{self.faction}, turn {self.turn}"


class LogEntry(models.Model):
    """A line of the log that players can read."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log_entries")
    turn = models.PositiveIntegerField()
    by = models.CharField(max_length=150)
    text = models.TextField()
    detail = models.TextField(blank=True, help_text="Only for the faction that it concerns.")
    concerns = models.CharField(max_length=4, blank=True)
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name_plural = "log entries"

    def __str__(self) -> str:
        return self.text


class Message(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="messages")
    turn = models.PositiveIntegerField()
    sender = models.CharField(max_length=10, help_text="A faction's tag, or MODERATOR.")
    to = models.CharField(max_length=40, help_text="ALL, MODERATOR, or tags joined by +.")
    text = models.TextField()
    sent_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.sender} to {self.to}"


class CampaignBattle(Undoable):
    """Ties one of the rules' pending battles to the battle that is fought for it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="battles")
    key = models.CharField(max_length=40)
    turn = models.PositiveIntegerField()
    battle = models.OneToOneField(Battle, models.PROTECT, related_name="campaign_battle")
    holds = models.BooleanField(default=True, help_text="No turn opens until it is over (C42).")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "key", "undone"], name="campaign_battle_once"
            )
        ]

    def __str__(self) -> str:
        return self.key


class Vote(models.Model):
    """An uninvolved faction's word on a disputed tabletop result."""

    claim = models.ForeignKey(Claim, models.CASCADE, related_name="+")
    faction = models.ForeignKey(Faction, models.CASCADE, related_name="votes")
    upholds = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["claim", "faction"], name="one_vote_each")]

    def __str__(self) -> str:
        return f"{self.faction} on {self.claim}"
