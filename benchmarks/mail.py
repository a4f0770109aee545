"""Time from a mail's arrival to its receipt's, over SMTP on loopback, against a real `serve`.

Run from the repository's root: .venv/bin/python -m benchmarks.mail
"""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

import django

MAILS = 40


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from tests.mailroom.post import template_in
    from tests.mailroom.post_office import PostOffice, answer, mail_settings, text_of
    from tests.support.server import running_server

    office, seconds = PostOffice(), []
    office.open()
    arguments = ("--demo-players", "2", "--smtp-port", "0")
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder), *arguments, **mail_settings(office)) as server,
    ):
        player, other = server.demo["players"]
        report = office.collect(player, "turn 1 report")
        office.collect(other, "turn 1 report")
        for _ in range(MAILS):
            began = time.perf_counter()
            answer(server, report, template_in(text_of(report)))
            office.collect(player, "^Re: ")
            seconds.append(time.perf_counter() - began)
    office.shut()
    print(f"{MAILS} mails: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
