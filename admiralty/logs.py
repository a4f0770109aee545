"""The log, as text or as JSON lines. It holds no secret, and nothing that a player wrote.

Our own lines name things by slug and number. The danger is in what libraries add: a request's path
may hold a token, and an exception's words may quote anything at all.
"""

import json
import logging
import re
import traceback
from datetime import UTC, datetime
from typing import Any

from django.core.exceptions import ImproperlyConfigured

# What a log call may pass as `extra`. Anything else is left out.
FIELDS = ("campaign", "battle", "turn", "step", "letter", "mail", "client", "ms")

# The words of these come from the code or the machine, and not from a game or a request.
_DISCREET = {
    *("AttributeError", "ImportError", "IndexError", "NameError", "RecursionError", "TypeError"),
    *("ZeroDivisionError", "OSError", "WorkerLostError", "TemplateDoesNotExist"),
    *("OperationalError", "InterfaceError", "ConnectionError", "TimeoutError"),
}
_LOGIN_IN_URL = re.compile(r"(?<=://)[^/\s]+@")


def configuration(form: str, level: str) -> dict[str, Any]:
    """For Django's LOGGING. JSON is for a collector, so by default it has the events as well."""
    level = level.strip().upper() or ("INFO" if form == "json" else "WARNING")
    if form not in ("text", "json"):
        raise ImproperlyConfigured("ADMIRALTY_LOG_FORMAT must be text or json")
    if level not in ("DEBUG", "INFO", "WARNING"):
        raise ImproperlyConfigured("ADMIRALTY_LOG_LEVEL must be warning, info or debug")
    formatter = {"()": JsonLines if form == "json" else TextLines, "frank": level == "DEBUG"}
    ours = ("admiralty", "mailroom", "webhooks", "advice", "campaign", "tactical", "backbone")
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"ours": formatter},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "ours"}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            **{name: {"level": level} for name in ours},
            "django": {"handlers": [], "level": "WARNING"},
            # Every 4xx would be a warning.
            "django.request": {"level": "ERROR"},
            "django.security.csrf": {"level": "ERROR"},
            "django.security.AnymailWebhookValidationFailure": {"level": "CRITICAL"},
            # The page itself says what to set, and a traceback would add nothing.
            "django.security.DisallowedHost": {"level": "CRITICAL"},
            "django.security.TooManyFilesSent": {"level": "CRITICAL"},
            # It quotes the request at each wrong password. `players.lockout` logs the lock.
            "axes": {"level": "ERROR"},
        },
    }


class _Lines(logging.Formatter):
    def __init__(self, frank: bool = False) -> None:
        super().__init__()
        self.frank = frank

    def entry(self, record: logging.LogRecord) -> dict[str, Any]:
        message, trace = record.getMessage(), []
        if path := getattr(getattr(record, "request", None), "path", None):
            match = getattr(record.request, "resolver_match", None)  # type: ignore[attr-defined]
            message = message.replace(path, f"/{match.route}" if match else "(no route)")
        for error in _causes(record.exc_info[1] if record.exc_info else None):
            name, words = _name(error), str(error)
            if words and not (self.frank or _is_discreet(error)):
                # Celery and Django quote the exception in their message too.
                quoted = rf"{re.escape(repr(error))}|(?<!\w){re.escape(words)}(?!\w)"
                message = re.sub(quoted, name, message)
                words = ""
            trace += ["Traceback (most recent call last):\n"]
            trace += traceback.format_tb(error.__traceback__)
            trace += getattr(error, "child_traceback", [])
            trace += [f"{name}: {words}\n" if words else f"{name}\n"]
        return {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _LOGIN_IN_URL.sub("", message),
            **{field: getattr(record, field) for field in FIELDS if hasattr(record, field)},
            **({"traceback": _LOGIN_IN_URL.sub("", "".join(trace).rstrip())} if trace else {}),
        }


class JsonLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.entry(record), default=str)


class TextLines(_Lines):
    def format(self, record: logging.LogRecord) -> str:
        entry = self.entry(record)
        line = f"{entry['time']} {record.levelname} {record.name}: {entry['message']}"
        line += "".join(f" {field}={entry[field]}" for field in FIELDS if field in entry)
        return "\n".join([line, entry["traceback"]]) if "traceback" in entry else line


def _causes(error: BaseException | None) -> list[BaseException]:
    """The first cause first, as Python prints them."""
    chain: list[BaseException] = []
    while error is not None and error not in chain:
        chain.insert(0, error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    return chain


def _name(error: BaseException) -> str:
    kind = type(error)
    return f"{kind.__module__}.{kind.__qualname__}".removeprefix("builtins.")


def _is_discreet(error: BaseException) -> bool:
    # A mail server's refusal is an OSError, and quotes addresses.
    names = {kind.__name__ for kind in type(error).__mro__}
    return bool(names & _DISCREET) and "SMTPException" not in names
