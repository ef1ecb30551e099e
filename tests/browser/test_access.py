"""Keyboards, screen readers and small windows."""

import pytest
from helpers import at, random_game, rules_of
from playwright.sync_api import expect

import gofish_rules as gf
from gofish_rules.variants import CustomDeck

FIFTEEN = "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 | A 2 | 3 4 | 5 6 | 7 8 | 8 8", "A 2 3 4 5 6 7"
TWENTY = (
    "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 K K | A 2 | 3 4 | 5 6 | 7 8 | 9 K",
    "A 2 3 4 5 6 7 8 9 K",
)
LONG_NAMES = CustomDeck(tuple(f"Giant tortoise {number}" for number in range(22)))
OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
    const { left, top, bottom, right } = element.getBoundingClientRect();
    const foot = document.elementFromPoint(left + 12, bottom - 12);
    const isOff = top < 0 || bottom > innerHeight || right > innerWidth;
    return isOff || !element.contains(foot);
}).map((element) => element.outerHTML.slice(0, 100))"""
COVERED_RANKS = """() => [...document.querySelectorAll('.books text')].filter((rank) => {
    const { left, top, width } = rank.closest('.face').getBoundingClientRect();
    return width < 16 || [0.1, 0.85].some((across) => [0.15, 0.65].some((down) => {
        const seen = document.elementFromPoint(left + width * across, top + width * down);
        return seen?.closest('.face') !== rank.closest('.face');
    }));
}).map((rank) => rank.textContent)"""


def with_books(rules, players, counts):
    """Return a game in which the first seats have laid this many books, and all hold cards."""
    rules = rules_of(*rules)
    size = rules.book_size(rules.groups[0])
    deck = sorted(rules.deck, key=lambda card: rules.ranks.index(card.rank))
    ranks = iter([card.rank for card in deck[::size]])
    books = [[next(ranks) for _ in range(count)] for count in counts]
    rest = deck[size * sum(counts) :]
    return gf.position([rest[seat::players] for seat in range(players)], rules=rules, books=books)


def test_the_focus_never_falls_to_the_body_or_off_the_screen_at_double_zoom(table):
    def expect_focus(selector):
        expect(table(f"{selector}:focus")).to_be_in_viewport(ratio=0.9)

    keyboard = table.page.keyboard
    table.page.set_viewport_size({"width": 683, "height": 325})
    table.open(at("7 7 7 9 9 | 7 9 9 K K K | K"))
    keyboard.press("Enter")
    table.button("Ask Otter").focus()
    keyboard.press("Escape")
    expect_focus('#hand [data-group="7"]')

    keyboard.press("Enter")
    table.button("Ask Otter").focus()
    table.hold_time()
    keyboard.press("Enter")
    expect(table("#speech")).to_contain_text("You ask Otter")
    expect_focus("#asks button")
    table.release_time()
    expect_focus('#hand [data-group="9"]')

    table.page.route("**/bot-move*", lambda route: None)
    keyboard.press("Enter")
    keyboard.press("1")  # the focused card leaves the hand, in a book
    expect(table("#hand button")).to_have_count(0)
    expect_focus("#prompt")


def test_the_focus_has_a_place_during_the_deal_and_after_the_end_dialog(table):
    table.open(random_game(rules_of(), 2)[-1])
    table.page.keyboard.press("Escape")
    expect(table.button("New game")).to_be_focused()
    table.page.keyboard.press("Enter")
    expect(table("#deal")).to_be_focused()
    table.hold_time()
    table.page.keyboard.press("Enter")
    expect(table("#prompt")).to_be_focused()
    expect(table("#hint")).to_have_attribute("aria-disabled", "true")


def test_a_screen_reader_is_told_of_another_turn_after_a_hit(table):
    table.open(at("7 9 | 7 9 K | 9 K", "7 7 9 K K"))
    table.ask("Otter", "7")
    expect(table("#live p").last).to_contain_text("Your turn again!")


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (360, 640)])
def test_the_whole_table_fits_a_small_window(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    many_books = next(
        state
        for state in random_game(rules_of("kids"), 6, seed=2)
        if len(state.books) > 14 and state.to_act == 0
    )
    families = gf.new_game(3, rules_of("happy-families"), seed=1)
    for state in at(*FIFTEEN), many_books, families:
        table.open(state)
        assert not table.page.evaluate(OUT_OF_REACH, "#felt button, #prompt")


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (360, 640)])
@pytest.mark.parametrize(("players", "counts"), [(4, [0, 16]), (6, [0, 16]), (4, [16, 4])])
def test_every_rank_among_many_books_can_be_read(table, width, height, players, counts):
    table.page.set_viewport_size({"width": width, "height": height})
    table.open(with_books(["pairs"], players, counts))
    expect(table(".books text")).to_have_count(sum(counts))
    assert not table.page.evaluate(COVERED_RANKS)
    assert not table.page.evaluate(OUT_OF_REACH, "#felt button")


@pytest.mark.parametrize(
    ("width", "height"), [(1366, 650), (1024, 570), (640, 360), (844, 390), (568, 320), (360, 560)]
)
def test_the_hand_and_its_buttons_stay_in_sight_however_full_the_table_is(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    for state in (
        at(*FIFTEEN),
        with_books(["happy-families"], 6, [0, 8]),
        with_books(["happy-families"], 6, [5, 1, 1, 1, 1]),
        with_books(["big-table", "exact-card"], 10, [1, 5]),
        with_books([LONG_NAMES, "exact-card"], 4, [18, 1]),
    ):
        table.open(state)
        table(table.playable).first.click(position={"x": 8, "y": 20})
        assert table.page.evaluate("scrollY") == 0
        assert not table.page.evaluate(OUT_OF_REACH, "#hand button, #controls button, #prompt")


@pytest.mark.parametrize(("width", "height"), [(1366, 625), (640, 360)])
def test_a_long_dialog_keeps_its_buttons_in_sight(table, width, height):
    table.page.set_viewport_size({"width": width, "height": height})
    table.open(gf.new_game(4, gf.house_rules("literature", catalog=table.server.catalog), seed=1))
    for button in "Rules", "Other moves":
        table.button(button).click()
        table.button("Close").click(trial=True)
        for top in 0, 10_000:
            table("dialog[open]").evaluate("(dialog, top) => dialog.scrollTo(0, top)", top)
            assert not table.page.evaluate(OUT_OF_REACH, "dialog[open] .buttons button")
        table.button("Close").click()


def test_a_tap_outside_a_dialog_closes_it_and_one_on_its_edge_does_not(table):
    table.open(gf.new_game(2, seed=1))
    table.button("Rules").click()
    table("#rules").click(position={"x": 6, "y": 100})
    assert table("#rules").is_visible()
    table.page.mouse.click(20, 300)
    assert table("#rules").is_hidden()
    expect(table.button("Rules")).to_be_focused()


def test_twenty_cards_fit_a_phone_and_a_name_stays_text(table):
    name = "<img src=x><b>Al</b>"
    table.page.set_viewport_size({"width": 360, "height": 700})
    table.open(at(*TWENTY), name=name)
    assert table.page.evaluate("document.documentElement.scrollWidth") == 360
    for card in table("#hand button").all():
        box = card.locator(".face").bounding_box()
        assert 0 <= box["x"] <= 360 - box["width"]
        assert card.bounding_box()["width"] >= 24
    expect(table("#me")).to_contain_text(name)


def test_a_small_phone_shows_five_opponents_with_their_scores_and_every_control(table):
    table.page.set_viewport_size({"width": 360, "height": 560})
    table.open(gf.new_game(6, rules_of("exact-card"), seed=1))
    for element in table(".seat, .seat .score, #controls button").all():
        expect(element).to_be_in_viewport(ratio=0.99)


def test_a_second_enter_on_giving_up_leaves_the_result_in_sight(table):
    table.open(gf.new_game(2, seed=1))
    table.button("Menu").click()
    table.button("Give up").click()
    table.button("Yes, give up").press("Enter")
    expect(table("#ending")).to_contain_text("Nobody is left to play against.")
    table.page.keyboard.press("Enter")
    expect(table("#end")).to_be_visible()


def test_arrow_keys_go_through_the_languages_with_the_menu_open(table):
    table = table.new_tab()
    table.open(gf.new_game(2, seed=1))
    table.button("Menu").click()
    table("#more .language").focus()
    for prompt in "¡Te toca", "À toi":
        table.page.keyboard.press("ArrowDown")
        expect(table("#prompt")).to_contain_text(prompt)
        expect(table("#more .language")).to_be_focused()
