from tests.mailroom.conftest import mail_is_set_up, quick_pictures  # noqa: F401
