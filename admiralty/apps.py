import logging
from importlib import import_module

from django.apps import AppConfig


class AdmiraltyConfig(AppConfig):
    name = "admiralty"

    def ready(self) -> None:
        # Every `shared_task` must find our Celery application, in whichever process it is queued.
        import_module("admiralty.celery")
        logging.captureWarnings(True)
