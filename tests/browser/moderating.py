"""Working the moderator's desk as a moderator would."""


def sit_at(desk, link):
    desk.goto(link)
    desk.get_by_role("button", name="Sign in", exact=True).click()
    desk.wait_for_url("**/desk/")


def fill_in(desk, tool, **fields):
    """Gives the button that sends the form."""
    form = desk.locator(f"details#{tool}")
    form.locator("summary").click()
    for name, value in fields.items():
        field = form.locator(f"[name={name}]")
        is_picker = field.evaluate("field => field.tagName") == "SELECT"
        (field.select_option if is_picker else field.fill)(value)
    return form.get_by_role("button")


def use(desk, tool, **fields):
    button = fill_in(desk, tool, **fields)
    with desk.expect_navigation():
        button.click()
