from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from backbone.commands import PlainCommand, write_private
from campaign.archive.exporting import export_campaign
from campaign.models import Campaign
from rulebook.orders.names import did_you_mean


class Command(PlainCommand):
    help = "Write a campaign, with its history and its secrets, to one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the campaign's name in its address")
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: Any, **options: Any) -> None:
        slug = options["slug"]
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            hint = did_you_mean(slug, Campaign.objects.values_list("slug", flat=True))
            raise CommandError(f'There is no campaign "{slug}"{hint or "."}')
        write_private(options["file"], export_campaign(campaign))
        self.stdout.write(f"{campaign.name}, at turn {campaign.turn}, is in {options['file']}.")
