import re
from html import unescape
from pathlib import Path

from django.conf import settings

from manual.book import book
from manual.references import CITATION, TOPICS, references
from manual.search import search
from manual.templatetags.manual import with_rules
from rulebook.battle.engine.looks import ATTACKS
from rulebook.battle.views import citations


def test_every_rule_that_the_code_cites_has_an_anchor():
    sources = [*Path(settings.ASSETS_DIR, "rulebook").rglob("*.py")]
    sources += Path(settings.ASSETS_DIR, "templates").rglob("*.html")
    cited = {id for file in sources for id in CITATION.findall(file.read_text())}
    cited |= {
        *citations.BY_EVENT.values(),
        *(attack.rule for attack in ATTACKS.values()),
        *TOPICS.values(),
    }
    assert len(cited) > 150
    assert cited - book().rules.keys() - book().pages.keys() == set()


def test_every_link_within_the_manual_leads_somewhere(client):
    pages = {page.url: page.html for page in book().pages.values()}
    for url, html in pages.items():
        for address in set(re.findall(r'(?:href|src)="([/#][^"]*)"', html)):
            path, _, anchor = unescape(address).partition("#")
            if anchor:
                assert f'id="{anchor}"' in pages[path or url], f"{url} links to {address}"
            elif path not in pages:
                assert client.get(path).status_code == 200, f"{url} links to {address}"


def test_the_search_finds_a_rule_by_its_words_or_its_id(client):
    assert search("threshold checks")[0].passage.url == "/manual/rules/battle/#B35"
    assert client.get("/manual/", {"q": "x9"}).url == "/manual/rules/terrain/#X9"
    assert "<script>" not in client.get("/manual/", {"q": "<script>(beam"}).text


def test_the_search_takes_a_question_american_spelling_and_a_word_too_many():
    assert search("How do fighters attack?") == search("fighters attack") != []
    assert search("armor") == search("armour")
    assert search("threshold checks xyzzy")[0].passage.anchor == "B35"
    assert search("xyzzy") == []


def test_the_search_defines_a_word_before_it_lists_its_uses():
    for question, word in [("what is a picket", "Picket"), ("pds", "PDS"), ("What's MU?", "MU")]:
        assert search(question)[0].passage.text.startswith(word)


def test_a_refusal_leads_to_the_rule_it_cites_or_else_to_its_orders():
    assert references("it is frozen (C22)", "") == {"Rule C22": "/manual/rules/campaign/#C22"}
    assert references("P2 is too sharp", "plot RED-1 P2") == {"PLOT": "/manual/rules/battle/#B9"}
    assert references("not an order", "MOOVE") == {"Writing orders": "/manual/orders/"}


def test_linking_rules_leaves_a_players_text_as_text():
    link = '<a href="/manual/on/D3/" target="manual">D3</a>'
    assert with_rules("<b> is too heavy (D3)") == f"&lt;b&gt; is too heavy ({link})"


def test_the_search_puts_a_word_before_those_that_merely_begin_with_it():
    best = search("how do I win")[:4]
    assert "C11" in [found.passage.anchor for found in best]
    assert not any("Windward" in found.excerpt for found in best)


def test_a_heading_that_is_found_shows_how_its_section_begins_and_only_once():
    excerpts = ["".join(found.excerpt) for found in search("ramming")]
    assert "Ramming" not in excerpts
    assert sum(text.startswith("X12 ") for text in excerpts) == 1
