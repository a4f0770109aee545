"""A turn's report on a phone: its buttons, its map, and what is sent on asking."""

from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest

from campaign.services import orders, reports
from computer.advice.needs import agenda
from mailroom.letters import layout, stencils
from mailroom.letters.own_space import own_space
from rulebook.strategy.report import events_for
from tests.campaign.table import fight, fresh, give, url
from tests.computer.campaign.opening import opening_turns
from tests.mailroom.post import buttons_in, last_to, press, reply_to, template_in, words


def saved(player, game):
    return orders.saved_orders(player, game.slug)


def test_the_suggestions_button_gives_the_templates_orders_and_a_second_press_adds_none(
    game, alice
):
    report = last_to(alice)
    press(report, "Use these")
    press(report, "Use these")
    assert saved(alice, game).ready
    assert saved(alice, game).text.split("\n") == template_in(report.body).split("\n")[1:-2]


def test_a_button_does_not_replace_orders_saved_since_its_letter_until_asked_again(game, alice):
    report = last_to(alice)
    reply_to(report, "HOLD ALL")
    press(report, "Use these")
    assert (saved(alice, game).ready, saved(alice, game).text) == (False, "HOLD ALL")
    assert last_to(alice).subject.count("[") == 1
    press(last_to(alice), "Use these instead")
    assert saved(alice, game).ready
    assert saved(alice, game).text.split("\n") == template_in(report.body).split("\n")[1:-2]


def test_a_button_that_adds_a_line_adds_it_once(game, alice):
    reply_to(last_to(alice), "build a vedete")
    receipt = last_to(alice)
    [label] = [label for label in buttons_in(receipt) if label.startswith("I meant")]
    press(receipt, label)
    press(receipt, label)
    assert saved(alice, game).text.count("BUILD") == 1


def test_the_ready_button_keeps_orders_saved_since_its_letter(game, alice):
    report = last_to(alice)
    reply_to(report, "HOLD ALL")
    press(report, "Ready without them")
    assert (saved(alice, game).ready, saved(alice, game).text) == (True, "HOLD ALL")


def test_the_ready_button_gives_no_order(game, alice):
    press(last_to(alice), "Ready without them")
    assert (saved(alice, game).ready, saved(alice, game).text) == (True, "")


def test_a_button_in_an_old_report_changes_nothing(game, alice, bob):
    report = last_to(alice)
    give(alice, game)
    give(bob, game)
    press(report, "Use these")
    assert "came too late" in words(last_to(alice))
    assert (saved(alice, game).ready, saved(alice, game).text) == (False, "")


@pytest.mark.parametrize("ending", ["", "ready"])
def test_a_receipt_has_a_button_for_each_reading_of_a_line_in_question(game, alice, ending):
    reply_to(last_to(alice), f"HOLD ALL\nbuild a vedete\n{ending}")
    [label] = [label for label in buttons_in(last_to(alice)) if label.startswith("I meant")]
    press(last_to(alice), label)
    assert saved(alice, game).ready == bool(ending)
    assert saved(alice, game).text.startswith('HOLD ALL\nBUILD 1 "Vedette"')


def test_the_receipt_of_a_draft_offers_no_ready_that_would_not_be_taken(
    game, alice, moderator, later
):
    fight(game, moderator)
    later(minutes=6)
    reply_to(last_to(alice, "provisional"), "HOLD ALL\nREADY")
    assert "Your draft is saved." in words(last_to(alice))
    assert not buttons_in(last_to(alice))


def test_an_offer_of_a_truce_is_accepted_by_its_button(game, alice, bob):
    give(bob, game, "TRUCE WITH AUR", ready=False)
    press(last_to(alice), "Accept BOR's truce")
    assert reports.faction_view(alice, game.slug).faction.partners == ("BOR",)


@pytest.mark.parametrize("second", ["Accept BOR's truce", "Decline it"])
def test_the_buttons_of_an_offer_that_is_settled_do_nothing(game, alice, bob, second):
    give(bob, game, "TRUCE WITH AUR", ready=False)
    offer = last_to(alice)
    press(offer, "Accept BOR's truce")
    give(alice, game)
    press(offer, second)
    own = reports.faction_view(alice, game.slug).faction
    assert (own.partners, own.truces_ending, saved(alice, game).ready) == (("BOR",), (), True)


def test_a_name_cannot_add_a_header_or_a_recipient_to_a_button():
    hostile = 'NAME X "a&bcc=x@example.net?"><b>\r\nto: y@example.net"'
    draft = layout.Draft(subject="s", blocks=[layout.buttons({"<i>": [hostile]})])
    html = layout.with_reply_links(layout.as_html(draft), "turns+t@example.org", "Re: a&cc=b")
    link = html[html.index("mailto:") :].partition('"')[0]
    assert link.startswith("mailto:turns%2Bt@example.org?subject=Re%3A%20a%26cc%3Db&amp;body=")
    assert link.count("&") == 1
    assert "<i>" not in html


def test_asking_leaves_orders_and_readiness_alone_even_with_a_wrong_name(game, alice):
    give(alice, game, "HOLD ALL")
    reply_to(last_to(alice), "Fleet first fleet\nDESIGNS\nSHIP AUR-99999")
    [ship, *_] = reports.faction_view(alice, game.slug).fleets[0].ships
    answer = words(last_to(alice))
    assert f"{ship.id} {ship.name}: {ship.design}" in answer
    assert "Lancer (DD)" in answer
    assert 'no ship "AUR-99999"' in answer
    assert "Forecast" not in answer
    assert (saved(alice, game).ready, saved(alice, game).text) == (True, "HOLD ALL")


