from django.db import models


class Heartbeat(models.Model):
    """One row: when the sweeper last ran."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return self.at.isoformat()


class WebServerRecord(models.Model):
    """One row: where `serve` last started, and a mark of its secret key."""

    url = models.TextField()
    key_mark = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.url


class StoredRules(models.Model):
    """One row: the version of the rules to which stored documents have been moved forward."""

    version = models.PositiveIntegerField(default=1)

    class Meta:
        verbose_name_plural = "stored rules"

    def __str__(self) -> str:
        return f"Version {self.version}"


class Challenge(models.Model):
    """Stored while the doctor calls the public address. Only this database's server knows it."""

    token = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Challenge {self.pk}"


class Sending(models.Model):
    """A form or an API write that has been sent, and its answer. See `backbone.sendings`."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="Of its sender and key.")
    content = models.CharField(max_length=64, help_text="A digest of what was asked.")
    answer = models.BinaryField(null=True, help_text="Encrypted. None while it is carried out.")
    sent_at = models.DateTimeField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.sent_at.isoformat()
