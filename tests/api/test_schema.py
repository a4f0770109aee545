import gzip
import json
from pathlib import Path

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from tests.api.compatibility import breaks

KEPT = Path(__file__).with_name("openapi.json.gz")
CAMPAIGN = "/api/v1/campaigns/{slug}/"


@pytest.fixture(scope="module")
def document():
    GENERATOR_STATS.reset()
    made = SchemaGenerator().get_schema(public=True)
    assert not GENERATOR_STATS, "the generator warned, or had to guess"
    return json.loads(json.dumps(made))


def vague(node, place=""):
    if isinstance(node, dict):
        bare = node.get("type") == "object" and not {"properties", "additionalProperties"} & {*node}
        untyped = [
            key for key in ("items", "additionalProperties", "schema") if node.get(key) == {}
        ]
        loose = node.get("type") == "array" and not {"items", "maxItems"} & {*node}
        if bare or untyped or loose or {} in node.get("properties", {}).values():
            yield place
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from vague(child, f"{place}/{key}")


def test_nothing_in_the_document_is_a_bare_object(document):
    assert list(vague({"schema": {"type": "object"}})) == ["/schema"]
    assert list(vague(document)) == []


def test_a_client_of_the_kept_document_still_works(document):
    assert breaks(json.loads(gzip.decompress(KEPT.read_bytes())), document) == []


def lose_tag(schemas):
    schemas["OrdersSubmission"]["properties"]["orders"]["anyOf"][0]["items"]["anyOf"].pop()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda d, s: d["paths"][f"{CAMPAIGN}orders/"].pop("put"), "orders/: removed"),
        (lambda d, s: s["SeatStatus"]["properties"].pop("navy"), ".seats[].navy: removed"),
        (lambda d, s: s["NewSeat"]["properties"]["holder"]["enum"].remove("me"), "the value me"),
        (lambda d, s: s["OrdersSubmission"]["required"].append("ready"), ".ready: now required"),
        (lambda d, s: s["Account"]["properties"]["email"].update(type="null"), "no longer string"),
        (lambda d, s: s["Account"]["required"].remove("email"), ".email: may now be left out"),
        (lambda d, s: s["NewMessage"]["properties"]["to"].update(maxLength=3), "maxLength"),
        (lambda d, s: s["BattleChange"]["properties"].pop("step"), ".step: removed"),
        (lambda d, s: lose_tag(s), ".orders[]: is no longer object"),
    ],
)
def test_each_kind_of_break_is_found(document, change, complaint):
    changed = json.loads(json.dumps(document))
    change(changed, changed["components"]["schemas"])
    found = breaks(document, changed)
    assert found
    assert any(complaint in fault for fault in found), found


def test_adding_and_renaming_break_nothing(document):
    changed = json.loads(json.dumps(document).replace("SeatStatus", "Chair"))
    schemas = changed["components"]["schemas"]
    schemas["Chair"]["properties"]["flag"] = {"type": "string"}
    schemas["Chair"]["required"].append("flag")
    schemas["NewSeat"]["properties"]["holder"]["enum"].append("cadet")
    assert breaks(document, changed) == []
