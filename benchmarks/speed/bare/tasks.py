import time

from asgiref.sync import async_to_sync
from celery import shared_task
from channels.layers import get_channel_layer

GROUP = "bare"


@shared_task
def broadcast() -> None:
    event = {"type": "news", "text": f'{{"sent": {time.time()}}}'}
    async_to_sync(get_channel_layer().group_send)(GROUP, event)
