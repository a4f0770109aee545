"""One worker at a time works a game's next step out, and players cannot change it meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

# Short, since a worker may die holding it. To outrun it wastes work, but does no harm.
LEASE = timedelta(seconds=15)


class Leasable(models.Model):
    """A game's row. Saving its step ends the lease, and so does whatever voids that step."""

    revision = models.PositiveIntegerField(default=0, help_text="Raised by every change.")
    leased_until = models.DateTimeField(null=True, editable=False)
    is_heavy = models.BooleanField(
        default=False, editable=False, help_text="It is played in the lane for heavy games."
    )

    class Meta:
        abstract = True

    @property
    def is_being_played(self) -> bool:
        """Even once the lease has run out: the orders stay closed for the next worker."""
        return self.leased_until is not None


Game = TypeVar("Game", bound=Leasable)


def unleased() -> Q:
    return Q(leased_until=None) | Q(leased_until__lte=timezone.now())


@contextmanager
def leased(game: Game, still_due: QuerySet[Game]) -> Iterator[Game | None]:
    """The game as it stands once its orders have closed, or None if it is not to be had."""
    until = timezone.now() + LEASE
    free = still_due.filter(unleased(), pk=game.pk)
    held = type(game)._default_manager.filter(pk=game.pk, leased_until=until)
    closed: Game | None = game
    if free.filter(revision=game.revision).update(leased_until=until):
        game.leased_until = until
    # Whatever its revision, or a player who keeps saving could always get in first.
    elif not (free.update(leased_until=until) and (closed := held.first())):
        yield None
        return
    is_saved = False
    try:
        yield closed
        is_saved = closed is not None and not closed.is_being_played
    finally:
        if not is_saved:
            held.update(leased_until=None)
