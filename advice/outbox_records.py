from players.outbox import Record


class OddsReady(Record, frozen=True):
    kind = "odds"
    study: int  # the number of the question, as the API gives it
