"""The `admiralty` command: Django's management commands, with ours to the fore."""

import io
import os
import sqlite3
import sys
from difflib import get_close_matches
from importlib.metadata import PackageNotFoundError, version

import django
from django.conf import settings
from django.core import management
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError

from admiralty import data_folder, heap
from admiralty.doctor.report import report
from admiralty.management.commands import setup
from backbone.checks import Check
from backbone.store import is_disk_full

NEED_DATA_FOLDER = (
    "setup",
    "serve",
    "worker",
    "beat",
    "odds",
    "smtpd",
    "administrator",
    "migrate",
    "export",
    "import",
    "backup",
    "restore",
)
FIRST_STEPS = ("setup", "serve", "doctor")
HELP_FLAGS = {"-h", "--help"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "admiralty.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names come in every script, whatever the terminal or pipe claims to accept.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        _run(sys.argv[1:])
        sys.stdout.flush()
    except ImproperlyConfigured as error:
        if sys.argv[1:2] == ["doctor"]:
            print(report([Check("settings", False, str(error))], "--json" in sys.argv))
            sys.exit(1)
        sys.exit(str(error))
    except OperationalError as error:
        cure = (
            "Free some space." if is_disk_full(error) else "`admiralty migrate` sets up a new one."
        )
        sys.exit(f"Cannot use the database: {error}. {cure}")
    except DatabaseError as error:
        if not isinstance(error.__cause__, sqlite3.Error) or type(error) is not DatabaseError:
            raise
        sys.exit(
            f"The database is damaged: {error}. `admiralty restore` puts a backup in its place."
        )
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has left. Python would complain again at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _run(arguments: list[str]) -> None:
    name = arguments[0] if arguments else "--help"
    if name in NEED_DATA_FOLDER and HELP_FLAGS.isdisjoint(arguments):
        _prepare_data_folder()  # First, because the settings read the key from it.
    if name == "setup":
        # It sets Django up itself, once it has written the settings.
        setup.Command().run_from_argv(["admiralty", *arguments])
        return
    with heap.loading():
        django.setup()
    if name in HELP_FLAGS or arguments == ["help"]:
        print(_overview())
    elif name == "--version":
        print(_version())
    elif name == "help" or name in management.get_commands():
        management.execute_from_command_line(["admiralty", *arguments])
    else:
        guesses = get_close_matches(name, management.get_commands(), n=1)
        hint = f"Did you mean `{guesses[0]}`?" if guesses else "`admiralty --help` lists them."
        sys.exit(f"There is no command {name!r}. {hint}")


def _prepare_data_folder() -> None:
    folder = data_folder.locate()
    try:
        data_folder.prepare(folder)
    except OSError as error:
        sys.exit(
            f"Cannot keep data in {error.filename or folder}: {error.strerror}. "
            "ADMIRALTY_DATA chooses the folder."
        )


def _overview() -> str:
    ours = {
        name: app for name, app in management.get_commands().items() if app in settings.OUR_APPS
    }
    others = sorted(set(ours) - set(FIRST_STEPS), key=lambda name: (name in NEED_DATA_FOLDER, name))
    order = [*FIRST_STEPS, *others]
    return "\n".join(
        [
            "usage: admiralty COMMAND [ARGUMENTS]",
            "",
            "A campaign server for Full Thrust. To try it: admiralty serve --demo",
            "",
            *(f"  {n:<15}{management.load_command_class(ours[n], n).help}" for n in order),
            "",
            "`admiralty COMMAND --help` explains one. Django's own commands work too;",
            "`admiralty help --commands` lists them all.",
        ]
    )


def _version() -> str:
    try:
        return f"Admiralty {version('admiralty')}"
    except PackageNotFoundError:
        return "Admiralty, run from a checkout"
