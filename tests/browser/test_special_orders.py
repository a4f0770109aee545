"""Each race gives every special order by clicking, on a slow line, and gets what was shown."""

import json

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import expect

from rulebook.ships.first_edition import first_edition
from rulebook.ships.writing import as_table
from tests.browser.bridge import Bridge
from tests.browser.test_battle import PLAYERS, tap
from tests.support.server import running_server

pytestmark = pytest.mark.lengthy

FREIGHTER = """{ name = "Hulk", class = "BB", mass = 120, hull = 60, thrust = 0, systems = [
  { type = "beam", class = 1 }, { type = "fire_control" } ] }""".replace("\n", "")


def scenario(*designs, options=""):
    """RED lies abreast, with two enemies ahead and one astern that cannot move away."""
    ours = [(design, 14 * n, 0) for n, design in enumerate(designs)]
    theirs = [(FREIGHTER, x, y) for x, y in ((0, 9), (9, 12), (0, -30))]
    text = f'options = {{ pace = "two-step"{options} }}\n'
    for tag, ships, speed in (("RED", ours, 2), ("BLU", theirs, 0)):
        text += f'[[sides]]\ntag = "{tag}"\n'
        for design, x, y in ships:
            named = design if design.startswith("{") else f'"{design}"'
            text += f"[[sides.ships]]\ndesign = {named}\nx = {x}\ny = {y}\n"
            text += f"course = 12\nspeed = {speed}\n"
    return text


def design(*systems, race="human"):
    fitted = ", ".join(f"{{ type = {each} }}" for each in ('"fire_control"', *systems))
    hull = f'race = "{race}", mass = 120, hull = 30, thrust = 2'
    return f'{{ name = "Trial", {hull}, systems = [{fitted}] }}'


def as_first_drawn(*names):
    """Stock designs as inline tables, from the edition whose fittings no retuning will change."""
    designs = {each.name: each for navy in first_edition().values() for each in navy.designs}
    return [json.dumps(as_table(designs[name]), separators=(", ", " = ")) for name in names]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_server(tmp_path_factory.mktemp("server")) as server:
        server.python(PLAYERS)
        yield server


@pytest.fixture
def bridge(server, new_page):
    link = server.python(
        "from players.links import sign_in_link; from players.models import User;"
        "import json; print(json.dumps(sign_in_link(User.objects.get(username='ann'), '/')))"
    )

    def open_bridge(text, width=1280, **start):
        return Bridge(
            new_page(width, 844, reduced_motion="reduce"), json.loads(link), text, **start
        )

    return open_bridge


def test_humans(bridge):
    options = "nova_cannon wave_gun mines heavy_missiles cloaks reflex_fields sensors core_systems"
    ships = (
        design('"nova_cannon"'),
        design('"wave_gun"', '"minelayer", mines = 2', '"minesweeper"', '"ecm"'),
        design('"cloak"'),
        design('"needle_beam", arcs = ["FP"]', '"mt_missile"', '"beam", class = 1'),
        design('"reflex_field"'),
    )
    red = bridge(scenario(*ships, options="".join(f", {o} = true" for o in options.split())))
    red.pick("RED-1")
    red.click("Fire the nova cannon", "Dump the core, if it is damaged")
    red.click("Abandon ship, if the core is damaged")
    red.expect_in_force("RED-1", "USE RED-1 NOVA", "USE RED-1 CORE ABANDON")
    red.pick("RED-2")
    red.click("Charge the wave gun", "Sweep for mines", "Jam sensors with the ECM")
    red.click("Lay a mine…")
    red.answer("1")
    uses = ("WAVE CHARGE", "MINESWEEPER", "ECM", "MINELAYER 1")
    red.expect_in_force("RED-2", *(f"USE RED-2 {each}" for each in uses))
    red.expect_drawn("USE RED-1 NOVA", "USE RED-2 MINELAYER 1")
    red.pick("RED-3")
    red.click("Cloak…")
    red.answer("3", "P1", "+2")
    red.expect_in_force("RED-3", "USE RED-3 CLOAK 3 THEN P1 THEN +2")
    red.pick("RED-4")
    red.click("Aim a needle beam…")
    red.answer("BLU-2 Hulk", "The gunners' choice")
    red.click("Launch a heavy missile (normal)…")
    red.answer("The nearest enemy")
    red.click("For ships")
    red.expect_in_force(
        "RED-4", "USE RED-4 NEEDLE AT BLU-2", "USE RED-4 MISSILE", "RESERVE RED-4 BEAM1 FOR SHIPS"
    )
    red.pick("RED-5")
    red.click("Raise the reflex field")
    red.expect_in_force("RED-5", "USE RED-5 REFLEX")
    red.expect_every_special_pressed()


