"""The folder that holds the secret key and, in the embedded profile, the database."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

KEY_FILE = "secret_key"


def locate() -> Path:
    chosen = os.environ.get("ADMIRALTY_DATA")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("admiralty", False)


def prepare(folder: Path) -> None:
    """Make the folder and its key, for their owner's eyes only, unless they are there."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    key_file = folder / KEY_FILE
    if not key_file.exists():
        _write_key(key_file)
    if not key_file.read_bytes().strip():
        raise OSError(0, "the secret key is empty; delete the file to get a new one", str(key_file))


def _write_key(key_file: Path) -> None:
    # Web, worker and beat may start together. A link is whole or absent, and the first one wins.
    with tempfile.NamedTemporaryFile("w", dir=key_file.parent) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            os.link(draft.name, key_file)


def secret_key(folder: Path) -> str:
    """The stored key, or a throwaway one for commands that run without a data folder."""
    try:
        stored = (folder / KEY_FILE).read_text("utf-8", errors="replace").strip()
    except OSError:
        stored = ""
    return stored or secrets.token_urlsafe(50)
