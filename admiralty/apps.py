import logging
import sqlite3
from importlib import import_module
from typing import Any

from django.apps import AppConfig, apps
from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate


class AdmiraltyConfig(AppConfig):
    name = "admiralty"

    def ready(self) -> None:
        from admiralty import upgrades  # It needs the models.

        # Every `shared_task` must find our Celery application, in whichever process it is queued.
        import_module("admiralty.celery")
        logging.captureWarnings(True)
        connection_created.connect(_allow_whole_batches)
        # These signals are sent once for each app that has models, and once is enough.
        backbone = apps.get_app_config("backbone")
        pre_migrate.connect(upgrades.before_migrating, sender=backbone)
        post_migrate.connect(upgrades.after_migrating, sender=backbone)


def _allow_whole_batches(connection: Any, **_: object) -> None:
    """Django 5 splits a bulk insert at 999 values, the limit of SQLite before 3.32."""
    if connection.vendor == "sqlite":
        most = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = most