def test_kravak(bridge):
    armed = design('"kgun", class = 1', '"scattergun", count = 2', race="kravak")
    red = bridge(scenario(armed), width=390)
    red.pick("RED-1")
    scatterguns = red.panel.get_by_role("group", name="scattergun")
    scatterguns.get_by_role("button", name="For defence").click()
    red.panel.get_by_role("group", name="K-gun").get_by_role("button", name="For ships").click()
    red.choose("Fire first at…", "Missiles")
    red.choose("Board…", "BLU-1 Hulk")
    board = "BOARD RED-1 TARGET BLU-1"
    kept = "RESERVE RED-1 KGUN1 FOR SHIPS"
    guard = "GUARD RED-1 AGAINST MISSILES"
    red.expect_in_force("RED-1", kept, "RESERVE RED-1 SCATTER FOR DEFENCE", guard, board)
    red.play("1 fire")
    red.pick("RED-1")
    scatterguns.get_by_role("button", name="Either").click()
    red.expect_in_force("RED-1", guard, kept, board)
    red.panel.get_by_role("group", name="K-gun").get_by_role("button", name="Either").click()
    red.cancel(guard)
    red.cancel(board)
    red.expect_in_force("RED-1")


def test_phalons(bridge):
    red = bridge(scenario(*as_first_drawn("Great Nautilus", "Winkle")))
    red.pick("RED-1")
    red.click("Lead a ship with a class-3 plasma bolt…")
    red.answer("BLU-2 Hulk")
    red.click("Place a class-3 plasma bolt")
    tap(red.page, '[data-piece="BLU-1"] .halo')
    red.click("Pulsers: 6 dice to 12 MU")
    led, placed, tuned = (each["text"] for each in red.saved()["in_force"])
    assert (led, tuned) == ("USE RED-1 BOLT3-A AT BLU-2", "TUNE RED-1 TO C")
    x, y = map(float, placed.removeprefix("USE RED-1 BOLT3-B AT ").split(","))
    assert (x, y) == pytest.approx((0, 9), abs=0.5)
    red.expect_in_force("RED-1", led, placed, tuned)
    red.expect_drawn(led, placed)
    red.pick("RED-2")
    red.click("Shroud: screen 2, but no fire")
    red.expect_in_force("RED-2", "USE RED-2 SHROUD")
    red.expect_every_special_pressed()
    red.play("1 fire")
    expect(red.page.locator('.area[data-kind="plasma bolt"]')).to_have_count(2)


def test_savasku(bridge):
    red = bridge(scenario("Old Leviathan"))
    page = red.page
    red.pick("RED-1")
    movement, attack = (page.locator(f'.pools [name="{n}"]') for n in ("movement", "attack"))
    expect(attack).to_have_attribute("placeholder", "9")  # 27, less two screen nodes of 9
    movement.press_sequentially("2")
    page.keyboard.press("Tab")
    page.keyboard.press("1")
    red.expect_in_force("RED-1", "POWER RED-1 M2")  # The answer comes between the digits.
    page.keyboard.type("2\n")
    red.expect_in_force("RED-1", "POWER RED-1 M2 A12")

    attack.fill("40")
    attack.press("Enter")
    expect(red.panel.locator("li.refused")).to_contain_text("42 power, and Old Leviathan makes 27")
    expect(movement).to_have_value("2")
    expect(attack).to_have_value("40")
    red.cancel("POWER RED-1 M2 A40")
    red.expect_in_force("RED-1")
    expect(attack).to_have_value("")

    red.click("Grow 1 drone group", "Aim a stinger…")
    tap(page, '[data-piece="BLU-1"] .halo')
    red.answer("4")
    red.click("Fire a lance pod…")
    red.answer("BLU-1 Hulk")
    red.click("Fire a leech pod…")
    red.answer("BLU-2 Hulk")
    pods = "USE RED-1 POD AT BLU-1 LANCE", "USE RED-1 POD AT BLU-2 LEECH"
    stinger = "USE RED-1 STINGER AT BLU-1 4"
    red.expect_in_force("RED-1", "GROW RED-1 1", stinger, *pods)
    red.expect_every_special_pressed()

    red.play("1 fire")
    red.expect_in_force("RED-1", stinger, *pods)
    red.cancel(pods[1])
    red.expect_in_force("RED-1", stinger, pods[0])


def test_splaarg(bridge):
    red = bridge(scenario(*as_first_drawn("Cauldron", "Tureen", "Platter", "Salver", "Eggcup")))
    red.pick("RED-1")
    for timer in "13":
        red.click("Fire an electromagnomine…")
        red.answer("BLU-1 Hulk", timer)
    red.click("Loose leeches…")
    red.answer("BLU-2 Hulk", "Its systems")
    red.click("Fire a mass-8 retro rocket…")
    red.answer("BLU-1 Hulk")
    red.click("Drop an acid cloud…")
    red.answer("2")
    uses = ("MINE AT BLU-1 3", "LEECHES-A AT BLU-2 SYSTEMS", "ROCKET AT BLU-1", "ACID-A 2")
    red.expect_in_force("RED-1", *(f"USE RED-1 {each}" for each in uses))
    red.pick("RED-2")
    red.click("Lay the nova cannon on a ship…")
    red.answer("BLU-1 Hulk")
    red.click("Lay the nova cannon on a bearing…")
    red.answer("2")
    red.expect_in_force("RED-2", "USE RED-2 NOVA 2")
    red.pick("RED-3")
    red.click("Hold the infraball out…")
    red.answer("To port", "8")
    red.expect_in_force("RED-3", "USE RED-3 BALL PORT 8")
    red.pick("RED-4")
    red.click("Fire a mass-5 retro rocket…")
    red.answer("BLU-2 Hulk")
    red.cancel("USE RED-4 ROCKET AT BLU-2")
    red.click("Engage the nova disc, on a random course", "Engage the nova disc")
    red.expect_in_force("RED-4", "USE RED-4 DISC")
    red.pick("RED-5")
    red.click("Drop an alkaline cloud…")
    red.answer("0")
    red.expect_in_force("RED-5", "USE RED-5 ALKALI 0")
    red.expect_drawn("USE RED-1 ACID-A 2", "USE RED-2 NOVA 2", "USE RED-3 BALL PORT 8")
    red.expect_every_special_pressed()

    red.play("1 fire")
    red.play("2 orders")
    red.pick("RED-2")
    red.click("Fire the nova cannon")
    red.expect_in_force("RED-2", "USE RED-2 NOVA FIRE")
    red.expect_drawn("USE RED-2 NOVA FIRE")


