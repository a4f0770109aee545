"""A player at a battle's board, on a slow line, who clicks on without waiting for the server."""

from playwright.sync_api import expect

from tests.browser.test_battle import press, reach, signed_in

LATENCY_MS = 200
SAVED = """async () => {
  const { ask } = await import("/static/js/desk/server.js");
  return ask("orders/");
}"""
CAUGHT_UP = """async () => {
  const { orders } = await import("/static/js/desk/orders.js");
  await orders.refresh();
}"""


class Bridge:
    def __init__(self, page, link, scenario, stage="1 orders"):
        self.page, self.panel = page, page.locator("#ships")
        signed_in(page, link).get_by_role("link", name="Set up a skirmish").click()
        page.get_by_text("From a scenario file").click()
        page.get_by_label("Or its text").fill(scenario)
        press(page, "Start the skirmish")
        reach(page, stage)
        self._line = page.context.new_cdp_session(page)
        self._line.send("Network.enable")
        self.connect()
        self.offered, self.pressed = set(), set()

    def connect(self, offline=False):
        slow = {"latency": LATENCY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        self._line.send("Network.emulateNetworkConditions", {"offline": offline, **slow})

    def click(self, *names):
        for name in names:
            self.panel.get_by_role("button", name=name).first.click()
            self.pressed.add(name)

    def choose(self, menu, entry):
        self.click(menu)
        self.panel.locator(".menu").get_by_role("button", name=entry).click()

    def answer(self, *labels):
        for label in labels:
            self.panel.locator(f'.menu [data-key$="? {label}"]').click()

    def to_fleets(self):
        if self.panel.locator(".in-hand").count():
            self.click("‹ Fleets")

    def pick(self, ship):
        self.to_fleets()
        self.panel.locator(f'.entry[data-key="{ship}"]').click()
        self.panel.locator(".target").first.wait_for()
        specials = self.panel.locator(".station", has_text="Special systems").get_by_role("button")
        self.offered |= set(specials.all_text_contents())

    def cancel(self, order):
        self.panel.get_by_role("button", name=f"Cancel {order}", exact=True).click()

    def saved(self):
        self.page.evaluate(CAUGHT_UP)
        return self.page.evaluate(SAVED)

    def expect_in_force(self, ship, *orders):
        """They are what the board shows beside the ship, and what the server has saved for it."""
        saved = self.saved()
        assert saved["problems"] == [], saved["problems"]
        found = [each["text"] for each in saved["in_force"] if each["subject"] == ship]
        assert sorted(found) == sorted(orders), found
        in_hand = self.panel.locator(".in-hand").count()
        strip = "#ships > .strip" if in_hand else f'.entry[data-key="{ship}"] + .strip'
        shown = [order.replace(f" {ship}", "", 1) for order in found]
        expect(self.page.locator(f"{strip} code")).to_have_text(shown)

    def expect_drawn(self, *orders):
        for order in orders:
            expect(self.page.locator(f'.footprint[data-order="{order}"]')).to_be_attached()

    def expect_every_special_pressed(self):
        assert self.offered
        assert self.offered <= self.pressed, self.offered - self.pressed

    def play(self, stage):
        press(self.page, "Ready")
        reach(self.page, stage)
