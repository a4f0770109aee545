from importlib import import_module

from django.apps import AppConfig


class TacticalConfig(AppConfig):
    name = "tactical"

    def ready(self) -> None:
        import_module("tactical.receivers")
