"""Train a new compression dictionary from the database that the environment names.

A dictionary holds pieces of what it was trained on, so use only games of computer players.
"""

import argparse
import os
from collections.abc import Iterator
from typing import get_args

import django
import zstandard
from django.apps import apps

from backbone.compression import FOLDER, LEVEL, Kind, number_of
from backbone.fields import Compressed, stored_text

SIZE = 112 * 1024
FIRST_NUMBER = 32768  # RFC 8878 reserves those below.
ROWS_OF_A_COLUMN = 2000


def samples(kind: Kind) -> Iterator[bytes]:
    for model in apps.get_models():
        for field in model._meta.get_fields():
            if isinstance(field, Compressed) and field.kind == kind:
                texts = model._base_manager.values_list(stored_text(field), flat=True)
                yield from (
                    text.encode() for text in texts.order_by("?")[:ROWS_OF_A_COLUMN] if text
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=get_args(Kind))
    kind = parser.parse_args().kind
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "admiralty.settings")
    django.setup()
    number = max(map(number_of, FOLDER.glob("*.zdict")), default=FIRST_NUMBER - 1) + 1
    trained = zstandard.train_dictionary(SIZE, list(samples(kind)), dict_id=number, level=LEVEL)
    file = FOLDER / f"{kind}-{number}.zdict"
    file.write_bytes(trained.as_bytes())
    print(file)


if __name__ == "__main__":
    main()
