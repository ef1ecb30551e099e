"""A parent or a teacher with another language, and a deck of their own."""

import re
from itertools import combinations

import pytest
from helpers import SHIPPED, error_of, random_game, said
from playwright.sync_api import expect

import gofish_rules as gf
from gofish_rules.text import languages
from gofish_rules.variants import CustomDeck

ANIMALS = ("Oso polar", "Ballena azul", "Gato", "Ratón", "Hipopótamo", "León marino", "Rana")
ANIMALS += ("Serpiente", "Tortuga gigante", "Mono")
SHOWN = """() => [document.querySelector('#setup').innerText,
    ...[...document.querySelectorAll('[data-option]')]
        .filter((input) => input.checkVisibility()).map((input) => input.value)].join(' ')"""
# Words that are the same in English and in one of the other languages, and one brand's name.
ALSO_ENGLISH = {
    "de": "standard bicycle hand joker teams online die name also all will rest blind",
    "es": "bicycle has once",
    "fr": "standard bicycle expert joker jokers point points table bluff change double second face",
    "pl": "bicycle online ten",
}
CLIPPED = """() => [...document.querySelectorAll('#felt .named > *, #felt .tag')].filter((name) => {
    const range = document.createRange();
    range.selectNodeContents(name);
    const text = range.getBoundingClientRect();
    return [name.closest('.named, .tag'), name.closest('.seat, #felt')].some((box) => {
        const { left, right, top, bottom } = box.getBoundingClientRect();
        return text.left < left - 1 || text.right > right + 1
            || text.top < top - 2 || text.bottom > bottom + 2;
    });
}).map((name) => name.textContent)"""


def open_sheet_in(table, code):
    table.open_sheet()
    choose_language(table, code)


def choose_language(table, code):
    table.page.evaluate("document.querySelector('#setup-rules').textContent = ''")
    table("#language").select_option(code)
    expect(table("html")).to_have_attribute("lang", code)
    table.wait_for_sheet()
    table("#setup details").evaluate_all("all => all.forEach(details => details.open = true)")


def change(table, selector, text=None):
    """Tick a box or type a text, and wait until the sheet shows what the server made of it."""
    with table.page.expect_response("**/lobby?*") as answer:
        if text is None:
            table(selector).click()
        else:
            table(selector).fill(text)
            table("#deal").focus()
    answer.value.finished()
    table.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")


def words_on_each_presets_sheet(table, code):
    open_sheet_in(table, code)
    words = set()
    for name in table('[name="preset"]').evaluate_all("all => all.map(input => input.value)"):
        change(table, f'[name="preset"][value="{name}"]')
        table('[data-name="knocking"], [data-name="literature"]').evaluate_all(
            "all => all.forEach(row => row.hidden = true)"  # these plugins have only English
        )
        shown = table.page.evaluate(SHOWN)
        assert not re.search(r"gofish_|\w=\w|\w:\w|house_rules", shown)
        words |= set(re.findall(r"\w{3,}", shown.lower()))
    return words


def test_no_presets_sheet_has_english_in_another_language_or_any_syntax(table):
    english = words_on_each_presets_sheet(table.new_tab(), "en")
    assert {"baker", "all", "liars", "sceptic"} <= english
    shared = {
        code: english & words_on_each_presets_sheet(table.new_tab(), code) for code in ALSO_ENGLISH
    }
    left = {code: shared[code] - set(alike.split()) for code, alike in ALSO_ENGLISH.items()}
    assert not any(left.values()), left


def test_a_german_happy_families_game_takes_german_words_and_has_german_opponents(table):
    table = table.new_tab()
    open_sheet_in(table, "de")
    change(table, '[value="happy-families"]')
    expect(table('[data-option="ranks"]')).to_have_value(re.compile("^Bäcker, Friseur"))
    change(table, '[data-name="hand-size"] [data-option="cards"]', "Alle")
    change(table, '[data-option="ranks"]', "Bäcker\nMaler")
    change(table, '[value="rank-scores"]')
    expect(table("#objection")).to_have_text("„Bäcker“ hat noch keine Punkte. Gib welche an.")
    change(table, '[data-option="values"]', "Bäcker=5\nmaler: 2")
    table.deal()
    assert table.state.rules.ranks == ("Baker", "Painter")
    assert [table.state.rules.book_value(rank) for rank in ("Baker", "Painter")] == [5, 2]
    expect(table(".seat b")).to_contain_text(["Otter", "Reiher"])


def test_each_mistake_in_a_typed_deck_is_named_in_spanish(table):
    table = table.new_tab()
    open_sheet_in(table, "es")
    change(table, '[value="custom-deck"]')
    for option, text, objection in [
        ("ranks", "Gato\nPerro, Gato", "«Gato» está repetido"),
        ("ranks", "Gato\nPerro", "3 jugadores necesitan 15 cartas, y la baraja solo tiene 8."),
        ("packs", "dos", "Número de barajas Tiene que ser un número entero, 1 o más."),
    ]:
        change(table, f'[data-option="{option}"]', text)
        expect(table("#objection")).to_contain_text(objection)


