"""Keyboards, screen readers and small windows."""

import pytest
from helpers import at, random_game, rules_of
from playwright.sync_api import expect

import gofish_rules as gf

FIFTEEN = "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 | A 2 | 3 4 | 5 6 | 7 8 | 8 8", "A 2 3 4 5 6 7"
TWENTY = (
    "A A 2 2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 K K | A 2 | 3 4 | 5 6 | 7 8 | 9 K",
    "A 2 3 4 5 6 7 8 9 K",
)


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
        hidden = table.page.evaluate(
            """() => [...document.querySelectorAll('#felt button, #prompt')].filter((element) => {
                const { left, top, bottom, right } = element.getBoundingClientRect();
                const foot = document.elementFromPoint(left + 12, bottom - 12);
                const isOff = top < 0 || bottom > innerHeight || right > innerWidth;
                return isOff || !element.contains(foot);
            }).map((element) => element.outerHTML.slice(0, 100))"""
        )
        assert not hidden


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
