"""News from the apps below, and from a mail provider's webhooks."""

from typing import Any

from anymail.signals import inbound, pre_send, tracking
from django.conf import settings
from django.core.mail import EmailMessage
from django.db.models.signals import post_save
from django.dispatch import receiver

from backbone.jobs import enqueue
from campaign.models import Faction
from campaign.moderation.seats import seat_offered
from mailroom import addresses, invitations, provider_events, providers, tasks, unconfirmed
from players.models import EmailAddress, OutboxEntry, User
from players.outbox import posted


@receiver(posted)
def write_the_letters(entries: list[OutboxEntry], **_: object) -> None:
    enqueue(tasks.write_and_send, *(entry.key for entry in entries))


@receiver(post_save, sender=EmailAddress)
def ask_for_proof(instance: EmailAddress, created: bool, **_: object) -> None:
    # An invited guest has no password, and proves their address by accepting.
    unproved = created and not (instance.verified or instance.adopted)
    if unproved and instance.user.has_usable_password() and settings.MAIL_IS_SET_UP:
        addresses.ask_for_proof(instance)
        unconfirmed.warn(instance.user)


@receiver(seat_offered)
def invite_the_newcomer(moderator: User, faction: Faction, address: str, **_: object) -> None:
    invitations.invite_newcomer(moderator, faction, address)


@receiver(pre_send)
def adapt_to_the_provider(message: EmailMessage, **_: object) -> None:
    providers.adapt(message)


@receiver(inbound)
def take_provider_s_mail(event: Any, **_: object) -> None:
    provider_events.take_mail(event)


@receiver(tracking)
def note_provider_s_report(event: Any, esp_name: str, **_: object) -> None:
    provider_events.take_report(event, esp_name)