def test_a_typed_deck_outlives_presets_and_the_back_button(table):
    table = table.new_tab()
    open_sheet_in(table, "es")
    change(table, '[value="custom-deck"]')
    change(table, '[data-option="ranks"]', "\n".join(ANIMALS))
    for preset in "quick", "happy-families", "kids":
        change(table, f'[value="{preset}"]')
    expect(table('[value="kids"]')).to_be_checked()
    table.deal()
    assert table.state.rules == gf.house_rules("kids", CustomDeck(ANIMALS))
    table.page.go_back()
    expect(table('[data-option="ranks"]')).to_have_value(", ".join(ANIMALS))
    expect(table('[value="pairs"]')).to_be_checked()


@pytest.mark.parametrize("redraw", ["language", "reload"])
@pytest.mark.parametrize(
    "steps", [["happy-families"], ["custom-deck"], ["custom-deck", "happy-families"]], ids="+".join
)
def test_a_typed_deck_that_is_not_in_use_outlives_a_redrawn_sheet(table, steps, redraw):
    table = table.new_tab()
    open_sheet_in(table, "es")
    change(table, '[value="custom-deck"]')
    change(table, '[data-option="ranks"]', "\n".join(ANIMALS))
    for step in steps:
        change(table, f'[value="{step}"]')
    if redraw == "reload":
        table.page.reload()
        table("#more-rules summary").click()
    else:
        choose_language(table, "de")
    change(table, '[value="kids"]')
    assert table('[data-option="ranks"]').input_value() == ", ".join(ANIMALS)
    assert table('[value="custom-deck"]').is_checked() == ("custom-deck" not in steps)


@pytest.mark.parametrize("size", [(360, 560), (1366, 650)])
@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_named_card_is_clipped_when_the_hand_wraps_or_books_pile_up(table, size, players):
    table.page.set_viewport_size({"width": size[0], "height": size[1]})
    deck = CustomDeck(ANIMALS, ("Rojo", "Azul", "Verde oscuro", "Amarillo"))
    rules = gf.house_rules(deck, "exact-card", "hand-size:cards=all,two_players=18")
    table.open(gf.new_game(players, rules, seed=1))
    table(table.playable).first.click()
    assert table("#hand.rows").count() or size[0] > 360
    assert table.page.evaluate(CLIPPED) == []

    table.open(random_game(gf.house_rules(deck, "pairs"), players)[-1])
    expect(table("#felt .tag")).to_have_count(20)
    assert table.page.evaluate(CLIPPED) == []


def test_the_seats_of_a_spanish_game_of_pairs_have_pairs(table):
    table = table.new_tab()
    open_sheet_in(table, "es")
    table.open(gf.new_game(3, gf.house_rules("kids"), seed=1))
    expect(table(".seat .score")).to_contain_text(["pareja", "pareja"])


@pytest.mark.parametrize("names", [500, 50_000])
def test_a_deck_that_is_too_long_is_refused_in_german_with_nothing_to_try_again(table, names):
    table = table.new_tab()
    open_sheet_in(table, "de")
    change(table, '[value="custom-deck"]')
    change(table, '[data-option="ranks"]', ", ".join(f"Tier {n}" for n in range(names)))
    refusal = "Deine Listen sind zu lang. Nimm weniger oder kürzere Namen."
    assert table("#objection").inner_text() == refusal
    table("#deal").click()
    expect(table("#problem span")).to_have_text(refusal)
    expect(table("#retry")).to_be_hidden()


CONFLICTS = [
    ("ask-everyone", "ask-left"),
    ("ask-everyone", "refuser-next"),
    ("custom-deck", "families"),
    ("families", "rank-scores"),
    ("jokers", "wild-jokers"),
    ("pairs", "threes"),
]


def refusal_of_deal(table):
    table("#deal").click()
    expect(table("#problem")).to_be_visible()
    shown = table("#problem").inner_text()
    table("#dismiss").click()
    return shown


@pytest.mark.parametrize("code", languages())
def test_deal_explains_every_conflicting_pair_in_the_players_language(table, code):
    refused = {pair for pair in combinations(sorted(SHIPPED), 2) if error_of(*pair)}
    assert refused == set(CONFLICTS)
    table = table.new_tab()
    open_sheet_in(table, code)
    change(table, '[name="preset"][value="standard"]')
    for pair in CONFLICTS:
        for name in pair:
            table(f'[name="on"][value="{name}"]').check()
        shown, error = refusal_of_deal(table), error_of(*pair)
        assert not re.search("gofish|_", shown)
        if isinstance(error, gf.RuleConflict):
            assert said(error, code) in shown
            for name in pair:
                assert table(f'[data-name="{name}"] .entry b').inner_text() in shown
        if code != "en":
            assert not re.search(r"\b(the|both|and|can't|Birds|rules)\b", shown, re.IGNORECASE)
        for name in pair:
            table(f'[name="on"][value="{name}"]').uncheck()


def test_deal_names_a_family_as_the_sheet_does_and_explains_a_small_deck(table):
    table = table.new_tab()
    open_sheet_in(table, "de")
    change(table, '[name="preset"][value="happy-families"]')
    table('[name="on"][value="rank-scores"]').check()
    assert "„Bäcker“" in refusal_of_deal(table)
    table('[name="preset"][value="standard"]').check()
    for name in "threes", "custom-deck":
        table(f'[name="on"][value="{name}"]').check()
    table('[data-name="custom-deck"] [data-option="suits"]').fill("rot, blau")
    assert "Ein Satz braucht 3 Karten" in refusal_of_deal(table)


def test_a_nameless_french_player_is_toi(table):
    table = table.new_tab()
    open_sheet_in(table, "fr")
    table.deal()
    expect(table("#me")).to_contain_text("Toi")
