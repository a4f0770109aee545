import pytest
from django.core.cache import cache
from django.test import Client
from drf_spectacular.validation import validate_schema

pytestmark = pytest.mark.urls("tests.backbone.site")

STATUSES = {"refused": 400, "forbidden": 403, "missing": 404, "conflict": 409, "bad-input": 400}


@pytest.fixture
def api(api_for, alice):
    return api_for(alice)


def echo(client, body, **extra):
    return client.put("/api/v1/echo/", body, content_type="application/json", **extra)


def error_of(response):
    assert set(response.json()) == {"code", "message", "problems"}
    return response.status_code, response.json()["code"]


def test_a_struct_goes_in_and_out_despite_a_byte_order_mark(api):
    response = echo(api, '\ufeff{"name": "Zoë \\\\u0000"}'.encode())
    assert response.json() == [{"name": "Zoë \\u0000", "boats": []}]


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (b"{}", "name"),
        (b'{"name": 3}', "name"),
        (b'{"name": "", "boats": [{"thrust": -1}]}', "boats[0].thrust"),
        (b'{"name": "", "boats": [{}]}', "boats[0].thrust"),
    ],
)
def test_a_wrong_body_names_its_field(api, body, field):
    response = echo(api, body)
    assert error_of(response) == (400, "refused")
    assert [problem["field"] for problem in response.json()["problems"]] == [field]


def test_a_body_that_is_not_usable_json_is_refused(api):
    deep = b'{"x": ' + b"[" * 100_000
    for body in [b"", b"{", b'{"name": "\xff"}', b'{"name": "\\u0000"}', b'"\\ud800"', deep]:
        assert error_of(echo(api, body)) == (400, "refused")


def test_every_error_has_the_one_shape(api, client):
    api.raise_request_exception = False
    assert error_of(client.get("/api/v1/echo/")) == (401, "not_authenticated")
    assert error_of(api.get("/api/v1/echo/")) == (405, "method_not_allowed")
    assert error_of(api.post("/api/v1/nowhere/")) == (404, "not_found")
    assert error_of(api.get("/api/v1/me/", HTTP_ACCEPT="text/csv")) == (406, "not_acceptable")
    assert error_of(echo(api, b" " * 3_000_000)) == (413, "too_large")
    assert error_of(api.get("/api/v1/fail/bug/")) == (500, "server_error")


@pytest.mark.parametrize(("fault", "status"), STATUSES.items())
def test_the_api_and_pages_both_understand_a_refusal(api, client, fault, status):
    answer, page = api.get(f"/api/v1/fail/{fault}/"), client.get(f"/fail/{fault}/")
    assert (answer.status_code, answer.json()["message"]) == (status, "<b>No</b>")
    assert page.status_code == status
    assert "&lt;b&gt;No&lt;/b&gt;" in page.text


def test_a_bug_gets_a_page_that_reveals_nothing():
    page = Client(raise_request_exception=False).get("/fail/bug/")
    assert page.status_code == 500
    assert "Damage report" in page.text
    assert "a secret" not in page.text
    assert page["Content-Security-Policy"].startswith("default-src 'self';")


def test_an_unknown_host_name_tells_the_host_what_to_set(client):
    page = client.get("/sign-in/", HTTP_HOST="elsewhere.example")
    assert page.status_code == 400
    assert "ADMIRALTY_HOSTS" in page.text


def test_a_session_may_write_only_with_its_csrf_token(alice):
    client = Client(enforce_csrf_checks=True)
    client.force_login(alice, "django.contrib.auth.backends.ModelBackend")
    client.get("/account/")
    assert error_of(echo(client, b'{"name": "A"}')) == (403, "forbidden")
    token = client.cookies["csrftoken"].value
    assert echo(client, b'{"name": "A"}', HTTP_X_CSRFTOKEN=token).status_code == 200


def test_the_schema_holds_exact_components(client):
    cache.clear()  # It may hold the document of the real routes.
    schema = client.get("/api/v1/schema/").json()
    validate_schema(schema)
    put = schema["paths"]["/api/v1/echo/"]["put"]
    flotilla = {"$ref": "#/components/schemas/Flotilla"}
    assert put["requestBody"]["content"]["application/json"]["schema"] == flotilla
    assert put["responses"]["200"]["content"]["application/json"]["schema"]["items"] == flotilla
    assert {"400", "401", "404", "409"} <= set(put["responses"])
    boat = schema["components"]["schemas"]["Boat"]
    assert boat["properties"] == {"thrust": {"type": "integer", "minimum": 0}}
    cache.clear()
