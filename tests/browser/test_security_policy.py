"""`console_errors` fails any browser test at a breach of the content security policy.

So the map, the boards and the designer are covered where they are played. These are the rest.
"""

import pytest

SITE = ["/", "/account/", "/mail/", "/shipyard/", "/skirmish/", "/manual/orders/", "/admin/"]
CAMPAIGN = ["desk/", "desk/map/", "log/"]


@pytest.mark.lengthy
def test_the_main_pages_keep_to_the_policy_and_an_inline_script_is_stopped(
    serve, page, console_errors
):
    server = serve("--demo")
    server.python("from players.models import User; User.objects.update(is_staff=True)")
    page.route("**/favicon.ico", lambda route: route.fulfill())  # Django's admin names no icon.
    page.goto(server.links["Moderate"])
    page.locator("main").get_by_role("button", name="Sign in").click()
    for path in SITE + [f"/campaigns/{server.demo['campaign']}/{each}" for each in CAMPAIGN]:
        policy = page.goto(server.url + path).headers["content-security-policy"]
        assert policy.startswith("default-src 'self';")
        assert "unsafe" not in policy
    assert console_errors == []

    with page.expect_console_message(lambda said: "Content Security Policy" in said.text):
        page.evaluate("""document.body.append(
            Object.assign(document.createElement("script"), {text: "document.title = 'ran'"}))""")
    assert page.title() != "ran"
    console_errors.pop()
