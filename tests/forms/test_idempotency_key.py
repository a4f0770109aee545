"""The API's `Idempotency-Key` header."""

import pytest

from backbone.models import Sending
from campaign.models import Campaign
from players.models import ApiToken

CAMPAIGNS = "/api/v1/campaigns/"


@pytest.fixture
def api(api_for, alice):
    return api_for(alice)


def found(client, key="k1", name="Rim"):
    headers = {"Idempotency-Key": key}
    return client.post(
        CAMPAIGNS, f'{{"name": "{name}"}}', content_type="application/json", headers=headers
    )


@pytest.mark.parametrize("again", ["k1", '"k1"'])
def test_a_repeat_gets_the_first_answer_and_does_nothing(api, again):
    first, second = found(api), found(api, again)
    assert second.status_code == 201
    assert second.content == first.content
    assert "Idempotent-Replayed" not in first
    assert second["Idempotent-Replayed"] == "true"
    assert Campaign.objects.count() == 1


def test_a_session_can_use_it(client_for, alice):
    client = client_for(alice)
    assert found(client).content == found(client).content
    assert Campaign.objects.count() == 1


def test_the_same_key_with_another_body_is_refused(api):
    found(api)
    answer = found(api, name="Core")
    assert answer.status_code == 422
    assert answer.json()["code"] == "key_reused"
    assert Campaign.objects.count() == 1


def test_a_repeat_of_one_in_flight_is_a_conflict(api):
    found(api)
    Sending.objects.update(answer=None)
    answer = found(api)
    assert answer.status_code == 409
    assert answer["Retry-After"] == "1"
    assert Campaign.objects.count() == 1


def test_a_refusal_does_not_spend_the_key(api):
    assert found(api, name="").status_code == 400
    assert found(api).status_code == 201


def test_each_token_has_its_own_keys(api, api_for, alice, bob):
    for client in (api, api_for(alice), api_for(bob)):
        found(client)
    assert Campaign.objects.count() == 3


def test_a_revoked_token_gets_no_repeat(api):
    found(api)
    ApiToken.objects.get().secret.delete()
    assert found(api).status_code == 401


def test_a_key_is_free_again_after_a_day(api, later):
    found(api)
    later(hours=25)
    assert found(api, name="Core").status_code == 201


@pytest.mark.parametrize("key", ["k" * 256, 'a"b', "é"])
def test_a_malformed_key_is_refused_by_name(api, key):
    answer = found(api, key)
    assert answer.status_code == 400
    assert "Idempotency-Key" in answer.json()["message"]
    assert not Campaign.objects.exists()


def test_the_schema_offers_it_on_every_write(client):
    for route, operations in client.get("/api/v1/schema/").json()["paths"].items():
        for method, operation in operations.items():
            names = [parameter["name"] for parameter in operation.get("parameters", ())]
            assert ("Idempotency-Key" in names) == (method != "get"), (method, route)


def test_a_page_s_multipart_form_may_carry_the_header(client_for, alice):
    client = client_for(alice)
    client.cookies["csrftoken"] = "a" * 32
    answer = client.post("/campaigns/new/", {"name": ""}, headers={"Idempotency-Key": "k"})
    assert answer.status_code == 200
