"""The settings file in the data folder: `NAME=value` lines, which the environment overrides."""

import os
from collections.abc import Mapping
from difflib import get_close_matches
from io import StringIO
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from dotenv.parser import Binding, parse_stream

from backbone.commands import write_private
from rulebook.errors import BadInput
from rulebook.files.encoding import exact_text

SETTINGS_FILE = "settings.env"

# The file may hold these alone, so that a misspelt name is refused and not passed over.
NAMES = (
    *("ADMIRALTY_URL", "ADMIRALTY_LISTEN", "ADMIRALTY_HOSTS", "ADMIRALTY_HSTS_PRELOAD"),
    *("ADMIRALTY_SECRET_KEY", "ADMIRALTY_CLOSED", "ADMIRALTY_API_RATE", "ADMIRALTY_CORS_ORIGINS"),
    *("ADMIRALTY_WEBHOOK_NETWORKS", "ADMIRALTY_BACKUPS_KEPT", "ADMIRALTY_BACKUP_FOLDER"),
    *("ADMIRALTY_LOG_FORMAT", "ADMIRALTY_LOG_LEVEL", "ADMIRALTY_METRICS_TOKEN", "ADMIRALTY_DEBUG"),
    *("DATABASE_URL", "REDIS_URL", "ADMIRALTY_REDIS_PREFIX", "FORWARDED_ALLOW_IPS"),
    *("EMAIL_URL", "IMAP_URL", "ADMIRALTY_MAIL_PROVIDER", "ADMIRALTY_MAIL_FROM"),
    *("ADMIRALTY_MAIL_REPLY_TO", "ADMIRALTY_MAIL_NO_PLUS", "SSL_CERT_FILE"),
    "ADMIRALTY_PAGE_RATE",
)
_PREFIXES = ("ANYMAIL_", "AWS_")
_HEADING = (
    "# Admiralty's settings, which the manual's page on hosting explains. Keep this file private.\n"
    "# Change it by hand or with the `setup` command, and then restart the server.\n"
)


def is_setting(name: str) -> bool:
    return name in NAMES or (name.startswith(_PREFIXES) and name.isidentifier())


def load(folder: Path) -> dict[str, str]:
    """Add the file's settings to the environment, where libraries look too, and return them."""
    stored = read(folder)
    for name, value in stored.items():
        os.environ.setdefault(name, value)
    return stored


def read(folder: Path) -> dict[str, str]:
    return {
        binding.key.upper(): binding.value or ""
        for binding in _bindings(folder / SETTINGS_FILE)
        if binding.key
    }


def still_holds(folder: Path, loaded: Mapping[str, str]) -> bool:
    try:
        return read(folder) == loaded
    except ImproperlyConfigured:
        return False


def update(folder: Path, changes: Mapping[str, str]) -> None:
    """An empty value removes its setting. Comments and other settings stay as they are."""
    file, waiting = folder / SETTINGS_FILE, dict(changes)
    text = "" if file.exists() else _HEADING
    for binding in _bindings(file):
        name = (binding.key or "").upper()
        if name in changes:
            text += _blank_lines_before(binding) + _line(name, waiting.pop(name, ""))
        else:
            text += binding.original.string.removesuffix("\n") + "\n"
    text += "".join(_line(name, value) for name, value in waiting.items())
    write_private(file, text.encode())


def _line(name: str, value: str) -> str:
    escaped = value.replace("\\", "\\\\").replace("'", "\\'")
    return f"{name}='{escaped}'\n" if value else ""


def _bindings(file: Path) -> list[Binding]:
    try:
        text = exact_text(file.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot read {file}: {error.strerror}.") from None
    except BadInput as error:
        raise ImproperlyConfigured(f"Cannot read {file}: {error}.") from None
    bindings = list(parse_stream(StringIO(text, newline=None)))
    for binding in bindings:
        if fault := _fault(binding):
            line = binding.original.line + len(_blank_lines_before(binding))
            raise ImproperlyConfigured(f"{file}, line {line}: {fault}")
    return bindings


def _blank_lines_before(binding: Binding) -> str:
    written = binding.original.string
    return "\n" * written.removesuffix(written.lstrip()).count("\n")


def _fault(binding: Binding) -> str:
    """It quotes nothing from the line, any part of which may be a password."""
    name, value = (binding.key or "").upper(), binding.value
    if binding.error or (name and (value is None or "\n" in value or "\0" in value)):
        return "write one NAME='value' on each line, with both of its quotes."
    if value and value[0] in "‘’“”":
        return "use straight quotes, as in NAME='value'."
    if name == "ADMIRALTY_DATA":
        return "ADMIRALTY_DATA says where this file is, so only the environment can set it."
    if name and not is_setting(name):
        guesses = get_close_matches(name, NAMES, n=1)
        return "there is no such setting." + (f" Did you mean {guesses[0]}?" if guesses else "")
    return ""
