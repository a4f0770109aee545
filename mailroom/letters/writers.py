"""Pairing each kind of outbox record with the function that writes its letter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from mailroom.letters.layout import Draft
from players.models import User
from players.outbox import Record

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Writer(Generic[R]):
    """`write` gives None for a letter that events have overtaken."""

    record: type[R]
    write: Callable[[User, R], Draft | None]

    def draft(self, reader: User, stored: str | msgspec.Raw) -> Draft | None:
        return self.write(reader, msgspec.json.decode(stored, type=self.record))


def by_kind(*writers: Writer[Any]) -> dict[str, Writer[Any]]:
    return {writer.record.kind: writer for writer in writers}
