from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError, call_command

from backbone.commands import PlainCommand, reading
from backbone.links import absolute_url
from campaign.archive.importing import import_campaign
from campaign.services.access import factions_of
from players.models import User, name_key
from players.seats import invitation_link
from rulebook.proof.export import MAX_EXPORT_BYTES


class Command(PlainCommand):
    help = "Take in a campaign that was exported from another server or profile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")
        parser.add_argument("--moderator", metavar="NAME", help="the account here that will run it")

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        name = options["moderator"]
        moderator = User.objects.filter(username_key=name_key(name)).first() if name else None
        if name and moderator is None:
            raise CommandError(f'There is no account "{name}". `administrator` makes one.')
        with reading(options["file"], MAX_EXPORT_BYTES) as data:
            campaign = import_campaign(data, moderator)
        self.stdout.write(f"{campaign.name} is at {absolute_url(campaign.get_absolute_url())}")
        for faction in factions_of(campaign):
            if faction.seat.is_open:
                self.stdout.write(f"  Send {faction.tag}'s player: {invitation_link(faction.seat)}")
        if campaign.paused:
            self.stdout.write("It is paused. Resume it once its players are seated.")
