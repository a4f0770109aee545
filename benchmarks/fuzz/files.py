"""Designs, maps and scenarios: read, and then priced, drawn, founded on or fought."""

import msgspec
from msgspec.structs import replace

from benchmarks.fuzz import samples
from benchmarks.fuzz.mutations import as_json, of_document, of_text
from benchmarks.fuzz.running import Target
from campaign.simulation import computer_founders
from computer.assault import trials as assault_trials
from computer.battle import trials
from computer.campaign.admiral import campaign_orders
from rulebook.assault.scenario import read_assault
from rulebook.battle.machine import start
from rulebook.battle.model.engagement import Engagement
from rulebook.battle.scenario import force_of, read_scenario
from rulebook.dice import KeyedDice
from rulebook.ships.design import Design
from rulebook.ships.designfile import read_designs
from rulebook.ships.navyfile import read_navy
from rulebook.ships.writing import as_toml, navy_as_toml
from rulebook.strategy.chartfile import chart_as_csv, read_chart
from rulebook.strategy.founding import Founding, begin
from rulebook.strategy.options import CampaignOptions
from rulebook.strategy.view import view
from shipyard.quotes import Quote, printed, quote_file
from shipyard.sheets import design_sheet


def _price_draw_and_muster(data: bytes) -> None:
    for answer in quote_file("ship", data):
        (printed(answer) if isinstance(answer, Quote) else "".join(answer.problems)).encode()
    designs = read_designs(data)
    assert read_designs(as_toml(designs).encode()) == designs, "it is not written as it was read"
    assert msgspec.json.decode(msgspec.json.encode(designs), type=list[Design]) == designs
    design_sheet(designs[0]).encode()
    start(Engagement(tuple(force_of(tag, designs) for tag in ("RED", "BLU"))), _dice())


def designs() -> Target:
    tables = samples.designs()
    return Target(lambda chance: of_document(chance, chance.choice(tables)), _price_draw_and_muster)


def builder_designs() -> Target:
    return Target(
        lambda chance: of_document(chance, samples.BUILDER_SHIP, as_json), _price_draw_and_muster
    )


def _bring_to_a_campaign(data: bytes) -> None:
    navy = read_navy(data)
    assert read_navy(navy_as_toml(navy).encode()) == navy, "it is not written as it was read"
    own, rival = computer_founders(2, ["human"])
    founders = replace(own, navy=replace(navy, id="own")), rival
    state, _ = begin(Founding(CampaignOptions(systems_per_player=4), founders), _dice())
    campaign_orders(view(state, own.tag))


def navy_files() -> Target:
    files = samples.navy_files()
    return Target(lambda chance: of_document(chance, chance.choice(files)), _bring_to_a_campaign)


def _found_a_campaign(data: bytes) -> None:
    chart = read_chart(data)
    assert read_chart(chart_as_csv(chart).encode()).stars == chart.stars, "its download differs"
    founders = tuple(computer_founders(2, ["human"]))
    state, _ = begin(Founding(CampaignOptions(), founders, chart=chart, homes=("", "")), _dice())
    campaign_orders(view(state, founders[0].tag))


def csv_maps() -> Target:
    sheet = chart_as_csv(read_chart(as_json(samples.CHART))).encode()
    return Target(lambda chance: of_text(chance, sheet), _found_a_campaign)


def json_maps() -> Target:
    return Target(lambda chance: of_document(chance, samples.CHART, as_json), _found_a_campaign)


def battle_scenarios() -> Target:
    def fight_two_turns(data: bytes) -> None:
        result, report = trials.run(replace(read_scenario(data), turns=2))
        msgspec.json.encode((result, report))

    return Target(
        lambda chance: of_document(chance, chance.choice(samples.BATTLES)), fight_two_turns
    )


def assault_scenarios() -> Target:
    return Target(
        lambda chance: of_document(chance, samples.ASSAULT),
        lambda data: msgspec.json.encode(assault_trials.run(read_assault(data), 0)),
    )


def _dice() -> KeyedDice:
    return KeyedDice.from_seed("fuzz")
