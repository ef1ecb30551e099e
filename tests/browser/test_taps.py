"""No move is played, and no setting changed, that the player didn't choose."""

import pytest
from helpers import at, random_game, rules_of
from playwright.sync_api import expect

import gofish_rules as gf

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 650}
PLACES = """() => [...document.querySelectorAll('.seat, #hand button, #controls button')]
    .map((button) => Object.values(button.getBoundingClientRect().toJSON()))"""


def point_in(locator, down=0.5):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] * down - 1


def tap_at_once(table, locator):
    """Tap a control without waiting until it takes taps."""
    table.page.mouse.click(*point_in(locator))


def double_tap(table, locator, then):
    """Tap twice on one spot, the second time once `then` shows. Return the tag that it hits."""
    locator.scroll_into_view_if_needed()
    spot = point_in(locator)
    table.page.wait_for_selector("html:not(:has([data-settling]))")
    table.hold_time()
    table.page.mouse.click(*spot)
    table.page.wait_for_selector(then)
    table.page.evaluate("() => { onclick = (event) => window.hit = event.target.tagName; }")
    table.page.mouse.click(*spot)
    table.release_time()
    return table.page.evaluate("hit")


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_no_control_moves_when_a_hint_or_a_card_is_tapped(table, size):
    table.page.set_viewport_size(size)
    for players, rules in (3, "casual"), (5, "casual"), (3, "happy-families"):
        table.open(gf.new_game(players, rules_of(rules), seed=1))
        places = table.page.evaluate(PLACES)
        double_tap(table, table("#hint"), then="#asks .hinted")
        assert table.page.evaluate(PLACES) == places
        for card in table("#hand button").first, table("#hand button").last:
            spot = point_in(card, down=1)
            table.page.mouse.click(*spot)
            table.page.mouse.click(*spot)
            assert table.page.evaluate(PLACES) == places
        expect(table("#hint")).to_have_attribute("aria-disabled", "false")
        assert table.state.move == 0


def test_a_double_tap_on_play_again_changes_no_setting(table):
    table.page.set_viewport_size(PHONE)
    table.open(random_game(rules_of("casual"), 3)[-1])
    assert double_tap(table, table("#again"), then="#setup") == "HTML"
    table.deal()
    assert table.state.rules == rules_of("casual")


def test_a_double_tap_that_closes_a_dialog_does_not_reach_the_table(table):
    table.open(gf.new_game(3, seed=1))
    table.button("Rules").click()
    assert double_tap(table, table.button("Close"), then="body:not(:has(dialog[open]))") == "HTML"


def bring_up_a_challenge(table):
    rules = gf.house_rules("bluff", catalog=table.server.catalog)
    table.open(at("7 9 | 9 K", "7 7 7 9 9 K K K", rules))
    table.tap_card("7")
    table.hold_time()
    table.button("Ask Otter").click()
    table.page.keyboard.press("s")


def test_a_button_that_has_just_appeared_takes_no_tap(table):
    bring_up_a_challenge(table)
    tap_at_once(table, table.button("Challenge"))
    expect(table("#hint")).to_have_attribute("aria-disabled", "false")
    table.release_time()
    table.button("Accept").click()
    table.wait_for_my_turn()
    assert table.state.actions[2].kind == "accept"


def test_a_button_that_appears_stops_no_tap_on_one_that_stays(table):
    bring_up_a_challenge(table)
    expect(table.button("Challenge")).to_be_visible()
    tap_at_once(table, table("#hint"))
    expect(table("#asks .hinted")).to_be_visible()


def test_an_ask_in_a_tab_that_is_behind_is_reported_and_the_tab_catches_up(table):
    table.fall_behind()

    table.ask("Heron", "9")
    expect(table("#problem")).to_contain_text("wasn't played: Ask Heron for nines")
    table.wait_for_my_turn()
    expect(table("#problem")).to_be_visible()
    expect(table("#live")).to_contain_text("Otter gives you the seven")
    assert table.state.actions == (gf.Ask(0, 1, "7"),)


def test_two_tabs_each_narrate_every_move_of_the_bots(table):
    state = at("| 7 7 9 K | 7 9 K K | 7 9 9 K", turn=1)
    url, tabs = table.server.add(state, bot="expert"), [table.new_tab(), table.new_tab()]
    listen = """() => {
        window.heard = [];
        const live = document.querySelector('#live'), append = live.append;
        live.append = (line) => { heard.push(line.textContent); append.call(live, line); };
    }"""
    held = []
    for number, tab in enumerate(tabs):
        tab.page.route("**/bot-move*", lambda route: held.append(route), times=1)
        tab.page.goto(url)
        while len(held) == number:
            tab.page.wait_for_timeout(20)
        tab.page.evaluate(listen)
    for route, tab in zip(held, tabs, strict=True):  # the second tab finds the game far ahead
        route.continue_()
        tab.wait_for_my_turn()
    first, second = (tab.page.evaluate("heard") for tab in tabs)
    assert first == second
    assert sum(" asks " in line for line in first) == table.server.state_at(url).move > 1


def test_a_switch_that_has_not_moved_takes_a_tap_while_the_rules_text_changes(table):
    table.page.set_viewport_size({"width": 800, "height": 1400})
    table.open_sheet()
    table("#setup details").last.locator("summary").click()
    table('[value="pairs"]').click(trial=True)
    table.hold_time()
    table('[value="lucky-fish"]').click()
    expect(table("#setup-rules")).not_to_contain_text("If you fish what you asked for")
    expect(table("#deal[data-settling]")).to_be_visible()  # this did move
    tap_at_once(table, table('[value="pairs"]'))
    expect(table('[value="pairs"]')).to_be_checked()


def test_a_banner_that_goes_stops_taps_on_only_the_controls_that_it_moved(table):
    table.fall_behind()
    table.button("Hint").click()
    expect(table("#problem")).to_be_visible()
    table.wait_for_my_turn()
    table.hold_time()
    table.tap_card("9")
    expect(table("#problem")).to_be_hidden()
    tap_at_once(table, table(".seat").last)
    tap_at_once(table, table.button("Ask Otter"))
    table.release_time()
    expect(table("#log b").nth(1)).to_be_visible()
    assert table.state.actions[1] == gf.Ask(0, 1, "9")


def test_the_tap_that_leaves_a_mended_field_deals(table):
    table.open_sheet()
    table("#more-rules summary").click()
    table('[data-option="cards"]:visible').fill("99")
    table("#deal").click()
    expect(table("#problem")).to_be_visible()
    table('[data-option="cards"]:visible').click()
    table.hold_time()
    table('[data-option="cards"]:visible').fill("4")
    tap_at_once(table, table("#deal"))
    expect(table("#game")).to_be_visible()


def test_a_double_tap_that_closes_a_banner_does_not_reach_what_it_covered(table):
    table.page.set_viewport_size(PHONE)
    table.page.goto(f"{table.server.url}#nothing")
    table("#more-rules summary").click()
    table('[value="kids"]').evaluate("input => input.scrollIntoView()")
    table.page.evaluate("scrollBy(0, -16)")
    double_tap(table, table("#dismiss"), then="body:has(#problem[hidden])")
    expect(table('[value="casual"]')).to_be_checked()
