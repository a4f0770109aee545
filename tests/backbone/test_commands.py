import json

import pytest

from backbone.commands import ActionsCommand, reading
from rulebook.errors import BadInput


class Command(ActionsCommand):
    def add_actions(self):
        self.add_action("count", self.count, "Count bytes").add_argument("file")

    def count(self, options):
        self.progress("Counting")
        with reading(options.file, limit=1024) as content:
            if not content:
                raise BadInput(["line 1: empty", "no end"])
        self.answer(options, {"bytes": len(content)}, f"{len(content)} bytes")


def count(*arguments):
    Command().run_from_argv(["admiralty", "bytes", "count", *map(str, arguments)])


def test_json_is_alone_on_standard_output(tmp_path, capsys):
    (tmp_path / "full").write_bytes(b"x" * 1024)
    count(tmp_path / "full", "--json")
    printed = capsys.readouterr()
    assert (json.loads(printed.out), printed.err) == ({"bytes": 1024}, "Counting\n")


@pytest.mark.parametrize(
    ("content", "causes"),
    [
        (None, ["No such file or directory"]),
        (b"x" * 1025, ["the file is over the limit of 1 KB"]),
        (b"", ["line 1: empty", "no end"]),
    ],
    ids=["absent", "large", "faulty"],
)
def test_each_problem_names_the_file_and_cause(tmp_path, capsys, content, causes):
    file = tmp_path / "ship.toml"
    if content is not None:
        file.write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        count(file)
    assert capsys.readouterr().err.splitlines()[1:] == [f"{file}: {cause}" for cause in causes]
