from celery import Celery
from celery.signals import setup_logging

app = Celery("admiralty")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The "current" application is per thread, and requests are served from many.
app.set_default()


@setup_logging.connect
def keep_our_logging(**_: object) -> None:
    """Celery adds handlers of its own unless this signal has a receiver."""
