from django.apps import AppConfig


class AdviceConfig(AppConfig):
    name = "advice"

    def ready(self) -> None:
        from advice import commands  # noqa: F401  It answers ODDS.
