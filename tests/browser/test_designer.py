"""From a bare hull to a ship in a campaign's fleet."""

from playwright.sync_api import expect

from tests.browser.chart_room import end_turn, follow, open_tab, shown

CAMPAIGN = """
from campaign.services import lobby
from players.accounts import create_player
from players.links import sign_in_link
from rulebook.strategy.options import CampaignOptions
alice = create_player("alice", "alice@example.org", "a long pass phrase", verified=True)
campaign = lobby.create_campaign(alice, "Rim", CampaignOptions(designs="player", starting_rp=400))
lobby.add_seat(alice, campaign.slug, computer="admiral")
lobby.start_campaign(alice, campaign.slug)
print(sign_in_link(alice, campaign.get_absolute_url()))
"""


def test_c24_a_cruiser_is_designed_stopped_by_doctrine_mended_and_built(
    serve, page, console_errors
):
    server = serve()
    link = server.python(CAMPAIGN).strip()
    follow(page, server.url.rstrip("/") + "/" + link.split("/", 3)[3])
    page.get_by_role("link", name="Design your own ships").click()
    page.get_by_role("link", name="Design a ship").click()

    page.get_by_label("Name").fill("Outrider")
    page.get_by_role("button", name="Add beam").click()
    beam = page.locator('[data-type="beam"]')
    beam.get_by_label("Class").select_option("3")
    beam.get_by_label("Count").fill("2")
    beam.locator('[data-arc="FS"]').click()
    page.get_by_role("button", name="Add PDS").click()
    expect(page.locator("#plans")).to_contain_text("2× class-3 beam (F FS AS)")
    expect(page.locator("#figures")).to_contain_text("153")
    expect(page.locator("#figures")).to_contain_text("light cruiser")
    expect(page.locator("#standing")).to_have_text("Sound")

    page.get_by_role("button", name="Add screen").click()
    expect(page.locator("#findings")).to_contain_text("remove the screen (C24)")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    assert ["400" in error for error in console_errors] == [True]
    console_errors.clear()

    page.get_by_role("button", name="Remove the screen").click()
    page.get_by_label("Armour").fill("6")
    expect(page.locator("#figures")).to_contain_text("165")
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("heading", name="Your own designs")).to_be_visible()

    page.get_by_role("link", name="Rim").click()
    open_tab(page, "Build")
    page.locator("#designs li", has_text="Outrider").get_by_role("button").last.click()
    expect(page.locator("#purse")).to_contain_text("235")
    end_turn(page)
    [fleet] = shown(page)["view"]["fleets"]
    assert [ship["design"] for ship in fleet["ships"]] == ["Outrider"]

    # In the library a design may change its race, and loses nothing by changing back.
    page.goto(server.url.rstrip("/") + "/shipyard/new/?from=Lancer")
    page.get_by_label("Race").select_option("savasku")
    expect(page.locator("#figures")).not_to_contain_text("117")
    expect(page.locator('[data-type="beam"]')).to_have_count(0)
    page.get_by_label("Race").select_option("human")
    expect(page.locator("#plans")).to_contain_text("class-2 beam")
    expect(page.locator("#figures")).to_contain_text("117")
