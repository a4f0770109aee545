import json
import re
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

MANUAL = Path(__file__).parents[2] / "docs" / "design-files.md"


@pytest.fixture
def outrider(tmp_path):
    """The manual's example, saved as Notepad would: 20 + 12 + 2 + 12 + 4 + 16 points."""
    example = re.search(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    path = tmp_path / "outrider.toml"
    path.write_text(example, encoding="utf-16", newline="\r\n")
    return str(path)


def test_price_prints_the_bill(outrider, capsys):
    call_command("design", "price", outrider)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0] == "Outrider (frigate): 66 points"
    assert "class-2 beam (FP F FS) 2 6" in lines
    assert lines[-1] == "Total 20 66"


def test_d18_warnings_and_campaign_limits_are_not_problems(tmp_path, capsys):
    path = tmp_path / "barge.json"
    barge = {"name": "Barge", "class": "SC", "mass": 100, "hull": 30, "fighters": ["heavy"]}
    path.write_text(json.dumps(barge | {"systems": [{"type": "hangar"}]}))
    call_command("design", "price", str(path), "--json")
    [answer] = json.loads(capsys.readouterr().out)
    assert (answer["npv"], answer["fighter_points"], answer["problems"]) == (207, 30, [])
    assert "51 of its 100 mass is unused" in answer["warnings"][0]
    assert "save 172" in answer["campaign_limits"][0]


def test_d22_bad_ships_and_files_are_named_and_the_rest_still_priced(outrider, tmp_path, capsys):
    faulty, broken, absent = (tmp_path / name for name in ("faulty", "broken", "absent"))
    faulty.write_text('name = "Sieve"\nmass = 10')
    broken.write_text("name = Sieve")
    with pytest.raises(CommandError) as refusal:
        call_command("design", "price", *map(str, (faulty, broken, absent)), outrider, "--json")
    answers = json.loads(capsys.readouterr().out)
    assert [(answer["name"], answer["npv"]) for answer in answers] == [
        ("Sieve", None),
        (None, None),
        (None, None),
        ("Outrider", 66),
    ]
    problems = [problem for answer in answers for problem in answer["problems"]]
    assert str(refusal.value).splitlines() == problems
    assert problems[0] == f"{faulty}: Sieve: hull is missing (D20)"
    assert problems[1].startswith(f"{broken}: line 1, column 8: not valid TOML")
    assert problems[2].startswith(f"{absent}: No such file")
