"""Schemathesis, seeded, against a server that the test starts."""

import json
import re

import pytest

# Who calls, and in which game, so that most requests get past the door.
CASTING = [
    ("/campaigns/.*/(set-up|seats|chart|start|invitations)/", "moderator", "lobby"),
    ("/campaigns/.*/(desk|approvals|list)/", "moderator", "game"),
    ("/tabletop/", "player", "table"),
    ("/battles/", "player", "battle"),
    ("/assaults/", "player", "assault"),
    ("", "player", "game"),
]
# A webhook with an invented address would have the server call it.
NEVER = re.compile("POST .*/webhooks/$")
EXAMPLES = 12


def in_a_kind_order(operation):
    """Reading comes first, and last whatever may end a game or remove what others need."""
    ends = operation.method == "delete" or operation.path.endswith(("/desk/", "/start/", "/leave/"))
    return operation.method != "get", ends, operation.path.endswith("/start/")


@pytest.mark.lengthy
def test_no_request_gets_a_server_error_or_an_answer_that_the_schema_forbids(serve):
    import requests
    import schemathesis  # Slow to import.
    from hypothesis import HealthCheck, Phase, given, seed, settings, strategies
    from schemathesis.specs.openapi import checks as openapi

    server = serve(ADMIRALTY_API_RATE="0")
    world = json.loads(server.python("from tests.api.games import set_out; set_out()"))
    session = requests.Session()
    session.trust_env = False
    schema = schemathesis.openapi.from_dict(session.get(f"{server.url}/api/v1/schema/").json())
    checks = [
        schemathesis.checks.not_a_server_error,
        openapi.status_code_conformance,
        openapi.content_type_conformance,
        openapi.response_headers_conformance,
        openapi.response_schema_conformance,
    ]
    known = {"turn": 1, "step": 1, "tag": "AUR", "hex": "0202", "ship": "RED-1"}
    known |= {key: world[key] for key in ("number", "navy_id", "fleet_list")}
    operations = sorted((each.ok() for each in schema.get_all_operations()), key=in_a_kind_order)
    failures, succeeded = {}, set()

    def attempt(case):
        label = case.operation.label
        who, game = next((w, g) for pattern, w, g in CASTING if re.search(pattern, label))
        real = known | {"slug": world[game]}
        case.path_parameters = {k: real.get(k, v) for k, v in case.path_parameters.items()}
        case.headers = {"Authorization": f"Token {world[who]}"}
        case.cookies = {}
        if isinstance(case.body, dict) and "/orders/" in label:
            moment = {"turn": 1, "step": 2 if game == "battle" else 1}
            case.body |= {k: v for k, v in moment.items() if type(case.body.get(k)) is int}
            if case.body.get("orders") is not None:
                case.body.pop("text", None)
        response = case.call(base_url=server.url, session=session)
        if response.status_code < 300:
            succeeded.add(label)
        try:
            case.validate_response(response, checks=checks)
        except schemathesis.errors.FailureGroup as group:
            failures[label] = f"{group.exceptions[0]}\n{case.body!r:.500}"

    for operation in (each for each in operations if not NEVER.match(each.label)):
        modes = list(schemathesis.GenerationMode)[: 2 if operation.body or operation.query else 1]
        cases = strategies.one_of([operation.as_strategy(generation_mode=mode) for mode in modes])
        limits = settings(
            max_examples=EXAMPLES if len(modes) > 1 else 1,
            phases=[Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        )
        seed(1)(limits(given(cases)(attempt)))()

    assert not failures, "\n\n".join(f"{label}: {why}" for label, why in failures.items())
    assert len(succeeded) > len(operations) / 2, "most requests were turned away at the door"
