from backbone import intake, lanes
from backbone.jobs import enqueue, sweeper, task
from mailroom import bouncing, delays, reminders, retries, sending, writing
from mailroom.inbound import adoption, handling, polling
from mailroom.models import IncomingMail


@task(lanes.WRITING)
def write_and_send(key: str) -> None:
    writing.write(key)
    if not writing.has_more_after(key):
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
    if IncomingMail.objects.filter(fate=IncomingMail.Fate.WAITING).exists():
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
    for key in writing.unwritten():
        enqueue(write_and_send, key)
    if sending.due_letters().exists():
        enqueue(send)
