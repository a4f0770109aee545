"""Bases for our management commands: plain help, plain errors, and no database unless asked."""

import logging
import secrets
import sys
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from backbone.errors import ServiceError
from backbone.limits import MB, size_in_words
from rulebook.errors import BadInput

logger = logging.getLogger(__name__)

Action = Callable[[Namespace], None]


class PlainCommand(BaseCommand):
    """Bad input ends it with a message on standard error and a non-zero status."""

    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's own would put "CommandError:" before every message.
        self._called_from_command_line = True
        options = self.create_parser(argv[0], argv[1]).parse_args(argv[2:])
        try:
            self.execute(**vars(options))
        except CommandError as error:
            if options.traceback:
                raise
            self.stderr.write(str(error))
            sys.exit(error.returncode)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except BadInput as error:
            raise CommandError("\n".join(error.problems)) from error
        except ServiceError as error:
            raise CommandError(error.message) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            raise CommandError(f"{place}{error.strerror or error}") from error

    def progress(self, message: str) -> None:
        self.stderr.write(message, style_func=str)

    def seed(self, options: Namespace) -> str:
        """That of --seed, or else a new one, which is told so that the run can be repeated."""
        if options.seed is None:
            options.seed = secrets.token_hex(4)
            self.progress(f"Seed: {options.seed}")
        return str(options.seed)

    def answer(self, options: Namespace, document: object, text: str) -> None:
        """Print `document` if --json was given, and otherwise `text`."""
        if options.json:
            text = msgspec.json.format(msgspec.json.encode(document)).decode()
        self.stdout.write(text)


class ServerCommand(PlainCommand):
    """It runs until it is stopped, and its standard error is the log."""

    def progress(self, message: str) -> None:
        if settings.LOG_FORMAT == "json":
            logger.info(message)
        else:
            super().progress(message)


class ActionsCommand(PlainCommand):
    """A command with subcommands, such as `design price`. Each of them takes --json."""

    def add_actions(self) -> None:
        """Call `add_action` for each subcommand."""
        raise NotImplementedError

    def add_action(self, name: str, action: Action, help: str) -> ArgumentParser:
        parser = self._actions.add_parser(name, help=help, description=help)
        parser.add_argument("--json", action="store_true", help="print one JSON document")
        parser.add_argument("--traceback", action="store_true", default=SUPPRESS, help=SUPPRESS)
        parser.set_defaults(action=action)
        return parser

    def add_arguments(self, parser: CommandParser) -> None:
        self._actions = parser.add_subparsers(title="actions", required=True)
        self.add_actions()

    def handle(self, *args: Any, **options: Any) -> None:
        options["action"](Namespace(**options))


@contextmanager
def reading(path: str | Path, limit: int = MB) -> Iterator[bytes]:
    """Give a file's bytes, and put its name before each problem that the block finds in them."""
    try:
        with Path(path).open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise BadInput([f"{path}: {error.strerror}"]) from error
    if len(content) > limit:
        raise BadInput([f"{path}: the file is over the limit of {size_in_words(limit)}"])
    try:
        yield content
    except BadInput as error:
        raise BadInput([f"{path}: {problem}" for problem in error.problems]) from error
    except MemoryError:
        raise BadInput([f"{path}: there is not enough memory for what the file holds"]) from None


def write_private(path: str | Path, content: bytes) -> None:
    """For its owner's eyes only. A write that fails leaves any earlier file as it was."""
    target = Path(path)
    target.parent.stat()
    with TemporaryDirectory(dir=target.parent) as scratch:
        draft = Path(scratch) / "draft"
        draft.touch(0o600)
        draft.write_bytes(content)
        if target.exists() and not target.is_file():  # such as a pipe, which must not be replaced
            target.write_bytes(content)
        else:
            draft.replace(target)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    """An argparse `type` that names its range when it refuses."""

    def parse(text: str) -> int:
        complaint = ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        try:
            number = int(text)
        except ValueError:
            raise complaint from None
        if not least <= number <= most:
            raise complaint
        return number

    return parse
