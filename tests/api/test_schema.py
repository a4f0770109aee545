import gzip
import json
from pathlib import Path

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from tests.api.compatibility import breaks

RELEASES = sorted(Path(__file__).parents[1].glob("releases/[0-9]*"))
# These hold what an earlier version of the rules stored, which no one schema can describe.
AS_STORED = {
    "BattleExport": {"engagement", "outcome"},
    "CampaignStep": {"input", "checkpoint"},
}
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
        if bare or untyped or loose:
            yield place
        fields = node.get("properties", {}).items()
        yield from (f"{place}/{name}" for name, field in fields if set(field) <= {"default"})
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from vague(child, f"{place}/{key}")


def test_nothing_is_untyped_but_the_stored_parts_of_an_export(document):
    assert list(vague({"schema": {"type": "object"}})) == ["/schema"]
    assert set(vague(document)) == {
        f"/components/schemas/{name}/{field}" for name in AS_STORED for field in AS_STORED[name]
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_client_of_a_kept_document_still_works(document, release):
    kept = json.loads(gzip.decompress((release / "openapi.json.gz").read_bytes()))
    assert breaks(kept, document) == []
    assert set(kept["components"]["schemas"]) - set(document["components"]["schemas"]) == set()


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
