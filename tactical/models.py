import secrets

from django.db import models
from django.urls import reverse
from django.utils import timezone

from backbone.children import in_child
from backbone.fields import struct_field
from backbone.leases import Leasable
from computer.battle.ground import chosen_ground
from players.models import Seat, User
from rulebook.battle.model.engagement import Engagement, Outcome
from rulebook.battle.model.events import Event
from rulebook.battle.model.state import BattleState
from rulebook.battle.tabletop.results import TableResult
from rulebook.dice import KeyedDice, commitment
from rulebook.proof.export import Json
from rulebook.terms import Place, Tag
from tactical.stand_ins import StandIn
from tactical.terms import Terms


def new_slug() -> str:
    return secrets.token_hex(8)


def new_replay_token() -> str:
    return secrets.token_urlsafe(18)


class FightingStage(models.TextChoices):
    """What a battle that is fought here waits for. The rules move it from one to another."""

    DEPLOY = "deploy"
    ORDERS = "orders"
    FIRE = "fire"
    ASSAULT = "assault"
    PRIZES = "prizes"


class TabletopStage(models.TextChoices):
    """What a battle on the tabletop waits for, in order. `services.tabletop` moves it on."""

    RESULT = "result"
    CONFIRM = "confirm"
    DISPUTE = "dispute"
    VOTE = "vote"


class Battle(Leasable):
    """The row that is locked for every change. The table itself is in the latest `Step`."""

    class Phase(models.TextChoices):
        GATHERING = "gathering"  # a skirmish's players are arriving and picking fleets
        CHOOSING = "choosing"  # the sides are saying how, and the defender where (C26, C27)
        FIGHTING = "fighting"  # at a `FightingStage`
        TABLETOP = "tabletop"  # with miniatures, at a `TabletopStage`
        ENDED = "ended"

    class Settled(models.TextChoices):
        CONFIRMED = "confirmed", "Every side confirmed the result."
        UNCHALLENGED = "unchallenged", "Nobody challenged the result."
        RULING = "ruling", "The moderator ruled on the result."
        VOTE = "vote", "The other players voted that the result stands."

    slug = models.SlugField(unique=True, default=new_slug)
    title = models.CharField(max_length=200)
    origin_name = models.CharField(max_length=200, blank=True, help_text="What it is part of.")
    origin_url = models.CharField(max_length=200, blank=True)
    secret = models.CharField(max_length=64)
    replay_token = models.CharField(max_length=32, unique=True, default=new_replay_token)
    terms = struct_field(Terms)
    engagements = struct_field(
        dict[Place, Engagement],
        document="engagements",
        compressed="battle",
        help_text="By where it might be fought.",
    )
    place = models.CharField(max_length=10, blank=True, help_text="Set when fighting starts.")
    phase = models.CharField(max_length=10, choices=Phase)
    step = models.PositiveIntegerField(default=0, help_text="How many have been played.")
    turn = models.PositiveIntegerField(default=0)
    stage = models.CharField(
        max_length=10,
        choices=FightingStage.choices + TabletopStage.choices,
        blank=True,
        help_text="What the next step needs.",
    )
    outcome = struct_field(Outcome, document="outcome", compressed="battle", null=True)
    version = models.PositiveIntegerField(default=0, help_text="How many results were entered.")
    settled = models.CharField(max_length=12, choices=Settled, blank=True, help_text="If by hand.")
    called_off = models.BooleanField(default=False, help_text="It counts for nothing.")
    faulted = models.BooleanField(default=False)
    deadline = models.DateTimeField(null=True)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="When it will go on.")
    opened_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("tactical:battle", args=[self.slug])

    @property
    def key(self) -> bytes:
        return bytes.fromhex(self.secret)

    @property
    def dice(self) -> KeyedDice:
        return KeyedDice(self.key)

    @property
    def commitment(self) -> str:
        return commitment(self.key)

    @property
    def group(self) -> str:
        """Its name among socket groups."""
        return f"battle-{self.slug}"

    @property
    def engagement(self) -> Engagement:
        """The one being fought, or until the place is chosen the first on offer."""
        offered: dict[str, Engagement] = dict(self.engagements.items())
        return offered.get(self.place) or next(iter(offered.values()))

    @property
    def is_skirmish(self) -> bool:
        """It is part of nothing larger."""
        return not self.origin_url

    @property
    def is_by_hand(self) -> bool:
        """Its result comes, or came, from people rather than from the steps played."""
        return self.phase == self.Phase.TABLETOP or bool(self.settled)

    @property
    def claim(self) -> "Claim":
        return self.claims.get(number=self.version)

    def settle_place(self, sides: list["Side"]) -> None:
        """In memory, as the defender has chosen. If it is silent, the computer chooses (C27)."""
        offered = self.engagements
        asked = [side.defend_at for side in sides if side.tag == self.engagement.defender]
        self.place = self.place or next((place for place in asked if place in offered), "")
        if not self.place:
            chosen = in_child(chosen_ground, offered)
            self.engagements, self.place = {**offered, chosen.place: chosen}, chosen.place


