import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.mailroom.test_reading import MOVE, OLD, mail


@pytest.fixture
def upload(client, alice):
    client.force_login(alice)
    return lambda name, data: client.post(
        reverse("mailroom:read-file"), {"file": SimpleUploadedFile(name, data)}
    )


def test_a_file_or_a_saved_mail_is_read_for_the_editor(upload):
    assert upload("turn.txt", f"{MOVE}\r\n".encode("utf-16")).json() == {"text": MOVE}
    assert upload("Re.EML", mail(f"Hi\n{MOVE}\n> {OLD}")).json() == {"text": MOVE}


def test_a_file_that_cannot_be_used_is_refused_with_the_cause(upload):
    for data, cause in [(b"", "no orders"), (b"{\\rtf1 READY}", "not plain text")]:
        refusal = upload("turn.txt", data)
        assert refusal.status_code == 400
        assert cause in refusal.json()["message"]
