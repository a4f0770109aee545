import time

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer

from backbone import lanes
from backbone.jobs import task

GROUP = "bare"


@task(lanes.BATTLES)
def broadcast() -> None:
    event = {"type": "news", "text": f'{{"sent": {time.time()}}}'}
    async_to_sync(get_channel_layer().group_send)(GROUP, event)
