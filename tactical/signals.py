from django.dispatch import Signal

# Sent with `battle`, inside the transaction that saves its outcome.
battle_finished = Signal()
