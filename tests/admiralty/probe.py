"""The `admiralty` command with a task, a sweeper and a socket added, to test their wiring."""

import os
import time

import django
from django.conf import settings
from django.http import HttpResponse
from django.urls import path

from admiralty import cli, data_folder


def add_probes():
    from admiralty import sockets, urls
    from backbone import lanes
    from backbone.jobs import enqueue, sweeper, task
    from backbone.live import ChangeConsumer, announce
    from webhooks import calling

    @task(lanes.TURNS)
    def work(word, seconds):
        (settings.DATA_DIR / f"{word}.begun").touch()
        time.sleep(seconds)
        announce("tasks", {"word": word})
        (settings.DATA_DIR / f"{word}.done").touch()

    def queue(request, word):
        enqueue(work, word, float(request.GET.get("seconds", 0)))
        return HttpResponse()

    class Probe(ChangeConsumer):
        def group_for(self, user, group):
            return None if group == "secret" else group

    settings.EMAIL_TIMEOUT = calling.PATIENCE_SECONDS = 3600  # so that no test races them
    sweeper(lambda: announce("sweeps", {"word": "swept"}))
    settings.SWEEP_SECONDS = settings.CELERY_BEAT_SCHEDULE["sweep"]["schedule"] = 0.5
    urls.urlpatterns.append(path("probe/<word>/", queue))
    sockets.application = sockets.guarded([path("ws/<group>/", Probe.as_asgi())])


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "admiralty.settings"
    data_folder.prepare(data_folder.locate())
    django.setup()
    add_probes()
    cli.main()
