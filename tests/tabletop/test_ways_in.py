"""A result by page, by mail and by API."""

from django.urls import reverse

from rulebook.ships.stock import stock_design
from tactical.models import Battle
from tests.mailroom.post import last_to, letters_to, reply_to, template_in, words
from tests.support.forms import form_in
from tests.tactical import arena


def test_a_refused_form_keeps_what_was_typed_and_a_good_one_is_confirmed(
    table, alice, bob, client_for
):
    page, hers, his = f"/battles/{table}/", client_for(alice), client_for(bob)
    assert "Enter the result" in hers.get(page).text
    form = {"holder": "RED", "BLU-1.fate": "destroyed", "RED-1.hull": "99", "RED-2.hull": "2"}
    refused = hers.post(f"{page}result/", form)
    assert (refused.status_code, Battle.objects.get().version) == (400, 0)
    for kept in ("RED-1 cannot have 99 hull", 'hull" value="99"', 'BLU-1 destroyed" checked'):
        assert kept in refused.text
    assert "whole number for hull" in hers.post(f"{page}result/", form | {"RED-1.hull": "x"}).text
    assert "Say who holds the field" in hers.post(f"{page}result/", {}).text

    hers.post(f"{page}result/", form | {"RED-1.hull": ""})
    assert 'name="RED-2.hull" value="2"' in his.get(f"{page}result/").text
    stale = his.post(f"{page}result/answer/", {"version": 7, "dispute": "", "reason": "Mine"})
    assert ">Mine</textarea>" in stale.text
    ended = his.post(f"{page}result/answer/", {"version": 1, "confirm": ""}, follow=True)
    assert "RED holds the field" in ended.text
    assert "Every side confirmed" in ended.text


def test_the_pack_has_a_cover_a_page_for_each_side_and_the_key(table, bob, client_for):
    pack = client_for(bob).get(f"/battles/{table}/pack.pdf")
    assert (pack["Content-Type"], pack.content.count(b"/Type /Page\n")) == ("application/pdf", 4)


def test_the_letter_s_template_is_filled_in_corrected_and_confirmed(table, alice, bob):
    letter = last_to(alice, "to the tabletop")
    lines = template_in(letter.body).replace("BLU-1 STAYED", "BLU-1 DESTROYED")
    reply_to(letter, lines)
    assert "say who holds the field" in words(last_to(alice))
    assert "BLU-1 DESTROYED" in last_to(alice).body
    reply_to(letter, lines.replace("# RESULT FIELD RED", "RESULT FIELD RED"))
    first = last_to(bob, "a result to confirm")
    assert "BLU-1: destroyed." in first.body

    reply_to(letter, "RESULT FIELD RED\nRESULT BLU-1 FLED HULL 1")
    reply_to(first, "CONFIRM")
    assert "A new result has been entered" in words(last_to(bob))
    second = [x for x in letters_to(bob) if "BLU-1: fled" in x.body][-1]
    reply_to(second, "Confirm")
    assert Battle.objects.get().settled == "confirmed"
    assert "Every side confirmed" in words(last_to(alice, "the result stands"))


def test_a_reply_does_not_replace_a_result_that_its_writer_has_not_seen(table, alice, bob):
    hers, his = (last_to(player, "to the tabletop") for player in (alice, bob))
    reply_to(hers, "RESULT FIELD RED\nRESULT BLU-1 DESTROYED")
    reply_to(his, "RESULT FIELD BLU")
    receipt = last_to(bob)
    assert Battle.objects.get().claim.by == "RED"
    assert "RED has entered a result that you have not seen" in words(receipt)
    assert "BLU-1: destroyed." in receipt.body
    assert "RESULT FIELD BLU" in receipt.body
    reply_to(receipt, "RESULT FIELD BLU")
    assert Battle.objects.get().claim.by == "BLU"


def test_a_program_does_not_replace_a_result_that_it_has_not_read(table, alice, bob, api_for):
    route, his = f"/api/v1/battles/{table}/tabletop/result/", api_for(bob)
    api_for(alice).put(f"{route}?version=0", {"holders": ["RED"]})
    assert his.put(f"{route}?version=0", {"holders": ["BLU"]}).status_code == 409
    assert his.put(f"{route}?version=1", {"holders": ["BLU"]}).json()["entered_by"] == "BLU"


def test_an_open_form_shows_the_other_side_s_result_before_replacing_it(
    table, alice, bob, client_for
):
    page, hers, his = f"/battles/{table}/result/", client_for(alice), client_for(bob)
    already_open = form_in(his.get(page))
    hers.post(page, form_in(hers.get(page)).filled({"holder": "RED"}))
    refusal = his.post(page, already_open.filled({"holder": "BLU"}))
    assert Battle.objects.get().claim.by == "RED"
    assert "RED says: <b>RED holds the field" in refusal.text
    his.post(page, form_in(refusal).filled())
    assert Battle.objects.get().claim.result.holders == ("BLU",)


def test_a_side_is_reminded_and_can_dispute_by_mail(table, alice, bob, later):
    reply_to(last_to(alice, "to the tabletop"), "RESULT FIELD RED")
    later(hours=60)
    reply_to(last_to(bob, "(a reminder)"), 'DISPUTE "We never played"')
    battle = Battle.objects.get()
    assert (battle.claim.reason, battle.phase, battle.settled) == ("We never played", "ended", "")


def test_the_api_takes_a_result_and_reports_a_battle_with_no_steps(table, alice, bob, api_for):
    root, hers, his = f"/api/v1/battles/{table}/", api_for(alice), api_for(bob)
    for ship, cause in (({"hull": -1}, "cannot have -1 hull"), ({"hul": 1}, "unknown field")):
        body = {"holders": ["RED"], "ships": [{"ship": "RED-1", **ship}]}
        refused = hers.put(f"{root}tabletop/result/", body)
        assert (refused.status_code, cause in refused.text) == (400, True)
    body = {"holders": ["RED"], "ships": [{"ship": "BLU-1", "fate": "destroyed"}]}
    assert hers.put(f"{root}tabletop/result/", body).json()["stage"] == "confirm"
    assert his.post(f"{root}tabletop/dispute/", {"version": 2, "reason": "No"}).status_code == 409
    assert his.post(f"{root}tabletop/confirm/", {"version": 1}).json()["settled"] == "confirmed"
    report = his.get(f"{root}report/").json()
    assert (report["ending"], [s["ships_lost"] for s in report["sides"]]) == ("tabletop", [0, 1])
    assert (his.get(root).json()["holders"], his.get(f"{root}steps/").json()) == (["RED"], [])


def test_a24_the_form_uses_a_race_s_own_words(alice, bob, client_for, monkeypatch):
    monkeypatch.setattr(arena, "LANCER", stock_design("Moray"))
    slug = arena.meet(alice, bob)
    arena.say(alice, slug, "FIGHT TABLETOP")
    arena.say(bob, slug, "FIGHT TABLETOP\nDEFEND AT SPACE")
    page = client_for(alice).get(reverse("tactical:result", args=[slug])).text
    assert 'aria-label="RED-1 biomass left"' in page
    assert 'aria-label="RED-1 carapace left"' in page
