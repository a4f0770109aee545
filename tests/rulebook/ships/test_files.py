import codecs

import pytest

from rulebook.errors import BadInput
from rulebook.files.documents import read_document
from rulebook.files.encoding import decode_text

TEXT = 'name = "Éclair – 2"\nmass = 8\n'


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(mark, encoding, line_end):
    assert decode_text((mark + TEXT.replace("\n", line_end)).encode(encoding)) == TEXT


def test_windows_1252_is_read():
    assert decode_text(TEXT.encode("windows-1252")) == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252"])
@pytest.mark.parametrize(
    "text",
    [
        "MOVE ÇÀ TO 0405\nREADY\n",
        'NAME NAC-1 "ÉTÉ"\n',
        "TELL RED: “Déjà” – ½ × 3°\n",
        "# charset=windows-1252\ncafé",
        "KEY=2#=#jMl1?b^\n",
    ],
)
def test_a_short_or_odd_text_is_not_taken_for_another_encoding(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_accents_are_composed():
    assert decode_text("E\u0301".encode()) == "É"


@pytest.mark.parametrize(
    "data", [b"[a]\nb = 1", b' \n{"a": {"b": 1}}', codecs.BOM_UTF8 + b'{"a": {"b": 1}}']
)
def test_toml_and_json_are_told_apart_by_content(data):
    assert read_document(data) == {"a": {"b": 1}}


def test_a_file_pasted_with_its_code_fence_is_read():
    assert read_document(b'```json\n{"a": 1}\n```\n') == {"a": 1}


BAD_FILES = {
    "empty": (b" \n", "empty"),
    "oversize": (b"#" * (1024 * 1024 + 1), "limit of 1 MB"),
    "binary": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + b"x" * 99, "not text"),
    "toml": (b"a = 1\nb = = 2", "line 2, column 5: not valid TOML"),
    "cut toml": (b"a = 1\nb = [1,\n", "line 2: not valid TOML"),
    "json": (b'{"a": 1,\n"b" 2}', "line 2, column 5: not valid JSON"),
    "json list": (b'[{"a": 1}]', "not a list"),
    "repeated key": (b'{"a": 1, "a": 2}', "given twice"),
    "last comma": (b'{"a": [1,\n]}', "remove the comma"),
    "comment": (b'// mine\n{"a": 1}', "JSON has no comments"),
    "fenced": (b"```toml\na = 1\nb = = 2\n```", "line 3, column 5"),
    "curly quotes": ("a = “b”".encode(), "curly quotes"),
    "deep json": (b'{"a":' * 50_000, "nested"),
    "deep toml": (b"a = " + b"[" * 50_000, "nested"),
    "deep but parsed": (b"a = " + b"[" * 40 + b"]" * 40, "nested"),
    "deep key": (b"a." * 100_000 + b"a = 1", "nested"),
    "deep quoted key": (b'"\\"".' * 100_000 + b"a = 1", "nested"),
    "long toml number": (b"a = " + b"9" * 5000, "too large"),
    "long json number": (b'{"a": ' + b"9" * 5000 + b"}", "too large"),
    "long hex number": (b"a = 0x" + b"f" * 5000, "a: the number is too large"),
    "infinity": (b'{"a": [1e999]}', "a.1: the number is too large"),
    "nan": (b"a = nan", "not a number"),
    "half a character": (b'{"a": "\\ud800"}', "invalid character"),
}


@pytest.mark.parametrize(("data", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(BadInput) as refusal:
        read_document(data)
    [problem] = refusal.value.problems
    assert cause in problem
