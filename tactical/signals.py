from django.dispatch import Signal

# Sent with `battle`, inside the transaction that saves its outcome.
battle_finished = Signal()

# Sent with `battle`, inside the transaction that leaves it waiting for a person.
battle_waits = Signal()

# Sent with `battle`, under its lock, at each new stage or result on the tabletop.
table_moved_on = Signal()

# Sent with `battle`, under its lock: a tabletop result has been disputed, or the time for settling
# that has run out. If no receiver settles it or gives it more time, the computer fights the battle.
result_disputed = Signal()
dispute_lapsed = Signal()
