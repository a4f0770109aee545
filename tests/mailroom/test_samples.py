"""Mails in the shapes that real programs send. The people and addresses in them are invented."""

from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.[et][mx][lt]"))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.stem)
def test_each_sample_gives_its_orders_or_its_refusal(sample):
    expected, printed = sample.with_suffix(".expected").read_text("utf-8"), StringIO()
    if expected.startswith("REFUSED: "):
        with pytest.raises(CommandError, match=f": {expected.removeprefix('REFUSED: ').strip()}"):
            call_command("orders", "parse", str(sample), stdout=printed)
    else:
        call_command("orders", "parse", str(sample), stdout=printed)
        assert printed.getvalue() == expected
