import json
from typing import Any

from django.db import migrations
from django.db.models import Q


def flag_unread_messages(apps: Any, schema_editor: object) -> None:
    """A faction counted the messages that it had read. Each of the rest becomes an unseen notice."""
    entries = apps.get_model("players", "OutboxEntry").objects
    factions = apps.get_model("campaign", "Faction").objects.exclude(seat__user=None)
    for faction in factions.select_related("campaign", "seat"):
        campaign, reader = faction.campaign, faction.seat.user_id
        names = [faction.tag, "MODERATOR"] if campaign.moderator_id == reader else [faction.tag]
        received = campaign.messages.filter(Q(to__in=names) | Q(to="ALL")).exclude(sender__in=names)
        for message in received.order_by("pk")[faction.messages_read :]:
            sender = "the moderator" if message.sender == "MODERATOR" else message.sender
            notice = {
                "topic": "message",
                "headline": f"A message from {sender}.",
                "path": f"/campaigns/{campaign.slug}/diplomacy/",
                "game": campaign.slug,
                "game_name": campaign.name,
            }
            entries.filter(key=f"message:{message.pk}:{reader}").update(
                notice=json.dumps(notice), game=campaign.slug, unseen=True
            )


class Migration(migrations.Migration):
    dependencies = [
        ("campaign", "0010_former_charts"),
        ("players", "0008_notices"),
    ]

    operations = [
        migrations.RunPython(flag_unread_messages, migrations.RunPython.noop),
        migrations.RemoveField(model_name="faction", name="messages_read"),
    ]
