import base64
import secrets
import unicodedata
from datetime import datetime
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.db import models
from knox.models import AuthToken


def name_key(username: str) -> str:
    """What two usernames share if they differ only by case. SQLite's LOWER knows only ASCII."""
    return unicodedata.normalize("NFKC", username).casefold()


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=name_key(username or ""))


class User(auth.AbstractUser):
    """A person. `email` is where we write to them; `addresses` are all that they write from."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    username_key = models.TextField(unique=True, editable=False)
    time_zone = models.CharField(max_length=64, default="UTC")

    objects: ClassVar[UserManager] = UserManager()

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = name_key(self.username)
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name

    def local_time(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self.time_zone))
        return f"{local:%A} {local.day} {local:%B at %H:%M %Z}"


class EmailAddress(models.Model):
    """An address, in lower case. Anyone may claim one, but only one player can have proved it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="addresses")
    address = models.EmailField()
    verified = models.BooleanField(default=False)
    verified_at = models.DateTimeField(null=True, editable=False, help_text="If by its owner.")
    adopted = models.BooleanField(default=False, help_text="It gives orders, even unverified.")
    bounced_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "address"], name="address_once_per_user"),
            models.UniqueConstraint(
                fields=["address"], condition=models.Q(verified=True), name="one_verified_owner"
            ),
        ]

    def __str__(self) -> str:
        return self.address

    @property
    def only_gives_orders(self) -> bool:
        """It was adopted by a reply, so nobody has given the password for it."""
        return self.adopted and not self.verified and self.address != self.user.email.lower()


class ApiToken(models.Model):
    """What we keep about a token beside knox's hash of it."""

    secret = models.OneToOneField(AuthToken, models.CASCADE, related_name="details")
    name = models.CharField(max_length=60)
    read_only = models.BooleanField(default=False)
    campaign = models.CharField(max_length=80, blank=True, help_text="Its slug, if limited to one.")

    def __str__(self) -> str:
        return self.name


def new_invitation_token() -> str:
    return secrets.token_urlsafe(24)


class Seat(models.Model):
    """Who plays one faction or side: a player, the computer, or whoever takes the invitation."""

    group = models.CharField(max_length=100, help_text="The game, such as campaign:7.")
    title = models.CharField(max_length=200, help_text="What the invitation offers.")
    url = models.CharField(max_length=200, help_text="Where its holder goes to play.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    computer = models.CharField(max_length=20, blank=True, help_text="Its level, if it plays.")
    token = models.CharField(max_length=64, unique=True, default=new_invitation_token)
    # Outlives a deleted account, whose old invitation must not work again.
    claimed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["group", "user"], name="one_seat_per_game")]

    def __str__(self) -> str:
        return self.title

    @property
    def is_computer(self) -> bool:
        return bool(self.computer)

    @property
    def is_open(self) -> bool:
        return self.user_id is None and self.claimed_at is None and not self.is_computer

    def is_open_to(self, user: User | None) -> bool:
        """It is there to be taken, or is theirs already."""
        return self.is_open or (user is not None and self.user_id == user.pk)


def new_reply_token() -> str:
    """A hundred bits, in one case, since mail servers do not all keep an address's case."""
    return base64.b32encode(secrets.token_bytes(13)).decode()[:20].lower()


class ReplyToken(models.Model):
    """One player and one `ReplyTarget`: see `players.replies`. To revoke it is to delete it."""

    token = models.CharField(max_length=20, unique=True, default=new_reply_token)
    user = models.ForeignKey(User, models.CASCADE, related_name="reply_tokens")
    kind = models.CharField(max_length=10)
    game = models.CharField(max_length=80, blank=True)
    number = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "kind", "game", "number"], name="one_token_each"
            )
        ]

    def __str__(self) -> str:
        return f"{self.user}: {self.kind} {self.game} {self.number}"


class OutboxEntry(models.Model):
    """Something that a player is to be told, saved in the transaction that made it true."""

    recipient = models.ForeignKey(User, models.CASCADE, related_name="outbox")
    kind = models.CharField(max_length=40)
    record = models.TextField(editable=False)  # the JSON of an `outbox.Record` of that kind
    key = models.CharField(max_length=200, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)
    # An entry that is also a `notices.Notice` has its JSON, and what it is looked up by.
    notice = models.TextField(blank=True, default="", db_default="", editable=False)
    game = models.CharField(max_length=80, blank=True, default="", db_default="")
    about = models.CharField(max_length=100, blank=True, default="", db_default="")
    unseen = models.BooleanField(default=False, db_default=False)

    class Meta:
        verbose_name_plural = "outbox entries"
        indexes = [
            models.Index(fields=["recipient"], condition=models.Q(unseen=True), name="unseen_by"),
            models.Index(fields=["game"], condition=models.Q(unseen=True), name="unseen_in"),
        ]

    def __str__(self) -> str:
        return self.key
