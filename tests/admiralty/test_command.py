import pytest
from django.core.exceptions import ImproperlyConfigured

from admiralty import addresses, data_folder, profiles
from tests.support.server import ADMIRALTY, admiralty


def test_help_lists_our_commands_alone_and_writes_no_data(tmp_path):
    done = admiralty("--help", command=ADMIRALTY, ADMIRALTY_DATA=tmp_path / "data")
    assert "  serve " in done.stdout
    assert "makemigrations" not in done.stdout
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("arguments", "environment", "complaint"),
    [
        (["srve"], {}, "Did you mean `serve`?"),
        (["serve", "--port", "70000"], {}, "'70000' is not a whole number from 0 to 65535"),
        (["serve"], {"ADMIRALTY_DATA": __file__}, f"Cannot keep data in {__file__}"),
        (["serve"], {"DATABASE_URL": "postgres:///x", "REDIS_URL": ""}, "REDIS_URL is not"),
        (["worker"], {"DATABASE_URL": "", "REDIS_URL": ""}, "needs DATABASE_URL and REDIS_URL"),
    ],
)
def test_bad_input_gets_its_cause_and_no_traceback(arguments, environment, complaint):
    done = admiralty(*arguments, **environment)
    assert done.returncode != 0
    assert complaint in done.stderr
    assert "Traceback" not in done.stderr


def test_the_key_is_made_once_and_differs_between_servers(tmp_path):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    data_folder.prepare(ours)
    first = data_folder.secret_key(ours)
    data_folder.prepare(ours)
    data_folder.prepare(theirs)
    assert data_folder.secret_key(ours) == first != data_folder.secret_key(theirs)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_public_url_is_read_as_an_origin(typed, origin):
    assert addresses.public_url(typed) == origin


@pytest.mark.parametrize("typed", ["example.org", "https://example.org/games", "http://a:port"])
def test_a_public_url_that_cannot_work_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="ADMIRALTY_URL"):
        addresses.public_url(typed)


def test_a_database_other_than_postgresql_is_refused(tmp_path):
    with pytest.raises(ImproperlyConfigured, match="postgres://"):
        profiles.choose(tmp_path, "mysql://localhost/games", "redis://localhost", "ours")
