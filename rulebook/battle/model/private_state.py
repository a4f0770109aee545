"""What a kind of marker or system keeps for itself, as a Struct that lives with its rules.

The model knows no plug-in, so a piece holds such state in a plain form, which is also what the
API shows. Rules read and write it only through these.
"""

from typing import Self

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, astuple

from rulebook.battle.model.pieces import Fitting, Marker


class MarkerSecrets(Struct, frozen=True):
    """What only a marker's own side knows of it. A subclass has fields of text and numbers."""

    @classmethod
    def of(cls, marker: Marker) -> Self:
        """Not of an enemy's marker in a view, which has none."""
        return msgspec.convert(marker.secrets, cls, strict=False)

    def store(self, marker: Marker) -> None:
        """It leaves alone the fields that a subclass has added."""
        marker.secrets = marker.secrets | {key: str(value) for key, value in asdict(self).items()}


class FittingState(Struct, frozen=True):
    """What a system remembers between phases. A subclass has one number, which starts at 0."""

    @classmethod
    def of(cls, fitting: Fitting) -> Self:
        return cls(*[fitting.charge])

    def store(self, fitting: Fitting) -> None:
        (fitting.charge,) = astuple(self)
