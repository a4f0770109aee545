"""The `admiralty` command, with its clock put back by ADMIRALTY_TEST_SECONDS_AGO.

An upgrade takes minutes, and a kept database must not seem to have been left for years.
"""

import os
from datetime import timedelta

from django.utils import timezone


def run():
    now, ago = timezone.now, timedelta(seconds=float(os.environ["ADMIRALTY_TEST_SECONDS_AGO"]))
    timezone.now = lambda: now() - ago

    from admiralty.cli import main

    main()


if __name__ == "__main__":
    run()