class Side(models.Model):
    battle = models.ForeignKey(Battle, models.CASCADE, related_name="sides")
    seat = models.ForeignKey(Seat, models.PROTECT, related_name="sides")
    proxy = models.ForeignKey(User, models.SET_NULL, null=True, related_name="proxy_sides")
    tag: "models.CharField[str, Tag]" = models.CharField(max_length=4)
    choice = models.CharField(max_length=10, blank=True, help_text="How it fights, if said.")
    defend_at = models.CharField(max_length=10, blank=True)
    awaited = models.BooleanField(default=False, help_text="The battle needs its answer.")
    ready = models.BooleanField(default=False)
    shares_replay = models.BooleanField(default=False)
    discarded = models.BooleanField(
        default=False, help_text="It is left out of its player's lists."
    )

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["battle", "tag"], name="one_side_a_tag")]

    def __str__(self) -> str:
        return self.tag

    @property
    def commands(self) -> bool:
        return self.choice == "command" and not self.seat.is_computer

    @property
    def wants_tabletop(self) -> bool:
        return self.choice == "tabletop" and not self.seat.is_computer

    @property
    def is_holding_up(self) -> bool:
        return self.awaited and not self.ready

    @property
    def people(self) -> list[User]:
        return [user for user in (self.seat.user, self.proxy) if user]


class OrderSet(models.Model):
    """One version of a side's orders for a step. The latest is the one in force."""

    side = models.ForeignKey(Side, models.CASCADE, related_name="order_sets")
    step = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    commands = models.TextField(
        blank=True, default="", help_text="Those that came with it, and are not to act again."
    )
    saved_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.side}, step {self.step}"


class Step(models.Model):
    """The append-only log, numbered from 1: the orders played, and what came of them."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    orders = struct_field(
        dict[Tag, str],
        compressed="events",
        help_text="Canonical text, by tag; none for the set-up.",
    )
    state = struct_field(BattleState, document="battle state", compressed="battle")
    events = struct_field(list[Event], document="battle events", compressed="events")
    rules = models.PositiveIntegerField(default=1, help_text="The version that it was played by.")
    stand_ins = struct_field(
        dict[Tag, StandIn], default=dict, help_text="Where the computer moved for a player."
    )

    # What an export says of it. These are written once, and no upgrade changes them.
    turn = models.PositiveIntegerField(default=0, help_text="In which its orders were given.")
    rolls = models.TextField(blank=True, default="")
    state_digest = models.CharField(max_length=64, default="")
    digest = models.CharField(max_length=64, default="", help_text="Of this step and all before.")
    engagement = struct_field(
        Json, compressed="battle", null=True, help_text="On the first step, without tactics."
    )
    outcome = struct_field(Json, compressed="battle", null=True, help_text="On the last step.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_step_each")]

    def __str__(self) -> str:
        return f"{self.battle}, step {self.number}"


class Claim(models.Model):
    """A result as it was entered by hand, numbered from 1. Only the latest can stand."""

    battle = models.ForeignKey(Battle, models.CASCADE, related_name="claims")
    number = models.PositiveIntegerField()
    result = struct_field(TableResult, document="table result")
    by: "models.CharField[str, Tag]" = models.CharField(
        max_length=4, blank=True, help_text="A side, or else a referee."
    )
    agreed = struct_field(list[str])
    disputed_by: "models.CharField[str, Tag]" = models.CharField(max_length=4, blank=True)
    reason = models.TextField(blank=True)
    entered_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["battle", "number"], name="one_claim_each")]

    def __str__(self) -> str:
        return f"{self.battle}, result {self.number}"