def test_an_order_for_one_ship_wins_and_every_order_can_be_taken_back(bridge):
    red = bridge(scenario("Castellan", "Castellan", "Castellan"))
    red.choose("All fire at…", "BLU-2 Hulk")
    red.choose("All flee…", "Only charge the drives")
    red.pick("RED-1")
    red.click("BLU-1 Hulk", "BLU-3 Hulk", "Faster", "Faster", "↶ Port")
    red.cancel("FLEE RED-1")
    red.expect_in_force("RED-1", "FIRE RED-1 AT BLU-1, BLU-3", "PLOT RED-1 P1+2")
    red.to_fleets()
    red.expect_in_force("RED-2", "FIRE RED-2 AT BLU-2", "FLEE RED-2")
    red.cancel("FLEE ALL")
    red.choose("All fire at…", "BLU-1 Hulk")
    assert red.saved()["text"] == "PLOT RED-1 P1+2\nFIRE ALL AT BLU-1"

    red.play("1 fire")
    red.cancel("FIRE AT BLU-1 for 3 ships")
    for ship in ("RED-1", "RED-2", "RED-3"):
        red.expect_in_force(ship)


def test_a_carrier_shows_its_groups_orders_and_an_asteroid_is_drawn(bridge):
    carrier = design('"hangar"').replace("systems", 'fighters = ["standard"], systems')
    sides = f"""place = "belt"
    [[sides]]
    tag = "RED"
    ships = [{{ design = {carrier} }}]
    [[sides]]
    tag = "BLU"
    ships = [{{ design = "Castellan" }}]"""
    red = bridge(sides, stage="0 deploy")
    red.click("Place an asteroid…")
    tap(red.page, "#table")
    (placed,) = red.saved()["in_force"]
    red.expect_drawn(placed["text"])
    red.cancel(placed["text"])
    red.panel.locator('.entry[data-key="RED-1"]').click()
    red.click("Launch")
    expect(red.panel.locator(".strip code")).to_have_text(["LAUNCH RED-1A"])
    red.cancel("LAUNCH RED-1A")
    assert red.saved()["in_force"] == []


def test_a_click_for_a_carrier_overrules_its_groups_missions_and_a_plot_does_not(bridge):
    carrier = design('"hangar"', '"hangar"')
    red = bridge(scenario(carrier.replace("systems", 'fighters = ["fast", "fast"], systems')))
    red.pick("RED-1")
    red.click("Recall")
    red.cancel("RECALL RED-1A")
    assert [each["text"] for each in red.saved()["in_force"]] == ["RECALL RED-1B"]
    red.page.evaluate(
        'import("/static/js/battle/commands.js").then((it) => it.give("LIFT RED-1B"))'
    )
    red.click("Faster")
    assert "LIFT RED-1B" in red.saved()["text"]
    red.panel.get_by_role("button", name="Recall", exact=True).click()
    assert red.saved()["text"].splitlines() == ["PLOT RED-1 +1", "RECALL RED-1"]


def test_a_second_click_plots_nothing_and_the_helm_outlives_a_lost_line(bridge, console_errors):
    red = bridge(scenario("Castellan", "Castellan"))
    page, counter = red.page, '[data-piece="RED-1"] .halo'
    red.pick("RED-1")
    tap(page, counter)
    tap(page, counter)
    red.expect_in_force("RED-1")

    red.connect(offline=True)
    with page.expect_event("requestfailed", lambda request: "RED-2/choices" in request.url):
        red.click("Next ›")
    red.connect()
    page.get_by_role("button", name="Faster", disabled=False).click()
    red.expect_in_force("RED-2", "PLOT RED-2 +1")

    red.connect(offline=True)
    red.click("Slower", "Slower")
    expect(page.locator("#order-text")).to_have_value("PLOT RED-2 -1")
    red.connect()
    expect(page.locator("#save-state")).to_have_text("Saved")
    red.expect_in_force("RED-2", "PLOT RED-2 -1")
    assert all("ERR_INTERNET_DISCONNECTED" in error for error in console_errors)
    console_errors.clear()
