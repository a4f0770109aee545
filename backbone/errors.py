"""How a service function says no. Pages and the API both turn these into answers."""

from collections.abc import Iterable

import msgspec

from rulebook.errors import BadInput


class Problem(msgspec.Struct, frozen=True):
    """One fault in a request, with the field at fault if there is one."""

    message: str
    field: str | None = None


class ServiceError(Exception):
    """Its message is shown to the caller, so it must hold no secret."""

    status: int
    default_message: str

    def __init__(self, message: str = "", problems: Iterable[Problem] = ()) -> None:
        self.message = message or self.default_message
        self.problems = list(problems)
        super().__init__(self.message)


class Refused(ServiceError):
    """The request itself is wrong."""

    status = 400
    default_message = "That request could not be understood."


class Forbidden(ServiceError):
    """The caller may see the thing, but may not do this to it."""

    status = 403
    default_message = "You are not allowed to do that."


class NotFound(ServiceError):
    """It does not exist, or the caller may not know that it does."""

    status = 404
    default_message = "There is nothing here, or nothing that you may see."


class Conflict(ServiceError):
    """The request would have been good at another time: the turn has moved on, say."""

    status = 409
    default_message = "Things have changed since you last looked."


class BeingPlayed(Conflict):
    """The game's next step is being worked out. A mail that meets this waits until it is over."""


class Overtaken(ServiceError):
    """The caller's If-Match names a version that has since been replaced."""

    status = 412
    default_message = "These orders have changed since you read them. Read them again."


class KeyReused(ServiceError):
    """The caller's one-time key has been spent, and there is no answer to give again."""

    status = 422
    default_message = "That Idempotency-Key was used for a different request. Use a new one."


class TooMany(ServiceError):
    """The caller has used up an allowance, and may try again in so many seconds."""

    status = 429

    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def bad_field(field: str, message: str) -> Refused:
    return Refused(f"{field}: {message}", [Problem(message, field)])


def as_service_error(error: BaseException) -> ServiceError | None:
    """The refusal that an exception stands for, or None if it is a fault of ours."""
    if isinstance(error, BadInput):
        return Refused("; ".join(error.problems), map(Problem, error.problems))
    return error if isinstance(error, ServiceError) else None
