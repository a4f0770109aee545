from backbone import intake, lanes
from backbone.jobs import enqueue, sweeper, task
from mailroom import bouncing, delays, reminders, retries, sending, writing
from mailroom.inbound import adoption, handling, polling, queue
from mailroom.models import IncomingMail

_AT_A_TIME = 20  # letters


@task(lanes.WRITING)
def write_and_send(*keys: str) -> None:
    """Those that were posted together are written first, so that they share a connection."""
    if writing.write(*keys):
        enqueue(send)


@task(lanes.SENDING)
def send() -> None:
    sending.send_due()


@task(lanes.READING)
def handle_waiting() -> None:
    handling.handle_waiting()
    intake.caught_up.send(IncomingMail)


@task(lanes.FETCHING)
def poll() -> None:
    polling.poll()


@sweeper
def queue_mail_in() -> None:
    if queue.waiting().exists():
        enqueue(handle_waiting)
    polling.queue_poll()


sweeper(polling.forget_other_outages)
sweeper(adoption.discard_unclaimed)
sweeper(reminders.post_reminders)
sweeper(reminders.post_digests)
sweeper(delays.post_delays)
sweeper(bouncing.sweep)
sweeper(retries.trim_sent)
sweeper(retries.alert_if_failing)


@sweeper
def queue_mail_out() -> None:
    keys = writing.unwritten()
    for start in range(0, len(keys), _AT_A_TIME):
        enqueue(write_and_send, *keys[start : start + _AT_A_TIME])
    if sending.due_letters().exists():
        enqueue(send)