@pytest.mark.parametrize("ready", [False, True])
def test_a_misspelt_question_and_its_mending_leave_readiness_alone(game, alice, ready):
    give(alice, game, "HOLD ALL", ready=ready)
    reply_to(last_to(alice), "FLEET Frist Fleet")
    assert saved(alice, game).ready == ready
    assert "bad lines" not in words(last_to(alice))
    press(last_to(alice), 'I meant FLEET "First Fleet"')
    assert "Its tactics" in words(last_to(alice))
    assert (saved(alice, game).ready, saved(alice, game).text) == (ready, "HOLD ALL")


def test_the_whole_map_comes_as_a_picture_and_in_words_even_in_reply_to_the_last_report(
    game, alice, bob
):
    report = last_to(alice)
    give(alice, game)
    give(bob, game)
    reply_to(report, "Map")
    answer = last_to(alice)
    assert answer.attachments[0].get_payload(decode=True).startswith(b"\x89PNG")
    assert all(s.name in words(answer) for s in reports.faction_view(alice, game.slug).systems)


def test_the_api_has_the_same_report_and_it_follows_the_saved_orders(game, alice, api_for):
    api, letter = api_for(alice), words(last_to(alice))
    report = api.get(url(game, "turns/1/report/")).json()
    assert report["headline"] in letter
    assert " ".join(report["suggested"]) in letter
    [idle] = [need for need in report["needs"] if need["kind"] == "idle"]
    body = {"turn": 1, "text": "\n".join([*idle["orders"], "STANDING"])}
    answer = api.put(url(game, "orders/"), body, format="json").json()
    assert answer["details"][0]["lines"][0]["text"] == "You have none."
    assert idle not in api.get(url(game, "turns/1/report/")).json()["needs"]


@pytest.mark.parametrize(
    ("line", "count"), [("# x", 1000), ("#" * 255, 256)], ids=["lines", "bytes"]
)
def test_orders_that_are_as_long_as_they_may_be_leave_the_report_readable(game, alice, line, count):
    give(alice, game, "\n".join([line] * count), ready=False)
    report = reports.turn_report(alice, game.slug)
    assert report.needs
    assert report.suggested == []


def test_a_turn_that_has_run_needs_nothing(game, alice, bob):
    give(alice, game)
    give(bob, game)
    earlier = reports.turn_report(alice, fresh(game).slug, 1)
    assert (earlier.needs, earlier.suggested) == ([], [])


def test_no_two_words_overlap_on_the_map_and_each_is_10_px_high_on_a_phone():
    views, events = opening_turns()[-1]
    for tag, view in views.items():
        picture = fromstring(own_space(view, events_for(tag, events)))
        names, boxes = set(), []
        for text in picture.iter("{http://www.w3.org/2000/svg}text"):
            x, y, size = (float(text.get(name)) for name in ("x", "y", "font-size"))
            assert size * 366 / int(picture.get("width")) >= 10
            mask, left, top = stencils.words(text.text, size)
            boxes.append((x + left, y + top, x + left + mask.width, y + top + mask.height))
            names.add(text.text.removesuffix(" ⚔"))
        for a, b in combinations(boxes, 2):
            assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
        assert names >= {system.name for system in view.systems if view.holds(system.hex)}


def test_orders_that_an_afterthought_replaced_are_put_back_by_a_button(game, alice):
    reply_to(last_to(alice), "build a scout")
    reply_to(last_to(alice), "HOLD ALL")
    press(last_to(alice), "Keep those too")
    assert [line.split()[0] for line in saved(alice, game).understood] == ["BUILD", "HOLD"]


def test_a_problem_has_the_number_of_its_line_in_the_mail(game, alice):
    reply_to(last_to(alice), "build a scout and hold First Fleet\nHOLD Nobody")
    assert '* line 2: no fleet "Nobody"' in words(last_to(alice))


def test_standing_lists_this_turns_with_a_button_to_end_each_and_examples_that_work(game, alice):
    reply_to(last_to(alice), "DELEGATE SCOUTING\nSTANDING")
    press(last_to(alice), "STOP SCOUTING")
    assert saved(alice, game).in_force == []
    examples = orders.check_orders(alice, game.slug, 1, "STANDING").details[1].lines
    assert len(examples) == 6
    for example in examples:
        order, _, meaning = example.text.partition(": ")
        assert meaning
        assert not orders.check_orders(alice, game.slug, 1, order).problems


def test_needs_are_worked_out_again_only_when_the_orders_or_the_view_change(
    game, alice, bob, monkeypatch
):
    calls = []
    monkeypatch.setattr(reports, "agenda", lambda *given: calls.append(given) or agenda(*given))
    give(alice, game, "HOLD ALL  # for this test alone", ready=False)
    first = reports.turn_report(alice, game.slug)
    assert reports.turn_report(alice, game.slug) == first
    assert len(calls) == 1
    give(bob, game, "TRUCE WITH AUR", ready=False)
    assert reports.turn_report(alice, game.slug).needs[0].kind == "offer"
