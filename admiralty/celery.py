from celery import Celery

app = Celery("admiralty")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# The "current" application is per thread, and requests are served from many.
app.set_default()
