import sys
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from backbone.commands import PlainCommand, write_private
from backbone.documents import is_migrated, stored_version
from campaign.archive.exporting import export_campaign, pause_to_move, plays_on
from campaign.models import Campaign
from rulebook.orders.names import did_you_mean
from rulebook.versions import RULES_VERSION


class Command(PlainCommand):
    help = "Write a campaign, with its history and its secrets, to one file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar="SLUG", help="the campaign's name in its address")
        parser.add_argument("file", metavar="FILE")
        parser.add_argument(
            "--pause",
            action=BooleanOptionalAction,
            help="pause it here first, as for a move (default: ask, if at a terminal)",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        if not is_migrated() or stored_version() != RULES_VERSION:
            raise CommandError(
                "The database is empty, or another version of Admiralty last used it. Export with"
                " that version, or start `serve` once to upgrade the database."
            )
        slug = options["slug"]
        campaign = Campaign.objects.filter(slug=slug).first()
        if campaign is None:
            hint = did_you_mean(slug, Campaign.objects.values_list("slug", flat=True))
            raise CommandError(f'There is no campaign "{slug}"{hint or "."}')
        Path(options["file"]).parent.stat()  # A mistyped folder must not leave it paused.
        pause = options["pause"]
        if pause is None and plays_on(campaign) and sys.stdin.isatty():
            pause = self._asks_to_pause()
        if pause:
            pause_to_move(campaign, None)
            self.progress("It is paused here. Its moderator can resume it.")
        write_private(options["file"], export_campaign(campaign))
        self.stdout.write(f"{campaign.name}, at turn {campaign.turn}, is in {options['file']}.")
        if pause is None and plays_on(campaign):
            self.progress("It plays on here. If you are moving it, export it again with --pause.")

    def _asks_to_pause(self) -> bool:
        self.stderr.write(
            "Are you moving it? Then it should be paused here. Pause it? [y/N] ", str, ""
        )
        self.stderr.flush()
        return sys.stdin.readline().strip().lower() in ("y", "yes")
